// A file as rows of cells, with their places: text with any one separator, a Markdown table, or
// lists in brackets. What the cells mean is for each problem's reader to say.
//
//   const backtrack::tables::Table table(lines);
//   for (const backtrack::tables::Row& row : table.rows(1000))
//     if (row.cells.size() != 2) table.fail("expected two names", row.line);
#pragma once

#include <backtrack/problems/input.hpp>
#include <backtrack/problems/tables/cells.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::tables {

inline constexpr std::size_t maxRows = 20'000'000;

/// Of titles, sizes and headings above the data.
inline constexpr std::size_t maxOpeningRows = 100;

/// The cells last as long as their table.
struct Row {
  Cells cells{};
  std::size_t line = 0;

  /// The cells that are not empty.
  Cells filled() const;
  void dropEmptyCells() { std::erase(cells, std::string_view()); }
};

/// What becomes of a row with one cell. Above CSV, `3 10` must be split again by a separator of its
/// own, but a name such as `New York` must not.
enum class LoneCells : std::uint8_t { kept, splitIfNumbers, split };

/// What differs with the kind of data.
struct Dialect {
  /// Whether `#`, `%` and `//` start comments, and rows of dashes are only decoration.
  bool hasComments = true;

  LoneCells loneCells = LoneCells::split;

  /// Ends a row within a line.
  char rowEnd = '\n';
};

/// A stretch of the text that is one row.
struct Record {
  std::uint32_t start;
  std::uint32_t length;
  std::uint32_t line;
  std::uint32_t position;  ///< among the rows, with the blank ones counted
};

/// A file cut into rows, and not yet into cells.
struct Records {
  std::string text{};
  std::vector<Record> rows{};      ///< none of them blank
  std::vector<Record> comments{};  ///< those that fill a line, without their sign

  /// Comments such as `#1 boiler,40`, with their sign. The position is that of the next row.
  std::vector<Record> doubtfulComments{};

  std::size_t positions = 0;  ///< the number of rows, with the blank ones
  std::optional<std::size_t> firstInBrackets{};
  bool hasOuterList = false;  ///< whether one pair of brackets holds all rows
  std::string label{};  ///< what precedes the first bracket on its line, such as `n = 4, edges =`
};

class Table {
 public:
  /// Reads all that is left of `lines`. Throws std::invalid_argument, as `read` does too.
  explicit Table(LineReader& lines, const Dialect& dialect = {});

  /// For a text that `lines.rest()` has given already.
  Table(std::string text, const LineReader& lines, const Dialect& dialect);

  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;
  ~Table() = default;

  /// Comments and blank rows do not count.
  std::size_t size() const { return records_.rows.size(); }

  /// Reuses the memory of `row`, so a long table can be read a row at a time.
  void read(std::size_t index, Row& row) const;
  Row row(std::size_t index) const;

  /// All of them. Refuses more than `mostCells` in all.
  std::vector<Row> rows(std::size_t mostCells) const;

  /// A row before it is split.
  std::string_view text(std::size_t index) const { return textOf(records_.rows[index]); }
  std::size_t line(std::size_t index) const { return records_.rows[index].line; }
  std::string_view textOf(const Record& record) const;
  const Records& records() const { return records_; }

  Separator separator() const { return separator_; }
  const CellSplitter& splitter() const { return splitter_; }

  /// Splits a part of the row on `line`.
  void split(std::string_view text, Separator separator, std::size_t line, Cells& cells) const;

  const std::string& name() const { return name_; }

  /// "name:line: message". Line 0 means the whole file.
  std::string locate(std::string_view message, std::size_t line) const;
  [[noreturn]] void fail(std::string_view message, std::size_t line = 0) const;

  /// A whole number in any spelling, such as `2.0`; otherwise as `parseInteger`.
  std::int64_t integer(std::string_view cell, std::string_view what, std::int64_t least,
                       std::int64_t most, std::size_t line) const;

 private:
  Separator chooseSeparator() const;
  void splitLoneCell(Row& row) const;

  std::string name_;
  Dialect dialect_;
  Records records_;
  CellSplitter splitter_;
  Separator separator_;
};

/// Takes out the columns that are empty in every row, such as a spreadsheet's margins.
void dropEmptyColumns(std::vector<Row>& rows);

}  // namespace backtrack::tables
