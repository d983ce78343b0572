#include "tables/margins.hpp"

#include "real_number.hpp"
#include "tables/entries.hpp"
#include "tables/readings.hpp"

#include <backtrack/problems/tables/headings.hpp>
#include <backtrack/problems/tables/numbers.hpp>

#include <algorithm>
#include <set>
#include <span>
#include <string>
#include <utility>

namespace backtrack::tables {
namespace {

std::size_t entriesAtEnd(const Row& row) {
  const Cells cells = row.filled();
  return std::find_if(cells.rbegin(), cells.rend(), isWord) - cells.rbegin();
}

bool endsInEntries(const Row& row) {
  return entriesAtEnd(row) > 0 && std::ranges::any_of(row.cells, isNumber);
}

/// `Instance 7` may be a title, but no title ends in two numbers.
bool isClearlyData(const Row& row) {
  return entriesAtEnd(row) >= 2 && std::ranges::any_of(row.cells, isNumber);
}

Cells firstColumn(std::span<const Row> rows) {
  Cells column;
  for (const Row& row : rows) column.push_back(row.cells.empty() ? "" : row.cells.front());
  return column;
}

/// Empty unless the cells are whole numbers, all different.
std::set<std::int64_t> asNumericLabels(std::span<const std::string_view> cells) {
  std::set<std::int64_t> labels;
  for (const std::string_view cell : cells) {
    const std::optional<std::int64_t> label = toWhole(cell);
    if (!label || !labels.insert(*label).second) return {};
  }
  return labels;
}

/// As pandas and textbooks number their columns.
bool countsUp(std::span<const std::string_view> cells) {
  const std::int64_t first = !cells.empty() && isZero(cells[0]) ? 0 : 1;
  for (std::int64_t index = 0; index < std::ssize(cells); ++index) {
    if (toWhole(cells[index]) != first + index) return false;
  }
  return cells.size() >= 2;
}

class MarginReader {
 public:
  MarginReader(const Table& table, std::vector<Row> rows, const Choices& choices)
      : table_(table), choices_(choices), found_{std::move(rows)} {}

  FramedTable read() {
    if (table_.separator() != spaces) dropRemarks(body_);
    takeTitles();
    takeSizeRow();
    dropEmptyMargins();
    dropLabeledTotals(found_);
    if (!takeNumbersOnBothSides()) {
      takeNumberedHeader();
      takeRowLabels();
    }
    dropSums(found_, table_, choices_);
    if (!choices_.format) refuseOtherSummary(found_, table_);
    return std::move(found_);
  }

 private:
  /// Whether a row with less than two entries belongs to the table that follows it.
  bool leadsInto(std::size_t index) const {
    const Row& row = body_[index];
    const auto isHeaderFor = [&](const Row& above) {
      return above.filled().size() > 1 && std::ranges::count(above.cells, row.filled().front()) > 0;
    };
    const bool isLabeled = std::any_of(body_.begin(), body_.begin() + index, isHeaderFor);
    if (isLabeled) return entriesAtEnd(row) + 1 == row.filled().size();
    const bool startsTriangle = entriesAtEnd(body_[index + 1]) == 2 &&
                                (index + 2 == body_.size() || entriesAtEnd(body_[index + 2]) == 3);
    const bool isOneNumber = row.filled().size() == 1 && entriesAtEnd(row) == 1;
    return entriesAtEnd(row) == 1 && (startsTriangle || (isOneNumber && row.cells[0].empty()));
  }

  void takeTitles() {
    std::erase_if(body_, [](const Row& row) { return filledLength(row.cells) == 0; });
    auto start = std::ranges::find_if(body_, isClearlyData);
    if (start == body_.end()) start = std::ranges::find_if(body_, endsInEntries);
    if (start == body_.end())
      table_.fail(
          "there is no table of numbers: each row must end in them, without units or notes");
    while (start != body_.begin() && leadsInto(start - body_.begin() - 1)) --start;

    for (Row& title : std::span(body_.begin(), start)) {
      if (const std::optional<std::int64_t> size = announcedCount(title)) {
        found_.size = size;
        found_.sizeLine = title.line;
        if (isNumber(start->cells[0]) || isBlank(start->cells[0]))
          found_.header = {};  // it was a title
      } else if (title.filled().front().ends_with(':')) {
        continue;  // as in `NAME: mine`
      } else if (title.filled().size() > 1) {
        found_.header = std::move(title);
        found_.loneLabel = {};
      } else {
        found_.loneLabel = {title.filled(), title.line};
      }
    }
    body_.erase(body_.begin(), start);
    dropNotes(found_);
    const Cells last = body_.back().filled();
    if (last.size() > 1 && std::ranges::all_of(last, isWord) &&
        body_.back().cells.size() < body_[0].cells.size()) {
      table_.fail("expected a row of the table; start a note with #", body_.back().line);
    }
  }

  /// `4 4` above four rows of four, or `3` above rows that are no triangle with it.
  void takeSizeRow() {
    const Cells first = body_[0].filled();
    if (body_.size() < 3 || first.size() > 2 || toWhole(first.front()) < 2) return;
    const std::size_t width = body_[1].cells.size();
    const bool isPair = first.size() == 2 && first[0] == first[1] && width > 2 &&
                        body_[2].cells.size() == width && body_[0].cells[0] == first[0];
    const bool isAlone = first.size() == 1 && body_[2].filled().size() == 2;
    if (!isPair && !isAlone) return;
    found_.size = toWhole(first[0]);
    found_.sizeLine = body_[0].line;
    body_.erase(body_.begin());
  }

