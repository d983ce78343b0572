// A graph, in memory that is linear in its size. Only `hasArc` minds the directions of its edges.
//
//   const backtrack::Graph path(3, {{0, 1}, {1, 2}}, {"a", "b", "c"});
//   for (int neighbor : path.neighbors(1)) print(path.name(neighbor));   // a, then c
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace backtrack {

/// The library counts vertices from 0; its words count from 1.
class Graph {
 public:
  using Edge = std::pair<int, int>;

  static constexpr int maxVertices = 4'000'000;
  static constexpr int maxEdges = 10'000'000;

  /// An edge may be listed more than once. `names` is empty, or has one for each vertex. Throws
  /// std::invalid_argument for a self-loop, an unknown vertex or a size past a limit.
  Graph(int vertexCount, std::vector<Edge> edges, std::vector<std::string> names = {});

  /// Each arc leads from its first vertex to its second.
  static Graph directed(int vertexCount, const std::vector<Edge>& arcs,
                        std::vector<std::string> names = {});

  bool isDirected() const { return isDirected_; }
  int vertexCount() const { return static_cast<int>(starts_.size()) - 1; }
  int edgeCount() const { return static_cast<int>(neighbors_.size() / 2); }
  int degree(int vertex) const { return starts_[vertex + 1] - starts_[vertex]; }

  /// In ascending order.
  std::span<const int> neighbors(int vertex) const {
    return std::span(neighbors_).subspan(starts_[vertex], degree(vertex));
  }

  /// The sum of the degrees of the vertices before this one.
  int degreesBefore(int vertex) const { return starts_[vertex]; }

  bool hasEdge(int from, int to) const;

  /// Whether there is an edge that may be taken in this direction.
  bool hasArc(int from, int to) const;

  /// Its number from 1, in a graph without names.
  std::string name(int vertex) const;

 private:
  std::size_t placeOf(int from, int to) const;

  std::vector<int> starts_;  // of each vertex's stretch of `neighbors_`, and the end of the last
  std::vector<int> neighbors_;
  std::vector<std::string> names_;
  bool isDirected_ = false;
  std::vector<bool> leadsTo_;  // for each of `neighbors_`, if the graph is directed
};

}  // namespace backtrack
