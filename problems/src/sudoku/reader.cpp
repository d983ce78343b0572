#include "sudoku/titles.hpp"

#include <backtrack/problems/sudoku/reader.hpp>

#include <algorithm>
#include <string>
#include <utility>

namespace backtrack {
namespace {

bool isSudokuComment(std::string_view text) {
  return text.starts_with('#') || text.starts_with("//") || text.starts_with('%');
}

bool isSectionHeading(std::string_view text) {
  return text.ends_with(']') && text.size() > 2 &&
         text.find_first_not_of("abcdefghijklmnopqrstuvwxyz", 1) == text.size() - 1;
}

/// Where the brackets begin in a line such as `[["5","3",...` or `board = [[5,3,...`.
std::optional<std::size_t> findBrackets(std::string_view text) {
  constexpr std::size_t longestName = 16;  // too short to be a puzzle with something after it
  if (text.starts_with(']')) return 0;
  const std::size_t start = text.substr(0, longestName + 1).find('[');
  if (start == std::string_view::npos) return std::nullopt;
  const std::string_view name = trim(text.substr(0, start));
  return name.empty() || name.ends_with('=') || name.ends_with(':') ? std::optional(start)
                                                                    : std::nullopt;
}

void requireShortLine(std::size_t bytes, const LineReader& lines) {
  if (bytes > maxSudokuLineBytes) lines.fail("the line is longer than the limit of 4 MiB");
}

bool passesFour(detail::SudokuSymbol symbol) {
  return symbol.second != '\0' ||
         std::string_view("1234.0_Xx").find(symbol.first) == std::string_view::npos;
}

}  // namespace

std::optional<SudokuPuzzle> SudokuReader::next() {
  followsEmptyRow_ = false;
  while (peek() != nullptr && (peek()->kind == Line::Kind::title || peek()->isAllEmpty)) {
    followsEmptyRow_ = take().isAllEmpty;
    sixteenIsRow_.reset();
  }
  if (peek() == nullptr) return std::nullopt;
  lineNumber_ = peek()->number;

  const std::size_t cells = peek()->symbols.size();
  if (cells != detail::rowOfSixteen) sixteenIsRow_.reset();
  if (cells == detail::rowOfSixteen && !sixteenIsRow_) sixteenIsRow_ = startsLargeGrid();
  for (const SudokuBox box : sudokuBoxes) {
    const std::size_t size = box.size();
    if (cells == size) return decode(takeRows(size), box);
    if (cells == size * size && !sixteenIsRow_.value_or(false)) return decode({take()}, box);
  }
  lines_.fail(
      "found " + std::to_string(cells) +
          " cells, but a row has 4, 6, 8, 9, 12, 16 or 25, and a whole puzzle the square of "
          "that; a blank is . or 0 or _ or X",
      lineNumber_);
}

SudokuPuzzle SudokuReader::decode(const std::vector<Line>& rows, SudokuBox usual) const {
  const auto spell = [](SudokuBox box) {
    return std::to_string(box.rows) + 'x' + std::to_string(box.columns);
  };
  if (box_ && box_->size() != usual.size()) {
    lines_.fail("boxes of " + spell(*box_) + " do not fit rows of " + std::to_string(usual.size()) +
                    " cells",
                lineNumber_);
  }
  if (box_ || usual.rows == usual.columns)
    return detail::decodeSudoku(rows, box_.value_or(usual), lines_);

  // A row crosses as many boxes as a box has rows.
  const SudokuBox upright{usual.columns, usual.rows};
  const std::size_t drawn = rows.size() > 1 ? rows[0].groups : 1;
  if (std::cmp_equal(drawn, upright.rows)) return detail::decodeSudoku(rows, upright, lines_);
  SudokuPuzzle puzzle = detail::decodeSudoku(rows, usual, lines_);
  if (std::cmp_equal(drawn, usual.rows) || !puzzle.findClash() ||
      detail::decodeSudoku(rows, upright, lines_).findClash()) {
    return puzzle;
  }
  lines_.fail("the givens clash in the usual boxes, but not in upright ones; choose --boxes " +
                  spell(usual) + " or --boxes " + spell(upright),
              lineNumber_);
}

/// Whether the lines of 16 cells from here on are rows of a 16x16, and not 4x4 puzzles.
bool SudokuReader::startsLargeGrid() {
  for (std::size_t row = 0; row < detail::rowOfSixteen; ++row) {
    const Line* line = peek(row);
    if (line == nullptr || line->symbols.size() != detail::rowOfSixteen) return false;
    if (std::ranges::any_of(line->symbols, passesFour)) return true;
  }
  return peek()->isSeparated;
}

std::vector<SudokuReader::Line> SudokuReader::takeRows(std::size_t size) {
  const auto grid = [this] {
    return "the grid that starts on line " + std::to_string(lineNumber_);
  };
  const auto failAfter = [&](std::size_t rows, std::size_t line) {
    lines_.fail(grid() + " ends after " + std::to_string(rows) + " of its " + std::to_string(size) +
                    " rows" +
                    (followsEmptyRow_ ? "; if its first row is empty, write . in its cells" : ""),
                line);
  };
  std::vector<Line> rows;
  std::size_t lastGap = 0;  // the number of rows above it
  while (rows.size() < size) {
    const Line* line = peek();
    if (line == nullptr || line->kind == Line::Kind::title)
      failAfter(rows.size(), rows.back().number);
    if (line->isAllEmpty && std::ranges::none_of(rows, &Line::hasEmptyCells)) {
      take();  // it is only spacing
      continue;
    }
    if (line->symbols.size() != size) {
      lines_.fail("found " + std::to_string(line->symbols.size()) + " cells, but the rows of " +
                      grid() + " have " + std::to_string(size),
                  line->number);
    }
    if (line->followsGap) lastGap = rows.size();
    rows.push_back(take());
  }
  if (followsEmptyRow_ && rows.back().isAllEmpty) {
    lines_.fail(
        "the empty row above " + grid() + ", or this one, may be part of it; write . in its cells",
        rows.back().number);
  }
  // A gap within the rows and none after them: the last rows belong to the next grid.
  if (lastGap > 0 && peek() != nullptr && peek()->symbols.size() == size && !peek()->followsGap) {
    failAfter(lastGap, rows[lastGap - 1].number);
  }
  return rows;
}

/// Null past the end of the input.
const SudokuReader::Line* SudokuReader::peek(std::size_t ahead) {
  while (ahead_.size() <= ahead) {
    const std::size_t previous = lines_.lineNumber();
    const auto text = lines_.next();
    if (!text) return nullptr;
    requireShortLine(text->size(), lines_);
    if (lines_.lineNumber() > previous + 1 || isSudokuComment(*text)) followsGap_ = true;
    if (isSudokuComment(*text) || isOutsidePuzzleSection(*text)) continue;
    if (const auto start = findBrackets(*text)) {
      queueBracketedRows(text->substr(*start));
    } else {
      queue(lines_.untrimmed());
    }
  }
  return &ahead_[ahead];
}

/// In a SadMan file, `[Puzzle]` is followed by sections such as `[State]`, a player's progress.
bool SudokuReader::isOutsidePuzzleSection(std::string_view text) {
  if (text.starts_with('[')) {
    const std::string heading = toLower(text);
    if (heading.starts_with("[puzzle")) {
      section_ = Section::puzzle;
    } else if (section_ == Section::puzzle && isSectionHeading(heading)) {
      section_ = Section::other;
    }
  }
  return section_ == Section::other;
}

SudokuReader::Line SudokuReader::take() {
  Line line = std::move(ahead_.front());
  ahead_.pop_front();
  return line;
}

void SudokuReader::queue(std::string_view text) {
  Line line = detail::scanSudokuLine(text, lines_);
  if (line.kind == Line::Kind::rule) return;
  line.number = lines_.lineNumber();
  line.followsGap = std::exchange(followsGap_, false);
  ahead_.push_back(std::move(line));
}

/// A closing bracket ends a row, and a second one ends the grid. Quotes and commas are optional, so
/// this takes JSON, Python, and what is left of either after a shell has removed the quotes.
void SudokuReader::queueBracketedRows(std::string_view text) {
  std::string list(text);
  for (std::string_view added = list;;) {
    const std::size_t last = added.find_last_of("[]");
    if (last != std::string_view::npos && added[last] == ']') break;
    const auto more = lines_.next();
    if (!more) lines_.fail("a bracket is still open at the end of the input");
    added = *more;
    requireShortLine(list.append(" ").append(added).size(), lines_);
  }
  for (std::string_view rest = list; !rest.empty();) {
    const std::string_view row = rest.substr(0, rest.find(']'));
    const bool isClosed = row.size() < rest.size();
    if (!isClosed || row.find('[') != std::string_view::npos) {
      queue(row.substr(row.rfind('[') + 1));
    } else if (ahead_.empty() || ahead_.back().kind != Line::Kind::title) {
      ahead_.push_back({.kind = Line::Kind::title});
    }
    rest.remove_prefix(row.size() + (isClosed ? 1 : 0));
  }
}

}  // namespace backtrack
