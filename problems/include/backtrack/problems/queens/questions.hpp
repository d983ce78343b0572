// Questions about all the solutions of a board that need no list of them.
//
//   const backtrack::QueensBoard board(16);
//   backtrack::queensHeatMap(board, {.threads = 2}).value[0][0];   // 436,228
//   backtrack::nthQueens(board, 1'000'000).value;
//   backtrack::sampleQueens(board, 100, {.seed = 7}).value;
//
// They read the threads, the time and node limits, the stop token and the seed of the options, and
// throw std::invalid_argument for a shard or a solution limit. Only the heat map takes snapshots.
// The other two take only the usual rules; `nth` and `sample` of PeacefulQueens take any.
// After a limit or a stop, the value is empty.
#pragma once

#include <backtrack/options.hpp>
#include <backtrack/problems/queens/board.hpp>
#include <backtrack/values/statistics.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace backtrack {

/// Snapshots of a heat map store these numbers.
enum class QueensCounter : std::uint8_t { bitmask, mrv, split, attacks };

/// The strategy that is expected to count the board soonest. It comes from seeded probes and not
/// from a clock, so it is the same on every machine. Only `attacks` takes other rules than the
/// usual ones.
QueensCounter fastestCounter(const QueensBoard& board);

/// By row and column, the number of solutions with a queen on that square. Their total is
/// `statistics.solutions`. It takes any variant that says how many queens there are.
using HeatMap = std::vector<std::vector<std::uint64_t>>;
inline constexpr int maxHeatMapSize = 1000;
Result<HeatMap> queensHeatMap(const QueensBoard& board, const Options& options = {});

/// Solution `number`, from 1, in lexicographic order; no value if there are fewer.
/// `statistics.solutions` is the lesser of `number` and the total.
Result<std::optional<Placement>> nthQueens(const QueensBoard& board, std::uint64_t number,
                                           const Options& options = {});

/// So many solutions, each drawn uniformly and independently; none if the board has none. A seed
/// gives the same ones on every machine and with any number of threads.
Result<std::vector<Placement>> sampleQueens(const QueensBoard& board, std::size_t size,
                                            const Options& options = {});

}  // namespace backtrack
