#include "tables/unicode.hpp"

#include <backtrack/problems/queens/variant.hpp>
#include <backtrack/problems/queens/variants/regions.hpp>
#include <backtrack/problems/tables/names.hpp>
#include <backtrack/problems/tables/table.hpp>

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace backtrack {
namespace {

using RegionRow = tables::Row;

[[noreturn]] void refuseLargeRegions(const LineReader& lines) {
  lines.fail("the grid is larger than the limit of " + std::to_string(QueensVariant::maxSize) +
                 " rows and columns",
             0);
}

/// A row of one cell has a character for each square.
std::vector<RegionRow> readRegionRows(const tables::Table& table, const LineReader& lines) {
  std::vector<RegionRow> given = table.rows(maxRegionFileBytes);
  if (table.records().firstInBrackets && *table.records().firstInBrackets + 1 == given.size()) {
    const RegionRow list = given.back();  // as in ["AB", "AB"]
    given.clear();
    for (const std::string_view text : list.filled())
      given.push_back({splitFields(text), list.line});
  }
  if (given.size() > QueensVariant::maxSize + tables::maxOpeningRows) refuseLargeRegions(lines);
  std::vector<RegionRow> rows;
  for (const RegionRow& row : given) {
    const tables::Cells cells = row.filled();
    if (!cells.empty())
      rows.push_back({cells.size() == 1 ? tables::characters(cells[0]) : cells, row.line});
  }
  return rows;
}

/// That of most rows. Of two that tie, the later one, since a title comes first.
std::size_t commonWidth(const std::vector<RegionRow>& rows) {
  const auto widthOf = [](const RegionRow& row) { return row.cells.size(); };
  const auto frequency = [&](const RegionRow& row) {
    return std::ranges::count(rows, widthOf(row), widthOf);
  };
  return widthOf(*std::ranges::max_element(rows.rbegin(), rows.rend(), {}, frequency));
}

}  // namespace

QueensRegions readQueensRegions(LineReader& lines) {
  const tables::Table table(lines, {.hasComments = false});  // a region may be called #
  std::vector<RegionRow> rows = readRegionRows(table, lines);
  if (rows.empty()) lines.fail("there are no regions; expected rows of letters such as AABB", 0);
  const std::size_t width = commonWidth(rows);
  if (width > QueensVariant::maxSize) refuseLargeRegions(lines);
  // A title is made of letters too, so only its place, its length and its own letters tell it
  // from a row.
  const auto isTitle = [&](const RegionRow& row) {
    const auto isBelow = [&](std::string_view name) {
      return std::any_of(rows.begin() + 1, rows.end(), [name](const RegionRow& other) {
        return std::ranges::count(other.cells, name) > 0;
      });
    };
    return row.cells.size() != width &&
           (row.cells.size() <= 2 || !std::ranges::all_of(row.cells, isBelow));
  };
  while (rows.size() > width && isTitle(rows[0])) rows.erase(rows.begin());

  QueensRegions regions;
  tables::Names known(table, /*caseMatters=*/true);
  for (const auto& [names, line] : rows) {
    if (names.size() != width) {
      lines.fail("the row has length " + std::to_string(names.size()) + ", but most have length " +
                     std::to_string(width),
                 line);
    }
    std::vector<int>& row = regions.rows.emplace_back();
    for (const std::string_view name : names) row.push_back(known.add(name));
  }
  regions.names = known.take();
  if (rows.size() != width) {
    lines.fail("the grid is " + std::to_string(width) + " wide but " + std::to_string(rows.size()) +
                   " high; it must be square" +
                   (rows.size() > width ? ", so remove any title or second puzzle" : ""),
               rows[0].line);
  }
  if (regions.names.size() != width) {
    std::string list;
    for (const std::string& name : regions.names) list += (list.empty() ? "" : " ") + name;
    lines.fail("a grid of size " + std::to_string(width) + " needs as many regions, but has " +
                   std::to_string(regions.names.size()) + ": " + quote(list),
               0);
  }
  return regions;
}

}  // namespace backtrack
