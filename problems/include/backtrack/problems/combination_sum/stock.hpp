// The numbers from which a sum is made, sorted into piles of equal ones.
//
//   backtrack::stockPiles({7, 3, 7}, 10, false);   // one 3, then two 7s
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace backtrack {

/// Together these keep every sum within 64 bits.
inline constexpr std::int64_t maxSummand = 1'000'000'000'000;
inline constexpr std::int64_t maxSummands = 1'000'000;

struct Pile {
  std::int64_t value = 0;
  std::int64_t left = 0;
  std::int64_t leastLater = 0;  ///< the sum of the negative items in all later piles
  std::int64_t mostLater = 0;   ///< and of the positive ones

  /// Whether `sum` is within reach of one item from here, and then any from here on.
  bool canStartSum(std::int64_t sum) const {
    const std::int64_t all = value * left;
    return std::min(value, all) + leastLater <= sum && sum <= std::max(value, all) + mostLater;
  }

  bool operator==(const Pile&) const = default;
};

/// In ascending order. With `reuse`, a pile holds as many items as fit into the target. Throws
/// std::invalid_argument past the limits above, or for an item below 1 that may be reused.
std::vector<Pile> stockPiles(std::vector<std::int64_t> items, std::int64_t target, bool reuse);

}  // namespace backtrack
