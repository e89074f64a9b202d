#include "runtime/run/tester.h"

#include <algorithm>

namespace txsc::run {
namespace {

/// After this many outputs in a row, a system that never stops talking gets an input.
constexpr unsigned longestTalk = 16;
/// After this many inputs during which an output stayed due, the outputs are awaited.
constexpr unsigned longestDebt = 6;
constexpr unsigned mostAwaited = 32;
/// An answer that fits only another order may just as well be wrong. If it ends the goals, this many more steps tell.
constexpr unsigned settlingSteps = 40;

}  // namespace

Tester::Tester(Walk& walk, connect::Wire& wire, const Links& links, const Timing& timing)
    : walk_(walk), judge_(walk, wire, links, timing), ioTime_(timing.ioTime) {}

Outcome Tester::conduct(const Length& length, const std::function<Outcome()>& body) {
  judge_.reopen();
  const std::uint64_t reordered = judge_.reordered();
  Outcome outcome = walk_.conduct(length, body);
  outcome.reordered = judge_.reordered() - reordered;
  return outcome;
}

Outcome Tester::test(const Length& length) {
  return conduct(length, [&]() -> Outcome {
    const std::uint64_t reordered = judge_.reordered();
    const auto wasMissed = [](const Goals::Progress& goal) { return goal.status == GoalStatus::Halted; };
    unsigned settling = 0;
    const auto settles = [&] {
      return judge_.reordered() != reordered && !walk_.goals().empty() && walk_.hasStepsLeft() &&
             std::ranges::all_of(walk_.goals().all(), wasMissed) && ++settling <= settlingSteps;
    };
    while (!walk_.isOver() || settles()) {
      walk_.tidy();
      const std::optional<Sight> sight = advance();
      if (sight == Sight::Refused) return judge_.takeFailure();
      if (sight) continue;
      walk_.goals().haltAll();
      return {.reason = walk_.strategy().isScript() ? "the model does not take its next input" : "no more actions"};
    }
    return outcomeOf(judge_.close(walk_.goals().justHit()));
  });
}

Outcome Tester::observe(const Length& length) {
  return conduct(length, [&] { return outcomeOf(judge_.observe()); });
}

Outcome Tester::send(const Action& input, const Length& length) {
  return conduct(length, [&] {
    const bool mayOutput = walk_.engine().enablesAny(walk_.states(), walk_.alphabet().outputs);
    const Sight sight = mayOutput ? judge_.look(ioTime_) : Sight::Nothing;
    return outcomeOf(sight == Sight::Nothing ? judge_.send(input) : sight);
  });
}

std::optional<Judge::Sight> Tester::advance() {
  Engine& engine = walk_.engine();
  Strategy& strategy = walk_.strategy();
  const Alphabet& alphabet = walk_.alphabet();
  const bool mayOutput = engine.enablesAny(walk_.states(), alphabet.outputs);
  if (!strategy.isScript() && wantsToObserve(mayOutput)) return count(judge_.observe());

  const bool cutsIn = outputsInRow_ >= longestTalk || (mayOutput && strategy.hurries(walk_));
  if (mayOutput && !cutsIn) {
    const std::uint64_t crossings = judge_.crossings();
    const Sight sight = count(judge_.look(ioTime_));
    // An input that outputs still overtake gets no company, so that the orders to search stay few.
    if (judge_.crossings() != crossings) outputsInRow_ = 0;
    if (sight != Sight::Nothing) return sight;
  }

  const std::optional<Action> input = walk_.choose(alphabet.inputs);
  if (!input || (mayOutput && isUnwise(*input))) {
    if (!input && judge_.isAtRest() && !strategy.awaitsOutput()) return std::nullopt;
    return count(judge_.observe());
  }
  const bool isDue = mayOutput && walk_.owesOutput();
  const Sight sight = judge_.send(*input, !cutsIn);
  if (sight != Sight::Nothing) return count(sight);
  ++steps_;
  outputsInRow_ = 0;
  inputsWhileDue_ = isDue ? inputsWhileDue_ + 1 : 0;
  return sight;
}

/// Whether to wait for an output or a silence although there may be inputs to send.
bool Tester::wantsToObserve(bool mayOutput) {
  if (inputsWhileDue_ >= longestDebt) {
    inputsWhileDue_ = 0;
    outputsToAwait_ = mostAwaited;
  }
  if (outputsToAwait_ > 0) {
    outputsToAwait_ = mayOutput && walk_.owesOutput() ? outputsToAwait_ - 1 : 0;
    if (outputsToAwait_ > 0) return true;
  }
  if (walk_.goals().anyLive()) return !judge_.isAtRest() && walk_.goals().awaitSilence() && walk_.random().oneIn(2);
  // Ever more rarely, so that waiting never dominates.
  if (steps_ < nextSilenceCheck_ || (mayOutput && walk_.owesOutput())) return false;
  while (nextSilenceCheck_ <= steps_) nextSilenceCheck_ *= 10;
  return true;
}

/// Whether observing first is better than sending `input` while an output is possible.
bool Tester::isUnwise(const Action& input) {
  const States states = walk_.states();
  if (walk_.engine().refusesWhileOwing(states, input, walk_.alphabet().outputs)) return true;
  return walk_.isCrowded() && !walk_.strategy().isScript() && outputsInRow_ < longestTalk &&
         walk_.after(states, input).size() > states.size();
}

Judge::Sight Tester::count(Sight sight) {
  if (sight == Sight::Nothing) return sight;
  ++steps_;
  outputsInRow_ = sight == Sight::Output ? outputsInRow_ + 1 : 0;
  return sight;
}

}  // namespace txsc::run
