// What is known of the chromatic number when a search for it has been stopped.
//
//   backtrack::Snapshot stopped;
//   backtrack::best(problem, {.timeLimit = 1s, .onSnapshot = [&](auto& now) { stopped = now; }});
//   const auto [least, coloring] = backtrack::boundColors(problem, stopped);
#pragma once

#include <backtrack/problems/coloring/fewest_colors.hpp>
#include <backtrack/values/snapshot.hpp>

namespace backtrack {

struct ColoringBounds {
  int leastColors;              ///< no coloring has fewer
  FewestColors::Solution best;  ///< the search's own, unless a few quick descents do better
};

/// `stopped` is a snapshot of `best` on this problem.
ColoringBounds boundColors(const FewestColors& problem, const Snapshot& stopped);

}  // namespace backtrack
