// Hamiltonian cycles and paths with foresight. Each vertex still to be visited needs a way in and a
// way out, but for the last; and the vertex with the fewest ways is tried first.
//
//   backtrack::first(backtrack::PrunedHamiltonian(graph)).value;
#pragma once

#include <backtrack/node_facts.hpp>
#include <backtrack/problems/hamiltonian.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace backtrack {

/// A move is the next vertex.
class PrunedHamiltonian {
 public:
  using Shape = Hamiltonian::Shape;

  /// `ranks` break ties, the least first. Throws std::invalid_argument for a directed graph.
  explicit PrunedHamiltonian(Graph graph, Shape shape = Shape::cycle, std::optional<int> start = {},
                             std::vector<int> ranks = {});

  std::vector<int> candidates() const;
  void apply(int vertex);
  void undo(int vertex);
  bool isComplete() const { return path_.size() == ways_.size() && setting_->obstacle.empty(); }

  const std::vector<int>& solution() const { return path_; }
  std::string describe(int vertex) const { return setting_->graph.name(vertex); }
  MoveFacts moveFacts(int vertex) const { return {.cell = {{vertex, 0}}}; }
  NodeFacts nodeFacts() const;
  View view() const;

 protected:
  const std::vector<std::uint8_t>& visited() const { return visited_; }

  /// The vertex that the last move has passed over, because no other may come last.
  std::optional<int> sparedVertex() const;

 private:
  enum Outlook : std::uint8_t { passable, onlyLast, cutOff };

  struct Setting {
    Graph graph;
    Shape shape;
    std::optional<int> start;
    std::vector<int> ranks;
    std::string obstacle;  ///< why there can be no solution, if that is plain to see
  };

  const char* hindrance() const;
  void tally(int vertex, int change);
  void changeWaysAround(int vertex, int change);
  void chooseEnds();

  std::shared_ptr<const Setting> setting_;
  std::vector<int> path_;
  std::vector<std::uint8_t> visited_;
  std::vector<std::uint8_t> mayEnd_;
  std::vector<int> ways_;  // to the neighbors that are unvisited, or the head of the path

  // Of the unvisited vertices.
  std::array<int, 3> withOutlook_{};
  int ends_ = 0;
};

}  // namespace backtrack
