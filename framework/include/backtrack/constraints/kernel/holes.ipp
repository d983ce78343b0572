#pragma once

#include <backtrack/constraints/kernel/holes.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace backtrack::csp {

BACKTRACK_INLINE Holes::Holes(Value least, Value most) : least_(least) {
  // The spare word at the end lets `window` read two words wherever it starts.
  if (most - least < maxBits) words_.resize((most - least) / 64 + 2);
}

BACKTRACK_INLINE std::vector<Range>::const_iterator Holes::gapFrom(Value value) const {
  return std::ranges::lower_bound(gaps_, value, {}, &Range::most);
}

BACKTRACK_INLINE std::uint64_t Holes::windowOfGaps(Value from) const {
  std::uint64_t holes = 0;
  for (auto gap = gapFrom(from); gap != gaps_.end() && gap->least < from + 64; ++gap)
    holes |= bitsBetween(gap->least - from, gap->most - from);
  return holes;
}

[[gnu::noinline]] BACKTRACK_INLINE bool Holes::has(Value value) const {
  if (!isBitSet()) return nextHole(value, value) == value;
  const std::uint64_t bit = value - least_;
  return (words_[bit / 64] >> bit % 64 & 1) != 0;
}

[[gnu::noinline]] BACKTRACK_INLINE Value Holes::nextValue(Value value) const {
  if (isBitSet()) {
    while (window(value) == UINT64_MAX) value += 64;
    return value + std::countr_one(window(value));
  }
  for (auto gap = gapFrom(value); gap != gaps_.end() && gap->least <= value; ++gap)
    value = gap->most + 1;
  return value;
}

BACKTRACK_INLINE Value Holes::previousValue(Value value) const {
  while (has(value)) {
    if (isBitSet()) {
      const std::uint64_t bit = value - least_;
      value -= std::countl_one(words_[bit / 64] << (63 - bit % 64));
    } else {
      value = gapFrom(value)->least - 1;
    }
  }
  return value;
}

[[gnu::noinline]] BACKTRACK_INLINE Value Holes::nextHole(Value value, Value last) const {
  if (isBitSet()) {
    while (value <= last && window(value) == 0) value += 64;
    if (value > last) return value;
    return value + std::countr_zero(window(value));
  }
  const auto gap = gapFrom(value);
  if (gap == gaps_.end()) return last + 1;
  return std::max(value, gap->least);
}

BACKTRACK_INLINE Value Holes::countValues(Value first, Value last) const {
  Value count = last - first + 1;
  if (isBitSet()) {
    for (Value from = first; from <= last; from += 64)
      count -= std::popcount(window(from) & bitsBetween(0, last - from));
  } else {
    for (auto gap = gapFrom(first); gap != gaps_.end() && gap->least <= last; ++gap) {
      const Value firstHole = std::max(gap->least, first);
      const Value lastHole = std::min(gap->most, last);
      count -= lastHole - firstHole + 1;
    }
  }
  return count;
}

BACKTRACK_INLINE void Holes::toggle(Value first, Value last) {
  if (isBitSet()) {
    const Value firstBit = first - least_;
    const Value lastBit = last - least_;
    for (Value word = firstBit / 64; word <= lastBit / 64; ++word)
      words_[word] ^= bitsBetween(firstBit - 64 * word, lastBit - 64 * word);
    return;
  }
  const auto gap = gapFrom(first);
  if (gap != gaps_.end() && gap->least == first) {
    gaps_.erase(gap);
  } else {
    gaps_.insert(gap, {first, last});
  }
}

}  // namespace backtrack::csp
