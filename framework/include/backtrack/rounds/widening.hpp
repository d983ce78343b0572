// The rounds of a beam search. Each is twice as wide as the last, until one drops no node that
// could lead to a better solution.
#pragma once

#include <backtrack/rounds/rounds.hpp>

#include <algorithm>
#include <cstdint>

namespace backtrack::detail {

/// How many nodes of each depth the round keeps.
inline std::uint64_t widthOf(const Round& round) {
  constexpr std::uint64_t mostDoublings = 63;
  return std::uint64_t{1} << std::min(round.number, mostDoublings);
}

class Widening final : public Rounds {
 public:
  bool mayBeMany() const override { return true; }

  bool advance(Round& round, const RoundEnd& end) override {
    if (round.leastCut == Round::noCut) return false;
    round.advance();
    round.betterThan = end.best;
    return true;
  }
};

}  // namespace backtrack::detail
