#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "runtime/run/goals.h"
#include "runtime/run/mapping.h"
#include "runtime/run/outcome.h"
#include "runtime/run/setup.h"
#include "runtime/run/strategy.h"

namespace txsc::run {

/// Where a run stands in its model, goals and mapper. Tester, stepper, simulator and verifier each drive one.
class Walk {
 public:
  Walk(Engine& engine, const Setup& setup, Strategy& strategy);

  void addObserver(Observer& observer) { observers_.push_back(&observer); }
  void removeObserver(Observer& observer) { std::erase(observers_, &observer); }
  std::span<Observer* const> observers() const { return observers_; }

  /// The next run starts from the initial states, with all goals of the purpose or just one.
  void restart(std::uint64_t seed, const ir::Goal* onlyGoal = nullptr);
  /// Computes the initial states after a restart, which may throw like any step. `conduct` calls it.
  void start();

  Engine& engine() { return engine_; }
  const Setup& setup() const { return setup_; }
  const Alphabet& alphabet() const { return alphabet_; }
  Strategy& strategy() { return strategy_; }
  Goals& goals() { return goals_; }
  Mapping& mapping() { return mapping_; }
  solve::Random& random() { return random_; }
  States states() const { return states_; }
  void moveTo(States states);
  std::uint64_t steps() const { return steps_; }

  /// Empty if `from` does not allow the action or the silence.
  States after(States from, const Action& action);
  /// The states that remain if the model is silent now.
  States afterSilence() { return after(states_, {}); }
  /// Whether silence is refused now, or in doubt. It serves to decide what to wait for, and no verdict rests on it.
  bool owesOutput();
  /// A random action that `from` allows, on a random one of `labels`, with the guards of the mapper and a live goal.
  std::optional<Action> draw(States from, const Labels& labels);
  /// What the strategy chooses or, in a crowded state set, an action that makes it smaller.
  std::optional<Action> choose(const Labels& labels);
  bool isCrowded() const;

  /// Numbers the step, moves on to `next` unless that is empty, and tells goals and observers. True if a goal moved.
  bool record(Step& step, States next);
  /// Frees what no longer matters. Other handles than those of the walk and its observers are void afterwards.
  void tidy() {
    if (engine_.needsCollection()) collect();
  }

  /// Numbers steps from 1 and calls `body`. A limit that is reached, and missing every goal, give INCONCLUSIVE.
  Outcome conduct(const Length& length, const std::function<Outcome()>& body);
  /// Whether the run that is being conducted has reached its length, or the end of its goals or script.
  bool isOver();
  bool hasStepsLeft() const { return !length_.steps || steps_ < *length_.steps; }
  /// Ends the run as INCONCLUSIVE if it was interrupted.
  void checkInterrupt() const;
  /// The outcome for the last step, which was refused; or for the next one, if nothing could be `observed`.
  Outcome refuse(Refusal::Kind kind, const Action* observed, const std::string& reason);

 private:
  bool drawOn(States from, const Label* label, const Goals::Progress* goal, Action& action);
  bool drawAny(States from, const Labels& labels, const Goals::Progress* goal, Action& action);
  std::optional<Action> drawNarrowing(const Labels& labels);
  void collect();

  Engine& engine_;
  Setup setup_;
  Alphabet alphabet_;
  Strategy& strategy_;
  Goals goals_;
  Mapping mapping_;
  std::vector<Observer*> observers_;
  solve::Random random_{0};
  States states_;
  const ir::Goal* onlyGoal_ = nullptr;
  Length length_;
  Clock::time_point started_;
  std::uint64_t steps_ = 0;
  std::uint64_t closingSteps_ = 0;
  std::size_t largestStateSet_ = 0;
  bool undecided_ = false;
};

}  // namespace txsc::run
