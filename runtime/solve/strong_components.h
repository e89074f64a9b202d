#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace txsc::solve {

/// From one node to another.
using Arcs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

/// For each node a number below `nodeCount`, which it shares with the nodes that are on a cycle with it. `arcs` are
/// sorted by their first node.
std::vector<std::uint32_t> strongComponents(std::size_t nodeCount, const Arcs& arcs);

}  // namespace txsc::solve
