#include "tools/tester/explore_summary.h"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/report/console.h"
#include "runtime/report/summary.h"

namespace txsc::tester {
namespace {

using report::counted;
using Bound = explore::BoundHit::Kind;

constexpr std::size_t mostPlaces = 50;

std::string boundLine(const explore::BoundHit& hit) {
  if (hit.kind == Bound::Interrupt) return "interrupted\n";
  if (hit.kind == Bound::Memory) return fmt::format("stopped at the memory limit of {} MB (--max-memory)\n", hit.value);
  const std::string_view option = hit.kind == Bound::StepBound ? "--step-bound" : "--state-bound";
  return fmt::format("stopped at {} = {}{}\n", nameOf(hit.kind), hit.value,
                     hit.wasAskedFor ? "" : fmt::format(", the default here ({})", option));
}

std::string edgeLines(const ir::Sources& sources, const std::vector<ir::SourceRange>& edges) {
  std::string text;
  for (ir::SourceRange edge : std::span(edges).first(std::min(edges.size(), mostPlaces)))
    text += fmt::format("    {}: {}\n", ir::placeOf(sources, edge), report::excerptOf(sources, edge));
  return edges.size() > mostPlaces ? text + fmt::format("    and {} more\n", edges.size() - mostPlaces) : text;
}

}  // namespace

std::string countsOf(std::uint64_t states, std::uint64_t transitions) {
  return fmt::format("{} states, {} transitions", states, transitions);
}

std::string_view nameOf(Bound bound) {
  switch (bound) {
    case Bound::StepBound: return "StepBound";
    case Bound::StateBound: return "StateBound";
    case Bound::PathDepthBound: return "PathDepthBound";
    case Bound::PathDepth: return "PathDepth";
    case Bound::Memory: return "the memory limit";
    case Bound::Interrupt: break;
  }
  return "an interrupt";
}

std::string findings(const ir::Sources& sources, const explore::Exploration& exploration) {
  std::string text;
  for (const explore::BoundHit& hit : exploration.boundsHit) text += boundLine(hit);
  if (exploration.cutOffStates > 0) text += fmt::format("cut off: {}\n", counted(exploration.cutOffStates, "state"));
  if (!exploration.sampled.empty())
    text += "parameters with no domain got a few boundary values, so the graph is a sample:\n" +
            edgeLines(sources, exploration.sampled);
  if (exploration.deadlocks > 0)
    text += fmt::format("{}; a shortest trace to {}:\n", counted(exploration.deadlocks, "deadlock"),
                        exploration.deadlocks == 1 ? "it" : "one") +
            renderTrace(sources, exploration.firstDeadlock);
  if (!exploration.neverTaken.empty())
    text +=
        counted(exploration.neverTaken.size(), "edge") + " never taken:\n" + edgeLines(sources, exploration.neverTaken);
  return text;
}

std::string renderTrace(const ir::Sources& sources, const explore::Trace& trace) {
  std::string text = trace.steps.empty() ? "  no visible step\n" : "";
  for (const std::string& step : trace.steps) text.append(step) += '\n';
  return text + "  ends in\n" + report::renderState(sources, trace.state);
}

}  // namespace txsc::tester
