// Finds, without a search, a reason why a board has no solution.
//
//   backtrack::QueensBoard board(4);
//   for (int column = 0; column < 4; ++column) board.block({2, column});
//   backtrack::findObstacle(board);   // "row 3 has no free square"
#pragma once

#include <backtrack/problems/queens/board.hpp>

#include <functional>
#include <optional>
#include <string>

namespace backtrack {

/// Givens that contradict each other, a number of queens that the rules exclude, or rows and
/// columns that cannot be paired off through free squares: "rows 1 to 16 have only 15 columns". No
/// value does not promise a solution. On a large board this may take seconds, during which `poll`
/// is called now and then, and may throw.
std::optional<std::string> findObstacle(const QueensBoard& board,
                                        const std::function<void()>& poll = {});

}  // namespace backtrack
