#include "tables/cell_formats.hpp"

#include "tables/entries.hpp"
#include "tables/unicode.hpp"

#include <backtrack/problems/tables/numbers.hpp>

#include <algorithm>
#include <array>
#include <set>
#include <string>

namespace backtrack::tables {
namespace {

std::optional<bool> meaningOfMark(std::string_view cell) {
  constexpr std::array crosses{"x", "×", "✓", "✔", "√", "true", "wahr", "vrai", "verdadero", "yes"};
  constexpr std::array blanks{"", "-", "false", "falsch", "faux", "falso", "no"};
  const std::string text = caseless(cell);
  if (std::ranges::count(crosses, text) > 0) return true;
  if (std::ranges::count(blanks, text) > 0) return false;
  return std::nullopt;
}

bool isRowOfMarks(const Cells& cells) {
  const auto isMark = [](std::string_view cell) { return meaningOfMark(cell).has_value(); };
  return !cells.empty() && !isMark(cells[0]) && std::all_of(cells.begin() + 1, cells.end(), isMark);
}

}  // namespace

std::vector<std::string_view> unitsIn(std::string_view text) {
  const auto isInText = [text](std::string_view sign) {
    return text.find(sign) != std::string_view::npos;
  };
  std::vector<std::string_view> units;
  for (const std::string_view currency : {"$", "€", "£", "¥", "￥", "₹", "₩", "₽"}) {
    if (isInText(currency)) units.push_back(currency);
  }
  if (units.size() > 1) units.clear();  // such amounts cannot be added up
  if (isInText("°")) units.emplace_back("°");
  return units;
}

std::string_view withoutUnit(std::string_view cell, const std::vector<std::string_view>& units) {
  for (const std::string_view unit : units) {
    std::string_view rest;
    if (cell.starts_with(unit)) rest = cell.substr(unit.size());
    if (cell.ends_with(unit)) rest = cell.substr(0, cell.size() - unit.size());
    if (isNumber(trim(rest))) return trim(rest);
  }
  return cell;
}

std::optional<GridOfMarks> findGridOfMarks(const Table& table) {
  if (table.separator() == spaces) return std::nullopt;
  std::set<std::size_t> crossedColumns;
  std::size_t firstRow = table.size();
  Row row;
  for (; firstRow > 0; --firstRow) {
    table.read(firstRow - 1, row);
    if (!isRowOfMarks(row.cells)) break;
    for (std::size_t column = 1; column < row.cells.size(); ++column) {
      if (meaningOfMark(row.cells[column]) == true) crossedColumns.insert(column);
    }
  }
  // With one such column, these may be edges to a vertex that is called x.
  if (firstRow == 0 || crossedColumns.size() < 2) return std::nullopt;
  const std::size_t width = filledLength(row.cells);
  if (*crossedColumns.rbegin() >= width || firstRow > maxOpeningRows) return std::nullopt;
  return GridOfMarks{firstRow, width};
}

void turnMarksIntoBits(Row& row, const GridOfMarks& grid) {
  row.cells.resize(grid.width);
  for (std::size_t column = 1; column < grid.width; ++column)
    row.cells[column] = meaningOfMark(row.cells[column]) == true ? "1" : "0";
}

}  // namespace backtrack::tables
