// A matrix of zeros and ones, with a column for each item and a row for each option. A first line
// may name the columns, or give the size.
#include "exact_cover/formats.hpp"
#include "tables/entries.hpp"
#include "tables/marks.hpp"
#include "tables/unicode.hpp"

#include <backtrack/problems/tables/headings.hpp>
#include <backtrack/problems/tables/numbers.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace backtrack::detail {
namespace {

/// NumPy writes 1 as 1.000000000000000000e+00, and a spreadsheet may write TRUE.
std::optional<bool> toBit(std::string_view cell) {
  if (cell == "0" || cell == "1") return cell == "1";
  const std::string lower = toLower(cell);
  if (lower == "true" || lower == "1.000") return true;
  if (lower == "false") return false;
  const std::optional<std::int64_t> whole = tables::toWhole(cell);
  return whole == 0 || whole == 1 ? std::optional(whole == 1) : std::nullopt;
}

bool isBit(std::string_view cell) { return toBit(cell).has_value(); }

bool isRowOfBits(std::span<const std::string_view> cells) {
  return !cells.empty() && std::ranges::all_of(cells, isBit);
}

/// `a,b,c` and `0,1,2` are headings, but `0,n/a,1` and `,1,0` are rows with a faulty cell.
bool isMatrixHeading(const tables::Row& row) {
  const tables::Cells cells = row.filled();
  return std::ranges::none_of(cells, isBit) ||
         (std::ranges::all_of(cells, tables::isNumber) && !isRowOfBits(cells));
}

class CoverMatrixReader {
 public:
  explicit CoverMatrixReader(const tables::Table& table)
      : table_(table), marks_(tables::findGridOfMarks(table)) {
    while (start_ < table.size() && isMatrixHeading(matrixRow(start_))) {
      if (start_ > 0 && std::ranges::any_of(table.row(start_).cells, isBit) && hasNamedColumns())
        break;
      heading_ = matrixRow(start_++);
    }
    if (start_ < table.size()) first_ = matrixRow(start_);
    takeMarginHeading();
  }

  /// No option of DLX has three items that are called 0 or 1.
  bool startsLikeMatrix() const {
    if (start_ == 0 && isRowOfBits(first_.filled())) return true;
    const bool fitsHeading = first_.cells.size() == heading_.cells.size() || rowsPromised();
    constexpr std::size_t rowsToTry = 5;
    for (std::size_t index = start_; index < std::min(table_.size(), start_ + rowsToTry); ++index) {
      if (std::ranges::count_if(matrixRow(index).cells, isBit) > 2) return true;
    }
    return fitsHeading && isRowOfBits(std::span(first_.cells).subspan(labelColumns()));
  }

  CoverTable read() const {
    if (first_.cells.empty()) table_.fail("there is no row of zeros and ones");
    CoverTable cover = tableOfColumns();
    const std::size_t labels = labelColumns();
    for (std::size_t index = start_; index < table_.size(); ++index) {
      tables::Row row = matrixRow(index);
      std::string_view label;
      if (labels > 0 && !row.cells.empty()) {
        label = row.cells[0];
        if (index + 1 == table_.size() && tables::isTotalLabel(label)) break;
        row.cells.erase(row.cells.begin());
      }
      dropMargin(row, cover.itemCount());
      addRow(row, label, cover);
    }
    const auto rows = static_cast<std::int64_t>(table_.size() - start_);
    if (rowsPromised().value_or(rows) != rows) {
      table_.fail("this line promises " + std::string(heading_.cells[0]) +
                      " rows, but the matrix has " + std::to_string(rows),
                  heading_.line);
    }
    return cover;
  }

 private:
  /// What a last column holds that is no item.
  enum class Margin : std::uint8_t { none, totals, remarks };

  /// Without the empty cells at its end, and with a cell for each bit of `101`.
  tables::Row matrixRow(std::size_t index) const {
    tables::Row row = table_.row(index);
    if (marks_ && index > marks_->headings) marks_->turnIntoBits(row);
    tables::Cells& cells = row.cells;
    cells.resize(tables::filledLength(cells));
    const bool isPacked =
        cells.size() == 1 && cells[0].find_first_not_of("01") == std::string::npos;
    if ((isPacked ? cells[0].size() : cells.size()) > CoverTable::maxItems + 1) {
      table_.fail("there are more items than the limit of " + std::to_string(CoverTable::maxItems),
                  row.line);
    }
    if (isPacked) cells = tables::characters(cells[0]);
    return row;
  }

