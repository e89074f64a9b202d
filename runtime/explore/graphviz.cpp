#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "runtime/explore/formats.h"
#include "runtime/report/files.h"
#include "runtime/run/options.h"

namespace txsc::explore {
namespace {

constexpr std::size_t mostDrawn = 10'000;
/// The layered layout reads best, but takes minutes beyond this.
constexpr std::size_t mostLayersCrossed = 1000;

/// Summed over all transitions, with layers as `dot` makes them: the longest paths that a depth-first search leaves
/// once it has broken the cycles.
std::size_t layersCrossed(const Graph& graph) {
  std::vector<StateNumber> finished;
  std::vector<std::uint32_t> places(graph.states.size(), none);
  const auto search = [&](const auto& self, StateNumber state) -> void {
    places[state] = 0;
    for (const Transition& transition : graph.from(state))
      if (places[transition.target] == none) self(self, transition.target);
    places[state] = finished.size();
    finished.push_back(state);
  };
  search(search, 0);
  std::vector<std::int64_t> layers(graph.states.size());
  for (auto state = finished.rbegin(); state != finished.rend(); ++state)
    for (const auto [action, target] : graph.from(*state))
      if (places[target] < places[*state]) layers[target] = std::max(layers[target], layers[*state] + 1);
  std::size_t crossed = 0;
  for (StateNumber state : finished)
    for (const auto [action, target] : graph.from(state)) crossed += std::abs(layers[target] - layers[state]);
  return crossed;
}

std::string runDot(std::string_view source, std::vector<const char*> arguments) {
  // Unlike pipes, files never make one side wait for the other.
  const std::array streams{report::makeNamelessFile(), report::makeNamelessFile(), report::makeNamelessFile()};
  report::writeAll(streams[0].get(), source, "a temporary file for Graphviz");
  std::rewind(streams[0].get());
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream)
    posix_spawn_file_actions_adddup2(&actions, fileno(streams[stream].get()), stream);
  arguments.insert(arguments.begin(), "dot");
  arguments.push_back(nullptr);
  pid_t child = 0;
  const int error = posix_spawnp(&child, "dot", &actions, nullptr, const_cast<char**>(arguments.data()), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw run::UsageError(
        fmt::format("a picture needs Graphviz (package graphviz), or write a .dot file; cannot run `dot`: {}",
                    std::strerror(error)));

  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (status != 0)
    throw run::UsageError("Graphviz did not finish: " + ir::printable(report::contentsOf(streams[2].get())));
  return report::contentsOf(streams[1].get());
}

}  // namespace

std::string svgText(const Graph& graph, std::string_view name) {
  const std::size_t size = graph.transitions.size();
  if (size > mostDrawn)
    throw run::UsageError(fmt::format(
        "{} transitions are too many to draw; slice the model, set --step-bound to {} or less, or write .dot or .aut",
        size, mostDrawn));
  std::vector<const char*> arguments{"-Tsvg"};
  if (layersCrossed(graph) > mostLayersCrossed)
    arguments.insert(arguments.end(), {"-Ksfdp", "-Goverlap=prism", "-Gsep=+24"});
  return runDot(dotText(graph, name), arguments);
}

}  // namespace txsc::explore
