// Work for a thread that the portfolio's lanes leave idle. How far it gets depends on the clock, so
// it keeps its solutions to itself. It only tells what it has proved, which ends the search sooner
// and with the same answer.
#pragma once

#include <backtrack/constraints/search/lane.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

namespace backtrack::csp {

class Prover {
 public:
  Prover(std::unique_ptr<Searcher> searcher, bool seeksFirst)
      : searcher_(std::move(searcher)), seeksFirst_(seeksFirst) {}

  bool isDone() const { return isDone_; }

  /// No solution costs less. It is `beyondValues` if there is none at all.
  Value leastCost() const { return leastCost_; }

  /// It takes over the best solution of the lanes, if that beats its own.
  void runSlice(const std::optional<Incumbent>& known, std::uint64_t ticksOfEpoch,
                const detail::Interrupter& interrupter) {
    if (!report_.hasBegun && known && beats(*known, best_)) best_ = known;
    const EpochTerms terms{.best = best_,
                           .ticks = std::max(ticksOfEpoch, leastTicks_),
                           .maxNodes = unlimited,
                           .endsAtSolution = seeksFirst_};
    runSliceOfEpoch(*searcher_, terms, interrupter, report_);
    for (Incumbent& solution : std::exchange(report_.found, {})) best_ = std::move(solution);
    const bool isExhausted = report_.outcome == Outcome::exhausted;
    leastCost_ = std::min(isExhausted ? beyondValues : report_.leastCost,
                          best_ ? best_->cost : beyondValues);
    isDone_ = isExhausted || report_.outcome == Outcome::gaveUp || (seeksFirst_ && best_);
    if (isDone_ || !report_.isOver) return;
    searcher_->commit();
    leastTicks_ = workPerSetup * report_.setupTicks;
    report_ = {};
  }

  bool isBusy = false;

 private:
  std::unique_ptr<Searcher> searcher_;
  bool seeksFirst_;
  std::optional<Incumbent> best_;
  EpochReport report_;
  std::uint64_t leastTicks_ = 0;
  Value leastCost_ = -beyondValues;
  bool isDone_ = false;
};

}  // namespace backtrack::csp
