// The rules of a variant of N-Queens: the board, how a queen attacks, and what is asked for.
//
//   backtrack::QueensVariant variant{.rows = 4, .columns = 6, .superqueens = true};
//   variant.attacks({0, 0}, {1, 2});   // true: a knight's move
#pragma once

#include <backtrack/problems/queens/board.hpp>
#include <backtrack/problems/queens/variants/regions.hpp>
#include <backtrack/view.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace backtrack {

/// A solution of a variant: its queens, row by row.
using Squares = std::vector<Square>;

struct QueensVariant {
  enum class Symmetry : std::uint8_t { none, halfTurn, quarterTurn };

  /// A row and one more bit fit in a machine word.
  static constexpr int maxSize = 63;

  int rows = 0;
  int columns = 0;
  std::optional<int> queens{};         ///< by default the shorter side, or the fewest that dominate
  bool toroidal = false;               ///< every move wraps around the edges
  bool superqueens = false;            ///< a queen also moves as a knight
  bool dominate = false;               ///< the queens reach every square, and may attack each other
  Symmetry symmetry = Symmetry::none;  ///< the turn that must leave a solution unchanged
  QueensRegions regions{};  ///< a queen attacks her region, and only one step along a diagonal
  std::set<Square> givens{};
  std::set<Square> blocks{};
  bool unique = false;  ///< only the least solution of each class under rotation and reflection

  /// Throws std::invalid_argument for a size past the limit, or rules that do not go together.
  void validate() const;

  /// The attack relation. It is symmetric, and a queen attacks her own square.
  bool attacks(Square one, Square other) const;

  bool reaches(const Squares& placed, Square square) const {
    return std::ranges::any_of(placed, [&](Square queen) { return attacks(queen, square); });
  }

  /// The square and those to which the symmetry turns it, in order. They hold queens together.
  Squares orbitOf(Square square) const;

  /// The givens, and the queens that the symmetry adds to them.
  Squares forcedQueens() const;

  /// Whether queens may stand on all of the square's orbit, beside `others`.
  bool permits(Square square, const Squares& others) const;

  /// Names forced queens that attack each other or stand on a block, or are too many.
  std::optional<std::string> contradiction() const;

  /// "the queens at ... and ... attack each other", for the first two that may not.
  std::optional<std::string> findAttack(const Squares& placed) const;

  /// The least of a solution's images under the rotations and reflections of the board.
  Squares leastOfClass(const Squares& solution) const;

  /// The board with `placed` on it, and the squares that they attack.
  View draw(const Squares& placed) const;

  /// The same text for equal variants, however they were built.
  std::string identity() const;

  Squares squares() const;
  bool contains(Square square) const {
    return square.row >= 0 && square.row < rows && square.column >= 0 && square.column < columns;
  }

  /// Returns the square, or throws std::invalid_argument.
  Square requireOnBoard(Square square) const;

  /// Whether this is N-Queens itself, apart from any givens and blocks.
  bool hasUsualRules() const {
    return rows == columns && fillsEveryRow() && !toroidal && !superqueens &&
           symmetry == Symmetry::none && regions.empty();
  }

  bool hasMiddle() const { return rows % 2 == 1 && columns % 2 == 1; }

  /// Whether nothing sets a square apart from its images under rotation and reflection.
  bool isBare() const { return regions.empty() && givens.empty() && blocks.empty(); }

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

/// The same rules, with the given queens and blocked squares of `board`.
QueensVariant withMarks(QueensVariant rules, const QueensBoard& board);

/// A reason, found without a search, why the variant has no solution. It may miss one.
std::optional<std::string> findObstacle(const QueensVariant& variant);

}  // namespace backtrack
