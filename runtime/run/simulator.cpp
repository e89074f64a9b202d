#include "runtime/run/simulator.h"

#include <fmt/core.h>

#include "runtime/run/explain.h"

namespace txsc::run {

using connect::Arrival;

Simulator::Simulator(Walk& walk, connect::Wire& wire, const Links& links, const Timing& timing)
    : walk_(walk), wire_(wire), adapter_(walk, links), quiescence_(timing.quiescence) {}

Outcome Simulator::simulate(const Length& length) {
  return walk_.conduct(length, [&]() -> Outcome {
    while (!walk_.isOver()) {
      walk_.tidy();
      const std::optional<Action> output = chooseOutput();
      if (!output)
        for (Observer* observer : walk_.observers()) observer->pause();
      const Arrival arrival = wire_.receive(output ? Duration::zero() : quiescence_);
      walk_.checkInterrupt();
      if (arrival.kind != Arrival::Kind::Silence) {
        if (std::optional<Outcome> end = take(arrival)) return std::move(*end);
      } else if (output) {
        emit(*output);
      } else {
        Step silence{.direction = Direction::Out};
        walk_.record(silence, walk_.afterSilence());
        if (silence.refused)
          return {.verdict = Verdict::Inconclusive, .reason = "no goal allows an output that is due"};
      }
    }
    return {};
  });
}

/// None stands for silence. Where the model may be silent or speak, it does either.
std::optional<Action> Simulator::chooseOutput() {
  std::optional<Action> output = walk_.choose(walk_.alphabet().outputs);
  if (output && walk_.random().oneIn(3) && !walk_.owesOutput()) return std::nullopt;
  return output;
}

void Simulator::emit(const Action& output) {
  const Adapter::Message message = adapter_.encode(output);
  adapter_.send(wire_, message);
  Step step{.direction = Direction::Out, .action = output, .link = message.link, .line = message.line};
  walk_.record(step, walk_.after(walk_.states(), output));
}

std::optional<Outcome> Simulator::take(const Arrival& arrival) {
  if (arrival.kind == Arrival::Kind::Broken)
    return Outcome{.reason = fmt::format("{}: {}", wire_.nameOf(arrival.link), abridge(arrival.text))};
  if (!adapter_.receivesOn(arrival.link)) return std::nullopt;
  std::string problem;
  const std::optional<Action> input = adapter_.decode(arrival.link, arrival.text, problem);
  if (!input) return Outcome{.verdict = Verdict::Fail, .reason = problem};
  // An input that the model does not specify changes nothing.
  const States next = walk_.after(walk_.states(), *input);
  Step step{.direction = Direction::In, .action = *input, .link = arrival.link, .line = arrival.text};
  walk_.record(step, next.empty() ? walk_.states() : next);
  return std::nullopt;
}

}  // namespace txsc::run
