// A lower bound by trial. If asking for a cost below c makes propagation fail at the root, no
// solution costs less than c. That is often far more than the root shows without the question.
#pragma once

#include <backtrack/constraints/kernel/range.hpp>
#include <backtrack/constraints/learning/searcher.hpp>
#include <backtrack/contract/interruption.hpp>

#include <functional>
#include <numeric>
#include <optional>
#include <utility>

namespace backtrack::csp {

/// It halves the range between the root's bound and a known cost, with one trial for each step.
class BoundProbe {
 public:
  /// Whether propagation shows that no solution costs less than so much. It may throw Interrupted.
  using Refutes = std::function<bool(Value cost, const detail::Interrupter&)>;

  BoundProbe(Value rootBound, Refutes refutes)
      : refuted_(rootBound), refutes_(std::move(refutes)) {}

  bool isDone() const { return trialsLeft_ == 0; }

  /// No solution costs less.
  Value leastCost() const { return refuted_; }

  void step(Value knownCost, const detail::Interrupter& limits) {
    if (!unrefuted_) unrefuted_ = knownCost;
    const Value cost = std::midpoint(refuted_, *unrefuted_);
    --trialsLeft_;
    if (cost <= refuted_) {
      trialsLeft_ = 0;
    } else if (isRefuted(cost, limits)) {
      refuted_ = cost;
    } else {
      unrefuted_ = cost;
    }
  }

  bool isBusy = false;

 private:
  /// A bound is not worth a propagation that creeps.
  struct Patience final : detail::Interrupter {
    explicit Patience(const detail::Interrupter& given) : limits(given) {}
    bool isDue() const override {
      constexpr int mostPolls = 1000;
      ++polls;
      return polls > mostPolls || limits.isDue();
    }

    const detail::Interrupter& limits;
    mutable int polls = 0;
  };

  bool isRefuted(Value cost, const detail::Interrupter& limits) const {
    try {
      return refutes_(cost, Patience(limits));
    } catch (const detail::Interrupted&) {
      return false;
    }
  }

  Value refuted_;
  std::optional<Value> unrefuted_;
  Refutes refutes_;
  int trialsLeft_ = 16;  // what then remains of the range no longer shows in a gap
};

}  // namespace backtrack::csp
