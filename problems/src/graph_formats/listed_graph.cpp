#include "graph_formats/listed_graph.hpp"

#include <algorithm>
#include <utility>

namespace backtrack::graph_formats {

void ListedGraph::nameFromZero() {
  names.resize(vertexCount);
  for (int vertex = 0; vertex < vertexCount; ++vertex) names[vertex] = std::to_string(vertex);
}

bool ListedGraph::isSymmetric() const {
  std::vector<Graph::Edge> sorted = edges;
  std::ranges::sort(sorted);
  return std::ranges::all_of(sorted, [&](Graph::Edge edge) {
    return std::ranges::binary_search(sorted, Graph::Edge(edge.second, edge.first));
  });
}

Graph ListedGraph::undirected() const {
  std::vector<Graph::Edge> proper = edges;
  std::erase_if(proper, [](Graph::Edge edge) { return edge.first == edge.second; });
  return {vertexCount, std::move(proper)};
}

int readVertexCount(const LineReader& lines, std::string_view field) {
  return static_cast<int>(lines.integer(field, "the number of vertices", 0, Graph::maxVertices));
}

int readEdgeCount(const LineReader& lines, std::string_view field) {
  return static_cast<int>(lines.integer(field, "the number of edges", 0, Graph::maxEdges));
}

int readVertex(const LineReader& lines, std::string_view field, int vertexCount) {
  return static_cast<int>(lines.integer(field, "a vertex", 1, vertexCount)) - 1;
}

bool isGraphComment(std::string_view line) {
  return line.starts_with('#') || line.starts_with('%') || line.starts_with("```") ||
         line.starts_with("sep=");
}

}  // namespace backtrack::graph_formats
