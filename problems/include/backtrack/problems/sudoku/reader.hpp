// Reads Sudoku puzzles one after another, in constant memory: a puzzle to a line, grids with or
// without rules, CSV, or lists in brackets.
//
//   backtrack::SudokuReader reader(lines);
//   while (const auto puzzle = reader.next()) solve(*puzzle);
#pragma once

#include <backtrack/problems/input.hpp>
#include <backtrack/problems/sudoku/line.hpp>
#include <backtrack/problems/sudoku/puzzle.hpp>

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string_view>
#include <vector>

namespace backtrack {

inline constexpr std::size_t maxSudokuLineBytes = std::size_t{4} << 20;

class SudokuReader {
 public:
  /// `lines` must outlive the reader. Without `box`, a box that is not square is as the bars of a
  /// grid draw it, or else wider than high.
  explicit SudokuReader(LineReader& lines, std::optional<SudokuBox> box = {})
      : lines_(lines), box_(box) {}

  /// None at the end of the input. Throws std::invalid_argument for a malformed puzzle.
  std::optional<SudokuPuzzle> next();

  /// The line on which the latest puzzle begins.
  std::size_t lineNumber() const { return lineNumber_; }

 private:
  using Line = detail::SudokuLine;
  enum class Section : std::uint8_t { none, puzzle, other };

  const Line* peek(std::size_t ahead = 0);
  bool isOutsidePuzzleSection(std::string_view text);
  Line take();
  void queue(std::string_view text);
  void queueBracketedRows(std::string_view text);
  bool startsLargeGrid();
  std::vector<Line> takeRows(std::size_t size);
  SudokuPuzzle decode(const std::vector<Line>& rows, SudokuBox usual) const;

  LineReader& lines_;
  std::optional<SudokuBox> box_;
  std::deque<Line> ahead_;
  std::size_t lineNumber_ = 0;
  bool followsGap_ = false;
  bool followsEmptyRow_ = false;
  Section section_ = Section::none;
  std::optional<bool> sixteenIsRow_;  // for the current run of lines with 16 cells
};

}  // namespace backtrack
