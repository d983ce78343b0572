// How far a search has come: as figures for people, and as all that is needed to resume it.
//
//   backtrack::Snapshot saved;
//   backtrack::count(p, {.timeLimit = 1s, .onSnapshot = [&](const auto& now) { saved = now; }});
//   backtrack::count(p, {.resume = saved});
#pragma once

#include <backtrack/values/round.hpp>
#include <backtrack/values/statistics.hpp>
#include <backtrack/values/task.hpp>
#include <backtrack/values/wide_count.hpp>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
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
  std::vector<Task> tasks = std::vector<Task>(1);  ///< what is left; none when the search is over
  Statistics statistics{};                         ///< of everything else
  std::uint64_t steps = 0;                         ///< the work behind those counters
  std::optional<Path> best{};                      ///< for `best`: the best solution so far
  Progress progress{};

  Round round{};                     ///< the tree in which `tasks` and `best` lie
  std::vector<SolutionPath> kept{};  ///< solutions that outlive their round
  WideCount wideTotal{};  ///< zero, unless the solutions pass 64 bits and their counter is full

  std::vector<Subtotal> subtotals{};  ///< of a problem with a key; they only save time

  WideCount total() const { return wideTotal.fits64Bits() ? statistics.solutions : wideTotal; }

  void addSolutions(const WideCount& more) {
    WideCount sum = total();
    statistics.solutions = (sum += more).saturated();
    if (!sum.fits64Bits()) wideTotal = std::move(sum);
  }
};

}  // namespace backtrack
