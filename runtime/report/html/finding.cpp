#include <fmt/core.h>

#include <algorithm>

#include "ir/utf8.h"
#include "runtime/report/html/sections.h"

namespace txsc::report::html {
namespace {

using Kind = run::Refusal::Kind;

/// The steps before these are folded away.
constexpr std::size_t openSteps = 24;
constexpr std::string_view silence = "No Output (Quiescence)";

/// `Act { { ( Result, [ 11 ] ) } }` reads better as `Result ! 11`.
std::string brief(std::string_view action) {
  constexpr std::string_view opening = "Act { { ( ";
  constexpr std::string_view closing = "] ) } }";
  const std::size_t values = action.find(", [");
  if (!action.starts_with(opening) || !action.ends_with(closing) || values == std::string_view::npos ||
      action.find("] ) ( ") != std::string_view::npos)
    return std::string(action);
  action.remove_suffix(closing.size());
  const std::string_view channel = action.substr(opening.size(), values - opening.size());
  const std::string_view data = action.substr(values + 3);
  return fmt::format("{}{}{}", channel, data.empty() ? "" : " !", data.substr(0, data.size() - 1));
}

std::string row(std::string_view classes, std::string_view number, std::string_view time, std::string_view label,
                const std::optional<std::string>& line) {
  return fmt::format("<li class=\"{}\"><i>{}</i><div><code>{}</code><hr>{}</div><time>{}</time></li>\n", classes,
                     number, escapeMarkup(label), line ? "<samp>" + escapeMarkup(*line) + "</samp>" : "", time);
}

std::string diagram(const Finding& finding) {
  const std::optional<run::Refusal>& refusal = finding.outcome.refusal;
  const std::vector<TraceStep>& trace = finding.trace;
  std::string folded;
  std::string rows;
  for (const TraceStep& step : trace) {
    std::string classes = step.action == silence                  ? "silence"
                          : step.direction == run::Direction::In  ? "in"
                          : step.direction == run::Direction::Out ? "out"
                                                                  : "alone";
    if (refusal && refusal->step == step.number) classes += " refused";
    (&trace.back() - &step >= std::ptrdiff_t{openSteps} ? folded : rows) +=
        row(classes, std::to_string(step.number), fmt::format("{:.2f} ms", 1000 * step.seconds), brief(step.action),
            step.line);
  }
  if (refusal && (trace.empty() || refusal->step > trace.back().number))
    rows += row(refusal->kind == Kind::UndecodableLine ? "out refused" : "silence refused",
                std::to_string(refusal->step), "", finding.outcome.reason, refusal->line);
  if (rows.empty()) return {};
  if (!folded.empty())
    folded = fmt::format(
        "<details><summary>{}{}</summary><ol>\n{}</ol></details>", counted(trace.size() - openSteps, "earlier step"),
        trace.front().number > 1 ? fmt::format(", after {} not kept", grouped(trace.front().number - 1)) : "", folded);
  return "<div class=diagram><div class=parties><b>Tester</b><b>System</b></div>" + folded + "<ol>\n" + rows +
         "</ol></div>\n";
}

/// Marks what lies between the start and the end that `text` shares with `other`.
std::string contrasted(std::string_view text, std::string_view other) {
  std::size_t begin = std::ranges::mismatch(text, other).in1 - text.begin();
  while (begin > 0 && begin < text.size() && ir::continuesCharacter(text[begin])) --begin;
  std::size_t end = text.size();
  for (std::size_t theirs = other.size(); end > begin && theirs > begin && text[end - 1] == other[theirs - 1]; --theirs)
    --end;
  while (end < text.size() && ir::continuesCharacter(text[end])) ++end;
  return fmt::format("{}<mark>{}</mark>{}", escapeMarkup(text.substr(0, begin)),
                     escapeMarkup(text.substr(begin, end - begin)), escapeMarkup(text.substr(end)));
}

std::string expected(const ir::Sources& sources, const run::Refusal& refusal) {
  std::string text;
  for (const run::Expectation& expectation : refusal.expected) {
    text += "<pre>" + escapeMarkup(brief(expectation.action)) + "</pre><p class=note>";
    if (!expectation.example.empty()) text += "such as <code>" + escapeMarkup(brief(expectation.example)) + "</code> ";
    for (ir::SourceRange edge : expectation.edges) text += linkTo(sources, edge) + ' ';
    text += "</p>";
  }
  if (refusal.expectedCount > refusal.expected.size())
    text += fmt::format("<p class=note>and {} more</p>", refusal.expectedCount - refusal.expected.size());
  if (refusal.silenceAllowed) text += fmt::format("<pre>{}</pre>", silence);
  return text.empty() ? "<p class=note>Nothing.</p>" : text;
}

std::string stateText(const ir::Sources& sources, const run::PossibleState& state) {
  std::string text = state.components.empty() ? "STOP" : "";
  for (const run::Component& process : state.components) {
    text += fmt::format("<b>{}</b> at {}{}\n", escapeMarkup(process.name), linkTo(sources, process.range),
                        process.copies > 1 ? fmt::format(", {} times", process.copies) : "");
    for (const auto& [name, value] : process.variables) text += escapeMarkup(fmt::format("  {} = {}\n", name, value));
  }
  for (const std::string& condition : state.conditions) text += "where " + escapeMarkup(condition) + '\n';
  return "<pre class=state>" + text + "</pre>\n";
}

std::string comparison(const ir::Sources& sources, const run::Outcome& outcome) {
  const run::Refusal& refusal = *outcome.refusal;
  std::string observed =
      "<pre>" + escapeMarkup(refusal.observed.empty() ? outcome.reason : brief(refusal.observed)) + "</pre>";
  if (refusal.line)
    observed += fmt::format("<p class=note>The line from {} was <code>{}</code></p>", escapeMarkup(refusal.link),
                            escapeMarkup(*refusal.line));
  std::string text =
      fmt::format("<div class=expected><h3>Expected</h3>{}</div>\n<div class=observed><h3>Observed</h3>{}</div>\n",
                  expected(sources, refusal), observed);
  if (const auto& difference = refusal.difference)
    text += fmt::format(
        "<h3>First difference, at <code>{}</code></h3><table class=difference><tr><th>expected<td class=expected>"
        "<code>{}</code><tr><th>observed<td class=observed><code>{}</code></table>\n",
        escapeMarkup(difference->place), contrasted(difference->expected, difference->observed),
        contrasted(difference->observed, difference->expected));
  text += refusal.stateCount == 1
              ? "<h3>The model's state</h3>"
              : fmt::format("<h3>The model could be in {} states</h3>", grouped(refusal.stateCount));
  for (const run::PossibleState& state : refusal.states) text += stateText(sources, state);
  return text;
}

}  // namespace

std::string findingSection(const ir::Sources& sources, const Finding& finding) {
  const run::Outcome& outcome = finding.outcome;
  std::string details = outcome.refusal ? comparison(sources, outcome)
                                        : fmt::format("<h3>Reason</h3><pre>{}</pre><p class=note>{}</p>\n",
                                                      escapeMarkup(outcome.reason), linkTo(sources, outcome.place));
  if (!finding.systemEnding.empty()) details += "<h3>The system " + escapeMarkup(finding.systemEnding) + "</h3>\n";
  if (!finding.systemOutput.empty())
    details += "<h3>The system's own output</h3><pre class=output>" + escapeMarkup(finding.systemOutput) + "</pre>\n";
  return fmt::format(
      "<section class=finding><h2>{} {}</h2>\n<p class=note>{}</p>\n<div "
      "class=columns>{}<div>{}</div></div>\n{}</section>\n",
      badge(finding.first.status), escapeMarkup(whereFound(finding)),
      finding.shrinking ? escapeMarkup(describe(*finding.shrinking)) : "", diagram(finding), details,
      finding.replayCommand.empty()
          ? ""
          : "<h3>To replay it</h3><pre class=command>" + escapeMarkup(finding.replayCommand) + "</pre>\n");
}

}  // namespace txsc::report::html
