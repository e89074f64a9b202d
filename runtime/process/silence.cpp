// The part of the engine that says which states are quiescent.
#include <algorithm>

#include "runtime/process/engine.h"
#include "runtime/solve/flattening.h"
#include "runtime/solve/strong_components.h"
#include "runtime/solve/sums.h"

namespace txsc::process {

/// Finds the quiescent states in one set. A state with unknowns stands for many, and may be on a cycle for some of
/// their values only.
class Engine::Silence {
 public:
  Silence(Engine& engine, TermSpan states, const Labels& outputs)
      : engine_(engine),
        firing_(engine.firing_),
        closure_(engine.closure_),
        states_(states),
        outputs_(outputs),
        cycles_(closure_.cycles(states)),
        isRestless_(states.size()) {
    findRestless();
  }

  TermList silentStates() {
    TermList silent;
    for (std::uint32_t place = 0; place < states_.size(); ++place) {
      if (states_[place]->open)
        addSilentCases(place, silent);
      else if (!isRestless_[place])
        silent.push_back(states_[place]);
    }
    return silent;
  }

 private:
  /// A state is restless if for some of its values it offers an output, leaves its cycle, or leads to one that does.
  void findRestless() {
    const solve::Arcs sources = stepsOnCyclesReversed();
    const auto sourcesOf = [&](std::uint32_t place) {
      return std::ranges::equal_range(sources, place, {}, &solve::Arcs::value_type::first);
    };
    std::vector<std::uint32_t> pending;
    for (std::uint32_t place = 0; place < states_.size(); ++place) {
      if (isRestless_[place] || (states_[place]->open && sourcesOf(place).empty()) || !leavesOrSpeaks(place)) continue;
      isRestless_[place] = true;
      for (pending.push_back(place); !pending.empty();) {
        const auto steps = sourcesOf(pending.back());
        pending.pop_back();
        for (const auto& [target, source] : steps) {
          if (!isRestless_[source]) pending.push_back(source);
          isRestless_[source] = true;
        }
      }
    }
  }

  /// Leaves out the steps to a state that a wider one stands for, since they do not reach all of that.
  solve::Arcs stepsOnCyclesReversed() {
    solve::Arcs steps;
    for (std::uint32_t source = 0; source < states_.size(); ++source)
      for (const Term* target : closure_.targets(states_[source]))
        if (const auto place = placeOnCycle(target, source); place && *place != source && states_[*place] == target)
          steps.emplace_back(*place, source);
    std::ranges::sort(steps);
    return steps;
  }

  std::optional<std::uint32_t> placeOnCycle(const Term* target, std::uint32_t source) {
    const std::optional<std::uint32_t> place = closure_.placeOf(target, states_);
    return place && cycles_[*place] == cycles_[source] ? place : std::nullopt;
  }

  bool leavesOrSpeaks(std::uint32_t place) {
    const auto leaves = [&](const Term* target) { return !placeOnCycle(target, place); };
    return std::ranges::any_of(closure_.targets(states_[place]), leaves) ||
           engine_.enablesAny(States(states_[place]), outputs_);
  }

  /// A state with unknowns is silent for those of their values that enable no output, no step off its cycle, and no
  /// step after which an output is enabled.
  void addSilentCases(std::uint32_t place, TermList& silent) {
    const Term* state = states_[place];
    const bool assumes = state->kind == Term::Kind::Assuming;
    assumed_ = assumes ? state->values : Values();
    condition_.assign(assumed_.begin(), assumed_.end());
    unknowns_.clear();
    collectUnknowns(state, unknowns_);

    for (const Label* output : outputs_)
      for (const Move* move : engine_.menus_.labelled(state, *output))
        if (!exclude(*move, Action::any(output))) return;
    for (const Move* step : engine_.menus_.internal(state))
      if (!excludeRestlessCases(*step, place)) return;
    for (const solve::Case& each : firing_.narrow(condition_, unknowns_))
      silent.push_back(firing_.stateOf(assumes ? state->operands[0] : state, each));
  }

  // Each of these adds to the condition that something cannot happen, and gives false if it always can.

  bool excludeRestlessCases(const Move& step, std::uint32_t source) {
    TermList targets;
    std::vector<solve::Bindings> cases;
    firing_.fire(step, {}, targets, &cases);
    std::vector<solve::Bindings> restless;
    for (std::size_t i = 0; i < targets.size(); ++i) {
      const auto place = placeOnCycle(closure_.settle(targets[i]), source);
      if (!place || (isRestless_[*place] && !states_[*place]->open)) restless.push_back(cases[i]);
    }
    if (restless.size() == targets.size()) return targets.empty() || exclude(step, {});
    return std::ranges::all_of(restless, [&](const solve::Bindings& each) { return exclude(step, {}, each); }) &&
           excludeOutputsAfter(step);
  }

  bool excludeOutputsAfter(const Move& step) {
    Action none;
    engine_.bindOpen(step, none);
    const Term* target = firing_.target(step);
    return std::ranges::all_of(outputs_, [&](const Label* output) {
      return std::ranges::all_of(engine_.menus_.labelled(target, *output), [&](const Move* move) {
        engine_.bindOpen(step, none);
        Action action = Action::any(output);
        agree(*move, action);
        firing_.fillHoles(action);
        return !firing_.bind(*move, action) || excludeBound({});
      });
    });
  }

  bool exclude(const Move& move, Action action, const solve::Bindings& chosen = {}) {
    return !engine_.bindOpen(move, action) || excludeBound(chosen);
  }

  /// The moves that are bound, where their unknowns have the `chosen` values.
  bool excludeBound(const solve::Bindings& chosen) {
    solve::Solver& solver = engine_.solver_;
    // A firing starts with the path condition, which holds in any case.
    std::vector<Value> constraints(firing_.constraints().begin() + std::ssize(assumed_), firing_.constraints().end());
    for (const Value unknown : firing_.unknowns())
      if (const std::uint32_t number = solve::Solver::numberOf(unknown); number < chosen.size() && chosen[number])
        constraints.push_back(solver.equal(unknown, *chosen[number], values::openTerm(unknown).sort));
    solve::splitConjunctions(engine_.evaluator_, solver, constraints);
    solve::project(engine_.evaluator_, constraints, unknowns_);
    if (constraints.empty()) return false;
    condition_.push_back(solver.noneExists(firing_.unknowns().subspan(unknowns_.size()), constraints));
    return true;
  }

  Engine& engine_;
  Firing& firing_;
  Closure& closure_;
  TermSpan states_;
  const Labels& outputs_;
  std::vector<std::uint32_t> cycles_;
  std::vector<bool> isRestless_;

  // About the state with unknowns that is being split.
  Values assumed_;
  std::vector<Value> unknowns_;
  std::vector<Value> condition_;
};

States Engine::afterSilence(States states, const Labels& outputs) {
  if (states.empty()) return states;
  if (states.size() == 1 && !states.term()->open) return enablesAny(states, outputs) ? States() : states;

  TermList silent = Silence(*this, states.all(), outputs).silentStates();
  const States result = closure_.of(silent);
  // The cases look one hidden step ahead. If more such steps lead to an output, they have let too much through.
  if (states.term()->open && enablesAny(result, outputs))
    throw values::Undecided({},
                            "cannot tell whether the model may be silent: an output depends on many hidden steps "
                            "with open values");
  return result;
}

}  // namespace txsc::process
