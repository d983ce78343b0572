// The ways to split a graph into at most K color classes, by Brélaz's DSATUR: the next vertex is
// the one whose neighbors show the most colors. A vertex takes a color that is in use or the first
// unused one, so no two solutions differ only in the names of their colors.
//
//   backtrack::first(backtrack::Dsatur(graph, 3)).value;   // a color from 0 for each vertex
#pragma once

#include <backtrack/problems/coloring/graph.hpp>
#include <backtrack/problems/coloring/graph_analysis.hpp>
#include <backtrack/problems/tournament.hpp>
#include <backtrack/view.hpp>

#include <algorithm>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <ranges>
#include <string>
#include <vector>

namespace backtrack {

/// A move is the color of the next vertex. The clique goes first, and the vertices outside the
/// K-core, which cannot fail, go last.
class Dsatur {
 public:
  static constexpr int maxColors = 1'000'000;

  /// Throws std::invalid_argument unless `colors` is from 0 to `maxColors`.
  Dsatur(Graph graph, int colors);

  /// Changes K. No vertex may be colored.
  void setColors(int colors);

  std::ranges::iota_view<int, int> candidates() const {
    const bool isHopeless = colors_ < analysis_->leastColors;
    return std::views::iota(0, isHopeless ? 0 : std::min(colorsUsed() + 1, colors_));
  }

  bool allows(int color) const { return !sees(nextVertex(), color); }
  void apply(int color);
  void undo(int color);
  bool isComplete() const { return depth() == graph().vertexCount(); }

  const std::vector<int>& solution() const { return colorOf_; }
  std::string describe(int color) const;
  std::string explain(int color) const;
  MoveFacts moveFacts(int color) const;
  View view() const { return viewOf(colorOf_); }

  /// The graph in these colors, or a line of text if it is too large to draw.
  View viewOf(const std::vector<int>& colorOf) const;

  const GraphAnalysis& analysis() const { return *analysis_; }
  int colors() const { return colors_; }
  int colorsUsed() const { return path_.empty() ? 0 : path_.back().colorsUsed; }

  /// All that the rest of the search depends on: K, the colors in use, which vertices have none
  /// yet, and which colors each of those sees.
  std::string prospects() const;

  /// The same for a reader: "2 colors in use; SA may not take 1,2; Q is free".
  std::string prospectsText() const;

  /// About the size of `prospects()` when K is `colors`.
  std::size_t prospectsBytes(int colors) const {
    return static_cast<std::size_t>(graph().vertexCount()) * bytesPerVertex(colors);
  }

  /// From here on, any allowed color leads to a solution.
  bool isPastCore() const { return depth() >= coreSize_; }

 private:
  static constexpr int uncolored = -1;

  // The urgency of a core vertex is one number. Its fields, from the least significant: the
  // vertex's rank, reversed; its degree; the colors among its neighbors; being in the clique.
  static constexpr std::int64_t degreeUnit = std::int64_t{1} << 22;
  static constexpr std::int64_t saturationUnit = std::int64_t{1} << 44;
  static constexpr std::int64_t cliqueUnit = std::int64_t{1} << 60;
  static constexpr std::int64_t coloredPenalty = std::int64_t{1} << 62;
  static_assert(Graph::maxVertices <= degreeUnit);

  struct Step {
    int vertex;
    int colorsUsed;
  };

  const Graph& graph() const { return analysis_->graph; }
  int depth() const { return static_cast<int>(path_.size()); }

  int nextVertex() const {
    return analysis_
        ->order[isPastCore() ? depth() : degreeUnit - 1 - urgency_.greatest() % degreeUnit];
  }

  /// A vertex has a counter for each color up to its degree. That covers all K in the core, and
  /// the first free color anywhere, in memory that does not grow with K.
  std::size_t slot(int vertex, int color) const {
    return graph().degreesBefore(vertex) + vertex + color;
  }

  /// In `prospects()`, a vertex has a bit for being uncolored, and then one for each color.
  std::size_t bytesPerVertex(int colors) const {
    return std::min(colors, graph().vertexCount()) / CHAR_BIT + 1;
  }

  /// Whether a neighbor of this uncolored vertex has the color.
  bool sees(int vertex, int color) const {
    if (color <= graph().degree(vertex)) return neighborCounts_[slot(vertex, color)] > 0;
    return neighborWith(vertex, color) != uncolored;
  }

  /// Returns `uncolored` if no neighbor has the color.
  int neighborWith(int vertex, int color) const;

  /// Tells the uncolored neighbors of a vertex that it has gained (+1) or lost (-1) a color.
  void notifyNeighbors(int vertex, int color, int change);
  void addUrgency(int vertex, std::int64_t amount);

  std::shared_ptr<const GraphAnalysis> analysis_;
  int colors_ = 0;
  int coreSize_ = 0;
  std::vector<int> colorOf_;
  std::vector<int> neighborCounts_;  // by `slot`: how many neighbors have that color
  detail::Tournament urgency_;       // by rank
  std::size_t bytesPerVertex_ = 1;
  std::string coreProspects_;  // by rank; kept up to date, so that a key is mostly a copy
  std::vector<Step> path_;
};

}  // namespace backtrack
