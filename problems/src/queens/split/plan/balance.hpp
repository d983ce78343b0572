// One way to share the queens between the colors, and the sets of dark lines that go with it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "queens/split/lines.hpp"
#include "queens/split/squares.hpp"

namespace backtrack::detail::split {

/// Whether this many queens of one color can have diagonals of their own. Their rows and columns
/// fix the sum of their diagonals' squared distances from the center. Distinct diagonals need at
/// least the left side below, and the outermost lines supply at most the right side.
constexpr bool fitOnOneColor(int queens, int n) {
  const auto spread = [](int lines) { return lines * (lines * lines - 1); };
  return 2 * spread(queens) <= spread(n) - spread(n - queens);
}

/// Whether, with this many queens on a color, so few placements of its two quarters fit together
/// that finding those pairs one by one beats counting them in bulk. The threshold is measured.
constexpr bool isCrowded(int queens, int n) {
  return 2 * queens > n + 1 && 3 * queens * queens > 20 * n;
}

/// What a plan uses to count one solution for several.
enum class Symmetry : std::uint8_t {
  none,
  turns,   ///< the eight symmetries of the empty board
  slides,  ///< those, and sliding the board along the colors of its rows; for even n above 0
  shifts,  ///< the eight, and moving the major color's rows up or down by two; for odd n
};

/// The lines of one parity that hold dark queens, and their class under the symmetry.
struct RankedSet {
  static constexpr int unranked = -1;

  LineSet lines = 0;
  int rank = 0;
  unsigned classSize = 1;  ///< how many sets this one stands for
};

using Sets = std::span<const RankedSet>;

/// The *major* color has at least half of the queens.
struct Balance {
  Balance(const Squares& board, int darkShare, Symmetry used);

  Color majorColor() const { return 2 * darkQueens >= n ? dark : light; }
  Color minorColor() const { return majorColor() == dark ? light : dark; }
  int queens(Color color) const { return color == dark ? darkQueens : n - darkQueens; }
  /// How many rows of this parity hold a queen of this color.
  int rows(Color color, Parity parity) const {
    const int darkRows = (darkQueens + 1 - parity) / 2;
    return color == dark ? darkRows : lineCount(n, parity) - darkRows;
  }
  /// The lines that a set gives to this color.
  LineSet linesOf(Color color, const RankedSet& set, Parity parity) const {
    return color == dark ? set.lines : complement(set.lines, lineCount(n, parity));
  }
  /// Whether the major color takes the sparse join.
  bool isSparse() const { return isCrowded(queens(majorColor()), n); }
  /// Whether the given queens and blocked squares leave a way to color each kind of line.
  bool isPossible() const;

  Squares squares;
  int n;
  int darkQueens;
  Symmetry symmetry;
  /// By parity, in order of rank. The even rows have one set from each class, its *leader*.
  std::array<std::vector<RankedSet>, 2> rowSets;
  std::array<std::vector<RankedSet>, 2> columnSets;
  /// By color and row parity: about how many placements use one set of rows and one of columns.
  std::array<std::array<std::uint64_t, 2>, 2> typicalGroup{};

  // The plan sets these.
  std::array<std::size_t, 2> bandSize{};  ///< in sets of columns, by parity
  std::vector<std::size_t> tileStart{0};  ///< in sets of odd rows, and one past the last tile
};

}  // namespace backtrack::detail::split
