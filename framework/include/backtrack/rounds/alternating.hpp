// Depth-first search and restarts take turns. Restarts escape an early mistake, but are slow to
// prove that there is no solution. With equal shares of the nodes, neither is held up for long.
#pragma once

#include <backtrack/rounds/restarts.hpp>
#include <backtrack/rounds/rounds.hpp>

#include <algorithm>
#include <cstdint>

namespace backtrack::detail {

class Alternating final : public Rounds {
 public:
  explicit Alternating(std::uint64_t seed) : restarts_(seed) {}

  bool mayBeMany() const override { return true; }

  /// Until the restarts have had their share, each round is one of theirs.
  void start(Round& round) const override {
    if (nodesOfRestarts_ < share_) {
      restarts_.start(round);
    } else {
      round.seed.reset();
      round.budget = std::max(firstShare, growth * share_);
    }
  }

  bool advance(Round& round, const RoundEnd& end) override {
    if (end.isFinished) return false;
    if (round.seed) {
      nodesOfRestarts_ += round.budget.value_or(0);
    } else {
      share_ = round.budget.value_or(0);
      nodesOfRestarts_ = 0;
    }
    round.advance();
    start(round);
    return true;
  }

  Words state() const override { return {share_, nodesOfRestarts_}; }

  void restore(const Words& state) override {
    requireFit(state.size() == 2);
    share_ = state[0];
    nodesOfRestarts_ = state[1];
  }

 private:
  static constexpr std::uint64_t firstShare = 100'000;
  static constexpr std::uint64_t growth = 4;  // each depth-first round repeats the one before

  Restarts restarts_;
  std::uint64_t share_ = 0;            // the budget of the last depth-first round
  std::uint64_t nodesOfRestarts_ = 0;  // since then
};

}  // namespace backtrack::detail
