// A Sudoku puzzle of any size from 4x4 to 25x25, and the words and pictures for it.
//
//   const backtrack::SudokuPuzzle puzzle{.boxSize = 2, .cells = {1, 0, 0, 4, /* 12 more */}};
//   if (const auto clash = puzzle.findClash()) print(*clash);
#pragma once

#include <backtrack/grid.hpp>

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

struct SudokuPuzzle {
  int boxSize = 3;
  SudokuCells cells{};
  std::string alphabet{};  ///< a character for each value; empty if values are written as numbers

  int size() const { return boxSize * boxSize; }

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

  /// Throws std::invalid_argument unless the box size is 2 to 5 and the cells fit it.
  void requireWellFormed() const;

  bool operator==(const SudokuPuzzle&) const = default;
};

}  // namespace backtrack
