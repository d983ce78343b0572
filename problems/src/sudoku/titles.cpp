#include "sudoku/titles.hpp"

#include "tables/unicode.hpp"

#include <set>
#include <string>

namespace backtrack::detail {
namespace {

// A puzzle that has lost or gained a few cells must be refused, and not be skipped as a title. So
// these lengths lie a little around those of the puzzles.
constexpr std::size_t leastForNineByNine = 70;
constexpr std::size_t leastForFourByFour = 14;
constexpr std::size_t mostForFourByFour = 18;
constexpr std::size_t leastForSixBySix = 32;

/// A 9x9 puzzle with fewer has more than one solution.
constexpr std::ptrdiff_t fewestGivens = 17;

/// Digits with some one sign between them, which must be an unknown way to write a blank.
bool hasUnknownBlank(std::string_view text) {
  constexpr std::size_t shortestRow = 4;
  std::set<std::string_view> signs;
  std::size_t blanks = 0;
  const std::vector<std::string_view> characters = tables::characters(text);
  for (const std::string_view character : characters) {
    if (isPlainCell(character[0])) continue;
    signs.insert(character);
    ++blanks;
  }
  return signs.size() == 1 && characters.size() >= shortestRow &&
         std::ranges::any_of(text, isFigure) && (blanks > 1 || isRowLength(characters.size()));
}

/// Cells with letters: a row of a 12x12, or a row or a puzzle that has many blanks.
bool hasLetterCells(std::string_view text) {
  if (!std::ranges::all_of(text, isAnyCell)) return false;
  const auto isOfTwelve = [](char c) {
    return isPlainCell(c) || (c >= 'A' && c <= 'C') || (c >= 'a' && c <= 'c');
  };
  if (text.size() == 12 && std::ranges::all_of(text, isOfTwelve)) return true;
  const auto isInOneCase =
      std::ranges::none_of(text, isCapital) || std::ranges::none_of(text, isSmallLetter);
  const std::size_t dots = std::ranges::count(text, '.') + std::ranges::count(text, '_');
  return (isRowLength(text.size()) || isPuzzleLength(text.size())) && isInOneCase &&
         4 * dots > text.size();
}

}  // namespace

std::optional<std::string_view> findPuzzleField(const SudokuFields& fields,
                                                const LineReader& lines) {
  const auto isLong = [](std::string_view field) {  // no word and no row is
    if (field.size() >= leastForSixBySix && isPlainField(field)) return true;
    constexpr std::ptrdiff_t mostOfItsCells = 50;
    return field.size() >= leastForNineByNine &&
           (std::ranges::count_if(field, isAnyCell) >= mostOfItsCells ||
            std::ranges::count_if(field, isFigure) >= fewestGivens);
  };
  const auto isSmall = [](std::string_view field) {
    return field.size() >= leastForFourByFour && field.size() <= mostForFourByFour &&
           isPlainField(field);
  };
  auto found = std::ranges::find_if(fields, isLong);
  if (found == fields.end() && fields.size() < 16) found = std::ranges::find_if(fields, isSmall);
  if (found == fields.end()) return std::nullopt;

  // The column of solutions may come first. Those of 16x16 and up can have 0 or X as a value.
  std::string_view puzzle = *found;
  for (const std::string_view other : std::ranges::subrange(found + 1, fields.end())) {
    const bool isAlike = isLong(*found) ? isLong(other) : isSmall(other);
    if (!isAlike || !hasBlankMark(other)) continue;
    if (!isPlainField(other) && other.find_first_of("._") == std::string_view::npos) continue;
    if (hasBlankMark(puzzle)) lines.fail("there are two puzzles on this line; give each its own");
    puzzle = other;
  }
  return puzzle;
}

/// Letters are values from 12x12 up, so words are told from cells by what a row cannot have: mixed
/// case, or letters that repeat, among few blanks.
bool readsAsWords(const SudokuFields& fields) {
  std::string text;
  for (const std::string_view field : fields) text += field;
  std::string letters = text;
  std::erase_if(letters, [](char c) {
    const bool startsWideCharacter = static_cast<unsigned char>(c) >= 0xC0;
    return isBlankMark(c) || !(isCapital(c) || isSmallLetter(c) || startsWideCharacter);
  });
  const std::size_t total = text.size();
  const bool isOneNumber = fields.size() == 1 && std::ranges::all_of(text, isFigure);
  if (letters.empty()) return total <= (isOneNumber ? 3 : 2);  // a puzzle's number or size
  const auto isStrangePuzzle = [](std::string_view field) {
    return field.size() >= leastForFourByFour && hasUnknownBlank(field);
  };
  if (hasLetterCells(text) || hasUnknownBlank(text) || std::ranges::any_of(fields, isStrangePuzzle))
    return false;
  if (total < leastForFourByFour) return letters.size() > 1 || total < 8;
  if (total == 256 || total == 625) return fields.size() % (total == 256 ? 16 : 25) != 0;
  if (total >= leastForNineByNine) return 4 * letters.size() > total;

  const auto blanks = static_cast<std::size_t>(std::ranges::count_if(text, isBlankMark));
  const bool hasOneCase =
      std::ranges::all_of(letters, isCapital) || std::ranges::all_of(letters, isSmallLetter);
  if (4 * blanks >= total) return !hasOneCase && total != 16 && total != 25;
  std::ranges::sort(letters);
  return !hasOneCase || !std::ranges::all_of(text, isAnyCell) ||
         std::ranges::adjacent_find(letters) != letters.end();
}

void dropTrailingName(SudokuFields& fields) {
  const auto name = std::ranges::find_if_not(fields, isPlainField);
  if (name == fields.end() || name->size() < 2) return;
  std::size_t cells = 0;
  for (auto field = fields.begin(); field != name; ++field) cells += field->size();
  if (cells >= 9 && readsAsWords({name, fields.end()}) &&
      (cells >= leastForNineByNine || readsAsWords(fields))) {
    fields.erase(name, fields.end());
  }
}

}  // namespace backtrack::detail
