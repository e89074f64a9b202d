#include "runtime/report/summary.h"

#include <fmt/core.h>

#include <algorithm>

namespace txsc::report {

void Totals::add(const run::Outcome& outcome) {
  ++runs;
  steps += outcome.steps;
  reordered += outcome.reordered;
  largestStateSet = std::max(largestStateSet, outcome.largestStateSet);
}

void Totals::add(const Totals& other) {
  runs += other.runs;
  steps += other.steps;
  reordered += other.reordered;
  largestStateSet = std::max(largestStateSet, other.largestStateSet);
  time = std::max(time, other.time);
  waiting += other.waiting;
  solving.sampled += other.solving.sampled;
  solving.samplingTime += other.solving.samplingTime;
  solving.solverCalls += other.solving.solverCalls;
  solving.solverTime += other.solving.solverTime;
  for (const auto& [guard, calls] : other.solving.solverCallsByGuard) solving.solverCallsByGuard[guard] += calls;
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string summary(const Totals& totals) {
  std::string text = fmt::format("{} steps in {:.3f} s", totals.steps, secondsOf(totals.time));
  if (totals.runs > 1) text += fmt::format(", {} runs", totals.runs);
  if (totals.reordered > 0) text += fmt::format(", {} reordered", counted(totals.reordered, "step"));
  return text + fmt::format(", {} solver calls\n", totals.solving.solverCalls);
}

std::string statistics(const ir::Program& program, const Totals& totals) {
  const solve::Statistics& solving = totals.solving;
  const run::Duration whole = totals.time * static_cast<std::int64_t>(totals.jobs);
  std::string text = "time:\n";
  const auto share = [&](std::string_view name, run::Duration time, const std::string& detail) {
    text += fmt::format("  {:<9}{:9.3f} s {:3.0f}%{}\n", name, secondsOf(time),
                        100 * secondsOf(time) / secondsOf(whole), detail);
  };
  share("stepping", whole - totals.waiting - solving.samplingTime - solving.solverTime, "");
  share("sampling", solving.samplingTime, "  " + counted(solving.sampled, "answer"));
  share("solver", solving.solverTime, "  " + counted(solving.solverCalls, "call"));
  share("waiting", totals.waiting, "");
  text += fmt::format("largest state set: {}\n", totals.largestStateSet);

  std::vector<std::pair<ir::FunctionId, std::uint64_t>> guards(solving.solverCallsByGuard.begin(),
                                                               solving.solverCallsByGuard.end());
  std::ranges::stable_sort(guards, std::greater(), [](const auto& guard) { return guard.second; });
  text += guards.empty() ? "no guard reached the solver\n" : "guards that reached the solver:\n";
  for (const auto& [guard, calls] : guards)
    text +=
        fmt::format("  {}: {}\n", ir::placeOf(program.sources, program.functions[guard].range), counted(calls, "call"));
  return text;
}

}  // namespace txsc::report
