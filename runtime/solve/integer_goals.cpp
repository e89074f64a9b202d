// Goals about Ints: linear relations with bounds and residues, and the terms that are not linear.
#include <span>
#include <utility>

#include "runtime/solve/propagator.h"

namespace txsc::solve {

using Role = Goal::Role;

namespace {

bool isAtom(const LinearForm& form, const Node* node) {
  return form.summands.size() == 1 && form.summands[0].atom == node;
}

/// Gives minus infinity if the product is not finite.
inline Wide times(Wide factor, Wide number) {
  if (!isFinite(number)) return -infinity;
  return factor == 1 ? number : factor == -1 ? -number : product(factor, number).value_or(-infinity);
}

inline Wide leastOf(Wide factor, const Interval& range) { return times(factor, factor > 0 ? range.least : range.most); }

/// 1 if the lists hold the same summands, -1 if they hold the opposite ones, and otherwise 0.
int alignment(std::span<const ScaledVariable> left, std::span<const ScaledVariable> right) {
  for (const int sign : {1, -1}) {
    const auto corresponds = [&](const ScaledVariable& one) {
      const auto other = std::ranges::find(right, one.variable, &ScaledVariable::variable);
      return other != right.end() && other->factor == sign * one.factor;
    };
    if (left.size() == right.size() && std::ranges::all_of(left, corresponds)) return sign;
  }
  return 0;
}

/// What a relation leaves for the sum of its summands, or for a `NotZero` what it rules out.
Interval sumsOf(const Goal& relation) {
  return relation.role == Role::AtMost ? Interval::upTo(-relation.constant) : Interval::of(-relation.constant);
}

/// The numbers that are at most `most` when multiplied by `factor`.
inline Interval whereAtMost(Wide factor, Wide most) {
  return factor > 0 ? Interval::upTo(floorDivide(most, factor)) : Interval::from(-floorDivide(most, -factor));
}

}  // namespace

bool Propagator::restrict(VariableId id, const Interval& range) {
  const Variable& variable = store_[id];
  Wide least = variable.range.least;
  Wide most = variable.range.most;
  if (range.least > least && isFinite(range.least)) least = range.least;
  if (range.most < most && isFinite(range.most)) most = range.most;
  if (const auto [modulus, residue] = variable.congruence; modulus != 1) {
    if (isFinite(least) && isFinite(least + modulus)) least += modulo(residue - least, modulus);
    if (isFinite(most) && isFinite(most - modulus)) most -= modulo(most - residue, modulus);
  }
  if (least > most) return false;
  if (least != variable.range.least || most != variable.range.most) store_.change(id).range = {least, most};
  return true;
}

VariableId Propagator::integerVariable(Node* node) {
  if (const VariableId id = store_.find(node); id != noRow) return id;
  if (node->kind == Kind::Unknown || node->kind == Kind::Field) {
    Node* const outer = choice_;
    const VariableId id = asPlace(reduce(node, Demand::Defined).term);
    choice_ = outer;
    if (id != noRow) return id;
  }
  Interval range;
  if (node->kind == Kind::Call) range = facts_.results({node->index});
  if (node->kind == Kind::Length || node->kind == Kind::Modulo) range = Interval::from(0);
  addGoal({.node = node, .role = Role::Definition});
  // A function that never gives a result fails in its definition.
  return store_.add(Variable{.range = range.isEmpty() ? Interval{} : range, .node = node});
}

/// Gives nothing for a number that is not finite.
std::optional<Interval> Propagator::demandRange(Term integer) {
  if (integer.isNode()) return store_[integerVariable(integer.node())].range;
  const auto number = wideOf(integer.value());
  return number ? std::optional(Interval::of(*number)) : std::nullopt;
}

void Propagator::appendAtom(Goal& relation, Wide factor, Node* atom) {
  const VariableId id = integerVariable(atom);
  auto& summands = store_.summands();
  // Aliases can make two atoms one variable.
  const auto same =
      std::ranges::find(summands.begin() + relation.firstSummand, summands.end(), id, &ScaledVariable::variable);
  if (same == summands.end()) {
    if (factor != 0) summands.push_back({factor, id});
  } else {
    same->factor += factor;
    if (same->factor == 0) summands.erase(same);
  }
  relation.summandCount = static_cast<std::uint32_t>(summands.size()) - relation.firstSummand;
}

/// Gives false if a number is not finite.
bool Propagator::append(Goal& relation, Wide factor, const LinearForm& form) {
  const Wide constant = times(factor, form.constant);
  if (!form.valid || constant == -infinity) return false;
  relation.constant += constant;
  for (const Summand& summand : form.summands) {
    const Wide both = times(factor, summand.factor);
    if (both == -infinity) return false;
    appendAtom(relation, both, summand.atom);
  }
  return true;
}

bool Propagator::append(Goal& relation, Wide factor, Term integer) {
  if (integer.isNode()) return append(relation, factor, graph_.form(integer.node()));
  const auto number = wideOf(integer.value());
  return number && append(relation, factor, LinearForm{*number});
}

/// Looks for another relation about the same sum, as in x < y and y <= x. Bounds alone would creep on without end.
bool Propagator::isContradicted(const Goal& relation) const {
  const auto summands = store_.summandsOf(relation);
  return store_.anyRecentWatcher(summands[0].variable, [&](GoalId id) {
    const Goal& other = store_.goal(id);
    const int sign = alignment(summands, store_.summandsOf(other));
    if (sign == 0) return false;
    const Interval own = sumsOf(relation);
    const Interval others = sign > 0 ? sumsOf(other) : -sumsOf(other);
    if ((relation.role == Role::NotZero) != (other.role == Role::NotZero)) return own == others;
    return relation.role != Role::NotZero && own.meet(others).isEmpty();
  });
}

/// Runs a new relation at once, since most are then done.
Propagator::Progress Propagator::postRelation(const Goal& relation) {
  const Progress progress = runRelation(relation);
  if (progress != Progress::Waits) return progress;
  if (relation.summandCount > 1 && isContradicted(relation)) return Progress::Conflict;
  const GoalId id = store_.add(relation);
  for (const ScaledVariable& summand : store_.summandsOf(relation)) store_.watch(summand.variable, id);
  return Progress::Done;
}

/// The first multiple is of a variable, and the others are taken apart.
Propagator::Progress Propagator::requireSumZero(std::initializer_list<Multiple> multiples) {
  Goal relation = newRelation(Role::Zero);
  appendAtom(relation, multiples.begin()->factor, multiples.begin()->term.node());
  for (const auto& [factor, term] : std::span(multiples).subspan(1)) {
    if (term.isFailure()) return Progress::Conflict;
    if (!append(relation, factor, term)) return Progress::Done;
  }
  return postRelation(relation);
}

Propagator::Progress Propagator::runComparison(Node* node, bool truth) {
  const bool isLess = node->kind == Kind::Less;
  Goal relation = newRelation(isLess ? Role::AtMost : truth ? Role::Zero : Role::NotZero);
  if (isLess && truth) relation.constant = 1;
  if (append(relation, isLess && !truth ? -1 : 1, graph_.form(node))) return postRelation(relation);
  if (!demandDefined(node)) return Progress::Conflict;
  return check(truthByEvaluation(node), truth);
}

/// The usual equation adds and subtracts bounded machine integers, and one pass narrows those as far as bounds can.
/// Gives nothing for any other.
std::optional<Propagator::Progress> Propagator::runPlainSum(const Goal& equation) {
  constexpr std::size_t mostSummands = 8;
  const auto isSmall = [](Wide number) { return static_cast<__uint128_t>(number + (Wide{1} << 58)) < Wide{1} << 59; };
  const auto summands = store_.summandsOf(equation);
  if (summands.size() > mostSummands || !isSmall(equation.constant)) return std::nullopt;
  auto least = static_cast<std::int64_t>(equation.constant);
  std::int64_t most = least;
  for (const auto& [factor, id] : summands) {
    const Variable& variable = store_[id];
    if (magnitude(factor) != 1 || variable.congruence.modulus != 1 || !isSmall(variable.range.least) ||
        !isSmall(variable.range.most))
      return std::nullopt;
    const auto low = static_cast<std::int64_t>(variable.range.least),
               high = static_cast<std::int64_t>(variable.range.most);
    least += factor > 0 ? low : -high;
    most += factor > 0 ? high : -low;
  }
  if (least > 0 || most < 0) return Progress::Conflict;
  std::size_t open = 0;
  for (const auto& [factor, id] : summands) {
    const auto low = static_cast<std::int64_t>(store_[id].range.least),
               high = static_cast<std::int64_t>(store_[id].range.most);
    const std::int64_t newLow = std::max(low, high - (factor > 0 ? most : -least));
    const std::int64_t newHigh = std::min(high, low + (factor > 0 ? -least : most));
    if (newLow != low || newHigh != high) store_.change(id).range = {newLow, newHigh};
    open += newLow != newHigh ? 1 : 0;
  }
  return open == 0 ? Progress::Done : Progress::Waits;
}

Propagator::Progress Propagator::runRelation(const Goal& relation) {
  if (relation.role == Role::NotZero) return runNotZero(relation);
  const Progress below = runAtMost(relation, 1);
  if (relation.role == Role::AtMost || below == Progress::Conflict) return below;
  const Progress above = runAtMost(relation, -1);
  if (above == Progress::Conflict || (above == Progress::Done && below == Progress::Done)) return above;
  return deriveCongruences(relation) ? Progress::Waits : Progress::Conflict;
}

/// `sign` times the sum is at most 0, so each summand is at most what the least of the others leaves.
Propagator::Progress Propagator::runAtMost(const Goal& relation, int sign) {
  const auto summands = store_.summandsOf(relation);
  const auto signedOf = [&](Wide number) { return sign > 0 ? number : -number; };
  Wide least = signedOf(relation.constant);
  int unbounded = 0;
  for (const auto& [factor, id] : summands) {
    const Wide part = leastOf(signedOf(factor), store_[id].range);
    if (part == -infinity) {
      ++unbounded;
    } else {
      least += part;
    }
  }
  if (unbounded == 0 && least > 0) return Progress::Conflict;
  if (unbounded > 1) return Progress::Waits;

  Wide most = signedOf(relation.constant);
  bool hasMost = true;
  for (const auto& [unsignedFactor, id] : summands) {
    const Wide factor = signedOf(unsignedFactor);
    const Interval& range = store_[id].range;
    const Wide part = leastOf(factor, range);
    Wide highest = -leastOf(-factor, range);
    const Wide allowed = unbounded == 0 ? part - least : part == -infinity ? -least : infinity;
    if (allowed < highest) {
      if (!restrict(id, whereAtMost(factor, allowed))) return Progress::Conflict;
      highest = -leastOf(-factor, range);
    }
    hasMost = hasMost && highest != infinity;
    if (hasMost) most += highest;
  }
  return hasMost && most <= 0 ? Progress::Done : Progress::Waits;
}

Propagator::Progress Propagator::runNotZero(const Goal& relation) {
  Wide rest = relation.constant;
  const ScaledVariable* open = nullptr;
  for (const ScaledVariable& summand : store_.summandsOf(relation)) {
    const Interval& range = store_[summand.variable].range;
    const Wide part = range.isPoint() ? leastOf(summand.factor, range) : -infinity;
    if (part != -infinity) {
      rest += part;
    } else if (std::exchange(open, &summand) != nullptr) {
      return Progress::Waits;
    }
  }
  if (open == nullptr) return doneIf(rest != 0);
  const Interval root = whereAtMost(open->factor, -rest).meet(whereAtMost(-open->factor, rest));
  return root.isEmpty() ? Progress::Done : exclude(open->variable, root.least);
}

/// Each open summand of an equation is fixed modulo the common divisor of the others.
bool Propagator::deriveCongruences(const Goal& relation) {
  const auto summands = store_.summandsOf(relation);
  const auto stepOf = [&](const ScaledVariable& summand) -> std::optional<Wide> {
    const Variable& variable = store_[summand.variable];
    return variable.range.isPoint() ? 0 : product(summand.factor, variable.congruence.modulus);
  };
  const auto isUnit = [&](const ScaledVariable& summand) { return magnitude(stepOf(summand).value_or(1)) == 1; };
  if (std::ranges::count_if(summands, isUnit) > 1) return true;
  for (const ScaledVariable& summand : summands) {
    if (store_[summand.variable].range.isPoint()) continue;
    Wide modulus = 0;
    Wide target = -relation.constant;
    for (const ScaledVariable& other : summands) {
      if (&other == &summand) continue;
      const Variable& variable = store_[other.variable];
      const auto step = stepOf(other);
      const auto base =
          product(other.factor, variable.range.isPoint() ? variable.range.least : variable.congruence.residue);
      modulus = step && base ? greatestCommonDivisor(modulus, *step) : 1;
      target -= base.value_or(0);
    }
    if (modulus <= 1) continue;
    const Congruence known = store_[summand.variable].congruence;
    const auto next = solveCongruence(known, summand.factor, target, modulus);
    if (!next) return false;
    if (next->modulus == known.modulus) continue;
    store_.change(summand.variable).congruence = *next;
    if (!restrict(summand.variable, {})) return false;
  }
  return true;
}

Propagator::Progress Propagator::runDefinition(Node* node) {
  if (!isAtom(graph_.form(node), node)) return requireSumZero({{-1, node}, {1, node}});
  switch (node->kind) {
    case Kind::Multiply: return runProduct(node);
    case Kind::Divide:
    case Kind::Modulo: return runDivision(node);
    case Kind::Length: return runLength(node);
    case Kind::If:
      if (!narrowConditional(node)) return Progress::Conflict;
      break;
    default: break;
  }
  const Reduced reduced = reduce(node, Demand::Defined);
  return reduced.stuck ? Progress::Waits : requireSumZero({{-1, node}, {1, reduced.term}});
}

/// An IF between two numbers, as in a count. It lies between them, and one that is ruled out decides the condition.
bool Propagator::narrowConditional(Node* node) {
  const auto numberAt = [&](std::size_t place) {
    const Term branch = node->operand(place);
    return branch.isNode() || branch.isFailure() ? std::nullopt : wideOf(branch.value());
  };
  const auto ifTrue = numberAt(1), ifFalse = numberAt(2);
  if (!ifTrue || !ifFalse) return true;
  const VariableId id = store_.find(node);
  consult(id);
  if (!restrict(id, Interval::of(*ifTrue).hull(Interval::of(*ifFalse)))) return false;
  const bool mayBeTrue = store_[id].range.contains(*ifTrue);
  return (mayBeTrue && store_[id].range.contains(*ifFalse)) || require(node->operand(0), mayBeTrue);
}

/// Watches an operand, and has the places in it drawn early.
void Propagator::awaitOperand(Term integer) {
  if (!integer.isNode()) return;
  consult(integerVariable(integer.node()));
  for (const Summand& summand : graph_.form(integer.node()).summands) consult(integerVariable(summand.atom));
}

Propagator::Progress Propagator::runProduct(Node* node) {
  const Term left = node->operand(0);
  const Term right = node->operand(1);
  const auto leftRange = demandRange(left);
  const auto rightRange = demandRange(right);
  if (!leftRange || !rightRange) return Progress::Done;
  const VariableId id = store_.find(node);
  if (leftRange->isPoint() || rightRange->isPoint()) {
    const Wide factor = leftRange->isPoint() ? leftRange->least : rightRange->least;
    if (factor == 0) return doneIf(restrict(id, Interval::of(0)));
    return requireSumZero({{-1, node}, {factor, leftRange->isPoint() ? right : left}});
  }
  consult(id);
  awaitOperand(left);
  awaitOperand(right);
  if (!restrict(id, (*leftRange * *rightRange).meet(left == right ? Interval::from(0) : Interval{})))
    return Progress::Conflict;
  const Interval result = store_[id].range;
  if (left != right) {
    if (result.isPoint() && result.least != 0) choice_ = node;
    const bool consistent =
        boundFactor(left.node(), *rightRange, result) && boundFactor(right.node(), *leftRange, result);
    return consistent ? Progress::Waits : Progress::Conflict;
  }
  const Interval root{result.least == 0 ? 0 : squareRoot(result.least - 1) + 1,
                      isFinite(result.most) ? squareRoot(result.most) : infinity};
  const Interval allowed = leftRange->least > -root.least ? root
                           : leftRange->most < root.least ? -root
                                                          : root.hull(-root);
  return !root.isEmpty()&& restrict(integerVariable(left.node()), allowed) ? Progress::Waits : Progress::Conflict;
}

/// Narrows `factor`, given that its product with a number in `other` lies in `result`.
bool Propagator::boundFactor(Node* factor, Interval other, Interval result) {
  const VariableId id = integerVariable(factor);
  if (other.most < 0) return boundFactor(factor, -other, -result);
  if (other.least <= 0) {
    const Wide largest = std::max(magnitude(result.least), magnitude(result.most));
    return result.contains(0) || restrict(id, {-largest, largest});
  }
  const auto leastFor = [&](Wide least) -> Wide {
    if (!isFinite(least)) return -infinity;
    return ceilDivide(least, least > 0 ? other.most : other.least);
  };
  return restrict(id, {leastFor(result.least), -leastFor(-result.most)});
}

/// The dividend is the divisor times the quotient, plus the remainder. The remainder's goal says so for both.
Propagator::Progress Propagator::runDivision(Node* node) {
  if (node->kind == Kind::Divide) {
    integerVariable(graph_.division(Kind::Modulo, *node));
    return Progress::Done;
  }
  const auto divisor = demandRange(node->operand(1));
  if (!divisor) return Progress::Done;
  const Wide largest = std::max(magnitude(divisor->least), magnitude(divisor->most));
  if (!restrict(store_.find(node), {0, largest - 1})) return Progress::Conflict;
  if (divisor->isPoint()) {
    return requireSumZero({{1, node}, {divisor->least, graph_.division(Kind::Divide, *node)}, {-1, node->operand(0)}});
  }
  awaitOperand(node->operand(1));
  return demandDefined(node->operand(0)) ? Progress::Waits : Progress::Conflict;
}

}  // namespace txsc::solve
