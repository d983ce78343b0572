// One tour of a board of any size, in linear time. The board is cut into small blocks, the engine
// finds a tour of each, and neighboring tours are joined by exchanging two jumps.
//
//   backtrack::joinedTour(backtrack::KnightBoard(3, 1000), {.isClosed = true});
#pragma once

#include <backtrack/problems/knights_tour/board.hpp>

#include <optional>
#include <vector>

namespace backtrack {

/// The squares in the order visited; none if there is no such tour.
std::optional<std::vector<int>> joinedTour(const KnightBoard& board, TourRules rules);

}  // namespace backtrack
