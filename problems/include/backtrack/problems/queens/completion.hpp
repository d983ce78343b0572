// One solution of a board with given queens and blocked squares, of any size, or the proof that it
// has none.
//
//   backtrack::QueensBoard board(1'000'000);
//   board.place({3, 1});
//   auto queens = backtrack::completeQueens(board).value;
#pragma once

#include <backtrack/options.hpp>
#include <backtrack/problems/queens/board.hpp>
#include <backtrack/values/statistics.hpp>

#include <cstdint>
#include <optional>

namespace backtrack {

/// Looks for an obstacle, tries local search, and then searches the whole tree of MrvQueens. So no
/// value, with Status::exhausted, is a proof. It takes the threads, the seed, the limits, progress
/// and snapshots. The answer depends on the seed alone.
Result<std::optional<Placement>> completeQueens(const QueensBoard& board,
                                                const Options& options = {});

/// The first solution of MrvQueens, if the board is within its `maxSize` and the search ends soon;
/// otherwise that of `completeQueens`. A move costs one step for each open row, and the search may
/// take `patience` steps more than filling the board does. The default is about five seconds'
/// worth.
Result<std::optional<Placement>> completeQueensMrvFirst(const QueensBoard& board,
                                                        const Options& options = {},
                                                        std::int64_t patience = 200'000'000);

}  // namespace backtrack
