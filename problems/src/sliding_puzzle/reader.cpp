#include <backtrack/problems/sliding_puzzle/board.hpp>
#include <backtrack/problems/tables/numbers.hpp>
#include <backtrack/problems/tables/table.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace backtrack {
namespace {

using TileRows = std::vector<std::vector<int>>;

constexpr int emptyCell = -1;

bool isBlankTile(std::string_view cell) {
  return cell.size() == 1 && std::string_view("_.-*xX").find(cell[0]) != std::string_view::npos;
}

/// What follows any `board =`. A cell may hold several tiles, as in `1 2 3; 4 5 0`.
tables::Cells tileCells(const tables::Table& table, const tables::Row& row) {
  tables::Cells tiles;
  for (std::string_view cell : row.cells) {
    if (const std::size_t equals = cell.find('='); equals != std::string_view::npos) {
      tiles.clear();
      cell.remove_prefix(equals + 1);
    } else if (cell.empty() || tables::toWhole(cell)) {
      tiles.push_back(cell);
      continue;
    }
    tables::Cells parts;
    table.split(cell, table.splitter().separatorOf(cell).value_or(tables::spaces), row.line, parts);
    tiles.insert(tiles.end(), parts.begin(), parts.end());
  }
  return tiles;
}

/// At least half of it is words.
bool isTileTitle(tables::Cells cells) {
  std::erase(cells, "");
  const auto isTile = [](std::string_view cell) {
    return isBlankTile(cell) || tables::toWhole(cell);
  };
  return 2 * std::ranges::count_if(cells, isTile) <= std::ssize(cells);
}

TileRows readTileRows(const tables::Table& table) {
  TileRows rows;
  std::vector<tables::Row> given;
  for (std::size_t index = 0; index < table.size(); ++index) {
    const tables::Row row = table.row(index);
    const tables::Cells cells = tileCells(table, row);
    if (!given.empty() || !isTileTitle(cells)) given.push_back({cells, row.line});
  }
  if (given.size() > 1) tables::dropEmptyColumns(given);
  for (const auto& [cells, line] : given) {
    if (cells.size() > TileBoard::maxSquares || rows.size() > TileBoard::maxSquares) {
      table.fail("a board has at most " + std::to_string(TileBoard::maxSquares) + " squares", line);
    }
    std::vector<int>& tiles = rows.emplace_back();
    for (const std::string_view cell : cells) {
      if (cell.empty() || isBlankTile(cell)) {
        tiles.push_back(cell.empty() ? emptyCell : 0);
      } else {
        tiles.push_back(
            static_cast<int>(table.integer(cell, "a tile", 0, TileBoard::maxSquares, line)));
      }
    }
  }
  return rows;
}

/// A spreadsheet's empty cell is the blank, unless the board has another.
void settleEmptyCells(TileRows& rows) {
  const bool hasBlank = std::ranges::any_of(
      rows, [](const std::vector<int>& row) { return std::ranges::count(row, 0) > 0; });
  for (std::vector<int>& row : rows) {
    const bool isPaddedSize = &row == rows.data() && std::ranges::count(row, emptyCell) > 1;
    if (hasBlank || isPaddedSize) std::erase(row, emptyCell);
    std::ranges::replace(row, emptyCell, 0);
  }
}

/// A first row may give the size, as `N` or as `ROWS COLUMNS`. Returns the columns that it gives.
std::optional<int> takeSizeRow(TileRows& rows) {
  const std::vector<int> first = rows.front();
  std::size_t others = 0;
  for (std::size_t row = 1; row < rows.size(); ++row) others += rows[row].size();
  const bool areAllTiles = std::ranges::any_of(rows, [&](const std::vector<int>& row) {
    return std::ranges::count(row, static_cast<int>(others + first.size()) - 1) > 0;
  });
  const bool isSize = first.size() <= 2 && std::cmp_equal(first.front() * first.back(), others);
  if (!isSize || others == 0 || areAllTiles) return std::nullopt;
  rows.erase(rows.begin());
  return first.back();
}

}  // namespace

TileBoard readTileBoard(LineReader& lines, int columns) {
  TileRows rows = readTileRows(tables::Table(lines, {.rowEnd = '/'}));
  if (rows.empty())
    lines.fail("there is no board: write rows of whole numbers, with 0 for the blank", 0);
  settleEmptyCells(rows);
  columns = takeSizeRow(rows).value_or(columns);

  TileBoard board{static_cast<int>(rows.front().size())};
  for (const std::vector<int>& row : rows) {
    if (std::ssize(row) != board.columns) {
      lines.fail("the rows differ in length: " + std::to_string(board.columns) + " and " +
                     std::to_string(row.size()) +
                     " tiles, counting the blank, which is written as 0",
                 0);
    }
    board.tiles.insert(board.tiles.end(), row.begin(), row.end());
  }
  if (rows.size() == 1) {
    const auto side = static_cast<int>(std::lround(std::sqrt(board.size())));
    if (columns == 0 && side * side != board.size()) {
      lines.fail(std::to_string(board.size()) +
                     " tiles in one row make no square; write each row on "
                     "a line of its own, or ROWS COLUMNS on a line before them",
                 0);
    }
    board.columns = columns > 0 ? columns : side;
  }
  try {
    board.validate();
  } catch (const std::invalid_argument& error) {
    lines.fail(error.what(), 0);
  }
  return board;
}

}  // namespace backtrack
