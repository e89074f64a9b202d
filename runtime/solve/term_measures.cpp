// What the sampler wants to know about a term, worked out once.
#include <algorithm>
#include <memory>

#include "runtime/solve/term_graph.h"

namespace txsc::solve {

using values::Value;

namespace {

/// Adds up multiples of terms.
struct Sum {
  void add(Wide factor, Term term, TermGraph& graph) {
    if (!term.isNode()) {
      const auto number = wideOf(term.value());
      valid = valid && number;
      accumulate(constant, factor, number.value_or(0));
      return;
    }
    const LinearForm& form = graph.form(term.node());
    valid = valid && form.valid;
    accumulate(constant, factor, form.constant);
    for (const Summand& summand : form.summands) {
      auto same = std::ranges::find(summands, summand.atom, &Summand::atom);
      if (same == summands.end()) same = summands.insert(same, {0, summand.atom});
      accumulate(same->factor, factor, summand.factor);
      if (same->factor == 0) summands.erase(same);
    }
  }
  void accumulate(Wide& total, Wide factor, Wide number) {
    const auto part = product(factor, number);
    total += part.value_or(0);
    valid = valid && part && isFinite(total);
  }

  Wide constant = 0;
  Few<Summand> summands;
  bool valid = true;
};

std::optional<Wide> constantIn(Term term) { return term.isNode() ? std::nullopt : wideOf(term.value()); }

constexpr std::uint32_t mostWays = 1 << 24;

}  // namespace

const LinearForm& TermGraph::linearise(Node* node) {
  Sum sum;
  if (node->kind == Kind::Add || node->kind == Kind::Subtract || node->sort == ir::boolSort) {
    sum.add(1, node->operand(0), *this);
    sum.add(node->kind == Kind::Add ? 1 : -1, node->operand(1), *this);
  } else if (node->kind == Kind::Multiply && (constantIn(node->operand(0)) || constantIn(node->operand(1)))) {
    const std::size_t open = node->operand(0).isNode() ? 0 : 1;
    sum.add(*constantIn(node->operand(1 - open)), node->operand(open), *this);
  } else {
    sum.summands.push_back({1, node});
  }
  std::pmr::polymorphic_allocator<> allocator(&memory_);
  auto* summands = allocator.allocate_object<Summand>(sum.summands.size());
  std::uninitialized_copy(sum.summands.begin(), sum.summands.end(), summands);
  node->form = allocator.new_object<LinearForm>(LinearForm{sum.constant, {summands, sum.summands.size()}, sum.valid});
  return *node->form;
}

std::uint32_t TermGraph::ways(Term term, bool truth) {
  if (!term.isNode()) return term.isFailure() ? 0 : 1;
  std::uint32_t& known = term->ways[truth ? 1 : 0];
  if (known == 0) known = std::min(countWays(term.node(), truth), mostWays) + 1;
  return known - 1;
}

std::uint32_t TermGraph::countWays(Node* node, bool truth) {
  const auto of = [&](std::size_t place) {
    return node->sort == ir::boolSort && node->operand(place).is(!truth) ? 0 : ways(node->operand(place), truth);
  };
  switch (node->kind) {
    case Kind::Not: return ways(node->operand(0), !truth);
    case Kind::Strict: return of(1);
    case Kind::If: return of(1) + of(2);
    case Kind::And:
    case Kind::Or: return truth == (node->kind == Kind::Or) ? of(0) + of(1) : std::max(of(0), of(1));
    case Kind::Call: {
      if (node->recursion != Recursion::Scans) return 3;
      const std::size_t place = scannedArgument(*node);
      return cellCount(node->operand(place).value(), program_.functions[{node->index}].parameters[place].sort);
    }
    default: return 1;
  }
}

std::uint32_t TermGraph::cellCount(Value value, ir::SortId sort) {
  if (!value.isCell()) return 0;
  if (const auto found = cellCounts_.find(value.bits); found != cellCounts_.end()) return found->second;
  std::uint32_t count = 0;
  for (Few<Value> pending{value}; !pending.empty();) {
    const Value cell = pending.back();
    const std::size_t waiting = pending.size();
    count = 1;
    forEachSubcell(cell, sort, [&](Value part) {
      if (const auto found = cellCounts_.find(part.bits); found != cellCounts_.end()) {
        count = std::min(count + found->second, mostWays);
      } else {
        pending.push_back(part);
      }
    });
    if (pending.size() > waiting) continue;
    cellCounts_.emplace(cell.bits, count);
    pending.pop_back();
  }
  return count;
}

}  // namespace txsc::solve
