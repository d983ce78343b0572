// How a problem's root becomes that of a round's tree. A round holds the cost to beat as 64 bits,
// so that it can be stored whatever its type.
#pragma once

#include <backtrack/problem.hpp>
#include <backtrack/values/round.hpp>

#include <bit>
#include <concepts>
#include <cstdint>

namespace backtrack::detail {

template <class Cost>
std::uint64_t bitsOf(Cost cost) {
  if constexpr (std::floating_point<Cost>) {
    return std::bit_cast<std::uint64_t>(double{cost});
  } else {
    return static_cast<std::uint64_t>(cost);
  }
}

template <class Cost>
Cost costOfBits(std::uint64_t bits) {
  if constexpr (std::floating_point<Cost>) {
    return static_cast<Cost>(std::bit_cast<double>(bits));
  } else {
    return static_cast<Cost>(bits);
  }
}

/// The root must be a fresh copy.
template <class P>
void prepareRoot([[maybe_unused]] P& root, [[maybe_unused]] const Round& round) {
  if constexpr (HasRequireBetterThan<P>) {
    if (round.betterThan) root.requireBetterThan(detail::costOfBits<CostOf<P>>(*round.betterThan));
  }
  if constexpr (Learns<P>) {
    if (round.lesson) root.takeLesson(*round.lesson);
  }
}

}  // namespace backtrack::detail
