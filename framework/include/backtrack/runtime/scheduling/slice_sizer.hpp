// Keeps slices short. A slice's length is set from the speed of the last one.
#pragma once

#include <backtrack/runtime/workers/worker.hpp>
#include <backtrack/values/snapshot.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>

namespace backtrack::runtime {

/// It starts from one step, since nothing is known of how slow a step is.
class SliceSizer {
 public:
  SliceSizer(Seconds sliceLength, std::optional<std::uint64_t> fixedSteps)
      : sliceLength_(sliceLength),
        isFixed_(fixedSteps.has_value()),
        steps_(fixedSteps.value_or(1)) {}

  std::uint64_t steps() const { return steps_; }

  /// The nodes in a recent slice that did not run out of work.
  std::uint64_t nodes() const { return nodes_; }

  void adapt(const Slice& slice, Seconds took) {
    if (slice.rest) nodes_ = std::max(slice.statistics.nodes, nodes_ / 2);
    if (isFixed_) return;

    // The overhead grows with the depth and not with the steps, so it makes slices longer.
    const Seconds toOutweighOverhead = std::min(workPerOverhead * slice.overhead, longestSlice);
    const Seconds target = std::max(sliceLength_, toOutweighOverhead);
    const Seconds searching = took - slice.overhead;
    const bool endedEarly = searching < target && slice.steps < steps_;
    if (endedEarly) return;

    const double growth = std::min(mostGrowth, target / searching);
    const double steps = static_cast<double>(slice.steps) * growth;
    const double mostSteps = static_cast<double>(steps_) * mostGrowth;
    steps_ = 1 + static_cast<std::uint64_t>(std::min(steps, mostSteps));
  }

 private:
  static constexpr int workPerOverhead = 4;
  static constexpr Seconds longestSlice{0.05};
  static constexpr double mostGrowth = 4;  // from one slice to the next

  Seconds sliceLength_;
  bool isFixed_;
  std::uint64_t steps_;
  std::uint64_t nodes_ = 1;
};

}  // namespace backtrack::runtime
