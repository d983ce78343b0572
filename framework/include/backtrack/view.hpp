// What a problem's `view()` returns, to show its state in trees and in the explorer.
//
//   backtrack::View view() const { return isSmall() ? backtrack::View(board()) : "too large"; }
#pragma once

#include <backtrack/graph_view.hpp>  // IWYU pragma: export
#include <backtrack/grid.hpp>        // IWYU pragma: export

#include <string>
#include <variant>

namespace backtrack {

/// Text, on one line or several, a grid or a graph.
using View = std::variant<std::string, Grid, GraphView>;

}  // namespace backtrack
