// Limited discrepancy search: the first round walks the path that always takes the first choice,
// the next one the paths that leave it once, and so on.
#pragma once

#include <backtrack/rounds/rounds.hpp>

#include <cstdint>
#include <optional>

namespace backtrack::detail {

class Discrepancies final : public Rounds {
 public:
  bool mayBeMany() const override { return true; }

  /// A problem that can tighten has a new tree then, with other first choices.
  bool endsAtImprovement(std::optional<std::uint64_t> best) const override {
    return best.has_value();
  }

  void start(Round& round) const override { round.discrepancies = 0; }

  bool advance(Round& round, const RoundEnd& end) override {
    if (end.isFinished && round.leastCut == Round::noCut) return false;
    if (end.isFinished) {
      round.discrepancies = round.leastCut;
    } else {
      round.discrepancies = 0;
      round.betterThan = end.best;
    }
    round.advance();
    return true;
  }
};

}  // namespace backtrack::detail
