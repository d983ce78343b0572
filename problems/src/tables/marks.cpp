#include "tables/marks.hpp"

#include "tables/entries.hpp"
#include "tables/unicode.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

namespace backtrack::tables {
namespace {

std::optional<bool> meaningOfMark(std::string_view cell) {
  constexpr std::array crosses{"x", "×", "✓", "✔", "√", "true", "wahr", "vrai", "verdadero", "yes"};
  constexpr std::array blanks{"", "-", "false", "falsch", "faux", "falso", "no"};
  if (cell.empty()) return false;
  const std::string text = caseless(cell);
  if (std::ranges::count(crosses, text) > 0) return true;
  if (std::ranges::count(blanks, text) > 0) return false;
  return std::nullopt;
}

bool isMark(std::string_view cell) { return meaningOfMark(cell).has_value(); }
bool isCross(std::string_view cell) { return meaningOfMark(cell) == true; }

}  // namespace

void GridOfMarks::turnIntoBits(Row& row) const {
  row.cells.resize(width);
  for (std::size_t column = 1; column < width; ++column)
    row.cells[column] = isCross(row.cells[column]) ? "1" : "0";
}

std::optional<GridOfMarks> findGridOfMarks(const Table& table) {
  if (table.separator() == spaces) return std::nullopt;
  const std::size_t opening = std::min(table.size(), maxOpeningRows);
  std::size_t headings = 0;
  while (headings < opening && table.row(headings).filled().size() < 2) ++headings;
  if (headings == opening) return std::nullopt;
  const Cells names = table.row(headings).cells;
  const bool isRowOfMarks = std::all_of(names.begin() + 1, names.end(), isMark);
  if (isRowOfMarks) return std::nullopt;  // then the grid has no headings
  const std::size_t width = filledLength(names);

  bool hasCross = false;
  bool hasName = false;  // without one, the first column holds marks too
  Row row;
  for (std::size_t index = headings + 1; index < table.size(); ++index) {
    table.read(index, row);
    const Cells& cells = row.cells;
    if (cells.empty() || cells[0].empty() || filledLength(cells) > width) return std::nullopt;
    if (!std::all_of(cells.begin() + 1, cells.end(), isMark)) return std::nullopt;
    hasCross = hasCross || std::any_of(cells.begin() + 1, cells.end(), isCross);
    hasName = hasName || !isMark(cells[0]);
  }
  if (!hasCross || !hasName) return std::nullopt;
  return GridOfMarks{headings, width};
}

}  // namespace backtrack::tables
