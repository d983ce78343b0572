// A largest set of vertices of which every two are neighbors, by the textbook's branch and bound.
//
//   backtrack::best(backtrack::Clique(graph)).value;   // its vertices, ascending
#pragma once

#include <backtrack/node_facts.hpp>
#include <backtrack/problems/coloring/graph.hpp>
#include <backtrack/problems/coloring/graph_picture.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

namespace backtrack {

/// A move decides on the next vertex.
class Clique {
 public:
  enum class Move : std::uint8_t { take, leave };
  static constexpr bool maximizesValue = true;

  explicit Clique(Graph graph) : graph_(std::make_shared<const Graph>(std::move(graph))) {}

  std::array<Move, 2> candidates() const { return {Move::take, Move::leave}; }
  bool allows(Move move) const { return move == Move::leave || stranger() == members_.end(); }

  void apply(Move move) {
    if (move == Move::take) members_.push_back(next_);
    ++next_;
  }

  void undo(Move move) {
    --next_;
    if (move == Move::take) members_.pop_back();
  }

  bool isComplete() const { return undecided() == 0; }
  int cost() const { return -static_cast<int>(members_.size()); }
  int bound() const { return cost() - undecided(); }

  const std::vector<int>& solution() const { return members_; }
  std::string describe(Move move) const {
    return (move == Move::take ? "take " : "leave ") + graph_->name(next_);
  }
  std::string explain(Move /*move*/) const {
    return stranger() == members_.end() ? "allowed"
                                        : "it is no neighbor of " + graph_->name(*stranger());
  }
  MoveFacts moveFacts(Move /*move*/) const { return {.cell = {{next_, 0}}}; }
  NodeFacts nodeFacts() const {
    return {.note = "bound: " + std::to_string(members_.size()) + " taken + " +
                    std::to_string(undecided()) + " undecided"};
  }
  View view() const {
    std::vector<int> later(undecided());
    std::iota(later.begin(), later.end(), next_);
    return drawClique(*graph_, members_, later);
  }

 private:
  int undecided() const { return graph_->vertexCount() - next_; }

  /// The first member that the next vertex has no edge to.
  std::vector<int>::const_iterator stranger() const {
    return std::ranges::find_if(members_,
                                [&](int member) { return !graph_->hasEdge(member, next_); });
  }

  std::shared_ptr<const Graph> graph_;
  int next_ = 0;
  std::vector<int> members_;
};

}  // namespace backtrack
