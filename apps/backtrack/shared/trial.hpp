// Some strategies pay only on a hard input. A short trial of the simple one tells which this is.
// It counts steps and not time, so the same input always gets the same strategy.
#pragma once

#include <backtrack/search.hpp>

#include <cstdint>
#include <utility>

namespace backtrack::cli {

struct PauseAtSolution : Observer {
  bool found(const auto& /*problem*/, const auto& /*solution*/) { return false; }
};

/// Whether a search finds a solution, or that there is none, within so many steps.
template <class P>
bool answersWithin(P problem, std::uint64_t steps) {
  Search search(std::move(problem));
  search.run(steps, PauseAtSolution{});
  return search.finished() || search.statistics().solutions > 0;
}

}  // namespace backtrack::cli
