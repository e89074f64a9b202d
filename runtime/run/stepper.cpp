#include "runtime/run/stepper.h"

#include <algorithm>

namespace txsc::run {
namespace {

Outcome outOfActions(Walk& walk) {
  const States states = walk.states();
  const auto hasTerminated = [](const process::Term* state) { return state->kind == process::Term::Kind::Terminated; };
  if (std::ranges::any_of(states.all(), hasTerminated) ||
      walk.engine().enables(states, *walk.engine().label({ir::exitChannel})))
    return {.reason = "the model finished"};
  if (!walk.engine().enablesAny(states, walk.alphabet().all))
    return walk.refuse(Refusal::Kind::Deadlock, nullptr, "deadlock: the model has no action, and has not finished");
  walk.goals().haltAll();
  return {.reason = "no more actions"};
}

bool isInput(Walk& walk, const Action& action) {
  return !action.isSilence() &&
         partOf(walk.engine(), *action.label, walk.setup().model->interface.inputs) == action.label;
}

}  // namespace

Outcome step(Walk& walk, const Length& length) {
  return walk.conduct(length, [&]() -> Outcome {
    while (!walk.isOver()) {
      walk.tidy();
      std::optional<Action> action = walk.choose(walk.alphabet().all);
      if (!action && walk.goals().awaitSilence()) {
        Step silence;
        if (const States next = walk.afterSilence(); !next.empty() && walk.record(silence, next)) continue;
      }
      if (!action) return outOfActions(walk);
      Step step{.action = std::move(*action)};
      walk.record(step, walk.after(walk.states(), step.action));
    }
    return {};
  });
}

Outcome follow(Walk& walk, const Action& action, Direction direction) {
  const Labels& allowed = walk.alphabet().all;
  const bool isAllowed = action.isSilence() || std::ranges::find(allowed, action.label) != allowed.end();
  Step step{.direction = direction, .action = action};
  walk.record(step, isAllowed ? walk.after(walk.states(), action) : States());
  if (!step.refused) return {};
  using Kind = Refusal::Kind;
  return walk.refuse(isInput(walk, action) ? Kind::Input
                     : action.isSilence()  ? Kind::Silence
                                           : Kind::Output,
                     &action, "");
}

Outcome verify(Walk& walk, LogReader& log, const Length& length) {
  return walk.conduct(length, [&]() -> Outcome {
    while (const std::optional<Action> action = log.next()) {
      walk.checkInterrupt();
      Outcome outcome = follow(walk, *action, isInput(walk, *action) ? Direction::In : Direction::Out);
      if (outcome.refusal) {
        outcome.reason += " (" + ir::printable(log.place()) + ")";
        return outcome;
      }
      walk.tidy();
    }
    return {};
  });
}

}  // namespace txsc::run
