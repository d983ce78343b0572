// Boards as people and programs write them, before anything judges where their queens stand.
#pragma once

#include <backtrack/problems/input.hpp>
#include <backtrack/problems/queens/board.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::detail {

/// It has rows or columns, never both.
struct WrittenBoard {
  std::vector<std::string> rows;    ///< of 'Q', '.' and '#'
  std::vector<int> columns;         ///< from 0, and perhaps off the board
  std::optional<std::string> flaw;  ///< why it is not of the shape that it should have
  std::size_t line = 0;             ///< of the flaw, or else of the start

  int size() const { return static_cast<int>(rows.size() + columns.size()); }
};

/// What cannot be told from the text. By default a board is square, and numbers are its columns.
struct BoardForm {
  int rows = 0;
  int columns = 0;
  bool listsSquares = false;  ///< the numbers are a row and a column for each queen

  bool isOblong() const { return rows != columns; }
};

/// Returns whether to read on.
using WrittenBoardVisitor = std::function<bool(const WrittenBoard&)>;

/// Gathers the rows or columns that a format's reader finds, and hands over each board.
class WrittenBoardBuilder {
 public:
  WrittenBoardBuilder(const LineReader& lines, const BoardForm& form,
                      const WrittenBoardVisitor& visit)
      : lines_(lines), form_(form), visit_(visit) {}

  const BoardForm& form() const { return form_; }

  /// What the next board's size is said to be.
  void declare(std::int64_t size) { declared_ = size; }

  /// A row that does not fit ends the board at once, with a flaw.
  void addRow(std::string_view text);
  void addColumn(std::int64_t countedFromOne);
  void finish();

  bool isEmpty() const { return written_.size() == 0; }
  bool hasRows() const { return !written_.rows.empty(); }
  bool hasAllRows() const { return hasRows() && written_.rows.size() == height(); }
  bool isWanted() const { return isWanted_; }

 private:
  std::size_t height() const { return form_.isOblong() ? form_.rows : written_.rows[0].size(); }

  const LineReader& lines_;
  BoardForm form_;
  const WrittenBoardVisitor& visit_;
  WrittenBoard written_;
  std::optional<std::int64_t> declared_;
  bool isWanted_ = true;
};

/// Reads grids, lines of columns, JSON, JSON Lines, or a sheet that `--format svg` drew.
void readWrittenBoards(LineReader& lines, const BoardForm& form, const WrittenBoardVisitor& visit);

/// The JSON starts with `firstLine`, which is the end of the current line.
void readJsonWrittenBoards(LineReader& lines, std::string_view firstLine,
                           WrittenBoardBuilder& builder);

/// Whether the line is words, such as a title or "Solution 3:", and no part of a board.
bool isHeading(std::string_view line);

/// A CSPLib parameter file, from its first statement on.
QueensBoard readQueensParameters(LineReader& lines);

/// For the `diag-*.param` files that CSPLib keeps beside those of boards.
[[noreturn]] void refuseExcludedDiagonals(const LineReader& lines);

}  // namespace backtrack::detail
