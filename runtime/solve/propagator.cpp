// Running goals, and the goals about formulas and constructors.
#include "runtime/solve/propagator.h"

#include <algorithm>
#include <utility>

namespace txsc::solve {

using Role = Goal::Role;

Propagator::Propagator(values::Evaluator& evaluator, ProgramFacts& facts, TermGraph& graph, Languages& languages,
                       Store& store)
    : evaluator_(evaluator),
      program_(evaluator.program()),
      facts_(facts),
      graph_(graph),
      languages_(languages),
      store_(store) {}

void Propagator::addGoal(Goal goal) {
  goal.unfolds = unfolds_;
  store_.add(goal);
}

bool Propagator::require(Term formula, bool truth) {
  while (formula.isNode()) {
    Node* node = formula.node();
    if (node->kind == Kind::Not) {
      truth = !truth;
      formula = node->operand(0);
    } else if (const Goal* known = store_.findFormula(node)) {
      return known->truth == truth;
    } else if (node->kind == (truth ? Kind::And : Kind::Or)) {
      if (!spend() || !require(node->operand(0), truth)) return false;
      formula = node->operand(1);
    } else {
      addGoal({.node = node, .truth = truth});
      return true;
    }
  }
  return formula.is(truth);
}

bool Propagator::propagate() {
  // Relations such as x < y and y < x push each other's bounds without end.
  constexpr std::uint32_t runsPerGoal = 64;
  std::uint32_t runs = 0;
  for (GoalId id = store_.takeQueued(); id != noRow; id = store_.takeQueued()) {
    if (store_.goal(id).done) continue;
    if (++runs > runsPerGoal * (store_.goalCount() + 4)) {
      guessed_ = true;
      return false;
    }
    if (!spend() || !run(id)) return false;
  }
  return fuel_ > 0;
}

bool Propagator::run(GoalId id) {
  // Only a relation keeps this reference while it runs, since the others add goals.
  const Goal& goal = store_.goal(id);
  const Node* const earlierChoice = goal.choice;
  unfolds_ = goal.unfolds;
  choice_ = nullptr;
  consulted_.clear();
  Progress progress = Progress::Waits;
  switch (goal.role) {
    case Role::Formula: progress = runFormula(goal.node, goal.truth); break;
    case Role::Definition: progress = runDefinition(goal.node); break;
    case Role::Membership: progress = runMembership(goal.node, goal.language); break;
    case Role::AtMost:
      store_.settle(id);
      progress = runAtMost(goal, 1);
      store_.settle(noRow);
      break;
    case Role::Zero: {
      store_.settle(id);
      const std::optional<Progress> plain = runPlainSum(goal);
      store_.settle(noRow);
      progress = plain ? *plain : runRelation(goal);
      break;
    }
    case Role::NotZero: progress = runRelation(goal); break;
  }
  if (progress == Progress::Done) store_.editGoal(id).done = true;
  if (progress != Progress::Waits) return progress == Progress::Done;
  for (const VariableId variable : consulted_) {
    store_.watch(variable, id);
    if (!store_[variable].feeds) store_.edit(variable).feeds = true;
  }
  if (choice_ != earlierChoice) {
    Goal& edited = store_.editGoal(id);
    edited.choice = choice_;
    edited.passed = false;
    if (choice_ != nullptr) store_.choices().push_back(id);
  }
  return true;
}

Propagator::Progress Propagator::check(Truth found, bool wanted) {
  return found == Truth::Open ? Progress::Waits : doneIf(found == truthFor(wanted));
}

/// Covers the accessors and divisions that are sure to be evaluated.
bool Propagator::demandDefined(Term term) {
  if (!mayFail(term)) return true;
  if (!term.isNode() || !spend()) return false;
  if (std::exchange(term->demandedAt, store_.version()) == store_.version()) return true;
  switch (term->kind) {
    case Kind::Field: {
      Node* const outer = choice_;
      const bool defined = !reduce(term, Demand::Defined).term.isFailure();
      choice_ = outer;
      return defined;
    }
    case Kind::Divide:
    case Kind::Modulo: integerVariable(term.node()); return true;
    case Kind::If:
    case Kind::And:
    case Kind::Or: return true;
    default: return std::ranges::all_of(term->operands(), [&](Term operand) { return demandDefined(operand); });
  }
}

Propagator::Progress Propagator::runFormula(Node* node, bool truth) {
  switch (node->kind) {
    case Kind::And:
    case Kind::Or: return runAlternatives(node, truth);
    case Kind::If: return runConditional(node, truth);
    case Kind::Strict: return doneIf(demandDefined(node->operand(0)) && require(node->operand(1), truth));
    case Kind::IsConstructor: return runTest(*node, truth);
    case Kind::Less: return runComparison(node, truth);
    case Kind::Equal:
      if (node->index == ir::intSort.index) return runComparison(node, truth);
      return node->index == ir::stringSort.index ? runStringEquality(node, truth) : runEquality(*node, truth);
    case Kind::Matches: return runMatches(node, truth);
    case Kind::NoneExists:
      if (node->operandCount > 1) return Progress::Done;
      if (!truth) return doneIf(require(node->operand(0), true));
      choice_ = node;
      return check(truthOfNode(node), truth);
    case Kind::Call: {
      // One step only, so that a chain of conditions in the body is treated as a formula.
      const Reduced body = reduceCall(node, Demand::Defined);
      return body.stuck ? Progress::Waits : doneIf(require(body.term, truth));
    }
    default: break;
  }
  const Reduced reduced = reduce(node, Demand::Defined);
  if (reduced.stuck) return Progress::Waits;
  const VariableId id = asPlace(reduced.term);
  return doneIf(id == noRow ? require(reduced.term, truth) : restrict(id, Interval::of(truth ? 1 : 0)));
}

/// One operand that gives `truth` is enough.
Propagator::Progress Propagator::runAlternatives(Node* node, bool truth) {
  for (const std::size_t place : {0, 1}) {
    const Truth found = truthOf(node->operand(place));
    if (found == truthFor(truth)) return Progress::Done;
    if (found != Truth::Open) return doneIf(require(node->operand(1 - place), truth));
  }
  choice_ = node;
  return Progress::Waits;
}

Propagator::Progress Propagator::runConditional(Node* node, bool truth) {
  const Term condition = node->operand(0);
  const auto take = [&](bool branch) {
    return doneIf(require(condition, branch) && require(node->operand(branch ? 1 : 2), truth));
  };
  for (const bool branch : {true, false}) {
    const Term result = node->operand(branch ? 1 : 2);
    if (!result.isNode() && !result.is(truth)) return take(!branch);
  }
  const Truth found = truthOf(condition);
  if (found == Truth::Fails) return Progress::Conflict;
  if (found != Truth::Open) return take(found == Truth::True);
  choice_ = node;
  return Progress::Waits;
}

Propagator::Progress Propagator::exclude(VariableId id, Wide number) {
  const Interval range = store_[id].range;
  if (!range.contains(number)) return Progress::Done;
  if (number == range.least) return doneIf(restrict(id, Interval::from(number + 1)));
  if (number == range.most) return doneIf(restrict(id, Interval::upTo(number - 1)));
  return Progress::Waits;
}

Propagator::Progress Propagator::runTest(const Node& node, bool truth) {
  const Reduced operand = reduce(node.operand(0), Demand::Defined);
  if (operand.stuck) return Progress::Waits;
  if (operand.term.isFailure()) return Progress::Conflict;
  const Wide ordinal = facts_[ir::ConstructorId{node.index}].ordinal;
  const VariableId id = asPlace(operand.term);
  if (id == noRow) return doneIf(constructorsOf(operand.term).contains(ordinal) == truth);
  consult(id);
  return truth ? doneIf(restrict(id, Interval::of(ordinal))) : exclude(id, ordinal);
}

Propagator::Progress Propagator::runEquality(const Node& node, bool truth) {
  const ir::SortId sort{node.index};

  const Reduced left = reduce(node.operand(0), Demand::Defined);
  if (left.stuck) return Progress::Waits;
  const Reduced right = reduce(node.operand(1), Demand::Defined);
  if (right.stuck) return Progress::Waits;
  if (left.term.isFailure() || right.term.isFailure()) return Progress::Conflict;
  if (truth && isDataSort(sort)) return unifyData(left.term, right.term, sort);
  return check(truthOfEquality(left.term, right.term, sort), truth);
}

/// An alias leads from a place without parts to a value, or to another such place, so aliases form no cycle.
Propagator::Progress Propagator::unifyData(Term left, Term right, ir::SortId sort) {
  if (left == right) return Progress::Done;
  if (!left.isNode() && !right.isNode()) return doneIf(left.value() == right.value());
  const Interval common = constructorsOf(left).meet(constructorsOf(right));
  if (common.isEmpty()) return Progress::Conflict;
  const auto isBare = [&](Term term) { return asPlace(term) != noRow && !store_[asPlace(term)].hasParts; };
  for (const Term side : {left, right}) {
    if (asPlace(side) != noRow) restrict(asPlace(side), common);
  }
  if (!isBare(left)) std::swap(left, right);
  if (isBare(left) && (!right.isNode() || isBare(right))) {
    store_.change(asPlace(left)).alias = right;
    return Progress::Done;
  }
  const ir::ConstructorId constructor = facts_[sort].constructors[static_cast<std::size_t>(common.least)];
  const auto& fields = program_.constructors[constructor].fields;
  for (std::uint32_t index = 0; index < fields.size(); ++index) {
    const Term one = graph_.field(constructor, index, left);
    if (!require(graph_.equal(one, graph_.field(constructor, index, right), fields[index].sort), true))
      return Progress::Conflict;
  }
  return Progress::Done;
}

}  // namespace txsc::solve