  void dropEmptyMargins() {
    const bool isAligned = found_.header.cells.size() == body_[0].cells.size();
    if (isAligned) body_.push_back(found_.header);  // a column with a label is not empty
    dropEmptyColumns(body_);
    if (isAligned) body_.pop_back();
    found_.header.cells = found_.header.filled();
  }

  void takeHeader() {
    found_.header = {body_[0].filled(), body_[0].line};
    body_.erase(body_.begin());
  }

  void takeFirstColumn() {
    found_.rowLabels = firstColumn(body_);
    for (Row& row : body_) row.cells.erase(row.cells.begin());
  }

  /// A symmetric table also has the same numbers along both sides, so the corner decides: it is
  /// either the first cell of the diagonal, or above the labels.
  bool takeNumbersOnBothSides() {
    const std::size_t count = body_.size() - 1;
    const Cells& top = body_[0].cells;
    const std::size_t length = filledLength(top);
    if (count < 2 || (length != count && length != count + 1)) return false;
    const std::set<std::int64_t> labels = asNumericLabels(std::span(top).first(length).last(count));
    if (labels.empty() || labels != asNumericLabels(firstColumn(std::span(body_).subspan(1)))) {
      return false;
    }
    if (length > count && choices_.hasHeader != true && isCornerAnEntry()) return false;
    takeHeader();
    takeFirstColumn();
    return true;
  }

  bool isCornerAnEntry() const {
    if (choices_.hasHeader == false) return true;
    const std::string_view corner = body_[0].cells[0];
    const std::string_view next = body_[1].cells.size() > 1 ? body_[1].cells[1] : "";
    if (isNumber(corner) && !isZero(corner)) return true;
    if (isZero(corner)) {
      if (isZero(next) && isTopRowOutOfScale()) refuseFirstRowAndColumn();
      return isNumber(next);
    }
    if (isWord(corner) || corner != next) return false;
    if (!corner.empty()) return true;
    const auto isFilled = [](const Row& row, std::size_t column) {
      return filledLength(row.cells) > column && !row.cells[column].empty();
    };
    if (isFilled(body_[1], 2) != isFilled(body_[2], 1)) return false;  // a triangle within labels
    refuseFirstRowAndColumn();
  }

  /// Labels such as postcodes are far larger than the entries below them, and 1, 2, 3 are smaller.
  bool isTopRowOutOfScale() const {
    constexpr double farLarger = 10;
    constexpr double smaller = 2;
    const std::span top = std::span(body_[0].cells).first(filledLength(body_[0].cells)).subspan(1);
    double largest = 0;
    double sum = 0;
    for (std::size_t row = 1; row < body_.size(); ++row) {
      for (std::size_t column = 1; column < body_[row].cells.size(); ++column) {
        const std::string_view cell = body_[row].cells[column];
        const double entry = row != column && isNumber(cell) ? detail::toReal(cell).value_or(0) : 0;
        largest = std::max(largest, entry);
        sum += entry;
      }
    }
    const auto count = static_cast<double>(top.size());
    const auto least = static_cast<double>(*asNumericLabels(top).begin());
    if (top.size() < 3 || largest == 0) return false;
    return least > farLarger * largest ||
           (countsUp(top) && sum / (count * (count - 1)) > smaller * count);
  }

  [[noreturn]] void refuseFirstRowAndColumn() const {
    throw Ambiguity(
        table_.locate("the first row and column may be labels, or entries like the others; "
                      "choose --header yes or --header no",
                      body_[0].line));
  }

  void takeNumberedHeader() {
    if (body_.size() < 3 || choices_.hasHeader == false) return;
    const Cells& top = body_[0].cells;
    const bool rowsHaveWords = isWord(body_.back().cells[0]);
    const std::size_t corner = rowsHaveWords && !isNumber(top[0]) ? 1 : 0;
    const std::span labels = std::span(top).subspan(corner);
    const bool areLabels = !asNumericLabels(labels).empty();
    const bool isAboveFullRow = body_.back().cells.size() >= labels.size();
    if (!areLabels || labels.size() != body_.size() - 1 || !isAboveFullRow) return;
    found_.mayBeEntries = !rowsHaveWords || isWord(top[0]);
    takeHeader();
  }

  void takeRowLabels() {
    const Cells column = firstColumn(body_);
    if (std::ranges::any_of(column, isWord)) {
      for (Row& row : body_) {
        if (row.cells[0].empty() || table_.separator() != spaces) continue;
        const auto words = std::find_if_not(row.cells.begin() + 1, row.cells.end(), isWord);
        joinLeadingWords(row.cells, words - row.cells.begin());
      }
      return takeFirstColumn();
    }
    const auto hasLabel = [&](const Row& row) { return row.cells.size() == body_.size() + 1; };
    const auto isOffDiagonal = [](const Row& row) {
      return isNumber(row.cells[1]) && !isZero(row.cells[1]);
    };
    if (body_.size() < 2 || !std::ranges::all_of(body_, hasLabel) || isOffDiagonal(body_[0]) ||
        asNumericLabels(column).empty()) {
      return;
    }
    found_.mayBeEntries = true;
    takeFirstColumn();
  }

  const Table& table_;
  const Choices& choices_;
  FramedTable found_;
  std::vector<Row>& body_ = found_.body;
};

}  // namespace

FramedTable takeMargins(const Table& table, std::vector<Row> rows, const Choices& choices) {
  return MarginReader(table, std::move(rows), choices).read();
}

}  // namespace backtrack::tables
