#include <backtrack/problems/sliding_puzzle/board.hpp>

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

std::optional<std::int64_t> toTile(std::string_view field) {
  const bool isBlank =
      field.size() == 1 && std::string_view("_.-*xX").find(field[0]) != std::string_view::npos;
  return isBlank ? 0 : toInteger(field);
}

[[noreturn]] void refuseLargeBoard(const LineReader& lines) {
  lines.fail("a board has at most " + std::to_string(TileBoard::maxSquares) + " squares");
}

std::vector<int> tilesIn(std::string_view row, const LineReader& lines) {
  std::vector<int> tiles;
  const std::vector<std::string_view> cells = splitAt(row, ",;\t");
  for (const std::string_view cell : cells) {
    if (cell.empty() && cells.size() > 1) tiles.push_back(emptyCell);
    for (const std::string_view field : splitFields(cell)) {
      if (tiles.size() >= TileBoard::maxSquares) refuseLargeBoard(lines);
      tiles.push_back(toTile(field) == 0 ? 0
                                         : static_cast<int>(lines.integer(field, "a tile", 0,
                                                                          TileBoard::maxSquares)));
    }
  }
  return tiles;
}

/// A row ends with its line, or with a `]` or `/`. Before the first, a line with words is a title.
void addTileRows(TileRows& rows, std::string_view line, const LineReader& lines) {
  std::string text(line.substr(line.find('=') + 1));
  std::ranges::replace_if(
      text, [](char c) { return std::string_view("[{(|\"").find(c) != std::string_view::npos; },
      ' ');
  std::ranges::replace_if(text, [](char c) { return c == ']' || c == '}' || c == ')'; }, '/');
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find('/', start), text.size());
    const std::string_view row = std::string_view(text).substr(start, end - start);
    const auto fields = splitFields(row);
    if (fields.empty()) continue;
    const auto words =
        std::ranges::count_if(fields, [](std::string_view field) { return !toTile(field); });
    if (rows.empty() && words * 2 >= std::ssize(fields)) return;
    if (rows.size() > TileBoard::maxSquares) refuseLargeBoard(lines);
    rows.push_back(tilesIn(row, lines));
  }
}

/// A spreadsheet's empty cell is the blank, unless the board has another.
void settleEmptyCells(TileRows& rows) {
  const bool hasBlank = std::ranges::any_of(
      rows, [](const std::vector<int>& row) { return std::ranges::count(row, 0) > 0; });
  for (std::vector<int>& row : rows) {
    if (hasBlank) std::erase(row, emptyCell);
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
  TileRows rows;
  while (const auto line = lines.next()) {
    if (!line->starts_with('#')) addTileRows(rows, *line, lines);
  }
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
