#include <backtrack/problems/coloring/graph.hpp>

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace backtrack {

Graph::Graph(int vertexCount, std::vector<Edge> edges, std::vector<std::string> names)
    : names_(std::move(names)) {
  if (vertexCount < 0 || vertexCount > maxVertices || std::ssize(edges) > maxEdges) {
    throw std::invalid_argument("a graph has from 0 to " + std::to_string(maxVertices) +
                                " vertices and at most " + std::to_string(maxEdges) + " edges");
  }
  if (!names_.empty() && std::ssize(names_) != vertexCount) {
    throw std::invalid_argument("a graph with names needs one for each vertex");
  }
  for (auto& [low, high] : edges) {
    if (low > high) std::swap(low, high);
    if (low < 0 || high >= vertexCount || low == high) {
      throw std::invalid_argument("an edge must join two different vertices of the graph");
    }
  }
  std::ranges::sort(edges);
  edges.erase(std::ranges::unique(edges).begin(), edges.end());

  starts_.resize(vertexCount + 1);
  for (const auto& [low, high] : edges) {
    ++starts_[low + 1];
    ++starts_[high + 1];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  neighbors_.resize(2 * edges.size());
  std::vector<int> next = starts_;
  for (const auto& [low, high] : edges) {
    neighbors_[next[low]++] = high;
    neighbors_[next[high]++] = low;
  }
}

bool Graph::hasEdge(int from, int to) const {
  return std::ranges::binary_search(neighbors(from), to);
}

std::string Graph::name(int vertex) const {
  return names_.empty() ? std::to_string(vertex + 1) : names_[vertex];
}

}  // namespace backtrack
