// A Sudoku puzzle of any size from 4x4 to 25x25, and the words and pictures for it.
//
//   const backtrack::SudokuPuzzle puzzle{.boxSize = 2, .cells = {1, 0, 0, 4, /* 12 more */}};
//   if (const auto clash = puzzle.findClash()) print(*clash);
#pragma once

#include <backtrack/grid.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace backtrack {

/// Row by row. Values count from 1, and 0 is a blank.
using SudokuCells = std::vector<std::uint8_t>;

struct SudokuEntry {
  int cell = 0;
  int value = 0;

  bool operator==(const SudokuEntry&) const = default;
};

struct SudokuBox {
  int rows = 0;
  int columns = 0;

  constexpr int size() const { return rows * columns; }
  bool operator==(const SudokuBox&) const = default;
};

/// For each size, the usual one comes first.
inline constexpr std::array<SudokuBox, 10> sudokuBoxes{
    {{2, 2}, {2, 3}, {3, 2}, {2, 4}, {4, 2}, {3, 3}, {3, 4}, {4, 3}, {4, 4}, {5, 5}}};

struct SudokuPuzzle {
  int boxSize = 3;  ///< the columns of a box
  SudokuCells cells{};
  std::string alphabet{};  ///< a character for each value; empty if values are written as numbers
  int boxRows = 0;         ///< 0 if the boxes are square

  SudokuBox box() const { return {boxRows == 0 ? boxSize : boxRows, boxSize}; }
  int size() const { return box().size(); }

  /// The index of the cell's box, counted row by row.
  int boxOf(int cell) const;

  /// The cell at a place in a unit. The units are the rows, then the columns, then the boxes.
  int cellOf(int unit, int place) const;

  /// "row 1", "column 9", "box 3".
  std::string unitName(int unit) const;

  /// The value as the input would write it.
  std::string spell(int value) const;

  /// "row 1, column 3: 4".
  std::string describe(SudokuEntry entry) const;
  CellPosition positionOf(int cell) const { return {cell / size(), cell % size()}; }

  /// Names two equal givens in one row, column or box, if there are any.
  std::optional<std::string> findClash() const;

  /// The givens, and the other values of `filled`.
  Grid draw(const SudokuCells& filled) const;

  /// An open cell, from a bit for each value that it may take.
  Cell drawCandidates(std::uint32_t values) const;

  /// Throws std::invalid_argument unless the box is one of `sudokuBoxes` and the cells fit it.
  void requireWellFormed() const;

  bool operator==(const SudokuPuzzle&) const = default;
};

}  // namespace backtrack
