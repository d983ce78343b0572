#include "sudoku/titles.hpp"
#include "tables/entries.hpp"
#include "tables/readings.hpp"
#include "tables/unicode.hpp"

#include <backtrack/problems/sudoku/line.hpp>
#include <backtrack/problems/tables/cells.hpp>
#include <backtrack/problems/tables/numbers.hpp>

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <array>
#include <string>
#include <utility>

namespace backtrack::detail {
namespace {

/// With ASCII for full-width digits, and for the dots of print and of word processors.
std::string withPlainDots(std::string_view text) {
  if (tables::isPlainAscii(text)) return std::string(text);
  std::string plain(text);
  for (const char* dot : {"·", "•", "∙", "⋅", "・", "□"}) boost::replace_all(plain, dot, ".");
  boost::replace_all(plain, "…", "...");
  return tables::normalized(plain);
}

/// Turns what only stands between cells into spaces: bars, quotes, brackets, box-drawing
/// characters.
std::string withoutDecoration(std::string_view text) {
  constexpr auto decorates = [] {
    std::array<bool, 256> table{};
    for (const char c : std::string_view("|!+:/\"'[]{}()")) table[c] = true;
    return table;
  }();
  std::string plain(text);
  std::ranges::replace_if(plain, [&](unsigned char c) { return decorates[c]; }, ' ');
  for (const std::string_view start : {"\xE2\x94", "\xE2\x95"}) {  // U+2500 to U+257F
    for (auto at = plain.find(start); at != std::string::npos; at = plain.find(start, at)) {
      plain.replace(at, 3, "   ");
    }
  }
  return plain;
}

bool isDrawnRule(std::string_view text) {
  return text.find_first_not_of("-=*~`. \t,;") == std::string_view::npos &&
         text.find_first_of("-=*~`") != std::string_view::npos;
}

SudokuLine readSymbols(const SudokuFields& fields, const LineReader& lines) {
  std::size_t total = 0;
  for (const std::string_view field : fields) {
    const auto bad = std::ranges::find_if_not(field, isAnyCell) - field.begin();
    if (bad < std::ssize(field)) {
      lines.fail("the cells go wrong at " + quote(field.substr(bad)) +
                 "; a blank is . or 0 or _ or X, and a comment starts with #");
    }
    total += field.size();
  }
  SudokuLine line{.kind = SudokuLine::Kind::cells,
                  .isSeparated = fields.size() > 2 && total <= 2 * fields.size()};
  if (!line.isSeparated) line.groups = fields.size();
  line.symbols.reserve(total);
  for (const std::string_view field : fields) {
    if (!line.isSeparated) {
      if (field.size() != fields[0].size()) {
        lines.fail("the groups " + quote(fields[0]) + " and " + quote(field) +
                   " do not have the same number of cells");
      }
      for (const char c : field) line.symbols.push_back({c});
    } else if (field.size() == 1 ||
               (field.size() == 2 && isBlankMark(field[0]) && field[0] == field[1])) {
      line.symbols.push_back({field[0]});
    } else if (field.size() == 2 && std::ranges::all_of(field, isFigure)) {
      line.symbols.push_back({field[0], field[1]});
    } else {
      lines.fail(quote(field) + " is not a cell");
    }
  }
  return line;
}

/// By the line's own separator. Empty if it has none, or has a stray quotation mark.
tables::Cells sheetCellsIn(std::string_view text, const tables::CellSplitter& splitter) {
  const auto separates = [](char c) { return c == ',' || c == ';' || c == '\t' || c == ' '; };
  const bool isMarkdown = text.starts_with('|') && text.find("||") != std::string_view::npos;
  if (std::ranges::none_of(text, separates) && !isMarkdown) return {};
  // A row may have one given, such as `1,0`, between the tabs of its empty cells.
  const bool hasOuterTab = text.starts_with('\t') || text.ends_with('\t');
  const bool isOneCell = hasOuterTab && tables::isNumber(trim(text));
  const auto split = [&] {
    tables::Cells cells;
    splitter.split(text, isOneCell ? "\t" : splitter.separatorOf(text).value_or("\t"), cells);
    return cells;
  };
  return tables::ifItFits(split).value_or(tables::Cells{});
}

/// With 5 for 5.0 and for 5e+00, and a dot for `NaN`. None if it is not one cell.
std::optional<std::string> asOneCell(std::string_view cell) {
  if (cell.size() > 1 && tables::isMissingValue(cell)) return ".";
  if (cell.size() <= 2) {
    const bool isCell =
        cell.size() == 2 ? isPlainField(cell) : std::ranges::all_of(cell, isAnyCell);
    return isCell ? std::optional(std::string(cell)) : std::nullopt;
  }
  const std::int64_t whole = tables::toWhole(cell).value_or(-1);
  const bool isRespelled = whole >= 0 && cell.find_first_of(".,+") != std::string_view::npos;
  return isRespelled ? std::optional(std::to_string(whole)) : std::nullopt;
}

/// The cells of a spreadsheet's row, in which an empty one is a blank. None for any other line, and
/// for one whose empty cells only pad a row that has its own marks for blanks.
std::optional<SudokuLine> readSheetRow(std::string_view text, const LineReader& lines) {
  const tables::CellSplitter splitter(/*isCode=*/true);
  const tables::Cells given = sheetCellsIn(text, splitter);
  if (!isRowLength(given.size()) && !isPuzzleLength(given.size())) return std::nullopt;
  std::vector<std::string> cells;
  std::string_view stray;
  for (const std::string_view cell : given) {
    const std::optional<std::string> plain = asOneCell(cell);
    if (plain) cells.push_back(*plain);
    if (!plain) stray = cell;
  }
  const std::size_t empty = std::ranges::count(cells, "");
  const bool hasOneWord =
      cells.size() + 1 == given.size() && std::ranges::any_of(stray, isAsciiLetter);
  if (hasOneWord && 2 * empty < cells.size())
    lines.fail(quote(stray) + " is not a cell; start a title with #");
  const auto isBlank = [](const std::string& cell) {
    return cell.size() == 1 && isBlankMark(cell[0]);
  };
  if (cells.size() < given.size() || (empty > 0 && std::ranges::any_of(cells, isBlank)))
    return std::nullopt;

  std::ranges::replace(cells, std::string(), std::string("."));
  SudokuLine line = readSymbols({cells.begin(), cells.end()}, lines);
  line.hasEmptyCells = empty > 0;
  line.isAllEmpty = empty == cells.size();
  return line;
}

std::size_t groupsBetweenBars(std::string text) {
  for (const char* bar : {"│", "┃", "║"}) boost::replace_all(text, bar, "|");
  std::size_t groups = 0;
  bool isInGroup = false;
  for (const char c : text) {
    if (isAnyCell(c) && !isInGroup) ++groups;
    isInGroup = isAnyCell(c) || (isInGroup && c != '|' && c != '!');
  }
  return groups;
}

}  // namespace

std::optional<SudokuBox> usualBoxFor(std::size_t size) {
  const auto found = std::ranges::find(sudokuBoxes, static_cast<int>(size), &SudokuBox::size);
  return found == sudokuBoxes.end() ? std::nullopt : std::optional(*found);
}

SudokuLine scanSudokuLine(std::string_view text, const LineReader& lines) {
  const std::string typed = withPlainDots(text.substr(0, text.find('#')));
  if (std::optional<SudokuLine> row = readSheetRow(typed, lines)) return std::move(*row);
  const std::string plain = withoutDecoration(typed);
  SudokuFields fields = splitFields(plain);
  if (fields.empty() || isDrawnRule(plain)) return {.kind = SudokuLine::Kind::rule};
  std::ranges::replace(fields, std::string_view("-1"), std::string_view("."));
  if (const auto puzzle = findPuzzleField(fields, lines)) return readSymbols({*puzzle}, lines);
  dropTrailingName(fields);
  if (readsAsWords(fields)) return {.kind = SudokuLine::Kind::title};
  SudokuLine line = readSymbols(fields, lines);
  if (line.isSeparated) line.groups = groupsBetweenBars(typed);
  return line;
}

}  // namespace backtrack::detail
