// How far a search has come: as figures for people, and as all that is needed to resume it.
//
//   backtrack::Snapshot saved;
//   backtrack::count(p, {.timeLimit = 1s, .onSnapshot = [&](const auto& now) { saved = now; }});
//   backtrack::count(p, {.resume = saved});
#pragma once

#include <backtrack/values/any_value.hpp>
#include <backtrack/values/round.hpp>
#include <backtrack/values/statistics.hpp>
#include <backtrack/values/task.hpp>
#include <backtrack/values/wide_count.hpp>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace backtrack {

using Seconds = std::chrono::duration<double>;

/// All figures include the runs that this one resumes.
struct Progress {
  double fraction = 0;  ///< of the work; 0 while there is no telling, and 1 only when finished
  std::uint64_t solutions = 0;
  std::uint64_t nodes = 0;
  Seconds elapsed{};
  std::optional<Seconds> remaining{};  ///< at this run's pace; none while there is no telling

  // In a search for an optimum, these hold its costs or, for `shortest`, a `std::uint64_t`.
  runtime::AnyValue cost{};   ///< of the best solution so far, if there is one
  runtime::AnyValue bound{};  ///< no solution costs less; no value if that is not known
};

/// What is remembered of a state, which a path names, so that no key needs to be stored.
struct Subtotal {
  std::size_t sharedMoves = 0;  ///< the path begins like that of the subtotal before it...
  Path moves{};                 ///< ...and goes on with these
  WideCount solutions{};        ///< below the state; for `best`, those that beat the best so far
  std::uint64_t number = 0;     ///< the later it was noted, the higher
  std::uint64_t searched = 0;   ///< about so many nodes below it were searched...
  std::uint64_t spared = 0;     ///< ...and so many were spared
};

struct Snapshot {
  std::vector<Task> tasks = std::vector<Task>(1);  ///< what is left of the tree
  Statistics statistics{};                         ///< of everything else
  WideCount total{};        ///< the solutions so far, whose counter stops at 64 bits
  std::uint64_t steps = 0;  ///< the work behind those counters
  Progress progress{};

  Round round{};                            ///< the tree in which the tasks lie
  std::vector<std::uint64_t> roundState{};  ///< what the next rounds are made from

  /// The best solution so far, or those that `nth` or `sample` has picked.
  std::vector<SolutionPath> kept{};

  std::vector<Subtotal> subtotals{};      ///< of a problem with a key; they only save time
  std::vector<std::uint64_t> jobState{};  ///< what a job keeps beside its tasks, or in their place
  std::vector<std::uint64_t> frontier{};  ///< the nodes of a queue or a beam

  /// The optimum, once `allBest` or `allShortest` has proved it and lists its ties.
  std::optional<SolutionPath> tiesWith{};

  bool isFinished() const { return tasks.empty(); }
};

}  // namespace backtrack
