#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/solve/list_search.h"
#include "runtime/solve/propagator.h"
#include "runtime/solve/solver.h"

namespace txsc::solve {

/// Searches depth first: it chooses among the branches of the goals, then draws the places that goals wait for, and
/// goes back on a conflict.
class Sampler {
 public:
  Sampler(values::Evaluator& evaluator, ProgramFacts& facts, TermGraph& graph, Distribution& distribution);

  /// Attempts count from 0 for each question, and later ones try harder.
  static constexpr std::uint32_t attemptCount = 64;
  /// Steps of propagation for all attempts together: some tens of milliseconds.
  static constexpr std::int64_t fuel = 2'000'000;
  /// `Found` gives a candidate for each of `unknowns`, which native code has yet to confirm. `None` is a proof.
  Answer attempt(std::uint32_t number, Terms constraints, Terms unknowns, Few<Value>& candidate,
                 std::int64_t& fuelLeft);

  /// For when terms are freed.
  void forget() {
    propagator_.forget();
    listSearch_.forget();
  }

  /// Gives false if the constraints have no solution. Otherwise sets the values that they leave no choice about.
  bool findForced(Terms constraints, Terms unknowns, Few<std::optional<Value>>& forced);
  /// At most `limit` values among which are all that `unknown` has in a solution, or nothing.
  std::optional<std::vector<Value>> enumerate(Terms constraints, Term unknown, std::size_t limit);

 private:
  /// The result of a search below some point.
  enum class Outcome : std::uint8_t { Solved, Failed, Stopped };
  using Unfolding = Propagator::Unfolding;
  /// A number of the oldest choices, all of which have been dealt with.
  using Cursor = std::uint32_t;
  using Opening = Propagator::Opening;
  struct Enumeration {
    Term unknown;
    std::size_t limit;
    std::vector<Value> values;
  };

  static constexpr std::size_t guessCount = 8;

  // sampler.cpp
  bool start(Terms constraints, Unfolding unfolding, std::int64_t failures);
  bool isProof() const { return exhaustive_ && !propagator_.hasGuessed() && propagator_.fuel() > 0; }
  Answer raceReaders(Terms constraints, Terms unknowns, Few<Value>& candidate);
  Answer searchOnce(std::uint32_t number, Unfolding unfolding, Terms constraints, Terms unknowns,
                    Few<Value>& candidate);
  /// `opening`, if any, is what the store holds.
  Outcome search(Cursor cursor, Opening* opening = nullptr);
  /// Searches on after `decide`, and takes that back if it fails.
  template <class Decide>
  Outcome explore(Cursor cursor, const Decide& decide);
  template <class Decide>
  Outcome exploreBoth(Cursor cursor, bool first, const Decide& decide);
  /// The same for the branches of `goal`, where the store holds `from`.
  template <class Decide>
  Outcome exploreBothFrom(Opening& from, GoalId goal, Cursor cursor, bool first, const Decide& decide);
  /// Explores a few random decisions. A search that covers them all follows.
  template <class Decide>
  Outcome guess(Cursor cursor, const Decide& decide);
  Outcome fail();

  // choices.cpp
  void guessSizes();
  Outcome choose(Cursor cursor, GoalId goal, Opening* opening);
  bool favoursThen(const Node& conditional, bool truth);
  bool favoursLeft(std::uint64_t left, std::uint64_t right);
  Outcome pass(Cursor cursor, GoalId goal);
  Outcome factorise(Cursor cursor, GoalId goal);
  Outcome pickKey(Cursor cursor, GoalId goal, const ListSearch::Shape& shape);
  Outcome agreeOnCharacter(Cursor cursor, GoalId goal);
  Outcome scan(Cursor cursor, GoalId goal);
  bool leavesRecursion(Term body, ir::FunctionId function, std::optional<bool> truth, bool requiring);
  void collectCells(Value value, ir::SortId sort);

  // labelling.cpp
  VariableId nextPlace();
  Outcome label(Cursor cursor, VariableId id);
  Outcome fix(Cursor cursor, VariableId id, Wide number);
  Outcome sweep(Cursor cursor, VariableId id, Wide tried);
  Outcome labelNumber(Cursor cursor, VariableId id);
  Wide drawNumber(const Variable& variable, Distribution::Spread spread = Distribution::Spread::Pointed);
  Outcome labelString(Cursor cursor, VariableId id);
  Outcome enumerateFurther(Cursor cursor);

  values::Evaluator& evaluator_;
  ProgramFacts& facts_;
  TermGraph& graph_;
  Distribution& distribution_;
  Languages languages_;
  Store store_;
  Propagator propagator_;
  ListSearch listSearch_;
  bool thorough_ = false;      ///< every draw that fails is ruled out, and every call unfolded
  bool newestFirst_ = false;   ///< the order in which choices are made
  bool exhaustive_ = true;     ///< no part of the search was skipped
  std::int64_t failures_ = 0;  ///< that this attempt may still have

  std::uint64_t descents_ = 0;  ///< counts the decisions that caused no conflict
  std::optional<Enumeration> enumeration_;
  std::vector<VariableId> open_;
  std::vector<Value> cells_;
  std::vector<Value> keys_;  ///< of all the list searches that are under way
};

template <class Decide>
Sampler::Outcome Sampler::explore(Cursor cursor, const Decide& decide) {
  const Store::Mark mark = store_.mark();
  const bool consistent = decide() && propagator_.propagate();
  descents_ += consistent ? 1 : 0;
  const Outcome outcome = consistent ? search(cursor) : fail();
  if (outcome == Outcome::Failed) store_.undo(mark);
  return outcome;
}

template <class Decide>
Sampler::Outcome Sampler::exploreBoth(Cursor cursor, bool first, const Decide& decide) {
  const Outcome outcome = explore(cursor, [&] { return decide(first); });
  return outcome == Outcome::Failed ? explore(cursor, [&] { return decide(!first); }) : outcome;
}

template <class Decide>
Sampler::Outcome Sampler::exploreBothFrom(Opening& from, GoalId goal, Cursor cursor, bool first, const Decide& decide) {
  for (const bool branch : {first, !first}) {
    const std::int64_t fuel = propagator_.fuel();
    Opening* next = propagator_.recall(from, goal, branch);
    const bool consistent = next != nullptr || (decide(branch) && propagator_.propagate());
    if (consistent && next == nullptr) next = propagator_.remember(from, goal, branch, fuel - propagator_.fuel());
    descents_ += consistent ? 1 : 0;
    if (const Outcome outcome = consistent ? search(cursor, next) : fail(); outcome != Outcome::Failed) return outcome;
    store_.copy(from.store);
  }
  return Outcome::Failed;
}

template <class Decide>
Sampler::Outcome Sampler::guess(Cursor cursor, const Decide& decide) {
  const bool exhaustive = exhaustive_;
  for (std::size_t tries = enumeration_ ? 0 : guessCount; tries > 0; --tries) {
    if (const Outcome outcome = explore(cursor, decide); outcome != Outcome::Failed) return outcome;
  }
  exhaustive_ = exhaustive;
  return Outcome::Failed;
}

}  // namespace txsc::solve
