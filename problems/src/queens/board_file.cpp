#include "stored_text.hpp"
#include "tables/readings.hpp"
#include "written_board.hpp"

#include <backtrack/problems/queens/board_file.hpp>
#include <backtrack/problems/tables/table.hpp>

#include <algorithm>
#include <limits>
#include <optional>
#include <stdexcept>
#include <utility>

namespace backtrack {
namespace {

/// Skips any title, and leaves the first line of the board to be read next.
bool startsParameterFile(LineReader& lines) {
  while (const auto line = lines.next()) {
    const std::string start = toLower(line->substr(0, 7));
    const bool isStatement = start == "letting";
    if (start.starts_with('$') || start == "languag") continue;
    if (isStatement || line->find('[') != std::string_view::npos || !detail::isHeading(*line)) {
      lines.putBack();
      return isStatement;
    }
  }
  return false;
}

QueensBoard boardOf(const detail::WrittenBoard& written, const LineReader& lines) {
  const int width = written.rows.empty() ? 0 : static_cast<int>(written.rows[0].size());
  QueensBoard board(std::max(written.size(), width));
  try {
    for (int row = 0; row < written.size(); ++row) {
      for (int column = 0; column < width; ++column) {
        if (written.rows[row][column] == 'Q') board.place({row, column});
        if (written.rows[row][column] == '#') board.block({row, column});
      }
    }
  } catch (const std::invalid_argument& error) {
    lines.fail(error.what(), written.line);
  }
  return board;
}

/// A spreadsheet leaves the free squares empty. None for a file that is not like that.
std::optional<detail::WrittenBoard> readSheetBoard(LineReader& lines) {
  const tables::Table table(lines, {.hasComments = false, .loneCells = tables::LoneCells::kept});
  if (table.separator() == tables::spaces || table.records().firstInBrackets) return std::nullopt;
  detail::WrittenBoard written;
  std::size_t first = 0;  // the position of the first row below the titles
  for (std::size_t index = 0; index < table.size(); ++index) {
    const tables::Row row = table.row(index);
    const std::size_t position = table.records().rows[index].position;
    if (written.rows.empty() && detail::isHeading(table.text(index))) {
      first = position + 1;
      continue;
    }
    if (row.cells.size() > maxQueensGridSize || position - first >= maxQueensGridSize)
      return std::nullopt;
    written.rows.resize(position - first, std::string(row.cells.size(), '.'));
    std::string& squares = written.rows.emplace_back();
    for (const std::string_view cell : row.cells) {
      if (cell.size() > 1 || cell.find_first_not_of("Qq*#xX") == 0) return std::nullopt;
      squares += cell.empty() ? '.' : cell == "Q" || cell == "q" ? 'Q' : '#';
    }
    if (squares.size() != written.rows[0].size()) return std::nullopt;
  }
  if (written.rows.empty()) return std::nullopt;
  const std::size_t height =
      std::min<std::size_t>(table.records().positions - first, maxQueensGridSize + 1);
  written.rows.resize(height, std::string(written.rows[0].size(), '.'));
  return written;
}

QueensBoard readTypedBoard(LineReader& lines, int rows, int columns) {
  if (startsParameterFile(lines)) return detail::readQueensParameters(lines);
  std::optional<QueensBoard> board;
  detail::readWrittenBoards(lines, {rows, columns}, [&](const detail::WrittenBoard& written) {
    if (board) {
      lines.fail("the board is complete at size " + std::to_string(board->size()) +
                     ", but more follows; a file holds one board, square unless the size is given "
                     "as ROWSxCOLUMNS",
                 written.line);
    }
    if (!written.columns.empty()) {
      lines.fail("expected rows of squares such as .Q.*, but found only numbers", written.line);
    }
    if (written.flaw) lines.fail(*written.flaw, written.line);
    board = boardOf(written, lines);
    return true;
  });
  if (!board) lines.fail("there is no board; expected rows of squares such as .Q.*", 0);
  return *std::move(board);
}

/// An oblong grid becomes the top left of a square board.
QueensBoard readMarks(LineReader& lines, int rows, int columns) {
  detail::StoredText text(lines);
  const std::optional<detail::WrittenBoard> sheet =
      tables::ifItFits([&] { return text.readWith(readSheetBoard); }).value_or(std::nullopt);
  const auto isFree = [](const std::string& row) { return row.find('.') != std::string::npos; };
  if (!sheet || std::ranges::none_of(sheet->rows, isFree)) {
    return text.readWith([&](LineReader& stored) { return readTypedBoard(stored, rows, columns); });
  }
  const int width = static_cast<int>(sheet->rows[0].size());
  if (rows == columns ? sheet->size() != width : sheet->size() != rows || width != columns) {
    lines.fail("with its empty rows and cells, the grid is " + std::to_string(width) +
                   " wide and " + std::to_string(sheet->size()) +
                   " high; write . on the free squares, or remove "
                   "the rows that are no part of the board",
               0);
  }
  return boardOf(*sheet, lines);
}

}  // namespace

QueensBoard readQueensBoard(LineReader& lines, QueensVariant variant) {
  QueensBoard marks = readMarks(lines, variant.rows, variant.columns);
  const int side = std::max(variant.rows, variant.columns);
  if (side == 0) {
    variant.rows = variant.columns = marks.size();
  } else if (side != marks.size()) {
    const std::string wanted = variant.regions.empty()
                                   ? "N is " + std::to_string(side) + "; leave N out"
                                   : "the regions have size " + std::to_string(side);
    lines.fail("the board has size " + std::to_string(marks.size()) + ", but " + wanted, 0);
  }
  if (variant.hasUsualRules()) return marks;
  QueensBoard board(std::move(variant));
  for (const Square given : marks.givens()) board.place(given);
  for (const Square block : marks.blocks()) board.block(block);
  return board;
}

Square parseSquare(std::string_view text) {
  const std::string lower = toLower(trim(text));
  const std::vector<std::string_view> fields = splitFields(lower);
  std::optional<std::int64_t> row;
  std::optional<std::int64_t> column;
  if (fields.size() == 2) {
    row = toInteger(fields[0]);
    column = toInteger(fields[1]);
  } else if (fields.size() == 1 && fields[0][0] >= 'a' && fields[0][0] <= 'z') {
    row = toInteger(fields[0].substr(1));
    column = fields[0][0] - 'a' + 1;
  }
  if (!row || !column) {
    throw std::invalid_argument("a square is ROW,COLUMN such as 4,2, or as in chess b4, not " +
                                quote(text));
  }
  if (std::min(*row, *column) < 1 || std::max(*row, *column) > std::numeric_limits<int>::max()) {
    throw std::invalid_argument(quote(text) + " is off the board; rows and columns go from 1 to N");
  }
  return {static_cast<int>(*row - 1), static_cast<int>(*column - 1)};
}

}  // namespace backtrack
