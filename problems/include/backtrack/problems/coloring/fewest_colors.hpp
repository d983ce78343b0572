// The chromatic number of a graph, and a coloring that attains it. The first move picks a number
// of colors K, rising from a lower bound, so the first solution in the tree is a best one.
//
//   backtrack::best(backtrack::FewestColors(graph)).value->colors;
#pragma once

#include <backtrack/node_facts.hpp>
#include <backtrack/problems/coloring/dsatur.hpp>
#include <backtrack/view.hpp>

#include <algorithm>
#include <cstddef>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

namespace backtrack {

/// Rising beats falling: with a color to spare, DSATUR notices its mistakes much later.
class FewestColors final {
 public:
  struct Solution {
    int colors;                ///< how many are in use
    std::vector<int> colorOf;  ///< from 0, for each vertex
  };

  explicit FewestColors(Graph graph) : dsatur_(std::move(graph), 0) {}

  std::ranges::iota_view<int, int> candidates() const {
    const GraphAnalysis& analysis = dsatur_.analysis();
    if (depth_ == 0) return std::views::iota(analysis.leastColors, analysis.enoughColors + 1);
    if (!dsatur_.isPastCore()) return dsatur_.candidates();
    int firstFree = 0;
    while (!dsatur_.allows(firstFree)) ++firstFree;
    return std::views::iota(firstFree, firstFree + 1);
  }

  bool allows(int move) const { return depth_ == 0 || dsatur_.allows(move); }

  void apply(int move) {
    if (depth_ == 0) {
      dsatur_.setColors(move);
    } else {
      dsatur_.apply(move);
    }
    ++depth_;
  }

  void undo(int move) {
    --depth_;
    if (depth_ == 0) {
      dsatur_.setColors(0);
    } else {
      dsatur_.undo(move);
    }
  }

  bool isComplete() const { return depth_ > 0 && dsatur_.isComplete(); }

  int cost() const { return dsatur_.colors(); }
  int bound() const { return std::max(dsatur_.colors(), dsatur_.analysis().leastColors); }
  Solution solution() const { return {dsatur_.colorsUsed(), dsatur_.solution()}; }

  // With the key, a part of the graph that fails is not searched again for each coloring of the
  // other parts.
  auto stateKey() const { return std::pair(dsatur_.prospects(), depth_ > 0); }
  NodeFacts nodeFacts() const { return {.key = dsatur_.prospectsText()}; }
  std::size_t keyBytes() const { return dsatur_.prospectsBytes(dsatur_.analysis().enoughColors); }
  int costSoFar() const { return cost(); }
  static constexpr bool neverCycles = true;

  std::string describe(int move) const {
    return depth_ == 0 ? "K = " + std::to_string(move) : dsatur_.describe(move);
  }
  std::string explain(int color) const { return dsatur_.explain(color); }
  MoveFacts moveFacts(int move) const {
    return depth_ == 0 ? MoveFacts{} : dsatur_.moveFacts(move);
  }
  View view() const { return dsatur_.view(); }

  const Dsatur& dsatur() const { return dsatur_; }

 private:
  Dsatur dsatur_;
  int depth_ = 0;
};

}  // namespace backtrack
