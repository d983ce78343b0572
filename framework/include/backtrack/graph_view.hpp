// What a problem's `view()` returns to be drawn as a graph. The pictures lay it out.
//
//   backtrack::GraphView map;
//   map.vertices = {{.name = "WA", .color = 1}, {.name = "NT"}};
//   map.edges = {{0, 1}};
//   return map;
#pragma once

#include <backtrack/grid.hpp>

#include <optional>
#include <string>
#include <vector>

namespace backtrack {

/// A vertex keeps its place for as long as the names stay the same. The layout follows the edges
/// of the first such view.
struct GraphView {
  struct Point {
    double x;
    double y;  ///< upward

    bool operator==(const Point&) const = default;
  };

  struct Vertex {
    std::string name{};
    Mark mark = Mark::none;
    int color = 0;                 ///< from 1; 0 for none
    std::string note{};            ///< small text under it
    std::optional<Point> place{};  ///< in any unit; it counts if every vertex has one

    bool operator==(const Vertex&) const = default;
  };

  std::vector<Vertex> vertices{};
  std::vector<ViewEdge> edges{};
  std::vector<ViewGauge> gauges{};

  bool operator==(const GraphView&) const = default;
};

}  // namespace backtrack
