#include "written_board.hpp"

#include "tables/readings.hpp"
#include "tables/unicode.hpp"

#include <backtrack/problems/queens/board_file.hpp>
#include <backtrack/problems/queens/verify.hpp>
#include <backtrack/problems/tables/cells.hpp>
#include <backtrack/problems/tables/numbers.hpp>

#include <algorithm>
#include <limits>
#include <string>

namespace backtrack::detail {
namespace {

constexpr std::size_t longestHeading = 200;

/// Splits a piece at a time, so that a very long line needs no more memory.
void forEachField(std::string_view text, const auto& visit) {
  constexpr std::size_t piece = 65'536;
  while (!text.empty()) {
    // The last of these bytes starts a separator that is not ASCII.
    const std::size_t end = std::min(text.find_first_of(" \t,;\xC2\xE3\xEF", piece), text.size());
    for (const std::string_view field : splitFields(text.substr(0, end))) visit(field);
    text.remove_prefix(end);
  }
}

/// Whether the line may come from a spreadsheet or from Markdown. JSON and SVG have readers of
/// their own, and a longer line is split a piece at a time.
bool isSheetRow(std::string_view line) {
  constexpr std::size_t longestSheetRow = 65'536;
  if (line.size() > longestSheetRow) return false;
  const bool hasSheetSign = line.find_first_of("\"|,;\t") != std::string_view::npos;
  return hasSheetSign && line.find_first_of("[<") == std::string_view::npos;
}

/// The cells of such a row, with spaces between them. An empty cell is a free square, in a row that
/// has a queen and no other sign for one. None if the line is not a row of cells.
std::optional<std::string> retypeSheetRow(std::string_view line) {
  const tables::CellSplitter splitter;
  const auto split = [&] {
    tables::Cells cells;
    splitter.split(line, splitter.separatorOf(line).value_or("\t"), cells);
    return cells;
  };
  const std::optional<tables::Cells> cells = tables::ifItFits(split);
  if (!cells) return std::nullopt;
  const auto isQueen = [](std::string_view cell) { return cell == "Q" || cell == "q"; };
  const auto rulesOutEmptySquares = [](std::string_view cell) {
    return cell == "." || cell.size() > 1;
  };
  const bool hasEmptySquares =
      std::ranges::any_of(*cells, isQueen) && std::ranges::none_of(*cells, rulesOutEmptySquares);
  std::string typed;
  for (const std::string_view cell : *cells) {
    typed += cell.empty() && hasEmptySquares ? "." : cell;
    typed += ' ';
  }
  return tables::normalized(trim(typed));
}

/// "8" or "n = 8".
std::optional<std::int64_t> loneNumber(std::string_view line) {
  if (line.size() > longestHeading) return std::nullopt;
  const auto fields = splitFields(withoutName(line, "n"));
  return fields.size() == 1 ? toInteger(fields[0]) : std::nullopt;
}

bool holdsColumns(std::string_view line) {
  const std::size_t start = line.find_first_not_of(" \t,;-");
  return start != std::string_view::npos && line[start] >= '0' && line[start] <= '9';
}

/// The JSON in a line such as `[...`, `board = [...` or `Output: [...`.
std::optional<std::string_view> jsonPart(std::string_view line) {
  const std::size_t start = line.substr(0, longestHeading).find('[');
  if (start == std::string_view::npos) return std::nullopt;
  const std::string_view label = trim(line.substr(0, start));
  if (!label.empty() && !label.ends_with('=') && !label.ends_with(':')) return std::nullopt;
  return line.substr(start);
}

/// As the program prints them. A long listing has hundreds of millions, so they take a short cut.
bool isPlainRow(std::string_view text) {
  return text.size() <= maxQueensGridSize &&
         std::ranges::count(text, '.') + std::ranges::count(text, 'Q') == std::ssize(text);
}

std::string squaresOf(std::string_view text, const LineReader& lines) {
  if (isPlainRow(text)) return std::string(text);
  std::string row;
  forEachField(text, [&](std::string_view field) {
    for (std::size_t at = 0; at < field.size(); ++at) {
      switch (field[at]) {
        case 'Q':
        case 'q':
          row += 'Q';
          break;
        case '*':
        case '#':
        case 'x':
        case 'X':
          row += '#';
          break;
        case '.':
          row += '.';
          break;
        case '"':
          break;  // as a spreadsheet writes a cell
        default:
          lines.fail("a square is Q for a queen, . if free, or *, # or x if blocked, but found " +
                     quote(field.substr(at)));
      }
      if (row.size() > maxQueensGridSize) {
        lines.fail("the row is longer than the limit of " + std::to_string(maxQueensGridSize));
      }
    }
  });
  return row;
}

void readSheet(LineReader& lines, WrittenBoardBuilder& builder) {
  bool inBoard = false;
  int row = 0;
  while (const auto line = builder.isWanted() ? lines.next() : std::nullopt) {
    const auto coordinate = [&](std::string_view attribute) {
      const std::size_t start = line->find(attribute);
      if (start == std::string_view::npos) lines.fail("the queen has no x and y");
      const std::string_view value = line->substr(start + attribute.size());
      return lines.integer(value.substr(0, value.find('"')), "a coordinate", 0, maxVerifiedSize);
    };
    if (line->starts_with(R"(<g class="board")")) {
      if (inBoard) lines.fail("a board starts inside another");
      inBoard = true;
      row = 0;
    } else if (inBoard && *line == "</g>") {
      builder.finish();
      inBoard = false;
    } else if (inBoard && (line->starts_with(R"(<use href="#queen")") ||
                           line->starts_with(R"(<use href="#given")"))) {
      if (builder.form().listsSquares) {
        builder.addColumn(coordinate(" y=\"") + 1);
      } else if (coordinate(" y=\"") != row++) {
        lines.fail("the queens must be drawn row by row");
      }
      builder.addColumn(coordinate(" x=\"") + 1);
    } else if (!inBoard && *line == "</svg>") {
      return;
    }
  }
  if (builder.isWanted()) lines.fail("this is not a whole sheet as --format svg draws it", 0);
}

/// A number alone on its line is the size of the board that follows. With no board after it, it is
/// a board of one column, or the 0 that ends a judge's input.
void readLoneNumber(LineReader& lines, std::int64_t number, WrittenBoardBuilder& builder) {
  const auto next = lines.next();
  lines.putBack();
  const bool mayBeBoard = number == 1 || builder.form().rows == 1;
  if (next && (!mayBeBoard || !(holdsColumns(*next) || isHeading(*next)))) {
    builder.declare(number);
  } else if (number != 0) {
    builder.addColumn(number);
    builder.finish();
  }
}

}  // namespace

void WrittenBoardBuilder::addRow(std::string_view text) {
  if (!written_.columns.empty()) lines_.fail("the board mixes rows of squares with column numbers");
  std::string row = squaresOf(text, lines_);
  if (row.empty()) return;  // nothing but separators
  if (isEmpty()) written_.line = lines_.lineNumber();
  const std::size_t length = row.size();
  written_.rows.push_back(std::move(row));
  const std::size_t width = written_.rows[0].size();
  if (length != width) {
    written_.flaw = "row " + std::to_string(written_.size()) + " has length " +
                    std::to_string(length) + ", but row 1 has length " + std::to_string(width);
    written_.line = lines_.lineNumber();
  }
  if (written_.flaw || written_.rows.size() > height()) finish();
}

void WrittenBoardBuilder::addColumn(std::int64_t countedFromOne) {
  if (hasRows()) lines_.fail("the board mixes rows of squares with column numbers");
  if (written_.size() == maxVerifiedSize) {
    lines_.fail("the board has more columns than the limit of " + std::to_string(maxVerifiedSize));
  }
  if (isEmpty()) written_.line = lines_.lineNumber();
  constexpr int most = std::numeric_limits<int>::max();
  if (countedFromOne < -most || countedFromOne > most) {
    lines_.fail(std::to_string(countedFromOne) + " is out of range for a column");
  }
  written_.columns.push_back(static_cast<int>(countedFromOne - 1));
}

void WrittenBoardBuilder::finish() {
  if (!written_.flaw && hasRows()) {
    const auto width = static_cast<int>(written_.rows[0].size());
    const bool isOblong = form_.isOblong();
    if (!hasAllRows() || (isOblong && width != form_.columns)) {
      written_.flaw =
          "the grid is " + std::to_string(width) + " wide " + (isOblong ? "and " : "but ") +
          (written_.rows.size() > height() ? "at least " : "") + std::to_string(written_.size()) +
          " high; it must be " +
          (isOblong
               ? std::to_string(form_.columns) + " wide and " + std::to_string(form_.rows) + " high"
               : "square, unless the size is given as ROWSxCOLUMNS");
    }
  }
  if (!written_.flaw && declared_ && *declared_ != written_.size() &&
      (hasRows() || !form_.listsSquares)) {
    written_.flaw = "the size is " + std::to_string(written_.size()) +
                    ", but the line before says " + std::to_string(*declared_);
  }
  isWanted_ = isWanted_ && visit_(written_);
  written_ = {};
  declared_.reset();
}

bool isHeading(std::string_view line) {
  if (line.size() > longestHeading) return false;
  const auto isWordLetter = [](char c) { return c >= 'a' && c <= 'z' && c != 'q' && c != 'x'; };
  const std::string lower = toLower(line);
  const bool hasWord = std::ranges::adjacent_find(lower, [&](char one, char next) {
                         return isWordLetter(one) && isWordLetter(next);
                       }) != lower.end();
  // With several numbers it may be an answer, which must not be skipped in silence.
  return hasWord && std::ranges::count_if(splitFields(line), [](std::string_view field) {
                      return toInteger(field).has_value();
                    }) <= 1;
}

void readWrittenBoards(LineReader& lines, const BoardForm& form, const WrittenBoardVisitor& visit) {
  WrittenBoardBuilder builder(lines, form, visit);
  std::optional<std::string> retyped;
  while (auto line = builder.isWanted() ? lines.next() : std::nullopt) {
    if (line->starts_with("diags")) refuseExcludedDiagonals(lines);
    const bool isPlain = line->size() == lines.untrimmed().size() && isPlainRow(*line);
    if (!isPlain && isSheetRow(lines.untrimmed())) {
      retyped = retypeSheetRow(lines.untrimmed());
      if (retyped) line = *retyped;
    }
    if (isPlain) {
      builder.addRow(*line);
    } else if (builder.isEmpty() && line->starts_with('<')) {
      readSheet(lines, builder);
    } else if (const auto json = builder.isEmpty() ? jsonPart(*line) : std::nullopt) {
      readJsonWrittenBoards(lines, *json, builder);
    } else if (const auto number = loneNumber(*line)) {
      if (!builder.isEmpty()) builder.finish();
      readLoneNumber(lines, *number, builder);
    } else if (builder.isEmpty() && (isHeading(*line) || line->starts_with("```"))) {
      continue;
    } else if (builder.isEmpty() && holdsColumns(*line)) {
      forEachField(*line, [&](std::string_view field) {
        const auto column = tables::toWhole(field);
        if (!column) lines.fail("expected a column number, but found " + quote(field));
        builder.addColumn(*column);
      });
      builder.finish();
    } else {
      builder.addRow(*line);
    }
    if (builder.hasAllRows()) builder.finish();
  }
  if (!builder.isEmpty()) builder.finish();
}

}  // namespace backtrack::detail
