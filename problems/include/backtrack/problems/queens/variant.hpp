// The rules of a queens puzzle: the shape of its board, how a queen attacks, and how many there
// are.
//
//   backtrack::QueensVariant variant{.rows = 4, .columns = 6, .superqueens = true};
//   variant.attacks({0, 0}, {1, 2});   // true: a knight's move
#pragma once

#include <backtrack/problems/queens/placement.hpp>
#include <backtrack/problems/queens/variants/regions.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace backtrack {

struct QueensVariant {
  enum class Symmetry : std::uint8_t { none, halfTurn, quarterTurn };

  /// Under any rules but the usual ones. A row and one more bit then fit in a machine word.
  static constexpr int maxSize = 63;

  int rows = 0;
  int columns = 0;
  std::optional<int> queens{};         ///< by default the shorter side, or the fewest that dominate
  bool toroidal = false;               ///< every move wraps around the edges
  bool superqueens = false;            ///< a queen also moves as a knight
  bool dominate = false;               ///< the queens reach every square, and may attack each other
  Symmetry symmetry = Symmetry::none;  ///< the turn that must leave a solution unchanged
  QueensRegions regions{};  ///< a queen attacks her region, and only one step along a diagonal

  /// Throws std::invalid_argument for a size past the limit, or rules that do not go together.
  void validate() const;

  /// The attack relation. It is symmetric, and a queen attacks her own square.
  bool attacks(Square one, Square other) const;

  bool reaches(std::span<const Square> placed, Square square) const {
    return std::ranges::any_of(placed, [&](Square queen) { return attacks(queen, square); });
  }

  /// The square and those to which the symmetry turns it, in order. They hold queens together.
  Squares orbitOf(Square square) const;

  /// "the queens at ... and ... attack each other", for the first two that may not. Under the usual
  /// rules this takes linear time.
  std::optional<std::string> findAttack(std::span<const Square> placed) const;

  /// How many rotations and reflections the board has, the one that moves nothing included.
  unsigned symmetries() const { return rows == columns ? 8 : 4; }

  /// Bit 0 of the symmetry's number flips the rows, bit 1 the columns, and bit 2 swaps the two.
  Square imageOf(Square square, unsigned number) const {
    if ((number & 1U) != 0) square.row = rows - 1 - square.row;
    if ((number & 2U) != 0) square.column = columns - 1 - square.column;
    return (number & 4U) != 0 ? Square{square.column, square.row} : square;
  }

  /// The least of a solution's images under those.
  Squares leastOfClass(const Squares& solution) const;

  /// "4 by 6".
  std::string shape() const { return std::to_string(rows) + " by " + std::to_string(columns); }

  Squares squares() const;
  bool contains(Square square) const {
    return square.row >= 0 && square.row < rows && square.column >= 0 && square.column < columns;
  }

  /// Returns the square, or throws std::invalid_argument.
  Square requireOnBoard(Square square) const;

  /// Whether this is N-Queens itself.
  bool hasUsualRules() const {
    return rows == columns && fillsEveryRow() && !toroidal && !superqueens &&
           symmetry == Symmetry::none && regions.empty();
  }

  bool hasMiddle() const { return rows % 2 == 1 && columns % 2 == 1; }

  /// Of every orbit but that of the middle square.
  int orbitSize() const {
    return symmetry == Symmetry::none ? 1 : symmetry == Symmetry::halfTurn ? 2 : 4;
  }

  /// How many queens a solution has, where that is known beforehand.
  std::optional<int> queenCount() const {
    return queens || dominate ? queens : std::min(rows, columns);
  }

  /// Whether each row has exactly one queen, so that a list of columns says where they stand.
  bool fillsEveryRow() const { return !dominate && queenCount() == rows; }
};

}  // namespace backtrack
