// The views of the problems on a graph.
//
//   backtrack::View view() const { return backtrack::drawPath(*graph_, path_, isComplete()); }
#pragma once

#include <backtrack/problems/coloring/graph.hpp>
#include <backtrack/view.hpp>

#include <vector>

namespace backtrack {

/// A larger graph gets a line of text, and one with more edges shows only those that are marked.
inline constexpr int maxDrawnVertices = 200;
inline constexpr int maxDrawnEdges = 1500;

View drawPath(const Graph& graph, const std::vector<int>& path, bool isClosed);
View drawEdges(const Graph& graph, const std::vector<Graph::Edge>& taken);

/// A vertex that is neither a member nor a candidate is shown as ruled out.
View drawClique(const Graph& graph, const std::vector<int>& members,
                const std::vector<int>& candidates);

/// Colors count from 0, and -1 is none. The graph must have at most `maxDrawnVertices`.
GraphView drawColoring(const Graph& graph, const std::vector<int>& colorOf);

}  // namespace backtrack
