// One round of IDA*: prunes what needs too many moves, and pauses at a solution that does not.
#pragma once

#include <backtrack/engine/policy.hpp>
#include <backtrack/problem.hpp>
#include <backtrack/values/round.hpp>

#include <algorithm>
#include <cstdint>

namespace backtrack::detail {

/// The fewest moves to a solution below this node, which is at least one.
template <class P>
std::uint64_t movesToGo([[maybe_unused]] const P& problem) {
  if constexpr (HasMovesLeft<P>) {
    // To say "never", a problem may return infinity, or its type's maximum.
    constexpr double most = 1e18;
    const auto left = problem.movesLeft();
    if (static_cast<double>(left) >= most) return static_cast<std::uint64_t>(most);
    if (left > 1) return static_cast<std::uint64_t>(left);
  }
  return 1;
}

struct Threshold : Observer {
  std::uint64_t depth;
  std::uint64_t tooMany;
  std::uint64_t* leastCut;
  bool* improved;

  void applying(const auto& /*problem*/, const auto& /*move*/) { ++depth; }
  void undone(const auto& /*problem*/, const auto& /*move*/) { --depth; }

  bool found(const auto& /*problem*/, const auto& /*solution*/) const {
    *improved = depth < tooMany;
    return !*improved;
  }
  bool prunes(const auto& problem) const {
    const std::uint64_t moves = depth + detail::movesToGo(problem);
    if (moves < tooMany) return false;
    if (moves < *leastCut) *leastCut = moves;
    return cutFor(Cut::threshold, problem);
  }
};

/// The least length that is of no use in this round, once a solution of `shortest` moves is known.
inline std::uint64_t tooManyMoves(const Round& round, std::uint64_t shortest) {
  return round.threshold ? std::min(*round.threshold + 1, shortest) : shortest;
}

}  // namespace backtrack::detail
