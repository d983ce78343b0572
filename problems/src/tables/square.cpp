#include "tables/square.hpp"

#include "real_number.hpp"
#include "tables/entries.hpp"
#include "tables/margins.hpp"
#include "tables/unicode.hpp"

#include <backtrack/problems/tables/names.hpp>
#include <backtrack/problems/tables/numbers.hpp>

#include <algorithm>
#include <span>
#include <utility>

namespace backtrack::tables {
namespace {

std::string labelKey(std::string_view label) { return caseless(nameKey(label)); }

std::string withoutSpaces(const Cells& labels) {
  std::string text;
  for (const std::string_view label : labels) text += labelKey(label);
  std::erase(text, ' ');
  return text;
}

class SquareReader {
 public:
  SquareReader(const Table& table, FramedTable framed, const Choices& choices)
      : table_(table),
        choices_(choices),
        framed_(std::move(framed)),
        labels_(std::move(framed_.rowLabels)),
        square_{.rows = std::move(framed_.body), .mayBeEntries = framed_.mayBeEntries} {}

  Square read() {
    fillOut();
    if (!labels_.empty() && !isShortOfLabel()) orderColumns();
    completeTriangle();
    if (framed_.size && std::cmp_not_equal(*framed_.size, square_.size())) {
      table_.fail("this gives the size as " + std::to_string(*framed_.size) +
                      ", but the table has " + std::to_string(square_.size()) + " rows",
                  framed_.sizeLine);
    }
    takeNames();
    return std::move(square_);
  }

 private:
  std::size_t lengthOf(std::size_t row) const { return filledLength(square_.rows[row].cells); }

  /// Whether each row is a cell shorter than the one before, as in an upper triangle.
  bool shrinks() const {
    for (std::size_t row = 1; row < square_.size(); ++row) {
      if (square_.rows[row].filled().size() + row != lengthOf(0) ||
          lengthOf(row) + row != lengthOf(0))
        return false;
    }
    return square_.size() > 1 && square_.rows[0].filled().size() == lengthOf(0);
  }

  bool grows() const {
    for (std::size_t row = 1; row < square_.size(); ++row) {
      if (lengthOf(row) != lengthOf(0) + row) return false;
    }
    return lengthOf(0) <= 1;
  }

  /// Gives each row as many cells as there are rows.
  void fillOut() {
    std::vector<Row>& rows = square_.rows;
    const std::size_t count = rows.size();
    const bool isUpper = shrinks() && lengthOf(count - 1) <= 2;
    const bool isLower = grows();
    const auto startsBlank = [](const Row& row) {
      return !row.cells.empty() && isBlank(row.cells[0]);
    };
    const bool lacksLastRow = lengthOf(0) == count + 1 && count > 1 &&
                              (isUpper || std::all_of(rows.begin() + 1, rows.end(), startsBlank));
    const bool lacksFirstColumn = rows[0].cells.size() + 1 == count && lengthOf(count - 1) == 0;
    const std::size_t size = count + (lacksLastRow ? 1 : 0);
    for (std::size_t index = 0; index < count; ++index) {
      Cells& cells = rows[index].cells;
      const std::size_t length = filledLength(cells);
      if (isUpper || isLower || lacksFirstColumn) cells.resize(length);
      if (isUpper && length < size) cells.insert(cells.begin(), size - length, "");
      if (!isUpper && lacksFirstColumn) cells.insert(cells.begin(), "");
      if (filledLength(cells) > size || (cells.size() < size && !isLower && !lacksFirstColumn)) {
        refuseRow(index, length);
      }
      cells.resize(size);
    }
    if (lacksLastRow) addRow(rows.size());
    if (lacksLastRow && !square_.allBelow(isBlank)) refuseRow(0, size);
  }

