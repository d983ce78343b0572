// A square of cells, each with a toll for entering it, to be crossed from corner to corner.
#pragma once

#include <backtrack/values/random.hpp>

#include <array>
#include <cstddef>
#include <ranges>
#include <vector>

namespace support {

inline std::vector<int> randomTolls(int side) {
  backtrack::Random random(side);
  std::vector<int> tolls(static_cast<std::size_t>(side) * side);
  for (int& toll : tolls) toll = 1 + static_cast<int>(random.below(9));
  return tolls;
}

struct TollGrid {
  static constexpr std::array<int, 4> down{0, 1, 0, -1};
  static constexpr std::array<int, 4> right{1, 0, -1, 0};

  static auto candidates() { return std::views::iota(0, 4); }
  bool allows(int way) const { return isInside(row + down[way]) && isInside(column + right[way]); }
  void apply(int way) {
    row += down[way];
    column += right[way];
    paid += (*tolls)[stateKey()];
  }
  void undo(int way) {
    paid -= (*tolls)[stateKey()];
    row -= down[way];
    column -= right[way];
  }
  bool isComplete() const { return row == side - 1 && column == side - 1; }
  int stateKey() const { return row * side + column; }
  int costSoFar() const { return paid; }
  int bound() const { return paid; }
  int cost() const { return paid; }

  bool isInside(int line) const { return line >= 0 && line < side; }

  const std::vector<int>* tolls;
  int side;
  int row = 0;
  int column = 0;
  int paid = 0;
};

}  // namespace support
