#include <backtrack/problems/coloring/graph.hpp>

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace backtrack {
namespace {

/// In linear time: a stable counting sort by the second vertex, and then one by the first.
void sortEdges(std::vector<Graph::Edge>& edges, int vertexCount) {
  std::vector<Graph::Edge> sorted(edges.size());
  for (const auto end : {&Graph::Edge::second, &Graph::Edge::first}) {
    std::vector<int> next(vertexCount + 1);
    for (const Graph::Edge& edge : edges) ++next[edge.*end + 1];
    std::partial_sum(next.begin(), next.end(), next.begin());
    for (const Graph::Edge& edge : edges) sorted[next[edge.*end]++] = edge;
    edges.swap(sorted);
  }
}

}  // namespace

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
  sortEdges(edges, vertexCount);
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

Graph Graph::directed(int vertexCount, const std::vector<Edge>& arcs,
                      std::vector<std::string> names) {
  Graph graph(vertexCount, arcs, std::move(names));
  graph.isDirected_ = true;
  graph.leadsTo_.resize(graph.neighbors_.size());
  for (const auto& [from, to] : arcs) graph.leadsTo_[graph.placeOf(from, to)] = true;
  return graph;
}

std::size_t Graph::placeOf(int from, int to) const {
  const std::span<const int> all = neighbors(from);
  return starts_[from] + (std::ranges::lower_bound(all, to) - all.begin());
}

bool Graph::hasArc(int from, int to) const {
  return hasEdge(from, to) && (!isDirected_ || leadsTo_[placeOf(from, to)]);
}

bool Graph::hasEdge(int from, int to) const {
  return std::ranges::binary_search(neighbors(from), to);
}

std::string Graph::name(int vertex) const {
  return names_.empty() ? std::to_string(vertex + 1) : names_[vertex];
}

}  // namespace backtrack
