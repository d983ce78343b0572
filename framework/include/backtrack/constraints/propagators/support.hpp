// Narrowing a domain to a set of values, which may leave holes.
#pragma once

#include <backtrack/constraints/kernel/domains.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace backtrack::csp {

/// Cuts off what no variable could hold, drops the empty ranges, sorts the others, and joins those
/// that touch.
inline void normalize(std::vector<Range>& ranges) {
  for (Range& range : ranges)
    range = {std::max(range.least, -maxValue), std::min(range.most, maxValue)};
  std::erase_if(ranges, [](Range range) { return range.least > range.most; });
  std::ranges::sort(ranges, {}, &Range::least);
  std::size_t kept = 0;
  for (const Range range : ranges) {
    if (kept > 0 && range.least <= ranges[kept - 1].most + 1) {
      ranges[kept - 1].most = std::max(ranges[kept - 1].most, range.most);
    } else {
      ranges[kept] = range;
      ++kept;
    }
  }
  ranges.resize(kept);
}

/// The ranges must be normalized.
inline bool keepRanges(Domains& domains, Variable x, std::span<const Range> ranges) {
  if (ranges.empty()) return domains.removeAll(x);
  if (!domains.keepBetween(x, ranges.front().least, ranges.back().most)) return false;
  for (std::size_t i = 1; i < ranges.size(); ++i) {
    if (!domains.removeBetween(x, ranges[i - 1].most + 1, ranges[i].least - 1)) return false;
  }
  return true;
}

/// Gathers the values of a variable that have support. They are the bits of one word if the domain
/// spans no more, and otherwise a list of ranges.
class Support {
 public:
  Support(const Domains& domains, Variable x)
      : x_(x), from_(domains.min(x)), isNarrow_(domains.max(x) - from_ < 64) {}

  /// The value must be in the domain.
  void add(std::int64_t value) {
    if (isNarrow_) {
      bits_ |= std::uint64_t{1} << (value - from_);
    } else {
      ranges_.push_back({value, value});
    }
  }

  /// Adds each value of y, plus the offset.
  void addDomain(const Domains& domains, Variable y, std::int64_t offset = 0) {
    if (isNarrow_) {
      bits_ |= domains.window(y, from_ - offset);
      return;
    }
    std::int64_t first = domains.min(y);
    while (first <= domains.max(y)) {
      const Value last = domains.endOfRun(y, first);
      ranges_.push_back({first + offset, last + offset});
      first = domains.valueFrom(y, last + 1);
    }
  }

  /// Removes all values that were not added.
  bool enforce(Domains& domains) {
    if (isNarrow_) return domains.keepWindow(x_, from_, bits_);
    normalize(ranges_);
    return keepRanges(domains, x_, ranges_);
  }

 private:
  Variable x_;
  std::int64_t from_;
  bool isNarrow_;
  std::uint64_t bits_ = 0;
  std::vector<Range> ranges_;
};

/// Leaves x only values of y + offset.
inline bool keepAmong(Domains& domains, Variable x, Variable y, std::int64_t offset) {
  if (!domains.keepBetween(x, domains.min(y) + offset, domains.max(y) + offset)) return false;
  if (!domains.hasHoles(y)) return true;
  Support support(domains, x);
  support.addDomain(domains, y, offset);
  return support.enforce(domains);
}

/// Leaves both variables only the values for which x = y + offset can hold.
inline bool equalize(Domains& domains, Variable x, Variable y, std::int64_t offset = 0) {
  return keepAmong(domains, x, y, offset) && keepAmong(domains, y, x, -offset);
}

/// Returns whether x = y + offset for some of their values.
inline bool overlap(const Domains& domains, Variable x, Variable y, std::int64_t offset = 0) {
  const std::int64_t last = std::min(domains.max(x), domains.max(y) + offset);
  for (std::int64_t from = domains.min(x); from <= last; from += 64) {
    // Skipping the holes of each domain in turn crosses a wide gap in one step.
    from = domains.valueFrom(x, from);
    from = domains.valueFrom(y, from - offset) + offset;
    if ((domains.window(x, from) & domains.window(y, from - offset)) != 0) return true;
  }
  return false;
}

}  // namespace backtrack::csp
