// Consecutive numbers, as two ends or as the bits of a word.
#pragma once

#include <backtrack/constraints/kernel/variable.hpp>

#include <algorithm>
#include <cstdint>

namespace backtrack::csp {

/// The numbers from `least` to `most`, of which there may be none.
struct Range {
  Value least = 0;
  Value most = -1;

  bool operator==(const Range&) const = default;
};

/// Returns a word in which the bits `first` to `last` are set, as far as they lie within it.
constexpr std::uint64_t bitsBetween(std::int64_t first, std::int64_t last) {
  if (first > 63 || last < 0) return 0;
  const std::uint64_t fromFirst = UINT64_MAX << std::max<std::int64_t>(first, 0);
  const std::uint64_t upToLast = UINT64_MAX >> (63 - std::min<std::int64_t>(last, 63));
  return fromFirst & upToLast;
}

}  // namespace backtrack::csp