  void takeMarginHeading() {
    if (heading_.cells.size() <= 2 || first_.cells.size() <= 2) return;
    constexpr tables::Role remarks{"remarks", "remark note notes comment comments bemerkung"};
    const bool isFilled = first_.cells.size() >= heading_.cells.size();
    if (tables::isTotalLabel(heading_.cells.back())) {
      margin_ = Margin::totals;
    } else if (tables::isNameFor(remarks, heading_.cells.back()) &&
               (!isFilled || !isBit(first_.cells.back()))) {
      margin_ = Margin::remarks;
    } else {
      return;
    }
    heading_.cells.pop_back();
    if (isFilled) first_.cells.pop_back();
  }

  void dropMargin(tables::Row& row, std::size_t items) const {
    if (margin_ == Margin::none || row.cells.size() != items + 1) return;
    const std::string_view last = row.cells.back();
    row.cells.pop_back();
    const auto isOne = [](std::string_view cell) { return toBit(cell) == true; };
    if (margin_ == Margin::totals &&
        tables::toWhole(last) != std::ranges::count_if(row.cells, isOne)) {
      table_.fail(
          quote(last) +
              " is not the total of its row; if the last column is an item, give it another name",
          row.line);
    }
  }

  bool hasNamedColumns() const { return heading_.filled().size() > 1; }

  /// The number of rows, if the heading is `ROWS COLUMNS`.
  std::optional<std::int64_t> rowsPromised() const {
    const tables::Cells& cells = heading_.cells;
    if (cells.size() != 2 || tables::toWhole(cells[1]) != std::ssize(first_.cells))
      return std::nullopt;
    return cells == tables::Cells{"1", "2"} ? std::nullopt : tables::toWhole(cells[0]);
  }

  /// pandas and R put a label before each row, and leave the heading's cell above it empty. Under
  /// any other heading, the labels must all be words.
  std::size_t labelColumns() const {
    if (first_.cells.empty()) return 0;
    if (marks_ || (!heading_.cells.empty() && heading_.cells[0].empty())) return 1;
    const auto isLabeled = [&](std::size_t index) {
      const tables::Cells cells = table_.row(index).cells;
      return cells.size() > 1 && tables::isWord(cells[0]) && !isBit(cells[0]);
    };
    if (start_ + 1 == table_.size()) return 0;
    for (std::size_t index = start_; index < table_.size(); ++index) {
      if (!isLabeled(index)) return 0;
    }
    return 1;
  }

  CoverTable tableOfColumns() const {
    const std::size_t count = first_.cells.size() - labelColumns();
    std::vector<std::string> names;
    const bool isTitle =
        heading_.cells.size() == 1 && count > 1 && !tables::isNumber(heading_.cells[0]);
    if (heading_.cells.empty() || rowsPromised() || isTitle) {
      for (std::size_t column = 1; column <= count; ++column)
        names.push_back(std::to_string(column));
    } else {
      const bool hasCorner =
          labelColumns() > 0 && (heading_.cells[0].empty() || heading_.cells.size() > count);
      names.assign(heading_.cells.begin() + (hasCorner ? 1 : 0), heading_.cells.end());
    }
    if (std::ranges::count(names, "") > 0)
      table_.fail("a column of the matrix has no name", heading_.line);
    try {
      return CoverTable({names.begin(), names.end()});
    } catch (const std::invalid_argument& error) {
      table_.fail(error.what(), heading_.line);
    }
  }

  void addRow(const tables::Row& row, std::string_view label, CoverTable& cover) const {
    if (row.cells.size() != cover.itemCount()) {
      table_.fail(
          "expected a row of the matrix: " + std::to_string(cover.itemCount()) +
              " zeros and ones, one for each column of the first line; start a title with #",
          row.line);
    }
    std::vector<std::string_view> items;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      const std::string_view cell = row.cells[column];
      const std::optional<bool> bit = toBit(cell);
      if (!bit) {
        table_.fail("expected 0 or 1 in column " + quote(cover.itemName(column)) +
                        " of the matrix, not " + (cell.empty() ? "an empty cell" : quote(cell)),
                    row.line);
      }
      if (*bit) items.emplace_back(cover.itemName(column));
    }
    try {
      cover.addOption(items, label);
    } catch (const std::invalid_argument& error) {
      table_.fail(error.what(), row.line);
    }
  }

  const tables::Table& table_;
  std::optional<tables::GridOfMarks> marks_;
  std::size_t start_ = 0;  // of the options, among the rows of the table
  tables::Row heading_;
  tables::Row first_;
  Margin margin_ = Margin::none;
};

}  // namespace

bool startsLikeCoverMatrix(LineReader& lines) {
  const tables::Table table(lines);
  return CoverMatrixReader(table).startsLikeMatrix();
}

CoverTable readCoverMatrix(LineReader& lines) {
  const tables::Table table(lines);
  return CoverMatrixReader(table).read();
}

}  // namespace backtrack::detail
