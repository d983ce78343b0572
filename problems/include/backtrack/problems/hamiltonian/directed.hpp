// Hamiltonian cycles and paths along the arrows of a directed graph, with foresight. Each vertex
// still to be visited needs an arrow in and an arrow out, but for the last.
//
//   const auto ring = backtrack::Graph::directed(3, {{0, 1}, {1, 2}, {2, 0}});
//   backtrack::count(backtrack::DirectedHamiltonian(ring)).value;   // 1
#pragma once

#include <backtrack/node_facts.hpp>
#include <backtrack/problems/hamiltonian.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace backtrack {

/// A move is the next vertex. A cycle starts at vertex 0.
class DirectedHamiltonian {
 public:
  using Shape = Hamiltonian::Shape;

  explicit DirectedHamiltonian(Graph graph, Shape shape = Shape::cycle);

  std::vector<int> candidates() const;
  void apply(int vertex);
  void undo(int vertex);
  bool isComplete() const;

  const std::vector<int>& solution() const { return path_; }
  std::string describe(int vertex) const { return setting_->graph.name(vertex); }
  MoveFacts moveFacts(int vertex) const { return {.cell = {{vertex, 0}}}; }
  NodeFacts nodeFacts() const;
  View view() const;

 private:
  struct Setting {
    Graph graph;
    bool isCycle;
    std::vector<std::vector<int>> successors{};
    std::vector<std::vector<int>> predecessors{};
    bool fallsApart = false;
  };

  const char* hindrance() const;
  bool mayEnd(int vertex) const;
  void tally(int vertex, int change);
  void changeArrows(std::vector<int>& counts, const std::vector<int>& vertices, int change);

  std::shared_ptr<const Setting> setting_;
  std::vector<int> path_;
  std::vector<std::uint8_t> visited_;
  std::vector<int> arrowsIn_;   // from the vertices that are unvisited, or the head of the path
  std::vector<int> arrowsOut_;  // to those that are unvisited

  // Of the unvisited vertices.
  int withoutWayIn_ = 0;
  int withoutWayOut_ = 0;
  int ends_ = 0;  // those that may come last
};

}  // namespace backtrack
