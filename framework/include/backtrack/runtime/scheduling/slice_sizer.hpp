// Keeps slices short: a budget that follows the cost of a step.
#pragma once

#include <backtrack/runtime/query.hpp>
#include <backtrack/values/snapshot.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>

namespace backtrack::detail {

/// It starts from one step, since nothing is known of how slow a step is.
class SliceSizer {
 public:
  SliceSizer(Seconds sliceLength, std::optional<std::uint64_t> fixedSteps)
      : sliceLength_(sliceLength), fixed_(fixedSteps), steps_(fixedSteps.value_or(1)) {}

  std::uint64_t steps() const { return steps_; }

  /// The nodes in a recent slice that did not run out of work.
  std::uint64_t nodes() const { return nodes_; }

  void adapt(const runtime::Slice& slice, Seconds took) {
    if (slice.rest) nodes_ = std::max(slice.statistics.nodes, nodes_ / 2);
    // The overhead grows with the depth and not with the budget, so it makes slices longer.
    const Seconds searching = took - slice.overhead;
    const Seconds target = std::max(sliceLength_, std::min(4 * slice.overhead, Seconds(0.05)));
    if (fixed_ || (searching < target && slice.steps < steps_)) return;
    const double factor = std::min(4.0, target / searching);
    const double steps =
        std::min(static_cast<double>(slice.steps) * factor, static_cast<double>(steps_) * 4);
    steps_ = 1 + static_cast<std::uint64_t>(steps);
  }

 private:
  Seconds sliceLength_;
  bool fixed_;
  std::uint64_t steps_;
  std::uint64_t nodes_ = 1;
};

}  // namespace backtrack::detail
