// One line of a Sudoku file: whether it is a drawn rule, a title or cells, and what the cells mean.
// This serves SudokuReader.
#pragma once

#include <backtrack/problems/input.hpp>
#include <backtrack/problems/sudoku/puzzle.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace backtrack::detail {

/// A cell as it was typed: one character, or two digits.
struct SudokuSymbol {
  char first = '.';
  char second = '\0';
};

struct SudokuLine {
  enum class Kind : std::uint8_t { rule, title, cells };

  Kind kind = Kind::title;
  std::vector<SudokuSymbol> symbols{};
  bool isSeparated = false;    ///< something stands between each cell and the next
  bool hasEmptyCells = false;  ///< as a spreadsheet writes its blanks
  bool isAllEmpty = false;     ///< so it may as well be only spacing
  std::size_t groups = 1;      ///< into which bars or spaces cut the row
  std::size_t number = 0;
  bool followsGap = false;  ///< a blank line or a comment comes before it
};

/// The usual box of a puzzle with so many cells in a row, if there is such a puzzle.
std::optional<SudokuBox> usualBoxFor(std::size_t size);

/// Fails at the current line of `lines` for what is meant as cells but is malformed.
SudokuLine scanSudokuLine(std::string_view text, const LineReader& lines);

/// Works out the alphabet of one whole puzzle, and fails for a symbol that is not in it.
SudokuPuzzle decodeSudoku(const std::vector<SudokuLine>& rows, SudokuBox box,
                          const LineReader& lines);

}  // namespace backtrack::detail
