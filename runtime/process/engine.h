#pragma once

#include <functional>
#include <map>
#include <vector>

#include "runtime/process/closure.h"

namespace txsc::process {

struct EngineOptions {
  values::Limits evaluation;
  solve::Options solving;
  Limits limits;
};

/// What a collection is given to keep. It updates each handle in place.
class Roots {
 public:
  Roots(Terms& terms, const values::Relocate& relocate) : terms_(terms), relocate_(relocate) {}

  void keep(Value& value) const { value = value.isInline() || isHole(value) ? value : relocate_(value); }
  void keep(Action& action) const {
    for (Value& value : action.values) keep(value);
  }
  void keep(States& states) const { states = states.empty() ? states : States(terms_.keep(states.term(), relocate_)); }

 private:
  Terms& terms_;
  const values::Relocate& relocate_;
};

/// One way in which a set of states can act on a label, for people to read.
struct Branch {
  Action action;                   ///< a hole where several values are possible
  std::vector<const Move*> edges;  ///< the moves of the locations that take part
};

/// A behaviour that takes part in an action, on all of its channels or on some.
struct Party {
  States states;
  const Label* label;
};

/// The suspension automaton of a program's behaviours: sets of states, and what follows an action or a silence. It
/// belongs to one thread.
class Engine {
 public:
  Engine(values::CompiledProgram compiled, const EngineOptions& options);

  const ir::Program& program() const { return evaluator_.program(); }
  values::Evaluator& evaluator() { return evaluator_; }
  solve::Solver& solver() { return solver_; }
  Terms& terms() { return terms_; }
  Unfolder& unfolder() { return unfolder_; }
  Menus& menus() { return menus_; }
  Firing& firing() { return firing_; }
  Closure& closure() { return closure_; }

  const Label* label(std::vector<Channel> channels);

  States initial(const ir::Instance& instance);
  /// Empty if no state can take the action.
  States after(States states, const Action& action);
  /// The quiescent states: those that are stable, or on an internal cycle that nothing leaves, and offer no output.
  States afterSilence(States states, const Labels& outputs);
  States unite(States left, States right);
  bool enables(States states, const Label& label);
  bool enablesAny(States states, const Labels& labels);
  /// Whether some state that owes an output would not take `input`, even after internal steps.
  bool refusesWhileOwing(States states, const Action& input, const Labels& outputs);

  /// Fills the holes of `action` so that each of `parties` can take it.
  solve::Answer draw(std::span<const Party> parties, Action& action, solve::Random& random);
  /// The error for the guard on which `draw` last answered `Unknown`.
  values::Undecided undecided() const { return undecidedGuard(undecided_); }
  std::vector<Branch> branches(States states, const Label& label);

  bool needsCollection() { return terms_.arena().bytes() + evaluator_.heapBytes() > collectAt_; }
  /// Frees every value, state and menu except those that `roots` keeps.
  void collect(const std::function<void(const Roots&)>& roots);

 private:
  class Silence;
  using Chosen = boost::container::small_vector<const Move*, 4>;

  static Menus::Focus focusOn(const Term* state, const Action& action);
  void fireAll(const Term* state, const Action& action, TermList& targets);
  /// Starts a firing of one move with unknowns for its open values. False if it is plainly infeasible.
  bool bindOpen(const Move& move, Action& action);
  solve::Answer choose(std::span<const Party> parties, Chosen& chosen, Action& action, solve::Random& random);
  solve::Answer chooseAmong(std::span<const Party> parties, bool samples, Chosen& chosen, Action& action,
                            solve::Random& random);
  solve::Answer solve(const Chosen& chosen, Action& action, solve::Random& random);
  const Term* renamedApart(const Term* state, const Chosen& chosen);

  values::Evaluator evaluator_;
  solve::Solver solver_;
  Terms terms_;
  Unfolder unfolder_;
  Menus menus_;
  Firing firing_;
  Closure closure_;
  std::map<std::vector<Channel>, Label> labels_;
  solve::Bindings solution_;
  ir::SourceRange undecided_;
  std::size_t collectAt_;
};

}  // namespace txsc::process
