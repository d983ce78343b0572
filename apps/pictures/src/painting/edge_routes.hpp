// Where the edges of a graph run and where their texts stand, for the drawing and the page alike.
#pragma once

#include "painting/graph_layout.hpp"

#include <backtrack/grid.hpp>

#include <complex>
#include <string>
#include <vector>

namespace backtrack::pictures {

struct EdgeRoute {
  using Place = std::complex<double>;

  static constexpr double headLength = 11;

  Place start;
  Place control;  ///< of a quadratic curve
  Place end;      ///< of an arrow, its tip
  Place text{};
  bool isArrow = false;

  // These are the data of SVG paths. An edge that is no arrow has an empty head.
  std::string line() const;
  std::string head(double length = headLength) const;

  bool operator==(const EdgeRoute&) const = default;
};

inline constexpr double edgeTextSize = 12;

/// Two arrows between the same vertices bow apart. A text keeps clear of vertices, of other texts
/// and of other edges, if there is such a place along its own.
std::vector<EdgeRoute> routeEdges(const GraphLayout& layout, const std::vector<ViewEdge>& edges);

}  // namespace backtrack::pictures
