#include "text.hpp"

#include <backtrack/cli/output.hpp>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <sstream>
#include <stdexcept>
#include <utility>

namespace backtrack::cli {
namespace {

/// A mistyped file name should be reported as that, and not as a puzzle with strange cells.
bool looksLikePuzzle(std::string_view text) {
  const auto isLetter = [](char c) { return c >= 'a' && c <= 'z' && c != 'x'; };
  const auto letters = static_cast<std::size_t>(std::ranges::count_if(text, isLetter));
  return text.size() >= 256 || (text.size() >= 14 && 8 * letters < text.size());
}

InputFile openPuzzles(const Request& request) {
  const std::string text = request.joinedArguments();
  std::error_code tooLong;
  if (looksLikePuzzle(text) && !std::filesystem::exists(text, tooLong)) {
    return {std::make_unique<std::istringstream>(text), "the argument"};
  }
  return request.open(request.onlyArgument("FILE or PUZZLE"));
}

std::optional<SudokuBox> readBoxes(const Request& request) {
  const std::optional<std::string> given = request.value("boxes");
  if (!given) return std::nullopt;
  std::string known;
  for (const SudokuBox box : sudokuBoxes) {
    const std::string shape = std::to_string(box.rows) + 'x' + std::to_string(box.columns);
    if (toLower(*given) == shape) return box;
    known += shape + ", ";
  }
  throw std::invalid_argument("--boxes must be one of " + known + "not " + quote(*given));
}

}  // namespace

PuzzleSource::PuzzleSource(const Request& request)
    : file_(openPuzzles(request)),
      lines_(*file_.stream, file_.name, std::numeric_limits<std::uint64_t>::max()),
      reader_(lines_, readBoxes(request)) {
  while (opening_.size() < 2) {
    auto puzzle = read();
    if (!puzzle) break;
    opening_.push_back(std::move(*puzzle));
  }
  if (opening_.empty()) {
    lines_.fail("found no puzzle; write one as rows of digits, with . or 0 for a blank", 0);
  }
}

std::optional<NumberedPuzzle> PuzzleSource::next() {
  if (taken_ < opening_.size()) return opening_[taken_++];
  return only() != nullptr ? std::nullopt : read();
}

std::optional<NumberedPuzzle> PuzzleSource::read() {
  auto puzzle = reader_.next();
  if (!puzzle) return std::nullopt;
  return NumberedPuzzle{std::move(*puzzle), reader_.lineNumber()};
}

void PuzzleSource::noteClash(const NumberedPuzzle& numbered) const {
  if (const auto clash = numbered.puzzle.findClash()) note(lines_.locate(*clash, numbered.line));
}

void printSudoku(std::string& out, const SudokuPuzzle& puzzle, const SudokuCells& cells,
                 Format format) {
  const bool json = isJson(format);
  const bool numbers = puzzle.alphabet.empty();
  const std::string_view inRow = json ? R"(",")" : numbers ? " " : "";
  const std::string_view afterRow = json ? R"("],[")" : format == Format::text ? "\n" : inRow;
  if (json) out += R"([[")";
  int column = 0;
  for (const int value : cells) {
    if (column > 0) out += column == puzzle.size() ? afterRow : inRow;
    column = column == puzzle.size() ? 1 : column + 1;
    if (!numbers) {
      out += puzzle.alphabet[value - 1];
    } else {
      out += (format == Format::text && value < 10 ? " " : "") + puzzle.spell(value);
    }
  }
  if (json) out += R"("]])";
}

}  // namespace backtrack::cli
