// How to run a search. Write the fields that you need, in this order.
//
//   backtrack::count(problem, {.threads = 4, .timeLimit = std::chrono::minutes(10)});
#pragma once

#include <backtrack/stop_token.hpp>
#include <backtrack/values/snapshot.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

namespace backtrack {

inline constexpr unsigned maxThreads = 4096;
inline constexpr unsigned maxShards = 100'000;

/// Share `index` of `count`, from 1. The shares' counters add up to those of the whole search.
struct Shard {
  unsigned index = 1;
  unsigned count = 1;

  bool operator==(const Shard&) const = default;
};

/// In which order the nodes of the tree are entered. Each finds a solution if there is one.
enum class Order : std::uint8_t {
  depthFirst,
  restarts,      ///< again and again, with shuffled candidates and Luby's budgets
  alternating,   ///< depth-first search and restarts take turns
  discrepancy,   ///< the paths that leave the first choice never, then once, then twice...
  bestFirst,     ///< the open node with the least `bound()`, or by `movesLeft()`
  breadthFirst,  ///< the oldest open node
  beam,          ///< the best few nodes of each depth, in rounds that keep ever more
};

/// Whether the search keeps its open nodes, and so may fill the memory.
constexpr bool usesQueue(Order order) { return order >= Order::bestFirst; }

constexpr bool shuffles(Order order) {
  return order == Order::restarts || order == Order::alternating;
}

/// Where the search goes on after a failure. The jumps need `conflictsOf`, and lose no solution.
enum class BacktrackingRule : std::uint8_t {
  chronological,  ///< at the move before
  backjump,       ///< Gaschnig's: from a dead end, at the latest move that has a part in it
  conflict,       ///< Prosser's: the same from any subtree without a solution
};

/// Limits hold for all threads together. Callbacks run on the calling thread.
struct Options {
  unsigned threads = 1;
  std::optional<Seconds> timeLimit{};            ///< of this run
  std::optional<std::uint64_t> nodeLimit{};      ///< of this run
  std::optional<std::uint64_t> solutionLimit{};  ///< of the search, resumed runs included
  StopToken stopToken{};

  std::uint64_t seed = 0;                 ///< for `sample`, restarts, `estimate` and `check`
  std::optional<std::uint64_t> probes{};  ///< for `estimate`; by default, what fits in a second

  std::function<void(const Progress&)> onProgress{};
  Seconds progressEvery{0.25};

  std::optional<Snapshot> resume{};
  std::function<void(const Snapshot&)> onSnapshot{};  ///< also called when the run ends
  Seconds snapshotEvery{60};
  Shard shard{};  ///< for `count`

  /// Fixes the steps per slice, which otherwise adapt to about a millisecond. For tests.
  std::optional<std::uint64_t> sliceSteps{};

  std::size_t memoryLimit = defaultMemoryLimit;  ///< in bytes, for remembered states and a queue
  bool memo = true;  ///< if false, `stateKey()` only keeps a path from passing a state twice
  Order order = Order::depthFirst;
  BacktrackingRule backtracking = BacktrackingRule::chronological;
  bool countsChecks = false;  ///< for `Statistics::checks`
};

}  // namespace backtrack
