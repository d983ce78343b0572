// A row for each vertex in turn, with its neighbors, as in `[[1, 2], [0], [0]]`. The vertices count
// from 0, or from 1 if the last of those occurs.
#include "graph_formats/formats.hpp"

#include <algorithm>
#include <string>

namespace backtrack::graph_formats {

ListedGraph readIndexedLists(const Table& table, const Choices& choices) {
  if (table.records().positions > Graph::maxVertices) {
    table.fail("there are more vertices than the limit of " + std::to_string(Graph::maxVertices));
  }
  ListedGraph graph{.vertexCount = static_cast<int>(table.records().positions),
                    .order = ListedGraph::Order::unclear};
  tables::Row row;
  for (std::size_t index = 0; index < table.size(); ++index) {
    table.read(index, row);
    const auto from = static_cast<int>(table.records().rows[index].position);
    for (const std::string_view cell : row.filled()) {
      graph.add(from,
                static_cast<int>(table.integer(cell, "a neighbor", 0, graph.vertexCount, row.line)),
                table, row.line);
    }
  }
  const auto isListed = [&](int vertex) {
    return std::ranges::count(graph.edges, vertex, &Graph::Edge::second) > 0;
  };
  if (!isListed(graph.vertexCount)) {
    graph.nameFromZero();
  } else if (isListed(0)) {
    table.fail("the vertices must count from 0 to N - 1, or from 1 to N");
  } else {
    for (Graph::Edge& edge : graph.edges) --edge.second;
  }
  const auto isLoop = [](Graph::Edge edge) { return edge.first == edge.second; };
  if (!choices.format && (std::ranges::any_of(graph.edges, isLoop) || !graph.isSymmetric())) {
    table.fail("an edge must be listed at both of its ends");
  }
  return graph;
}

}  // namespace backtrack::graph_formats
