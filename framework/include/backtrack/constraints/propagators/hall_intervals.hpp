// All-different on bounds. If k variables lie within an interval of k values, a Hall interval, no
// other variable can have a bound in it.
#pragma once

#include <backtrack/constraints/kernel/domains.hpp>
#include <backtrack/set_bits.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace backtrack::csp {

/// Gives each range in turn, by ascending upper end, the least value that is still free. Where a
/// run of taken values then reaches that end, the run is a Hall interval.
class HallIntervals {
 public:
  /// Raises the lower ends. Returns false if some ranges have too few values between them.
  bool raise(std::span<Range> ranges) {
    order_.clear();
    for (Range& range : ranges) order_.push_back(&range);
    std::ranges::sort(order_, {}, &Range::most);
    taken_.clear();
    halls_.clear();
    for (Range* range : order_) {
      const auto hall = std::ranges::lower_bound(halls_, range->least, {}, &Range::most);
      const Range run = takeFirstFree(range->least);
      if (run.most > range->most) {
        endOfCrowd_ = range->most;
        return false;
      }
      if (hall != halls_.end() && hall->least <= range->least) range->least = hall->most + 1;
      if (run.most < range->most) continue;
      while (!halls_.empty() && halls_.back().least >= run.least) halls_.pop_back();
      halls_.push_back(run);
    }
    return true;
  }

  /// After `raise` has failed, an interval that ends here holds more ranges than values.
  Value endOfCrowd() const { return endOfCrowd_; }

 private:
  /// Takes the first free value from `least` on, and returns the run of taken values that holds it.
  Range takeFirstFree(std::int64_t least) {
    auto run = std::ranges::lower_bound(taken_, least - 1, {}, &Range::most);
    if (run == taken_.end() || run->least > least) run = taken_.insert(run, {least, least - 1});
    ++run->most;
    const auto next = run + 1;
    if (next != taken_.end() && next->least == run->most + 1) {
      run->most = next->most;
      taken_.erase(next);
    }
    return *run;
  }

  std::vector<Range*> order_;
  std::vector<Range> taken_;
  std::vector<Range> halls_;
  Value endOfCrowd_ = 0;
};

/// Does what `HallIntervals::raise` does, with a bit for each value. All must lie from 0 to 63.
inline bool raiseWithinWord(std::span<Range> ranges) {
  std::array<std::uint64_t, 64> endingAt{};
  std::uint64_t ends = 0;
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    endingAt[ranges[i].most] |= std::uint64_t{1} << i;
    ends |= std::uint64_t{1} << ranges[i].most;
  }
  std::uint64_t taken = 0;
  std::uint64_t inHall = 0;
  for (const int most : SetBits(ends)) {
    for (const int i : SetBits(endingAt[most])) {
      std::int64_t& least = ranges[i].least;
      const std::uint64_t free = ~taken & bitsBetween(least, most);
      if (free == 0) return false;
      const std::uint64_t firstFree = free & (0 - free);
      taken |= firstFree;
      least += std::countr_one(inHall >> least);
    }
    const int runLength = std::countl_one(taken << (63 - most));
    inHall |= bitsBetween(most + 1 - runLength, most);
  }
  return true;
}

/// The values, each plus its offset, must lie in `all`.
inline bool leaveHallIntervals(Domains& domains, std::span<const Variable> variables,
                               std::span<const std::int64_t> offsets, Range all) {
  thread_local HallIntervals halls;
  thread_local std::vector<Range> scratch;
  scratch.resize(variables.size());
  const std::span<Range> ranges = scratch;
  const std::int64_t last = all.most - all.least;
  if (last + 1 < std::ssize(variables)) return false;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    const std::int64_t shift = offsets[i] - all.least;
    ranges[i] = {domains.min(variables[i]) + shift, domains.max(variables[i]) + shift};
  }
  // The second pass sees the ranges mirrored, and so lowers their upper ends.
  for (int pass = 0; pass < 2; ++pass) {
    const bool fits = last < 64 ? raiseWithinWord(ranges) : halls.raise(ranges);
    if (!fits) return false;
    for (Range& range : ranges) range = {last - range.most, last - range.least};
  }
  for (std::size_t i = 0; i < variables.size(); ++i) {
    const std::int64_t shift = offsets[i] - all.least;
    if (!domains.keepBetween(variables[i], ranges[i].least - shift, ranges[i].most - shift))
      return false;
  }
  return true;
}

}  // namespace backtrack::csp
