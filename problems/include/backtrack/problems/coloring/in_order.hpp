// The textbook's m-coloring: vertex by vertex in order, each color that no neighbor has yet.
//
//   backtrack::count(backtrack::ColoringInOrder(australia, 3)).value;   // 18
#pragma once

#include <backtrack/conflict_set.hpp>
#include <backtrack/problems/coloring/graph.hpp>
#include <backtrack/problems/coloring/graph_picture.hpp>

#include <algorithm>
#include <memory>
#include <optional>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

namespace backtrack {

/// A move is the color of the next vertex, from 0.
class ColoringInOrder {
 public:
  ColoringInOrder(Graph graph, int colors)
      : graph_(std::make_shared<const Graph>(std::move(graph))), colors_(colors) {}

  auto candidates() const { return std::views::iota(0, colors_); }
  bool allows(int color) const { return !neighborWith(color); }
  void apply(int color) { colorOf_.push_back(color); }
  void undo(int /*color*/) { colorOf_.pop_back(); }
  bool isComplete() const { return next() == graph_->vertexCount(); }

  const std::vector<int>& solution() const { return colorOf_; }

  ConflictSet conflictsOf(int color) const {
    const std::optional<int> neighbor = neighborWith(color);
    return neighbor ? ConflictSet{*neighbor} : ConflictSet::everything();
  }
  auto checksOf(int color) const {
    const int last = neighborWith(color).value_or(next());
    return std::ranges::count_if(graph_->neighbors(next()),
                                 [&](int other) { return other <= last; });
  }

  std::string describe(int color) const {
    return graph_->name(next()) + " = " + std::to_string(color + 1);
  }
  std::string explain(int color) const {
    return "its neighbor " + graph_->name(neighborWith(color).value_or(next())) + " has that color";
  }
  MoveFacts moveFacts(int color) const {
    return {.cell = {{next(), 0}}, .conflict = {{neighborWith(color).value_or(-1), 0}}};
  }
  View view() const {
    if (graph_->vertexCount() <= maxDrawnVertices) return drawColoring(*graph_, colorOf_);
    return std::to_string(next()) + " vertices colored";
  }

 private:
  int next() const { return static_cast<int>(colorOf_.size()); }

  std::optional<int> neighborWith(int color) const {
    for (const int neighbor : graph_->neighbors(next())) {
      if (neighbor < next() && colorOf_[neighbor] == color) return neighbor;
    }
    return std::nullopt;
  }

  std::shared_ptr<const Graph> graph_;
  int colors_;
  std::vector<int> colorOf_;
};

}  // namespace backtrack
