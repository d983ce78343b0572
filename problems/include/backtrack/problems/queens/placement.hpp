// What the N-Queens strategies share: the form of a solution, and the words and pictures for it.
//
//   backtrack::Placement queens{1, 3, 0, 2};
//   backtrack::toRows(queens);   // ".Q..", "...Q", "Q...", "..Q."
#pragma once

#include <backtrack/view.hpp>

#include <array>
#include <compare>
#include <cstddef>
#include <string>
#include <vector>

namespace backtrack {

/// The column of the queen in each row. The library counts both from 0; its words count from 1.
using Placement = std::vector<int>;

/// Both count from 0.
struct Square {
  int row = 0;
  int column = 0;

  auto operator<=>(const Square&) const = default;
  operator CellPosition() const { return {row, column}; }  // NOLINT(google-explicit-constructor)
};

/// A solution under any rules: its queens, row by row.
using Squares = std::vector<Square>;

Squares toSquares(const Placement& queens);

namespace detail {

/// The lines of an n by n board are numbered: first the rows, then the columns and the diagonals.
constexpr std::size_t lineCount(int n) { return 6 * static_cast<std::size_t>(n); }

constexpr std::array<int, 4> linesThrough(int n, Square square) {
  const auto [row, column] = square;
  return {row, n + column, 2 * n + row + column, 5 * n + row - column};
}

}  // namespace detail

constexpr bool attacks(int row, int column, int otherRow, int otherColumn) {
  const int rows = row - otherRow;
  const int columns = column - otherColumn;
  return rows == 0 || columns == 0 || rows == columns || rows == -columns;
}

std::vector<std::string> toRows(const Placement& queens);

/// Returns `n`, or throws std::invalid_argument if it is not from 0 to `most`.
int requireBoardSize(int n, int most);

/// "row 3, column 2".
std::string describeSquare(int row, int column);
inline std::string describeSquare(Square square) {
  return describeSquare(square.row, square.column);
}

/// For this column of the next row: the square, and the nearest of `queens` that attacks it.
MoveFacts attackFacts(const Placement& queens, int column);
std::string explainAttack(const Placement& queens, int column);
std::string explainAttack(const MoveFacts& facts);

/// The first rows of an n by n board, with the squares that their queens attack.
View drawBoard(int n, const Placement& queens);

}  // namespace backtrack
