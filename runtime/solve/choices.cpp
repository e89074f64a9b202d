// How the sampler chooses where a goal can go on in more than one way.
#include <algorithm>

#include "runtime/solve/sampler.h"

namespace txsc::solve {

namespace {

constexpr Wide largestGuessedSize = 256, largestFactor = 1 << 16;
/// A tree that shares its parts can have any number of cells.
constexpr std::size_t mostCells = 1 << 22;

/// Whether a call of `function` is evaluated on some way through `term`.
bool calls(Term term, ir::FunctionId function, int depth = 6) {
  if (!mayFail(term) || !term.isNode() || depth == 0) return false;
  return (term->kind == Kind::Call && term->index == function.index) ||
         std::ranges::any_of(term->operands(), [&](Term operand) { return calls(operand, function, depth - 1); });
}

/// The prime factors of a positive number, but the last may be a product of large ones.
Few<Wide> smallFactors(Wide number) {
  Few<Wide> factors;
  for (Wide factor = 2; factor * factor <= number && factor < largestFactor; ++factor) {
    for (; number % factor == 0; number /= factor) factors.push_back(factor);
  }
  factors.push_back(number);
  return factors;
}

}  // namespace

/// Growing a list step by step seldom reaches the longest that is allowed, so now and then its size is drawn first.
void Sampler::guessSizes() {
  for (VariableId id = 0, count = store_.variableCount(); id < count; ++id) {
    const Interval range = store_[id].range;
    if (store_[id].node->kind != Kind::Call || !propagator_.unfoldsAtOnce(*store_[id].node) || range.isPoint() ||
        range.most - range.least > largestGuessedSize || distribution_.random().oneIn(2)) {
      continue;
    }
    exhaustive_ = false;
    const Store::Mark mark = store_.mark();
    if (!propagator_.restrict(id, Interval::of(drawNumber(store_[id]))) || !propagator_.propagate()) store_.undo(mark);
  }
}

bool Sampler::favoursLeft(std::uint64_t left, std::uint64_t right) {
  return distribution_.random().below(left + right) < left;
}

bool Sampler::favoursThen(const Node& conditional, bool truth) {
  const Term condition = conditional.operand(0);
  if (condition->kind == Kind::IsConstructor && facts_[condition->operand(0)->sort].recursive) {
    if (const VariableId id = propagator_.placeOf(condition->operand(0)); id != noRow) {
      return drawNumber(store_[id]) == facts_[ir::ConstructorId{condition->index}].ordinal;
    }
  }
  return favoursLeft(graph_.ways(conditional.operand(1), truth), graph_.ways(conditional.operand(2), truth));
}

Sampler::Outcome Sampler::choose(Cursor cursor, GoalId goal, Opening* opening) {
  Node* const node = store_.goal(goal).choice;
  const bool truth = store_.goal(goal).truth;
  const auto require = [&](Term formula, bool wanted, bool finishes) {
    propagator_.actFor(goal);
    // A goal that goes on comes back with its next choice, even if that is at the same node.
    Goal& edited = store_.editGoal(goal);
    edited.done = finishes;
    edited.choice = nullptr;
    store_.wake(goal);
    return propagator_.require(formula, wanted);
  };
  const auto branchOut = [&](bool first, const auto& decide) {
    return opening != nullptr ? exploreBothFrom(*opening, goal, cursor, first, decide)
                              : exploreBoth(cursor, first, decide);
  };
  switch (node->kind) {
    case Kind::If:
      return branchOut(favoursThen(*node, truth),
                       [&](bool branch) { return require(node->operand(0), branch, false); });
    case Kind::Equal: return agreeOnCharacter(cursor, goal);
    case Kind::Call: return scan(cursor, goal);
    case Kind::Multiply: return factorise(cursor, goal);
    case Kind::NoneExists: {
      // The body is False, or else it fails.
      const Outcome outcome = explore(cursor, [&] { return require(node->operand(0), false, true); });
      return outcome == Outcome::Failed ? pass(cursor, goal) : outcome;
    }
    default:
      return branchOut(favoursLeft(graph_.ways(node->operand(0), truth), graph_.ways(node->operand(1), truth)),
                       [&](bool left) { return require(node->operand(left ? 0 : 1), truth, true); });
  }
}

Sampler::Outcome Sampler::pass(Cursor cursor, GoalId goal) {
  store_.editGoal(goal).passed = true;
  return search(cursor);
}

/// A product is known and its factors are not. Few numbers divide it, so those are tried first.
Sampler::Outcome Sampler::factorise(Cursor cursor, GoalId goal) {
  const Node* node = store_.goal(goal).choice;
  const Few<Wide> primes = smallFactors(magnitude(store_[store_.find(node)].range.least));
  Random& random = distribution_.random();
  const auto divide = [&] {
    const VariableId factor = store_.find(node->operand(random.below(2)).node());
    const Interval range = store_[factor].range;
    Wide divisor = range.least >= 0 || (range.most > 0 && random.oneIn(2)) ? 1 : -1;
    const std::uint64_t share = random.below(9);
    for (const Wide prime : primes) divisor *= random.below(10) <= share ? prime : 1;
    return propagator_.restrict(factor, Interval::of(divisor));
  };
  const Outcome outcome = thorough_ ? Outcome::Failed : guess(cursor, divide);
  return outcome == Outcome::Failed ? pass(cursor, goal) : outcome;
}

/// Two open characters are equal. Each is easy to draw once it is known what they are.
Sampler::Outcome Sampler::agreeOnCharacter(Cursor cursor, GoalId goal) {
  const Node* equation = store_.goal(goal).choice;
  const Outcome outcome = guess(cursor, [&] {
    const Store::Mark mark = store_.mark();
    const auto character = propagator_.complete(equation->operand(distribution_.random().below(2)), distribution_);
    store_.undo(mark);
    store_.editGoal(goal).done = true;
    propagator_.actFor(goal);
    return character && std::ranges::all_of(equation->operands(), [&](Term side) {
             return propagator_.require(graph_.equal(side, *character, ir::stringSort), true);
           });
  });
  return outcome == Outcome::Failed ? pass(cursor, goal) : outcome;
}

/// Whether there is a way through `body` to `truth` without another call of `function`. If `requiring`, takes it.
bool Sampler::leavesRecursion(Term body, ir::FunctionId function, std::optional<bool> truth, bool requiring) {
  const auto holds = [&](Term formula, bool wanted) {
    return formula.isNode() ? !requiring || propagator_.require(formula, wanted) : formula.is(wanted);
  };
  if (!calls(body, function)) return truth ? holds(body, *truth) : !body.isFailure();
  const auto through = [&](std::size_t place, std::optional<bool> wanted) {
    return leavesRecursion(body->operand(place), function, wanted, false) &&
           (!requiring || leavesRecursion(body->operand(place), function, wanted, true));
  };
  switch (body->kind) {
    case Kind::Strict: return through(1, truth);
    case Kind::If:
      for (const bool branch : {true, false}) {
        if (through(branch ? 1 : 2, truth)) return holds(body->operand(0), branch);
      }
      return false;
    case Kind::And:
    case Kind::Or: {
      const bool decisive = body->kind == Kind::Or;
      if (truth.value_or(decisive) == decisive) return through(0, decisive) || through(1, decisive);
      return through(0, truth) && through(1, truth);
    }
    default: return false;
  }
}

void Sampler::collectCells(Value value, ir::SortId sort) {
  cells_.assign(1, value);
  for (std::size_t next = 0; next < cells_.size() && cells_.size() < mostCells; ++next)
    graph_.forEachSubcell(cells_[next], sort, [&](Value cell) { cells_.push_back(cell); });
}

/// Tries the keys of a list in a random order.
Sampler::Outcome Sampler::pickKey(Cursor cursor, GoalId goal, const ListSearch::Shape& shape) {
  const std::size_t first = keys_.size();
  listSearch_.findKeys(store_.goal(goal).choice, shape, keys_);
  if (keys_.size() == first) return fail();
  Outcome outcome = Outcome::Failed;
  while (keys_.size() > first && outcome == Outcome::Failed) {
    std::swap(keys_[first + distribution_.random().below(keys_.size() - first)], keys_.back());
    const Value key = keys_.back();
    keys_.pop_back();
    // A key that does not fit is not held against the attempt, since the list is sure to end.
    ++failures_;
    outcome = explore(cursor, [&] {
      propagator_.actFor(goal);
      Goal& edited = store_.editGoal(goal);
      edited.passed = true;
      edited.done = shape.exact;
      return propagator_.require(graph_.equal(shape.key, key, shape.key->sort), true);
    });
  }
  return outcome;
}

/// A call walks a known list or tree. If it can end at a cell, this guesses the cell, which costs one unfolding and not
/// one for each cell before it. Either way the call stays, to be run natively once its arguments are drawn.
Sampler::Outcome Sampler::scan(Cursor cursor, GoalId goal) {
  Node* const call = store_.goal(goal).choice;
  const ir::FunctionId function{call->index};
  const auto truth = store_.goal(goal).node == call && call->sort == ir::boolSort
                         ? std::optional(store_.goal(goal).truth)
                         : std::nullopt;
  if (truth == true) {
    if (const auto shape = listSearch_.shapeOf(call)) return pickKey(cursor, goal, *shape);
  }
  if (!leavesRecursion(graph_.unfold(call), function, truth, false) ||
      (!truth && !enumeration_ && distribution_.random().oneIn(2))) {
    return pass(cursor, goal);
  }
  const std::size_t scanned = graph_.scannedArgument(*call);
  const Outcome outcome = guess(cursor, [&] {
    Few<Term> arguments(call->operands().begin(), call->operands().end());
    collectCells(arguments[scanned].value(), evaluator_.program().functions[function].parameters[scanned].sort);
    arguments[scanned] = cells_[distribution_.random().below(cells_.size())];
    propagator_.actFor(goal);
    store_.editGoal(goal).passed = true;
    return leavesRecursion(graph_.unfold(graph_.call(function, spanOf(arguments)).node()), function, truth, true);
  });
  if (outcome != Outcome::Failed) return outcome;
  // Passing over a cell counts as a failure, but the walk is sure to end.
  failures_ += graph_.ways(call, true);
  return explore(cursor, [&] {
    Goal& edited = store_.editGoal(goal);
    edited.unfolds = true;
    edited.choice = nullptr;
    store_.wake(goal);
    return true;
  });
}

}  // namespace txsc::solve