  [[noreturn]] void refuseRow(std::size_t index, std::size_t length) const {
    table_.fail("the table has " + std::to_string(givenRows_) + " rows, but this one has " +
                    std::to_string(length) + " entries" +
                    (labels_.empty() ? "" : " after the name " + quote(labels_[index])),
                square_.rows[index].line);
  }

  /// The first or last row of a triangle has no entry, so it may have been left out.
  void addRow(std::size_t index) {
    const Row blank{Cells(square_.rows[0].cells.size()), square_.rows[0].line};
    square_.rows.insert(square_.rows.begin() + index, blank);
    if (!labels_.empty()) labels_.insert(labels_.begin() + index, labelOfAddedRow(index));
  }

  std::string_view labelOfAddedRow(std::size_t index) const {
    const Cells& header = framed_.header.cells;
    const auto isKnown = [&](std::string_view label) {
      return std::ranges::count(labels_, labelKey(label), labelKey) > 0;
    };
    const auto known = std::ranges::find_if(header, isKnown);
    if (index > 0 && !header.empty() && !isKnown(header.back())) return header.back();
    if (index == 0 && known != header.end() && known != header.begin()) return *(known - 1);
    if (index == 0 && !framed_.loneLabel.cells.empty()) return framed_.loneLabel.cells[0];
    table_.fail("this triangle has no diagonal, and so a name too few; write that name on a line " +
                std::string(index == 0 ? "above it" : "below it"));
  }

  bool lacksDiagonal() const {
    return square_.size() > 1 && choices_.format != "matrix" &&
           findOddDiagonal(square_) < square_.size();
  }

  bool isShortOfLabel() const {
    return (square_.allAbove(isBlank) || square_.allBelow(isBlank)) && lacksDiagonal();
  }

  void completeTriangle() {
    const bool isUpper = square_.allBelow(isBlank);
    const bool isLower = square_.allAbove(isBlank);
    if (isUpper == isLower) return;
    if (lacksDiagonal()) {
      for (Row& row : square_.rows)
        row.cells.insert(isUpper ? row.cells.begin() : row.cells.end(), "");
      addRow(isUpper ? square_.size() : 0);
      requireTriangleLabels();
    }
    if (isUpper) square_.mirrorUpper();
    if (isLower) square_.mirrorLower();
  }

  /// Each column of the triangle must stand under its label, if the header has it.
  void requireTriangleLabels() const {
    const Cells& header = framed_.header.cells;
    std::ptrdiff_t previous = -1;
    for (const std::string_view label : labels_) {
      const auto found = std::ranges::find(header, labelKey(label), labelKey);
      if (found == header.end()) continue;
      if (found - header.begin() <= previous) {
        table_.fail("the columns of a triangle must be in the order of its rows",
                    framed_.header.line);
      }
      previous = found - header.begin();
    }
  }

  /// Into the order of the rows. A header that names none of them is a title.
  void orderColumns() {
    const Cells& header = framed_.header.cells;
    if (withoutSpaces(header).ends_with(withoutSpaces(labels_))) return;
    Names rows(table_, choices_.caseMatters.value_or(false));
    for (const std::string_view label : labels_) rows.add(label);
    const auto hasRow = [&](std::string_view label) { return rows.find(label).has_value(); };
    if (std::cmp_less(rows.size(), labels_.size()) || std::ranges::none_of(header, hasRow)) return;
    if (header.size() < labels_.size()) {
      table_.fail("there are " + std::to_string(labels_.size()) + " rows, but only " +
                      std::to_string(header.size()) + " columns have a label",
                  framed_.header.line);
    }

    std::vector<std::size_t> rowOfColumn;
    for (const std::string_view label : std::span(header).last(labels_.size())) {
      const std::size_t column = rowOfColumn.size();
      const bool isAbbreviation = labelKey(labels_[column]).starts_with(labelKey(label));
      const std::size_t row = rows.find(label).value_or(column);
      if ((!hasRow(label) && !isAbbreviation) || std::ranges::count(rowOfColumn, row) > 0) {
        table_.fail("the column " + quote(label) +
                        " has no row of its own; both sides need the same labels",
                    framed_.header.line);
      }
      rowOfColumn.push_back(row);
    }
    for (Row& row : square_.rows) {
      const Cells given = row.cells;
      for (std::size_t column = 0; column < given.size(); ++column) {
        row.cells[rowOfColumn[column]] = given[column];
      }
    }
  }

