// Making nodes, with the simplifications that hold for all values.
#include "runtime/solve/term_graph.h"

#include <algorithm>
#include <memory>

namespace txsc::solve {

using values::Value;

namespace {

/// Few enough to stay in the processor's caches, when the states of a run never repeat.
constexpr std::size_t mostNodes = 1 << 14;
constexpr std::size_t firstBlockBytes = 1 << 16;
constexpr std::size_t smallNumbers = 64;

std::size_t mix(std::size_t hash, std::uint64_t word) { return (hash ^ word ^ (hash >> 32)) * 0x9e3779b97f4a7c15; }

Node* place(void* memory, const Node& head, Terms operands) {
  Node* node = new (memory) Node(head);
  node->operandCount = static_cast<std::uint32_t>(operands.size());
  std::uninitialized_copy(operands.begin(), operands.end(), reinterpret_cast<Term*>(node + 1));
  return node;
}

}  // namespace

TermGraph::TermGraph(values::Evaluator& evaluator, ProgramFacts& facts)
    : evaluator_(evaluator),
      program_(evaluator.program()),
      facts_(facts),
      epoch_(evaluator.epoch()),
      failure_(evaluator.unset({})),
      firstBlock_(firstBlockBytes),
      memory_(firstBlock_.data(), firstBlock_.size()),
      unknowns_(smallNumbers) {}

bool TermGraph::refresh() {
  if (epoch_ == evaluator_.epoch() && nodes_.size() + imported_.size() < mostNodes) return false;
  epoch_ = evaluator_.epoch();
  failure_ = evaluator_.unset({});
  nodes_.clear();
  std::ranges::fill(unknowns_, nullptr);
  imported_.clear();
  cellCounts_.clear();
  memory_.release();
  return true;
}

bool TermGraph::NodeEqual::operator()(const Node* left, const Node* right) const {
  return left->kind == right->kind && left->sort == right->sort && left->index == right->index &&
         left->field == right->field && std::ranges::equal(left->operands(), right->operands());
}

Node* TermGraph::find(const Node& head, Terms operands) {
  std::size_t hash =
      mix(static_cast<std::size_t>(head.kind) + (std::size_t{head.field} << 8), std::uint64_t{head.index} << 24);
  for (const Term operand : operands) hash = mix(hash, operand.value().bits);
  const std::size_t words = sizeof(Node) / sizeof(Term) + operands.size();
  if (probe_.size() < words) probe_.resize(words);
  Node* probe = place(probe_.data(), head, operands);
  probe->hash = hash;
  const auto found = nodes_.find(probe);
  return found == nodes_.end() ? nullptr : *found;
}

Node* TermGraph::make(const Node& head, Terms operands) {
  if (Node* found = find(head, operands)) return found;
  Node* node = place(memory_.allocate(sizeof(Node) + operands.size_bytes(), alignof(Node)),
                     *reinterpret_cast<const Node*>(probe_.data()), operands);
  node->mayFail = canFail(*node);
  if (node->kind == Kind::Call) node->recursion = recursionOf(*node);
  node->scans = node->recursion == Recursion::Scans ||
                std::ranges::any_of(operands, [](Term operand) { return operand.isNode() && operand->scans; });
  nodes_.insert(node);
  return node;
}

bool TermGraph::canFail(const Node& node) const {
  switch (node.kind) {
    case Kind::NoneExists: return false;
    case Kind::Call: return true;
    case Kind::Field:
      if (facts_[program_.constructors[{node.index}].sort].constructors.size() > 1) return true;
      break;
    case Kind::Divide:
    case Kind::Modulo:
      if (node.operand(1).isNode() || node.operand(1) == Term(Value::small(0))) return true;
      break;
    case Kind::Convert:
      if (static_cast<ir::Op>(node.index) != ir::Op::ToString) return true;
      break;
    default: break;
  }
  return std::ranges::any_of(node.operands(), mayFail);
}

std::size_t TermGraph::scannedArgument(const Node& call) const {
  const auto& parameters = program_.functions[{call.index}].parameters;
  std::size_t place = 0;
  while (place < parameters.size() &&
         !(facts_[parameters[place].sort].recursive && call.operand(place).value().isCell())) {
    ++place;
  }
  return place;
}

Recursion TermGraph::recursionOf(const Node& call) {
  const ir::Function& function = program_.functions[{call.index}];
  bool takesData = false;
  for (std::size_t place = 0; place < call.operandCount; ++place) {
    const ir::SortId sort = function.parameters[place].sort;
    if (call.operand(place).isNode() && facts_[sort].recursive) return Recursion::Builds;
    takesData = takesData || isDataSort(sort);
  }
  if (scannedArgument(call) < call.operandCount) return Recursion::Scans;
  if (takesData) return Recursion::Builds;
  if (facts_.isLoop({call.index})) return Recursion::Loops;
  // Other recursion on numbers may take exponential time on a number that is drawn blindly.
  for (std::size_t place = 0; place < call.operandCount; ++place) {
    const bool isText = function.parameters[place].sort == ir::stringSort;
    if (call.operand(place).isNode() && !isText && !facts_.divides({call.index}, place)) return Recursion::Builds;
  }
  return facts_.isLinear({call.index}) ? Recursion::Reads : Recursion::Builds;
}

Term TermGraph::unknown(std::uint32_t number, ir::SortId sort, Origin origin) {
  if (!facts_.hasValues(sort)) return failure_;
  const auto made = [&] { return make({Kind::Unknown, sort, number, static_cast<std::uint32_t>(origin)}, Terms{}); };
  if (origin != Origin::Question || number >= smallNumbers) return made();
  Node*& latest = unknowns_[number];
  if (latest == nullptr || latest->sort != sort) latest = made();
  return latest;
}

Term TermGraph::strict(Term operand, Term result, ir::SortId sort) {
  if (operand.isFailure()) return operand;
  if (!mayFail(operand) || result.isFailure() || operand == result) return result;
  return make({Kind::Strict, sort}, {operand, result});
}

Term TermGraph::negation(Term operand) {
  if (!operand.isNode()) return operand.isFailure() ? operand : Value::boolean(operand.is(false));
  return operand->kind == Kind::Not ? operand->operand(0) : make({Kind::Not, ir::boolSort}, {operand});
}

Term TermGraph::junction(Kind kind, Term left, Term right) {
  const bool decisive = kind == Kind::Or;
  if (left.is(decisive) || right.is(!decisive) || left == right) return left;
  if (right.is(decisive) || left.is(!decisive) || (left.isFailure() && right.isFailure())) return right;
  return make({kind, ir::boolSort}, {left, right});
}

Term TermGraph::conditional(Term condition, Term then, Term otherwise, ir::SortId sort) {
  if (!condition.isNode()) return condition.isFailure() ? condition : condition.is(true) ? then : otherwise;
  if (condition->kind == Kind::Not) return conditional(condition->operand(0), otherwise, then, sort);
  if (then.isFailure() && otherwise.isFailure()) return then;
  if (then == otherwise) return strict(condition, then, sort);
  if (sort == ir::boolSort && then.is(true) && otherwise.is(false)) return condition;
  if (sort == ir::boolSort && then.is(false) && otherwise.is(true)) return negation(condition);
  return make({Kind::If, sort}, {condition, then, otherwise});
}

Term TermGraph::equal(Term left, Term right, ir::SortId sort) {
  if (left.isFailure() || right.isFailure()) return failure_;
  if (!left.isNode() && !right.isNode()) return Value::boolean(left.value() == right.value());
  if (left == right) return strict(left, Value::boolean(true), ir::boolSort);
  if (sort == ir::boolSort) return conditional(left, right, negation(right), sort);
  if (!left.isNode()) std::swap(left, right);
  if (isDataSort(sort) && right.value().isInline()) {
    return make({Kind::IsConstructor, ir::boolSort, values::constructorOf(right.value()).index}, {left});
  }
  return make({Kind::Equal, ir::boolSort, sort.index}, {left, right});
}

Term TermGraph::field(ir::ConstructorId constructor, std::uint32_t place, Term operand) {
  if (operand.isFailure() || facts_[constructor].ordinal == ProgramFacts::never) return failure_;
  if (!operand.isNode()) {
    return values::constructorOf(operand.value()) == constructor ? values::fieldsOf(operand.value())[place] : failure_;
  }
  const ir::SortId sort = program_.constructors[constructor].fields[place].sort;
  if (operand->kind == Kind::Construct) {
    return operand->index == constructor.index ? strict(operand, operand->operand(place), sort) : failure_;
  }
  return make({Kind::Field, sort, constructor.index, place}, {operand});
}

Term TermGraph::length(Term text) {
  if (text.isNode()) return make({Kind::Length, ir::intSort}, {text});
  return text.isFailure() ? text : Value::small(static_cast<std::int64_t>(values::lengthOf(text.value())));
}

Node* TermGraph::division(Kind kind, const Node& other) { return make({kind, ir::intSort}, other.operands()); }

}  // namespace txsc::solve
