// One random-looking N-Queens solution by local search, in about linear time: start from a greedy
// permutation of the columns, and swap an attacked queen with another if that lowers the conflicts.
//
//   auto queens = backtrack::minConflictsQueens(1'000'000, {.seed = 7}).value;
#pragma once

#include <backtrack/options.hpp>
#include <backtrack/problems/queens/board.hpp>
#include <backtrack/values/statistics.hpp>

#include <optional>

namespace backtrack {

inline constexpr int maxMinConflictsSize = 10'000'000;

/// It takes the seed, the limits, progress and snapshots, and a node is one queen placed or moved.
/// A seed gives the same board on every machine, however often the search is stopped.
/// Throws std::invalid_argument unless `n` is from 0 to `maxMinConflictsSize`.
Result<std::optional<Placement>> minConflictsQueens(int n, const Options& options = {});

/// The same around given queens and blocked squares. Such a board may have no solution, which local
/// search cannot prove, so after a while it gives up with Status::nodeLimit. `completeQueens` goes
/// on from there.
Result<std::optional<Placement>> minConflictsQueens(const QueensBoard& board,
                                                    const Options& options = {});

}  // namespace backtrack