  /// Those of the rows, or else of the columns.
  void takeNames() {
    const Row& header = framed_.header;
    const std::size_t numbers = std::ranges::count_if(header.cells, isNumber);
    const bool isOfOneKind = numbers == 0 || numbers == header.cells.size();
    if (labels_.empty() && header.cells.size() == square_.size() && isOfOneKind)
      labels_ = header.cells;
    Names names(table_, /*caseMatters=*/true);
    for (std::size_t index = 0; index < labels_.size(); ++index) {
      const std::size_t line = square_.rows[index].line;
      if (labels_[index].empty())
        table_.fail("some rows begin with a name, but not this one", line);
      if (std::cmp_not_equal(names.add(labels_[index]), index)) {
        table_.fail("two rows have the same name, " + quote(labels_[index]), line);
      }
    }
    square_.names = names.take();
  }

  const Table& table_;
  const Choices& choices_;
  FramedTable framed_;
  Cells labels_;
  Square square_;
  std::size_t givenRows_ = square_.size();
};

/// As TSPLIB and textbooks forbid a city to follow itself. In a triangle, whose diagonal may be
/// missing, the number must stand out to be taken for that.
bool isForbiddingDiagonal(const Square& square) {
  constexpr double standingOut = 10;
  const std::optional<double> mark = detail::toReal(square.at(0, 0));
  if (!mark || square.size() < 2) return false;
  for (std::size_t row = 0; row < square.size(); ++row) {
    if (square.at(row, row) != square.at(0, 0)) return false;
  }
  double largest = 0;
  for (const Row& row : square.rows) {
    for (const std::string_view cell : row.cells) {
      if (cell != square.at(0, 0) && isNumber(cell))
        largest = std::max(largest, detail::toReal(cell).value_or(0));
    }
  }
  const bool isTriangle = square.allAbove(isBlank) || square.allBelow(isBlank);
  return *mark < 0 || (largest > 0 && *mark > largest * (isTriangle ? standingOut : 1));
}

}  // namespace

bool Square::allAbove(bool (*holds)(std::string_view)) const {
  for (std::size_t row = 0; row < size(); ++row) {
    if (!std::ranges::all_of(std::span(rows[row].cells).subspan(row + 1), holds)) return false;
  }
  return true;
}

bool Square::allBelow(bool (*holds)(std::string_view)) const {
  for (std::size_t row = 0; row < size(); ++row) {
    if (!std::ranges::all_of(std::span(rows[row].cells).first(row), holds)) return false;
  }
  return true;
}

void Square::mirrorUpper() {
  for (std::size_t row = 0; row < size(); ++row) {
    for (std::size_t column = 0; column < row; ++column) rows[row].cells[column] = at(column, row);
  }
}

void Square::mirrorLower() {
  for (std::size_t row = 0; row < size(); ++row) {
    for (std::size_t column = 0; column < row; ++column) rows[column].cells[row] = at(row, column);
  }
}

Square readSquare(const Table& table, std::vector<Row> rows, const Choices& choices) {
  return SquareReader(table, takeMargins(table, std::move(rows), choices), choices).read();
}

std::size_t findOddDiagonal(const Square& square) {
  std::size_t row = 0;
  const auto isVoid = [](std::string_view cell) {
    return isNumber(cell) ? isZero(cell) : !isWord(cell);
  };
  while (row < square.size() && isVoid(square.at(row, row))) ++row;
  return row < square.size() && isForbiddingDiagonal(square) ? square.size() : row;
}

}  // namespace backtrack::tables
