// The cycles, or paths, that visit every vertex of a graph once. In a directed graph they follow
// the arrows. In another, each comes in one direction only, unless directed paths are asked for.
//
//   backtrack::count(backtrack::Hamiltonian(dodecahedron)).value;   // 30
#pragma once

#include <backtrack/problems/coloring/graph.hpp>
#include <backtrack/problems/coloring/graph_picture.hpp>

#include <cstdint>
#include <iterator>
#include <memory>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

namespace backtrack {

/// A move is the next vertex. A cycle starts at vertex 0.
class Hamiltonian {
 public:
  enum class Shape : std::uint8_t { cycle, path, directedPath };

  explicit Hamiltonian(Graph graph, Shape shape = Shape::cycle)
      : graph_(std::make_shared<const Graph>(std::move(graph))),
        shape_(shape),
        visited_(graph_->vertexCount()) {}

  std::vector<int> candidates() const {
    if (!path_.empty()) {
      const auto neighbors = graph_->neighbors(path_.back());
      std::vector<int> next(neighbors.begin(), neighbors.end());
      if (graph_->isDirected())
        std::erase_if(next, [&](int to) { return !graph_->hasArc(path_.back(), to); });
      return next;
    }
    std::vector<int> starts(shape_ == Shape::cycle ? 1 : visited_.size());
    std::iota(starts.begin(), starts.end(), 0);
    return visited_.empty() ? std::vector<int>{} : starts;
  }

  bool allows(int vertex) const {
    const bool isLast = path_.size() + 1 == visited_.size();
    return !visited_[vertex] && (!isLast || (closes(vertex) && isForward(vertex)));
  }

  void apply(int vertex) {
    visited_[vertex] = true;
    path_.push_back(vertex);
  }

  void undo(int vertex) {
    path_.pop_back();
    visited_[vertex] = false;
  }

  bool isComplete() const { return !path_.empty() && path_.size() == visited_.size(); }

  const std::vector<int>& solution() const { return path_; }
  std::string describe(int vertex) const { return graph_->name(vertex); }
  std::string explain(int vertex) const {
    if (visited_[vertex]) return "it is on the path already";
    return closes(vertex) ? "the same way is taken in reverse" : "it does not close a cycle";
  }
  MoveFacts moveFacts(int vertex) const { return {.cell = {{vertex, 0}}}; }
  View view() const { return drawPath(*graph_, path_, shape_ == Shape::cycle && isComplete()); }

 private:
  bool closes(int last) const {
    const std::size_t leastBefore = graph_->isDirected() ? 1 : 2;  // no edge is taken twice
    return shape_ != Shape::cycle ||
           (path_.size() >= leastBefore && graph_->hasArc(last, path_.front()));
  }
  bool isForward(int last) const {
    return path_.empty() || shape_ == Shape::directedPath || graph_->isDirected() ||
           last > path_[shape_ == Shape::cycle ? 1 : 0];
  }

  std::shared_ptr<const Graph> graph_;
  Shape shape_;
  std::vector<bool> visited_;
  std::vector<int> path_;
};

}  // namespace backtrack
