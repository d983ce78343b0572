// Tells the cells on a line of a Sudoku file from the titles and names that may stand with them.
#pragma once

#include <backtrack/problems/sudoku/line.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace backtrack::detail {

using SudokuFields = std::vector<std::string_view>;

/// The cells in a row of the two largest puzzles. Such a row may be letters only, like a word.
inline constexpr std::size_t rowOfSixteen = 16;
inline constexpr std::size_t rowOfTwentyFive = 25;

constexpr bool isFigure(char c) { return c >= '0' && c <= '9'; }
constexpr bool isCapital(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool isSmallLetter(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool isAsciiLetter(char c) { return isCapital(c) || isSmallLetter(c); }
constexpr bool isBlankMark(char c) {
  return c == '.' || c == '0' || c == '_' || c == 'X' || c == 'x';
}
constexpr bool isPlainCell(char c) { return isFigure(c) || isBlankMark(c); }
constexpr bool isAnyCell(char c) { return isPlainCell(c) || isAsciiLetter(c); }

inline bool isPlainField(std::string_view field) { return std::ranges::all_of(field, isPlainCell); }
inline bool hasBlankMark(std::string_view field) { return std::ranges::any_of(field, isBlankMark); }

inline bool isRowLength(std::size_t cells) { return usualBoxFor(cells).has_value(); }

inline bool isPuzzleLength(std::size_t cells) {
  return std::ranges::any_of(sudokuBoxes, [cells](SudokuBox box) {
    return std::cmp_equal(box.size() * box.size(), cells);
  });
}

/// A whole puzzle in one field, among others that hold its name, its count or its solution.
std::optional<std::string_view> findPuzzleField(const SudokuFields& fields,
                                                const LineReader& lines);

/// Drops a name that follows at least a row's worth of digits and blanks.
void dropTrailingName(SudokuFields& fields);

/// What may be meant as cells is no title, so that no puzzle is skipped.
bool readsAsWords(const SudokuFields& fields);

}  // namespace backtrack::detail
