#include "runtime/solve/program_facts.h"

#include <algorithm>

#include "runtime/solve/strong_components.h"

namespace txsc::solve {

using ir::Op;

ProgramFacts::ProgramFacts(const values::Evaluator& evaluator)
    : evaluator_(evaluator),
      program_(evaluator.program()),
      sorts_(program_.sorts.size()),
      constructors_(program_.constructors.size()),
      functions_(program_.functions.size()) {
  measureHeights();
  numberConstructors();
  findRecursiveSorts();
  for (const ir::Literal& literal : program_.literals) {
    if (literal.sort != ir::intSort) continue;
    if (const auto number = wideOf(evaluator.literal(program_.literals.idOf(literal)))) constants_.push_back(*number);
  }
  std::ranges::sort(constants_);
  constants_.erase(std::unique(constants_.begin(), constants_.end()), constants_.end());
}

/// From the lowest sorts up. A constructor has its height once the sort of its last field has.
void ProgramFacts::measureHeights() {
  std::vector<ir::SortId> measured{ir::boolSort, ir::intSort, ir::stringSort};
  if (program_.regexes.size() != 0) measured.push_back(ir::regexSort);
  for (const ir::SortId sort : measured) sorts_[sort.index].height = 0;
  const auto setHeight = [&](std::uint32_t constructor, std::uint32_t height) {
    constructors_[constructor].height = height;
    const ir::SortId sort = program_.constructors[{constructor}].sort;
    if (hasValues(sort)) return;
    sorts_[sort.index].height = height;
    measured.push_back(sort);
  };
  std::vector<std::vector<std::uint32_t>> holders(sorts_.size());
  std::vector<std::size_t> fieldsLeft(constructors_.size());
  for (std::uint32_t index = 0; index < constructors_.size(); ++index) {
    const auto& fields = program_.constructors[{index}].fields;
    for (const ir::Variable& field : fields) holders[field.sort.index].push_back(index);
    fieldsLeft[index] = fields.size();
    if (fields.empty()) setHeight(index, 1);
  }
  for (std::size_t next = 0; next < measured.size(); ++next) {
    const ir::SortId sort = measured[next];
    for (const std::uint32_t holder : holders[sort.index]) {
      if (--fieldsLeft[holder] == 0) setHeight(holder, (*this)[sort].height + 1);
    }
  }
}

void ProgramFacts::numberConstructors() {
  for (std::uint32_t index = 0; index < constructors_.size(); ++index) {
    if (constructors_[index].height == never) continue;
    auto& siblings = sorts_[program_.constructors[{index}].sort.index].constructors;
    constructors_[index].ordinal = static_cast<std::uint32_t>(siblings.size());
    siblings.push_back({index});
  }
}

void ProgramFacts::findRecursiveSorts() {
  Arcs holds;
  for (std::uint32_t index = 0; index < sorts_.size(); ++index) {
    for (const ir::ConstructorId constructor : sorts_[index].constructors) {
      for (const ir::Variable& field : program_.constructors[constructor].fields)
        holds.emplace_back(index, field.sort.index);
    }
  }
  const std::vector<std::uint32_t> cycles = strongComponents(sorts_.size(), holds);
  for (std::uint32_t index = 0; index < sorts_.size(); ++index) {
    for (const ir::ConstructorId constructor : sorts_[index].constructors) {
      for (const ir::Variable& field : program_.constructors[constructor].fields) {
        if (cycles[field.sort.index] != cycles[index]) continue;
        ++constructors_[constructor.index].recursiveFields;
        sorts_[index].recursive = true;
      }
    }
  }
}

Interval ProgramFacts::ordinals(ir::SortId sort) const {
  if (isDataSort(sort)) return {0, static_cast<Wide>((*this)[sort].constructors.size()) - 1};
  if (sort == ir::boolSort) return {0, 1};
  if (sort == ir::regexSort) return {0, Wide{program_.regexes.size()} - 1};
  return {};
}

bool ProgramFacts::reaches(ir::ExprId expression, ir::FunctionId target, std::vector<bool>& visited) const {
  const ir::Expr& node = program_.expressions[expression];
  if (node.op == Op::Call && !visited[node.index]) {
    visited[node.index] = true;
    if (node.index == target.index || reaches(program_.functions[{node.index}].body, target, visited)) return true;
  }
  return std::ranges::any_of(node.operands, [&](ir::ExprId operand) { return reaches(operand, target, visited); });
}

bool ProgramFacts::isRecursive(ir::FunctionId function) {
  std::optional<bool>& recursive = functions_[function.index].recursive;
  if (!recursive) {
    std::vector<bool> visited(functions_.size());
    recursive = reaches(program_.functions[function].body, function, visited);
  }
  return *recursive;
}

bool ProgramFacts::callsOnlyLast(ir::ExprId expression, ir::FunctionId function, bool last) const {
  const ir::Expr& node = program_.expressions[expression];
  if (node.op == Op::Call && node.index == function.index && !last) return false;
  const bool passesOn = last && (node.op == Op::If || node.op == Op::Let || node.op == Op::And || node.op == Op::Or);
  for (std::size_t place = 0; place < node.operands.size(); ++place) {
    if (!callsOnlyLast(node.operands[place], function, passesOn && place > 0)) return false;
  }
  return true;
}

bool ProgramFacts::isLoop(ir::FunctionId function) {
  std::optional<bool>& loop = functions_[function.index].loop;
  if (!loop) loop = callsOnlyLast(program_.functions[function].body, function, true);
  return *loop;
}

/// On one way through `expression`. Another function that leads to `function` counts as several calls.
std::size_t ProgramFacts::mostCalls(ir::ExprId expression, ir::FunctionId function) const {
  const ir::Expr& node = program_.expressions[expression];
  const auto inOperand = [&](std::size_t place) { return mostCalls(node.operands[place], function); };
  if (node.op == Op::If) return inOperand(0) + std::max(inOperand(1), inOperand(2));
  std::size_t calls = 0;
  if (node.op == Op::Call) {
    std::vector<bool> visited(functions_.size());
    calls = node.index == function.index                                        ? 1
            : reaches(program_.functions[{node.index}].body, function, visited) ? 2
                                                                                : 0;
  }
  for (std::size_t place = 0; place < node.operands.size(); ++place) calls += inOperand(place);
  return calls;
}

bool ProgramFacts::isLinear(ir::FunctionId function) {
  std::optional<bool>& linear = functions_[function.index].linear;
  if (!linear) linear = mostCalls(program_.functions[function].body, function) <= 1;
  return *linear;
}

bool ProgramFacts::dividesInEachCall(ir::ExprId expression, ir::FunctionId function, std::size_t parameter) const {
  const ir::Expr& node = program_.expressions[expression];
  if (node.op == Op::Call && node.index == function.index) {
    const ir::Expr& argument = program_.expressions[node.operands[parameter]];
    if (argument.op != Op::Divide) return false;
    const ir::Expr& dividend = program_.expressions[argument.operands[0]];
    return dividend.op == Op::Variable && dividend.index == parameter &&
           program_.expressions[argument.operands[1]].op == Op::Literal;
  }
  return std::ranges::all_of(node.operands,
                             [&](ir::ExprId operand) { return dividesInEachCall(operand, function, parameter); });
}

bool ProgramFacts::divides(ir::FunctionId function, std::size_t parameter) const {
  return dividesInEachCall(program_.functions[function].body, function, parameter);
}

/// What the function under study is taken to give when it calls itself.
struct ProgramFacts::Assumption {
  ir::FunctionId function;
  Interval results;
  int inlineDepth = 3;
};

namespace {
constexpr Interval noResult{infinity, -infinity};
}

Interval ProgramFacts::results(ir::FunctionId function) {
  std::optional<Interval>& known = functions_[function.index].results;
  if (known) return *known;
  Assumption assumption{function, noResult};
  for (int round = 0;; ++round) {
    std::vector<Interval> slots(program_.functions[function].slotCount);
    Interval next = assumption.results.hull(bound(program_.functions[function].body, slots, assumption));
    if (next == assumption.results) break;
    if (round > 1 && next.least < assumption.results.least) next.least = -infinity;
    if (round > 1 && next.most > assumption.results.most) next.most = infinity;
    assumption.results = next;
  }
  known = assumption.results;
  return *known;
}

Interval ProgramFacts::boundCall(const ir::Expr& call, std::vector<Interval>& slots, const Assumption& assumption) {
  if (call.index == assumption.function.index) return assumption.results;
  if (assumption.inlineDepth == 0) return {};
  const ir::Function& callee = program_.functions[{call.index}];
  std::vector<Interval> arguments(callee.slotCount);
  for (std::size_t place = 0; place < call.operands.size(); ++place) {
    arguments[place] = bound(call.operands[place], slots, assumption);
  }
  return bound(callee.body, arguments, {assumption.function, assumption.results, assumption.inlineDepth - 1});
}

Interval ProgramFacts::bound(ir::ExprId expression, std::vector<Interval>& slots, const Assumption& assumption) {
  const ir::Expr& node = program_.expressions[expression];
  if (node.sort != ir::intSort) return {};
  const auto operand = [&](std::size_t place) { return bound(node.operands[place], slots, assumption); };
  switch (node.op) {
    case Op::Literal: {
      const auto number = wideOf(evaluator_.literal({node.index}));
      return number ? Interval::of(*number) : Interval{};
    }
    case Op::Variable: return slots[node.index];
    case Op::Let: slots[node.index] = operand(0); return operand(1);
    case Op::If: return operand(1).hull(operand(2));
    case Op::Call: return boundCall(node, slots, assumption);
    case Op::Add:
    case Op::Subtract:
    case Op::Multiply: {
      const Interval left = operand(0);
      const Interval right = operand(1);
      if (left.isEmpty() || right.isEmpty()) return noResult;
      return node.op == Op::Multiply ? left * right : left + (node.op == Op::Add ? right : -right);
    }
    case Op::Abs:
    case Op::Length:
    case Op::Modulo: return Interval::from(0);
    default: return {};
  }
}

}  // namespace txsc::solve
