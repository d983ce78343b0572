// Graph coloring: give each vertex a color, so that no edge joins two of the same.
//
//   const backtrack::Graph triangle(3, {{0, 1}, {1, 2}, {0, 2}});
//   backtrack::best(backtrack::FewestColors(triangle)).value->colors;   // 3
//   backtrack::count(backtrack::ColoringCounter(triangle, 4)).value;    // 24
#pragma once

// IWYU pragma: begin_exports
#include <backtrack/problems/coloring/bounds.hpp>
#include <backtrack/problems/coloring/colorings.hpp>
#include <backtrack/problems/coloring/fewest_colors.hpp>
#include <backtrack/problems/coloring/graph.hpp>
#include <backtrack/problems/coloring/graph_file.hpp>
// IWYU pragma: end_exports
