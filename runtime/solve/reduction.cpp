// What terms give under the store.
#include <utility>

#include "runtime/solve/propagator.h"

namespace txsc::solve {

using Truth = Propagator::Truth;

namespace {

Truth truthOfValue(Value value) {
  return value.isFailure() ? Truth::Fails : value.isTrue() ? Truth::True : Truth::False;
}

Truth negated(Truth truth) { return truth == Truth::True ? Truth::False : truth == Truth::False ? Truth::True : truth; }

/// A reader need not end, or stay small, on values that were drawn blindly. Unfolding finds those on which it does.
class BranchBudget final : public values::Probe {
 public:
  struct Spent {};

  explicit BranchBudget(const values::Evaluator& evaluator)
      : evaluator_(evaluator), mostBytes_(evaluator.heapBytes() + (32 << 10)) {}

  void see(ir::ExprId /*expression*/, Value /*left*/, Value /*right*/) override {
    if (--left_ == 0 || evaluator_.heapBytes() > mostBytes_) throw Spent();
  }

 private:
  const values::Evaluator& evaluator_;
  std::size_t mostBytes_;
  int left_ = 20'000;
};

}  // namespace

VariableId Propagator::addPlace(Node* node, std::uint32_t depth) {
  return store_.add(Variable{.range = facts_.ordinals(node->sort),
                             .node = node,
                             .language = node->sort == ir::stringSort ? languages_.anything() : nullptr,
                             .depth = depth,
                             .isPlace = true});
}

VariableId Propagator::asPlace(Term reduced) const {
  const VariableId id = reduced.isNode() ? store_.find(reduced.node()) : noRow;
  return id != noRow && store_[id].isPlace ? id : noRow;
}

Interval Propagator::constructorsOf(Term reduced) const {
  if (!reduced.isNode()) return Interval::of(facts_[values::constructorOf(reduced.value())].ordinal);
  if (reduced->kind == Kind::Construct) return Interval::of(facts_[ir::ConstructorId{reduced->index}].ordinal);
  return store_[asPlace(reduced)].range;
}

Propagator::Reduced Propagator::stuckAt(Node* node, Demand demand) {
  if (demand == Demand::Defined && choice_ == nullptr) choice_ = node;
  return {node, true};
}

/// Terms share their parts, so without a memory nested calls would take exponential time.
Propagator::Reduced Propagator::reduce(Term term, Demand demand) {
  if (!term.isNode()) return {term};
  if (const VariableId id = asPlace(term); id != noRow && !store_[id].alias) return {term};
  Node::Reduction& known = term->reductions[demand == Demand::Defined ? 1 : 0];
  if (known.version != store_.version()) {
    Node* const outer = std::exchange(choice_, nullptr);
    const Reduced reduced = reduceAfresh(term, demand);
    known = {store_.version(), reduced.stuck ? Term{} : reduced.term, std::exchange(choice_, outer)};
  }
  if (choice_ == nullptr) choice_ = known.choice;
  return {known.result ? known.result : term, !known.result};
}

Propagator::Reduced Propagator::reduceAfresh(Term term, Demand demand) {
  while (term.isNode()) {
    Node* node = term.node();
    if (const VariableId id = asPlace(term); id != noRow) {
      if (!store_[id].alias) break;
      term = store_[id].alias;
      continue;
    }
    if (!spend()) return {graph_.failure()};
    Reduced next;
    switch (node->kind) {
      case Kind::Unknown: addPlace(node, 0); return {term};
      case Kind::Field: next = reduceField(node, demand); break;
      case Kind::Strict: next = reduceStrict(node, demand); break;
      case Kind::Call: next = reduceCall(node, demand); break;
      case Kind::If: {
        const Truth condition = truthOf(node->operand(0));
        if (condition == Truth::Open) return stuckAt(node, demand);
        next.term = condition == Truth::Fails ? graph_.failure() : node->operand(condition == Truth::True ? 1 : 2);
        break;
      }
      case Kind::Convert: {
        if (node->sort == ir::stringSort) return {term};
        const auto value = evaluateOperation(node);
        return value ? Reduced{*value} : Reduced{term, true};
      }
      default: return {term};
    }
    if (next.stuck) return {term, true};
    term = next.term;
  }
  return {term};
}

Propagator::Reduced Propagator::reduceField(Node* node, Demand demand) {
  const Reduced whole = reduce(node->operand(0), demand);
  if (whole.stuck) return whole;
  const ir::ConstructorId constructor{node->index};
  const VariableId id = asPlace(whole.term);
  if (id == noRow) return {graph_.field(constructor, node->field, whole.term)};

  const Wide ordinal = facts_[constructor].ordinal;
  if (!store_[id].range.contains(ordinal)) return {graph_.failure()};
  if (!store_[id].range.isPoint()) {
    if (demand == Demand::None) {
      consult(id);
      return {node, true};
    }
    restrict(id, Interval::of(ordinal));
  }
  Node* part = whole.term == node->operand(0) ? node : graph_.field(constructor, node->field, whole.term).node();
  if (store_.find(part) == noRow) {
    if (!store_[id].hasParts) store_.edit(id).hasParts = true;
    addPlace(part, store_[id].depth + (facts_[whole.term->sort].recursive ? 1 : 0));
  }
  return {part};
}

Propagator::Reduced Propagator::reduceStrict(Node* node, Demand demand) {
  const Term operand = node->operand(0);
  if (demand == Demand::Defined) return {demandDefined(operand) ? node->operand(1) : graph_.failure()};
  if (operand->kind != Kind::Field) return {node->operand(1)};
  const Reduced reduced = reduce(operand, demand);
  return reduced.stuck || reduced.term.isFailure() ? reduced : Reduced{node->operand(1)};
}

Propagator::Reduced Propagator::reduceCall(Node* node, Demand demand) {
  const bool demanded = demand == Demand::Defined;
  if (demanded && unfoldsAtOnce(*node)) return {graph_.unfold(node)};
  leftReader_ = leftReader_ || node->recursion == Recursion::Reads;
  if (const auto value = evaluateOperation(node)) return {*value};
  if (demanded && (unfolds_ || unfolding_ == Unfolding::All)) return {graph_.unfold(node)};
  return node->recursion == Recursion::Scans ? stuckAt(node, demand) : Reduced{node, true};
}

std::optional<Value> Propagator::complete(Term term, Distribution& distribution) {
  filler_ = &distribution;
  store_.touch();
  const auto value = evaluate(term);
  filler_ = nullptr;
  return value;
}

std::optional<Value> Propagator::evaluate(Term term) {
  if (!term.isNode()) return term.value();
  const Reduced reduced = reduce(term, Demand::None);
  if (reduced.stuck) return std::nullopt;
  if (!reduced.term.isNode()) return reduced.term.value();
  if (const VariableId id = store_.find(reduced.term.node()); id != noRow) {
    if (store_[id].isPlace) return evaluatePlace(id);
    if (store_[id].range.isPoint()) return valueOf(evaluator_, store_[id].range.least);
  }
  if (reduced.term->sort != ir::boolSort) return evaluateOperation(reduced.term.node());
  const Truth truth = truthOf(reduced.term);
  if (truth == Truth::Open) return std::nullopt;
  return truth == Truth::Fails ? graph_.failure().value() : Value::boolean(truth == Truth::True);
}

std::optional<Value> Propagator::evaluatePlace(VariableId id) {
  const Variable& place = store_[id];
  const ir::SortId sort = place.node->sort;
  if (!place.range.isPoint() && filler_ == nullptr) {
    consult(id);
    return std::nullopt;
  }
  if (isDataSort(sort)) return evaluateData(id);
  if (sort == ir::stringSort) {
    const auto length = store_.isWatched(id) ? knownLength(id) : std::nullopt;
    const auto text = place.language == languages_.anything() && !length ? filler_->value(sort, 0)
                                                                         : filler_->string(*place.language, length);
    if (text) store_.edit(id).alias = *text;
    return text;
  }
  if (!place.range.isPoint()) {
    const Wide drawn =
        sort == ir::intSort ? filler_->integer(place.range, place.congruence) : filler_->uniform(place.range);
    store_.edit(id).range = Interval::of(drawn);
  }
  return valueOf(evaluator_, place.range.least);
}

std::optional<Value> Propagator::evaluateData(VariableId id) {
  if (!hasRoom()) return graph_.failure().value();
  const Variable place = store_[id];
  const ProgramFacts::Sort& sort = facts_[place.node->sort];
  const auto ordinal = place.range.isPoint() ? static_cast<std::uint32_t>(place.range.least)
                                             : filler_->constructor(place.node->sort, place.range, place.depth);
  const ir::ConstructorId constructor = sort.constructors[ordinal];
  const auto& declared = program_.constructors[constructor].fields;
  Few<Value> fields;
  for (std::uint32_t index = 0; index < declared.size(); ++index) {
    const Term part = place.hasParts || filler_ == nullptr ? graph_.field(constructor, index, place.node) : Term{};
    const bool isFree = filler_ != nullptr && (!part || store_.find(part.node()) == noRow);
    const auto value =
        isFree ? filler_->value(declared[index].sort, place.depth + (sort.recursive ? 1 : 0)) : evaluate(part);
    if (!value || value->isFailure()) return value;
    fields.push_back(*value);
  }
  const Value whole = evaluator_.construct(constructor, spanOf(fields));
  store_.edit(id).alias = whole;
  return whole;
}

std::optional<Value> Propagator::evaluateOperation(Node* node) {
  Few<Value> operands;
  for (const Term operand : node->operands()) {
    const auto value = evaluate(operand);
    if (!value || value->isFailure()) return value;
    operands.push_back(*value);
  }
  return apply(*node, spanOf(operands));
}

Value Propagator::apply(const Node& node, Values operands) {
  values::Heap& heap = evaluator_.heap();
  const bool divides = node.kind == Kind::Divide || node.kind == Kind::Modulo;
  if (divides && operands[1] == Value::small(0)) return graph_.failure().value();
  switch (node.kind) {
    case Kind::Call: return applyCall(node, operands);
    case Kind::Construct: return evaluator_.construct({node.index}, operands);
    case Kind::Equal: return Value::boolean(operands[0] == operands[1]);
    case Kind::Less: return Value::boolean(values::compare(operands[0], operands[1]) < 0);
    case Kind::Add: return values::add(heap, operands[0], operands[1]);
    case Kind::Subtract: return values::subtract(heap, operands[0], operands[1]);
    case Kind::Multiply: return values::multiply(heap, operands[0], operands[1]);
    case Kind::Divide: return values::divide(heap, operands[0], operands[1]);
    case Kind::Modulo: return values::modulo(heap, operands[0], operands[1]);
    case Kind::Length: return graph_.length(operands[0]).value();
    default: return evaluator_.apply(node.source, operands);
  }
}

Value Propagator::applyCall(const Node& call, Values arguments) {
  if (call.recursion != Recursion::Reads || unfoldsAtOnce(call)) return evaluator_.call({call.index}, arguments);
  try {
    BranchBudget budget(evaluator_);
    return evaluator_.call({call.index}, arguments, budget);
  } catch (const BranchBudget::Spent&) {
    fuel_ = 0;
    return graph_.failure().value();
  }
}

Truth Propagator::truthOf(Term formula) {
  if (!formula.isNode()) return truthOfValue(formula.value());
  if (const Goal* goal = store_.findFormula(formula.node())) return truthFor(goal->truth);
  return truthOfNode(formula.node());
}

Truth Propagator::truthOfNode(Node* node) {
  if (!spend()) return Truth::Fails;
  switch (node->kind) {
    case Kind::Not: return negated(truthOf(node->operand(0)));
    case Kind::And:
    case Kind::Or: return truthOfJunction(*node);
    case Kind::IsConstructor: return truthOfTest(*node);
    case Kind::Less: return truthOfComparison(node);
    case Kind::Equal:
      if (node->index == ir::intSort.index) return truthOfComparison(node);
      return truthOfEquality(node->operand(0), node->operand(1), {node->index});
    case Kind::Matches: return truthByEvaluation(node);
    case Kind::NoneExists: {
      if (node->operandCount > 1) return Truth::Open;
      const Truth body = truthOf(node->operand(0));
      guessed_ = guessed_ || body == Truth::True;
      return body == Truth::Fails ? Truth::True : negated(body);
    }
    default: break;
  }
  const Reduced reduced = reduce(node, Demand::None);
  if (reduced.stuck) return Truth::Open;
  const VariableId id = asPlace(reduced.term);
  if (id == noRow) return truthOf(reduced.term);
  const auto value = evaluatePlace(id);
  return value ? truthOfValue(*value) : Truth::Open;
}

Truth Propagator::truthByEvaluation(Node* node) {
  const auto value = evaluateOperation(node);
  return value ? truthOfValue(*value) : Truth::Open;
}

Truth Propagator::truthOfJunction(const Node& node) {
  const Truth decisive = truthFor(node.kind == Kind::Or);
  const Truth left = truthOf(node.operand(0));
  if (left == decisive) return left;
  const Truth right = truthOf(node.operand(1));
  if (right == decisive) return right;
  if (left == Truth::Open || right == Truth::Open) return Truth::Open;
  return left == right ? left : Truth::Fails;
}

Truth Propagator::truthOfTest(const Node& node) {
  const Reduced operand = reduce(node.operand(0), Demand::None);
  if (operand.stuck) return Truth::Open;
  if (operand.term.isFailure()) return Truth::Fails;
  const Interval possible = constructorsOf(operand.term);
  if (!possible.contains(facts_[ir::ConstructorId{node.index}].ordinal)) return Truth::False;
  if (possible.isPoint()) return Truth::True;
  consult(asPlace(operand.term));
  return Truth::Open;
}

Truth Propagator::truthOfEquality(Term left, Term right, ir::SortId sort) {
  const Reduced one = reduce(left, Demand::None);
  const Reduced other = reduce(right, Demand::None);
  if (one.stuck || other.stuck) return Truth::Open;
  if (one.term.isFailure() || other.term.isFailure()) return Truth::Fails;
  if (one.term == other.term) return Truth::True;
  if (!one.term.isNode() && !other.term.isNode()) return truthFor(one.term.value() == other.term.value());
  if (sort == ir::intSort || sort == ir::boolSort) return truthOf(graph_.equal(one.term, other.term, sort));
  // An open place may yet be aliased to the other side, so both are watched.
  for (const VariableId id : {asPlace(one.term), asPlace(other.term)}) {
    if (id != noRow) consult(id);
  }
  if (!isDataSort(sort)) return truthByEvaluation(graph_.equal(one.term, other.term, sort).node());

  const Interval possible = constructorsOf(one.term);
  if (possible.meet(constructorsOf(other.term)).isEmpty()) return Truth::False;
  if (!possible.isPoint() || !constructorsOf(other.term).isPoint()) return Truth::Open;
  const ir::ConstructorId constructor = facts_[sort].constructors[static_cast<std::size_t>(possible.least)];
  const auto& fields = program_.constructors[constructor].fields;
  Truth all = Truth::True;
  for (std::uint32_t index = 0; index < fields.size(); ++index) {
    const Truth same = truthOfEquality(graph_.field(constructor, index, one.term),
                                       graph_.field(constructor, index, other.term), fields[index].sort);
    if (same == Truth::False || same == Truth::Fails) return same;
    if (same == Truth::Open) all = same;
  }
  return all;
}

Truth Propagator::truthOfComparison(Node* node) {
  const LinearForm& form = graph_.form(node);
  if (!form.valid) return truthByEvaluation(node);
  Interval difference = Interval::of(form.constant);
  bool allKnown = true;
  for (const auto& [factor, atom] : form.summands) {
    VariableId id = store_.find(atom);
    if (id == noRow && (atom->kind == Kind::Field || atom->kind == Kind::Unknown)) id = placeOf(atom);
    Interval range;
    if (id != noRow) {
      range = store_[id].range;
      if (!range.isPoint()) consult(id);
      allKnown = allKnown && range.isPoint();
    } else if (const auto value = evaluate(atom)) {
      if (value->isFailure()) return Truth::Fails;
      if (const auto number = wideOf(*value)) range = Interval::of(*number);
    } else {
      allKnown = false;
    }
    difference = difference + (factor == 1 ? range : factor == -1 ? -range : range * Interval::of(factor));
  }
  if (node->kind == Kind::Less && (difference.most < 0 || difference.least >= 0)) return truthFor(difference.most < 0);
  if (node->kind == Kind::Equal && (difference.isPoint() || !difference.contains(0)))
    return truthFor(difference.contains(0));
  return allKnown ? truthByEvaluation(node) : Truth::Open;
}

}  // namespace txsc::solve
