// The start of a question, which is remembered if many questions have the same.
#include <algorithm>

#include "runtime/solve/propagator.h"

namespace txsc::solve {

namespace {

/// Each further choice doubles the openings, and makes each less likely to be used again.
constexpr std::uint32_t rememberedChoices = 3;

}  // namespace

bool Propagator::start(Terms constraints, Unfolding unfolding) {
  store_.clear();
  consulted_.clear();
  unfolding_ = unfolding;
  leftReader_ = false;
  unfolds_ = false;
  guessed_ = false;
  filler_ = nullptr;
  opening_ = nullptr;
  if (unfolding != Unfolding::All && !constraints.empty()) {
    Term first = constraints[0];
    while (hasKind(first, Kind::And) && first->scans) first = first->operand(0);
    if (first.isNode() && !first->scans && !open(first.node())) return false;
    if (constraints.size() > 1 || first != constraints[0]) opening_ = nullptr;
  }
  unfolds_ = false;
  return std::ranges::all_of(constraints, [&](Term constraint) { return require(constraint, true); }) && propagate();
}

/// Requires the first formula.
bool Propagator::open(Node* formula) {
  const auto [entry, isNew] = openings_.try_emplace({formula, unfolding_});
  if (entry->second) {
    opening_ = entry->second.get();
    take(*opening_);
    return fuel_ > 0;
  }
  const std::int64_t fuel = fuel_;
  if (!require(formula, true) || !propagate()) return false;
  const bool isNegation = formula->kind == Kind::Not;
  Node* whole = isNegation ? formula->operand(0).node() : formula;
  if (store_.findFormula(whole) == nullptr) store_.add(Goal{.node = whole, .truth = !isNegation, .done = true});
  if (!isNew) entry->second = snapshot(fuel - fuel_);
  return true;
}

Propagator::Opening* Propagator::recall(const Opening& from, GoalId goal, bool branch) {
  for (const Opening::Choice& choice : from.choices) {
    if (choice.goal != goal || choice.branch != branch || choice.result->steps >= fuel_) continue;
    take(*choice.result);
    return choice.result.get();
  }
  return nullptr;
}

Propagator::Opening* Propagator::remember(Opening& from, GoalId goal, bool branch, std::int64_t steps) {
  // A guess or a reader may stem from a branch that was given up.
  if (guessed_ || leftReader_ || from.depth == rememberedChoices) return nullptr;
  from.choices.push_back({goal, branch, snapshot(steps)});
  Opening* result = from.choices.back().result.get();
  result->depth = from.depth + 1;
  return result;
}

void Propagator::take(const Opening& opening) {
  store_.copy(opening.store);
  guessed_ = guessed_ || opening.guessed;
  leftReader_ = leftReader_ || opening.leftReader;
  fuel_ -= opening.steps;
}

std::unique_ptr<Propagator::Opening> Propagator::snapshot(std::int64_t steps) const {
  auto opening = std::make_unique<Opening>(Opening{{}, steps, guessed_, leftReader_});
  opening->store.copy(store_);
  return opening;
}

}  // namespace txsc::solve
