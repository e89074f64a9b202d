#include <fmt/format.h>

#include <algorithm>

#include "runtime/report/console.h"
#include "runtime/report/formats.h"

namespace txsc::report {
namespace {

constexpr std::size_t mostSteps = 40;
constexpr std::size_t mostOutputLines = 20;

/// The bar keeps these apart from the step lines, so that a saved console log still reads as the run that it was.
std::string shortTrace(std::span<const TraceStep> trace) {
  std::string text;
  trace = trace.last(std::min(trace.size(), mostSteps));
  if (!trace.empty() && trace.front().number > 1)
    text = fmt::format("  | ({} earlier)\n", counted(trace.front().number - 1, "step"));
  for (const TraceStep& step : trace)
    text += fmt::format("  | {:>4}: {} {}\n", step.number,
                        step.direction == run::Direction::In ? "IN:" : "OUT:", step.action);
  return text;
}

std::string systemReport(const Finding& finding) {
  std::string text = finding.systemEnding.empty() ? "" : fmt::format("The system {}.\n", finding.systemEnding);
  std::vector<std::string_view> lines;
  for (std::string_view rest = finding.systemOutput; !rest.empty();) {
    lines.push_back(rest.substr(0, rest.find('\n')));
    rest.remove_prefix(std::min(rest.size(), lines.back().size() + 1));
  }
  if (!lines.empty()) text += "The system's last output:\n";
  for (std::string_view line : std::span(lines).last(std::min(lines.size(), mostOutputLines)))
    text += fmt::format("  > {}\n", line);
  return text;
}

std::string tally(const Results& results) {
  std::vector<std::string> parts{fmt::format("{} passed", results.passed)};
  for (const auto& [status, verb] : {std::pair(Status::Fail, "failed"), std::pair(Status::Error, "had an error"),
                                     std::pair(Status::Inconclusive, "inconclusive")}) {
    std::uint64_t tests = 0;
    std::uint64_t groups = 0;
    for (const Finding& finding : results.findings) {
      tests += finding.first.status == status ? finding.count : 0;
      groups += finding.first.status == status ? 1 : 0;
    }
    if (tests > 0)
      parts.push_back(fmt::format("{} {}{}", tests, verb, tests > 1 ? " in " + counted(groups, "way") : ""));
  }
  if (results.missed > 0) parts.push_back(fmt::format("{} missed", results.missed));
  return fmt::format("{}: {}\n", results.isSuite ? "goals" : "runs", fmt::join(parts, ", "));
}

}  // namespace

std::string describe(const Shrinking& shrinking) {
  using End = Shrinking::End;
  const std::string effort = fmt::format("{} in {:.1f} s", counted(shrinking.restarts, "restart"), shrinking.seconds);
  const std::string_view lateness = shrinking.end == End::OutOfTime ? "; the time ran out (--shrink-time)" : "";
  if (shrinking.replayed)
    return fmt::format("Shrunk from {} to {} with {}{}. This trace failed again when it was replayed.",
                       counted(shrinking.inputsBefore, "input"), shrinking.inputsAfter, effort, lateness);
  if (!shrinking.obstacle.empty()) return fmt::format("Not shrunk after {}: {}", effort, shrinking.obstacle);
  return fmt::format("Not shrunk after {}{}.", effort,
                     shrinking.end == End::NotReproduced ? ": the failure did not come again"
                     : shrinking.end == End::Stopped     ? ": shrinking was stopped"
                                                         : lateness);
}

std::string whereFound(const Finding& finding) {
  return fmt::format("{} (seed {}){}", finding.first.name, finding.first.seed,
                     finding.count > 1 ? fmt::format(", and {} more like it", finding.count - 1) : "");
}

std::string toText(const ir::Sources& sources, const Finding& finding, bool colour) {
  const run::Outcome& outcome = finding.outcome;
  std::string text = finding.shrinking ? "\n" + describe(*finding.shrinking) + "\n" : "";
  if (finding.shrinking && finding.shrinking->replayed) text += shortTrace(finding.trace);
  text += finding.first.status == Status::Error
              ? ir::renderMessage(sources, outcome.place, ir::Severity::Error, outcome.reason, colour)
              : explanation(sources, outcome, colour);
  text += systemReport(finding);
  if (!finding.replayCommand.empty()) text += fmt::format("To replay it:\n  {}\n", finding.replayCommand);
  return text;
}

std::string toText(const Results& results, const Finding& finding, bool colour) {
  const bool areSeveral = results.isSuite || results.totals.runs > 1 || results.calls.front().shards > 1;
  return (areSeveral ? fmt::format("\nIn {}: {}\n", whereFound(finding), verdictLine(finding)) : "") +
         toText(results.sources, finding, colour);
}

std::string summary(const Results& results) {
  return summary(results.totals) + (results.coverage.points.empty() ? "" : results.coverage.summary()) +
         (results.isSuite || results.totals.runs > 1 ? tally(results) : "");
}

std::string escapeMarkup(std::string_view text) {
  std::string escaped;
  escaped.reserve(text.size());
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view next = text.substr(i, 3);
    if (next == "\xEF\xBF\xBE" || next == "\xEF\xBF\xBF") {  // XML has no way to write these two
      escaped += next.back() == '\xBE' ? "\\uFFFE" : "\\uFFFF";
      i += 2;
      continue;
    }
    switch (text[i]) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      case '"': escaped += "&quot;"; break;
      default: escaped += text[i];
    }
  }
  return escaped;
}

}  // namespace txsc::report
