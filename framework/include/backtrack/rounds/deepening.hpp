// The rounds of `shortest`. The next threshold is the least value that passed the last, as in IDA*.
// Where large rounds grow slowly, as in a maze, it strides ahead; such a round has a budget, and if
// that runs out, the stride shrinks again.
#pragma once

#include <backtrack/values/round.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>

namespace backtrack::detail {

inline Round firstThreshold(std::uint64_t fewestMoves) {
  return {.threshold = fewestMoves, .terms = {fewestMoves, 1, 0}};
}

/// No solution has fewer moves than this.
inline std::uint64_t provedMoves(const Round& round) { return round.terms.at(0); }

/// Makes it the next round, or returns false if the search is over. `shortest` is the length of the
/// best solution so far, or noCut.
inline bool deepen(Round& round, bool finished, std::uint64_t shortest) {
  constexpr std::uint64_t largeRound = 1000;
  std::uint64_t& proved = round.terms.at(0);
  std::uint64_t& stride = round.terms.at(1);
  std::uint64_t& nodes = round.terms.at(2);  // of the last round that finished
  if (finished) {
    proved = std::max(proved, round.leastCut);
    if (round.nodes > largeRound && round.nodes < 2 * nodes) stride *= 2;
    if (round.nodes > 3 * nodes) stride /= 2;
    nodes = round.nodes;
  } else {
    stride /= 4;
  }
  stride = std::clamp<std::uint64_t>(stride, 1, UINT32_MAX);
  ++round.number;
  round.threshold = proved + stride - 1;
  round.budget = stride > 1 ? std::optional(8 * nodes) : std::nullopt;
  round.nodes = 0;
  round.leastCut = Round::noCut;
  return proved < shortest;
}

}  // namespace backtrack::detail
