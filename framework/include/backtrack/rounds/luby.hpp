// Luby's sequence of budgets for restarts.
#pragma once

#include <bit>
#include <cstdint>

namespace backtrack::detail {

/// Term n, from 1, of 1 1 2 1 1 2 4 1 1 2 1 1 2 4 8 ...
constexpr std::uint64_t luby(std::uint64_t n) {
  while (!std::has_single_bit(n + 1)) n -= std::bit_floor(n) - 1;
  return (n + 1) / 2;
}

}  // namespace backtrack::detail
