// The values that are missing between the bounds of a domain that is wider than one word. They are
// a bit set or, where that would be large, a sorted list of gaps.
#pragma once

#include <backtrack/constraints/kernel/range.hpp>
#include <backtrack/values/linkage.hpp>

#include <cstdint>
#include <vector>

namespace backtrack::csp {

/// Every argument must lie within the range that the constructor was given.
class Holes {
 public:
  Holes(Value least, Value most);

  /// Bit i of the result tells whether `from + i` is a hole.
  std::uint64_t window(Value from) const {
    if (!isBitSet()) return windowOfGaps(from);
    const std::uint64_t bit = from - least_;
    const std::uint64_t low = words_[bit / 64] >> bit % 64;
    // This takes two shifts, because one shift by 64 would be undefined.
    const std::uint64_t high = words_[bit / 64 + 1] << 1 << (63 - bit % 64);
    return low | high;
  }

  bool has(Value value) const;

  /// These return the nearest number that is no hole, going up or down from `value`. There must be
  /// such a number.
  Value nextValue(Value value) const;
  Value previousValue(Value value) const;

  /// Returns the first hole from `value` to `last`, or else some number above `last`.
  Value nextHole(Value value, Value last) const;

  /// Returns how many of the numbers from `first` to `last` are no holes.
  Value countValues(Value first, Value last) const;

  /// Makes holes of a run of values. A second call with the same run takes that back.
  void toggle(Value first, Value last);

 private:
  /// Every copy of the domains copies the bit set, so it may take only a kilobyte.
  static constexpr Value maxBits = 8192;

  bool isBitSet() const { return !words_.empty(); }
  std::uint64_t windowOfGaps(Value from) const;

  /// Returns the first gap that ends at or after the value.
  std::vector<Range>::const_iterator gapFrom(Value value) const;

  Value least_;
  std::vector<std::uint64_t> words_;
  std::vector<Range> gaps_;
};

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/kernel/holes.ipp>
#endif
