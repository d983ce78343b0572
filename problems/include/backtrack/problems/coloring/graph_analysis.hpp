// What can be said of a graph's colorings without a search, in near-linear time.
//
//   const backtrack::GraphAnalysis analysis = backtrack::analyze(graph);
//   analysis.leastColors;  analysis.enoughColors;   // the chromatic number lies between these
#pragma once

#include <backtrack/problems/coloring/graph.hpp>

#include <vector>

namespace backtrack {

/// The K-core of a graph is what is left when vertices with fewer than K neighbors are removed
/// again and again. Only the core can be hard to color with K colors: put back in reverse, each
/// removed vertex meets fewer than K colored neighbors.
struct GraphAnalysis {
  Graph graph;

  std::vector<int> order{};      ///< the vertices, last removed first, so each core is a prefix
  std::vector<int> rank{};       ///< the place of each vertex in `order`
  std::vector<int> coreSizes{};  ///< for each K whose core is not empty
  std::vector<int> clique{};     ///< a large one, not always the largest

  int leastColors = 0;   ///< the size of the clique, and at least 3 if there is an odd cycle
  int enoughColors = 0;  ///< the least K whose core is empty

  int coreSize(int colors) const { return colors < enoughColors ? coreSizes[colors] : 0; }
};

GraphAnalysis analyze(Graph graph);

}  // namespace backtrack
