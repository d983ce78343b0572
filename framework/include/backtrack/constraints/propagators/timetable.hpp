// The load on a resource over time, as a step function.
#pragma once

#include <backtrack/constraints/kernel/variable.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace backtrack::csp {

class Timetable {
 public:
  /// The load is so high from this time until that of the next step.
  struct Step {
    std::int64_t time;
    std::int64_t load;
  };

  void clear() { steps_.clear(); }

  void add(std::int64_t from, std::int64_t to, std::int64_t demand) {
    if (from >= to) return;
    steps_.push_back({from, demand});
    steps_.push_back({to, -demand});
  }

  /// Until this is called, after the last `add`, the steps hold only the changes of the load. It
  /// returns the peak load. If that is above `maxValue`, the steps may be of no use.
  std::int64_t accumulate() {
    std::ranges::sort(steps_, {}, &Step::time);
    std::int64_t load = 0;
    std::int64_t peak = 0;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      const bool overflows = __builtin_add_overflow(load, steps_[i].load, &load);
      if (overflows) return beyondValues;
      if (i + 1 < steps_.size() && steps_[i + 1].time == steps_[i].time) continue;
      steps_[kept] = {steps_[i].time, load};
      ++kept;
      peak = std::max(peak, load);
    }
    steps_.resize(kept);
    return peak;
  }

  std::span<const Step> steps() const { return steps_; }

  /// Work is load times duration.
  std::int64_t workUntil(std::int64_t time) const {
    std::int64_t work = 0;
    for (std::size_t i = 0; i + 1 < steps_.size() && steps_[i].time < time; ++i)
      work += steps_[i].load * (std::min(time, steps_[i + 1].time) - steps_[i].time);
    return work;
  }

 private:
  std::vector<Step> steps_;
};

}  // namespace backtrack::csp
