// Hamiltonian cycles and paths, as a choice of edges. An edge that is forced is taken at once,
// wherever it lies, so a sparse graph needs few guesses.
//
//   backtrack::first(backtrack::EdgeHamiltonian(graph), {.order = backtrack::Order::alternating});
#pragma once

#include <backtrack/node_facts.hpp>
#include <backtrack/problems/hamiltonian.hpp>
#include <backtrack/problems/hamiltonian/edge_choice.hpp>

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

namespace backtrack {

/// It seeks a cycle in an undirected graph, whose vertices are called nodes here. For a path, that
/// graph has one more vertex, the hub, which is a neighbor of all. Where direction matters, each
/// vertex is two nodes, its entrance and its exit, with an edge between them that is always taken.
class EdgeHamiltonian {
 public:
  using Shape = Hamiltonian::Shape;

  /// Of the node's open edges, this is the first that the cycle takes.
  struct Move {
    int node;
    int edge;

    bool operator==(const Move&) const = default;
  };

  explicit EdgeHamiltonian(Graph graph, Shape shape = Shape::cycle);

  std::vector<Move> candidates() const;

  /// Returns the number of decisions before the move.
  std::size_t apply(Move move);
  void undo(Move move, std::size_t decisions);
  bool isComplete() const { return !hasFailed_ && choice_.isCycle(); }

  /// The vertices, with the start and the direction that Hamiltonian gives them.
  std::vector<int> solution() const;

  std::string describe(Move move) const;
  NodeFacts nodeFacts() const;
  View view() const;

 private:
  struct Setting {
    Graph graph;
    Shape shape;
    int nodesPerVertex;
    std::string obstacle;  ///< why there can be no solution, if that is plain to see
  };

  static std::shared_ptr<const Setting> settingOf(Graph graph, Shape shape);
  static EdgeChoice choiceOf(const Setting& setting);

  int hub() const { return setting_->graph.vertexCount(); }
  int vertexOf(int node) const { return node / setting_->nodesPerVertex; }
  int nodeToGuessAt() const;

  std::shared_ptr<const Setting> setting_;
  EdgeChoice choice_;
  bool hasFailed_;
};

}  // namespace backtrack
