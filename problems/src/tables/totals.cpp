// Takes the margins of totals from a square table.
#include "tables/entries.hpp"
#include "tables/margins.hpp"
#include "tables/readings.hpp"
#include "tables/summaries.hpp"

#include <backtrack/problems/tables/headings.hpp>
#include <backtrack/problems/tables/numbers.hpp>

#include <algorithm>
#include <vector>

namespace backtrack::tables {
namespace {

bool cellsEndInSum(const Cells& cells, const NumberReader& numbers, std::size_t line) {
  if (cells.empty() || !isNumber(cells.back())) return false;
  std::vector<double> values;
  for (const std::string_view cell : cells) values.push_back(numbers.real(cell, line).value_or(0));
  return endsInSum(values);
}

}  // namespace

void dropLabeledTotals(FramedTable& framed) {
  std::vector<Row>& body = framed.body;
  const Cells last = body.back().filled();
  // A city of that name has a zero at the end of its row.
  if (body.size() > 1 && isTotalLabel(last.front()) && isZero(last.back())) return;
  if (body.size() > 1 && isTotalLabel(last.front())) body.pop_back();
  if (framed.header.cells.empty() || !isTotalLabel(framed.header.cells.back())) return;
  framed.header.cells.pop_back();
  std::size_t width = 2;  // so that each row keeps a cell
  for (const Row& row : body) width = std::max(width, filledLength(row.cells));
  for (Row& row : body) row.cells.resize(std::min(row.cells.size(), width - 1));
}

void dropSums(FramedTable& framed, const Table& table, const Choices& choices) {
  std::vector<Row>& body = framed.body;
  constexpr std::size_t leastToTell = 3;  // a smaller table may add up by chance
  const std::size_t width = body[0].cells.size();
  const std::size_t size = std::max(width, body.size()) - 1;
  const auto isFull = [&](const Row& row) { return row.cells.size() >= size; };
  if (size < leastToTell || body.size() < size || !std::ranges::all_of(body, isFull)) return;
  const bool hasColumn = width > size;
  const bool hasRow = body.size() > size;
  if (hasColumn != hasRow && framed.rowLabels.empty()) return;  // it may have lost a row instead
  const std::string_view corner = body.back().cells.size() > size ? body.back().cells[size] : "";
  const bool isLabeledTotal = !framed.rowLabels.empty() && isTotalLabel(framed.rowLabels.back());
  const bool isOnDiagonal = isZero(corner) || (!corner.empty() && !isNumber(corner));
  if (hasColumn && hasRow && isOnDiagonal && !isLabeledTotal) return;

  NumberReader numbers(table, choices);
  for (const Row& row : body) {
    for (const std::string_view cell : row.cells) numbers.observe(cell);
  }
  for (std::size_t index = 0; index < size; ++index) {
    Cells column;
    for (const Row& row : body) column.push_back(row.cells[index]);
    if (hasColumn && !cellsEndInSum(body[index].cells, numbers, body[index].line)) return;
    if (hasRow && !cellsEndInSum(column, numbers, body.back().line)) return;
  }
  if (hasColumn && hasRow && !corner.empty() && !isOnDiagonal &&
      !cellsEndInSum(body.back().cells, numbers, body.back().line)) {
    return;
  }
  if (hasColumn && hasRow && !isLabeledTotal && corner == body[0].cells[0]) {
    throw Ambiguity(
        table.locate("the last row and column may be totals; label them Total, or else write 0 "
                     "where they meet",
                     body.back().line));
  }
  body.resize(size);
  for (Row& row : body) row.cells.resize(size);
  if (!framed.rowLabels.empty()) framed.rowLabels.resize(size);
  if (hasColumn && framed.header.cells.size() > size) framed.header.cells.pop_back();
}

void refuseOtherSummary(const FramedTable& framed, const Table& table) {
  const std::vector<Row>& body = framed.body;
  constexpr std::size_t leastToTell = 3;
  if (framed.rowLabels.empty() || body.size() < leastToTell) return;
  const std::size_t last = body.size() - 1;
  if (filledLength(body[last].cells) != last || filledLength(body[0].cells) != body.size()) return;

  // The corner is empty. That sets the row apart if the rest of the diagonal is not.
  bool hasZeroDiagonal = true;
  for (std::size_t row = 0; row < last; ++row) {
    const Cells& cells = body[row].cells;
    if (cells.size() <= row || !isZero(cells[row])) hasZeroDiagonal = false;
  }
  constexpr Role extreme{"max", "maximum min minimum median"};
  if (!hasZeroDiagonal && !isNameFor(extreme, framed.rowLabels.back())) return;
  throw Ambiguity(table.locate(
      "the last row and column may sum up the others; remove them, or else write 0 where they meet",
      body[last].line));
}

}  // namespace backtrack::tables
