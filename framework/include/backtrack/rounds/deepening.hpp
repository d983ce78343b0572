// The rounds of `shortest`. The next threshold is the least value that passed the last, as in IDA*.
// Where large rounds grow slowly, as in a maze, it strides ahead. Such a round has a budget, and if
// that runs out, the stride shrinks again.
#pragma once

#include <backtrack/rounds/rounds.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>

namespace backtrack::detail {

class Deepening final : public Rounds {
 public:
  explicit Deepening(std::uint64_t fewestMoves) : provedMoves_(fewestMoves) {}

  bool mayBeMany() const override { return true; }
  Overrun overrun() const override { return Overrun::counts; }

  void start(Round& round) const override { round.threshold = provedMoves_; }

  bool advance(Round& round, const RoundEnd& end) override {
    if (end.isFinished) {
      provedMoves_ = std::max(provedMoves_, round.leastCut);
      if (round.nodes > largeRound && round.nodes < slowGrowth * lastNodes_) stride_ *= 2;
      if (round.nodes > fastGrowth * lastNodes_) stride_ /= 2;
      lastNodes_ = round.nodes;
    } else {
      stride_ /= 4;
    }
    stride_ = std::clamp<std::uint64_t>(stride_, 1, UINT32_MAX);
    if (endsAtImprovement(end.best)) return false;

    round.advance();
    round.threshold = provedMoves_ + stride_ - 1;
    round.budget = stride_ > 1 ? std::optional(mostGrowth * lastNodes_) : std::nullopt;
    return true;
  }

  bool endsAtImprovement(std::optional<std::uint64_t> length) const override {
    return length.value_or(Round::noCut) <= provedMoves_;
  }

  Words state() const override { return {provedMoves_, stride_, lastNodes_}; }

  void restore(const Words& state) override {
    requireFit(state.size() == 3);
    provedMoves_ = state[0];
    stride_ = state[1];
    lastNodes_ = state[2];
  }

 private:
  static constexpr std::uint64_t largeRound = 1000;  // a smaller one is cheap to repeat

  // These compare a round's nodes with those of the one before.
  static constexpr std::uint64_t slowGrowth = 2;
  static constexpr std::uint64_t fastGrowth = 3;
  static constexpr std::uint64_t mostGrowth = 8;

  std::uint64_t provedMoves_;  // no solution has fewer
  std::uint64_t stride_ = 1;
  std::uint64_t lastNodes_ = 0;  // of the last round that finished
};

}  // namespace backtrack::detail
