#include <backtrack/problems/knights_tour/board.hpp>

#include <array>
#include <stdexcept>
#include <utility>

namespace backtrack {

KnightBoard::KnightBoard(int n) : n_(n) {
  if (n < 1 || n > maxSize) {
    throw std::invalid_argument("the board's size must be from 1 to " + std::to_string(maxSize));
  }
  constexpr std::array<std::pair<int, int>, 8> offsets{
      {{-2, -1}, {-2, 1}, {-1, -2}, {-1, 2}, {1, -2}, {1, 2}, {2, -1}, {2, 1}}};
  std::vector<Jumps> jumps(squares());
  for (int square = 0; square < squares(); ++square) {
    for (const auto& [down, across] : offsets) {
      const int row = square / n + down;
      const int column = square % n + across;
      if (row >= 0 && row < n && column >= 0 && column < n) {
        jumps[square].push_back(row * n + column);
      }
    }
  }
  jumps_ = std::make_shared<const std::vector<Jumps>>(std::move(jumps));
}

std::string KnightBoard::describe(int square) const {
  return "row " + std::to_string(square / n_ + 1) + ", column " + std::to_string(square % n_ + 1);
}

View KnightBoard::draw(const std::vector<int>& path) const {
  constexpr int largestDrawn = 100;
  if (n_ > largestDrawn) return std::to_string(path.size()) + " squares visited";
  Grid grid(n_, n_);
  grid.checkered = true;
  int step = 0;
  for (const int square : path) grid.cells[square] = {std::to_string(++step), Mark::placed};
  return grid;
}

}  // namespace backtrack
