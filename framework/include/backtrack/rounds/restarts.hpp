// Restarts: each round shuffles the candidates anew, and gets the next of Luby's budgets.
#pragma once

#include <backtrack/rounds/luby.hpp>
#include <backtrack/rounds/rounds.hpp>
#include <backtrack/values/random.hpp>

#include <cstdint>
#include <optional>

namespace backtrack::detail {

class Restarts final : public Rounds {
 public:
  explicit Restarts(std::uint64_t seed) : firstSeed_(Random(seed).next()) {}

  bool mayBeMany() const override { return true; }
  bool endsAtImprovement(std::optional<std::uint64_t> /*best*/) const override { return true; }

  void start(Round& round) const override {
    round.seed = Random(firstSeed_ + round.number).next();
    round.budget = nodesPerLubyUnit * luby(round.number + 1);
  }

  bool advance(Round& round, const RoundEnd& end) override {
    if (end.isFinished) return false;
    round.advance();
    round.betterThan = end.best;
    start(round);
    return true;
  }

 private:
  static constexpr std::uint64_t nodesPerLubyUnit = 128;

  std::uint64_t firstSeed_;
};

}  // namespace backtrack::detail
