// One N-Queens solution of any size from a closed formula, with no search. The queens stand on two
// staircases of knight's moves.
//
//   backtrack::constructQueens(6);                    // 1, 3, 5, 0, 2, 4
//   backtrack::constructedColumn(1'000'000'000, 7);   // 15
#pragma once

#include <backtrack/problems/queens/placement.hpp>

#include <cstdint>
#include <optional>

namespace backtrack {

constexpr bool hasQueensSolution(int n) { return n >= 0 && n != 2 && n != 3; }

/// The column of the queen in `row`, where `hasQueensSolution(n)`.
constexpr int constructedColumn(int n, int row) {
  // Both even patterns leave the main diagonal free, so an odd board adds a queen in the corner.
  const int even = n - n % 2;
  const int half = even / 2;
  if (row == even) return row;
  if (even % 6 != 2) return row < half ? 2 * row + 1 : 2 * (row - half);
  // Those staircases would share a diagonal here. These start in the middle and wrap around.
  const auto wrapped = [=](std::int64_t step) {
    return static_cast<int>((2 * step + half - 1) % even);
  };
  return row < half ? wrapped(row) : even - 1 - wrapped(even - 1 - row);
}

inline std::optional<Placement> constructQueens(int n) {
  if (!hasQueensSolution(n)) return std::nullopt;
  Placement queens(n);
  for (int row = 0; row < n; ++row) queens[row] = constructedColumn(n, row);
  return queens;
}

}  // namespace backtrack
