#pragma once

#include <vector>

#include "runtime/process/move.h"
#include "runtime/process/unfolder.h"

namespace txsc::process {

values::Undecided undecidedGuard(ir::SourceRange guard);

/// Gives values to a move: binds the variables of its edges, gathers the constraints that stay open, and builds the
/// states to which it leads.
class Firing {
 public:
  Firing(values::Evaluator& evaluator, solve::Solver& solver, Terms& terms, Unfolder& unfolder);

  void clear();
  /// Takes in the unknowns of a state, before any others are made.
  void include(const Term* state);
  /// Replaces each hole by a new unknown.
  void fillHoles(Action& action);
  /// Adds a move of a whole state. `action` has no holes, agrees with it, and is silence for an internal step. False if
  /// a guard turns out not to hold.
  bool bind(const Move& move, const Action& action);

  Values constraints() const { return constraints_; }
  Values unknowns() const { return unknowns_; }
  /// The frames of the bound edges that are not explicit, from left to right.
  Values frames() const { return frames_; }
  /// The place of the guard that an open constraint came from.
  ir::SourceRange place() const { return place_; }
  /// Throws if a `!` item failed. To be called once the action is known to be possible.
  void requireDefined();
  /// Whether the constraints can hold. Throws if the solver cannot tell.
  bool isFeasible();
  /// False only if the guards of `moves`, the chosen ones of some operands, rule out their joint `offers`.
  bool mayAgree(Moves moves, Offers offers);
  /// The cases in which `constraints` hold. Throws if the solver cannot tell.
  std::vector<solve::Case> narrow(Values constraints, Values unknowns);

  /// What follows the one move that is bound, in terms of the present unknowns.
  const Term* target(const Move& move);
  /// Appends the states to which `move` leads with the values of `action`. Where it has unknowns, `cases` gets the
  /// values that they have on the way to each.
  void fire(const Move& move, const Action& action, TermList& targets, std::vector<solve::Bindings>* cases = nullptr);
  /// `body` in one case of its unknowns, as a state: with just the path condition that still matters, and canonical
  /// names for the unknowns, so that closures end.
  const Term* stateOf(const Term* body, const solve::Case& solution);
  /// Whether `narrow`, whose path condition has unknowns that its body lacks, is known to be a special case of `wide`.
  /// That ends the closure of a hidden step that can always be taken again, such as that of a clock.
  bool covers(const Term* wide, const Term* narrow);

 private:
  struct Binding {
    Channel channel;
    std::size_t start;  ///< in `values_`
  };

  void declare(const Offer& offer);
  bool bindParts(const Move& move);
  bool bindEdge(const Move& move);
  bool require(Value constraint, ir::SourceRange range);
  Value newUnknown(ir::SortId sort);
  const Term* targetOf(const Move& move);
  const Term* build(const Move& move);

  values::Evaluator& evaluator_;
  solve::Solver& solver_;
  Terms& terms_;
  Unfolder& unfolder_;
  std::vector<Binding> scope_;
  std::vector<Value> values_;
  std::vector<Value> frames_;  ///< of the edges that are not explicit, from left to right
  std::size_t nextFrame_ = 0;
  std::vector<Value> constraints_;
  std::vector<Value> unknowns_;
  Value failure_;
  ir::SourceRange place_;
};

}  // namespace txsc::process
