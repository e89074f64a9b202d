#include "runtime/solve/strong_components.h"

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>
#include <numeric>

namespace txsc::solve {

std::vector<std::uint32_t> strongComponents(std::size_t nodeCount, const Arcs& arcs) {
  std::vector<std::uint32_t> components(nodeCount);
  if (arcs.empty()) {
    std::iota(components.begin(), components.end(), 0);
  } else {
    const boost::compressed_sparse_row_graph<> graph(boost::edges_are_sorted, arcs.begin(), arcs.end(), nodeCount);
    boost::strong_components(graph,
                             boost::make_iterator_property_map(components.begin(), get(boost::vertex_index, graph)));
  }
  return components;
}

}  // namespace txsc::solve
