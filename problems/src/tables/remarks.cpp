// Takes the remarks from the side of a square table, and the notes from below it.
#include "tables/entries.hpp"
#include "tables/margins.hpp"

#include <backtrack/problems/tables/numbers.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace backtrack::tables {

void dropRemarks(std::vector<Row>& rows) {
  const auto hasNumber = [](const Row& row) { return std::ranges::any_of(row.cells, isNumber); };
  const auto size = static_cast<std::size_t>(std::ranges::count_if(rows, hasNumber));
  constexpr std::size_t leastToTell = 3;  // two rows of two numbers and a word may be points
  if (size < leastToTell) return;
  const bool hasLabels = isWord(std::ranges::find_if(rows, hasNumber)->cells[0]);
  const std::size_t width = size + (hasLabels ? 1 : 0);

  bool hasRemark = false;
  for (const Row& row : rows) {
    if (!hasNumber(row)) continue;
    if (row.cells.size() < width) return;
    const std::span beyond = std::span(row.cells).subspan(width);
    if (std::ranges::any_of(beyond, isNumber)) return;
    if (std::ranges::any_of(beyond, isWord)) hasRemark = true;
  }
  if (!hasRemark) return;
  for (Row& row : rows) row.cells.resize(std::min(row.cells.size(), width));
}

void dropNotes(FramedTable& framed) {
  std::vector<Row>& body = framed.body;
  const auto labelsColumn = [&](const Row& row) {
    return std::ranges::count(framed.header.cells, row.filled().front()) > 0;
  };
  // Only if the first rows have the labels of columns is a row without one no part of the table.
  if (body.size() < 3 || !labelsColumn(body[0]) || !labelsColumn(body[1])) return;
  const auto isNote = [&](const Row& row) {
    const Cells cells = row.filled();
    return cells.size() == 1 && isWord(cells[0]) && !labelsColumn(row);
  };
  while (isNote(body.back())) body.pop_back();
}

}  // namespace backtrack::tables
