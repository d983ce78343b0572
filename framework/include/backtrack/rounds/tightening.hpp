// The rounds of `best`, for a problem with `requireBetterThan`: after each better solution, the
// search starts again on a tree that holds only better ones still.
#pragma once

#include <backtrack/rounds/rounds.hpp>

#include <cstdint>
#include <optional>

namespace backtrack::detail {

class Tightening final : public Rounds {
 public:
  bool mayBeMany() const override { return true; }
  bool endsAtImprovement(std::optional<std::uint64_t> /*best*/) const override { return true; }

  bool advance(Round& round, const RoundEnd& end) override {
    if (end.isFinished) return false;
    round.advance();
    round.betterThan = end.best;
    return true;
  }
};

}  // namespace backtrack::detail
