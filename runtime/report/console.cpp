#include "runtime/report/console.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/run/explain.h"

namespace txsc::report {
namespace {

using run::Refusal;
using Kind = Refusal::Kind;

constexpr std::size_t mostComponents = 12;
constexpr std::size_t mostPlaces = 4;
constexpr std::size_t longestExcerpt = 100;

std::string observation(const Refusal& refusal) {
  switch (refusal.kind) {
    case Kind::Output: return fmt::format("the model does not allow this output:\n    {}\n", refusal.observed);
    case Kind::Silence: return "the system was silent, but the model owes an output.\n";
    case Kind::UndecodableLine: return "the system sent a line that the connection cannot decode.\n";
    case Kind::BrokenLink:
      return fmt::format("the connection to {} broke while the model still needs it.\n", refusal.link);
    case Kind::Input: return fmt::format("the model does not specify this input:\n    {}\n", refusal.observed);
    case Kind::Deadlock: break;
  }
  return "the model is in a deadlock.\n";
}

std::string expectations(const Refusal& refusal) {
  if (refusal.expected.empty() && !refusal.silenceAllowed)
    return refusal.kind == Kind::Input ? "  The model takes no input here.\n" : "";
  std::string text = "  The model allowed:\n";
  std::string_view previous;
  for (const run::Expectation& expectation : refusal.expected) {
    if (expectation.example.empty() && std::exchange(previous, expectation.action) == expectation.action) continue;
    text += fmt::format("    {}\n", expectation.action);
    if (!expectation.example.empty()) text += fmt::format("      such as {}\n", expectation.example);
  }
  if (refusal.expectedCount > refusal.expected.size())
    text += fmt::format("    and {} more\n", refusal.expectedCount - refusal.expected.size());
  if (refusal.silenceAllowed) text += "    No Output (Quiescence)\n";
  return text;
}

std::string states(const ir::Sources& sources, const Refusal& refusal) {
  std::string text = refusal.stateCount == 1 ? "  The model was in this state:\n"
                                             : fmt::format("  The model could be in {} states:\n", refusal.stateCount);
  for (std::size_t i = 0; i < refusal.states.size(); ++i) {
    if (refusal.stateCount > 1) text += fmt::format("   state {}\n", i + 1);
    text += renderState(sources, refusal.states[i]);
  }
  if (refusal.stateCount > refusal.states.size())
    text += fmt::format("   and {} more\n", refusal.stateCount - refusal.states.size());
  return text;
}

std::string sourceLines(const ir::Sources& sources, const Refusal& refusal, bool colour) {
  std::vector<std::string> notes;
  for (const run::Expectation& expectation : refusal.expected) {
    for (const ir::SourceRange& edge : expectation.edges) {
      std::string note = ir::renderMessage(sources, edge, ir::Severity::Note, "expected here", colour);
      if (notes.size() < mostPlaces && std::ranges::find(notes, note) == notes.end()) notes.push_back(std::move(note));
    }
  }
  return fmt::format("{}", fmt::join(notes, ""));
}

}  // namespace

std::string_view nameOf(run::Verdict verdict) {
  return verdict == run::Verdict::Pass ? "PASS" : verdict == run::Verdict::Fail ? "FAIL" : "INCONCLUSIVE";
}

std::string verdictLine(const run::Outcome& outcome) {
  std::string line(nameOf(outcome.verdict));
  if (outcome.refusal) line += fmt::format(" at step {}", outcome.refusal->step);
  if (outcome.verdict != run::Verdict::Pass) line += ": " + outcome.reason;
  return line;
}

std::string explanation(const ir::Sources& sources, const run::Outcome& outcome, bool colour) {
  if (outcome.place.source)
    return ir::renderMessage(sources, outcome.place, ir::Severity::Note, outcome.reason, colour);
  if (!outcome.refusal) return {};
  const Refusal& refusal = *outcome.refusal;
  std::string text = fmt::format("\nAt step {} {}", refusal.step, observation(refusal));
  if (refusal.line) text += fmt::format("  The line from {} was:\n    \"{}\"\n", refusal.link, *refusal.line);
  text += expectations(refusal);
  if (const auto& difference = refusal.difference)
    text += fmt::format("  First difference, at {}:\n    expected {}\n    observed {}\n", difference->place,
                        difference->expected, difference->observed);
  return text + states(sources, refusal) + sourceLines(sources, refusal, colour) + "\n";
}

std::string renderState(const ir::Sources& sources, const run::PossibleState& state) {
  std::string text = state.components.empty() ? "    STOP\n" : "";
  for (const run::Component& component :
       std::span(state.components).first(std::min(state.components.size(), mostComponents))) {
    text += fmt::format("    {} at {}{}\n", component.name, ir::placeOf(sources, component.range),
                        component.copies > 1 ? fmt::format(", {} times", component.copies) : "");
    for (const auto& [name, value] : component.variables) text += fmt::format("      {} = {}\n", name, value);
  }
  if (state.components.size() > mostComponents)
    text += fmt::format("    and {} more\n", state.components.size() - mostComponents);
  for (const std::string& condition : state.conditions) text += fmt::format("    where {}\n", condition);
  return text;
}

std::string excerptOf(const ir::Sources& sources, ir::SourceRange range) {
  const std::string_view text = ir::textOf(sources, range);
  return run::abridge(text.substr(0, text.find_first_of("\r\n")), longestExcerpt);
}

std::string renderError(const ir::Program& program, const values::LocatedError& error, bool colour) {
  if (!error.range.source) return fmt::format("error: {}\n", ir::printable(error.what()));
  return ir::renderMessage(program.sources, error.range, ir::Severity::Error, error.what(), colour);
}

}  // namespace txsc::report
