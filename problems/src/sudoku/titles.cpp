#include "sudoku/titles.hpp"

#include "tables/unicode.hpp"

#include <set>
#include <string>

namespace backtrack::detail {
namespace {

// A puzzle that has lost or gained a few cells must be refused, and not be skipped as a title. So
// a field counts as a puzzle already if its length is near the right one.
constexpr std::size_t cellsOfFourByFour = 16;
constexpr std::size_t cellsOfSixBySix = 36;
constexpr std::size_t cellsOfNineByNine = 81;

/// Two cells either way. With more, a row of a 12x12 would be taken for a puzzle.
constexpr std::size_t leastForFourByFour = cellsOfFourByFour - 2;
constexpr std::size_t mostForFourByFour = cellsOfFourByFour + 2;

/// Four cells short, which is still well above the longest row.
constexpr std::size_t leastForSixBySix = cellsOfSixBySix - 4;

/// A whole row short, and two cells more. No word is so long.
constexpr std::size_t leastForNineByNine = cellsOfNineByNine - 9 - 2;

/// A field of that length may have stray signs. It is still meant as a puzzle if well over half of
/// a 9x9's cells are there, or the fewest givens with which a 9x9 can have only one solution.
constexpr std::ptrdiff_t mostCellsOfNineByNine = 50;
constexpr std::ptrdiff_t fewestGivens = 17;

/// The letters of a title seldom have dots or zeros among them, so a quarter of those is many. The
/// same share of letters is too many for a puzzle of digits.
bool passesQuarter(std::size_t part, std::size_t whole) { return 4 * part > whole; }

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
  constexpr std::size_t rowOfTwelve = 12;
  if (text.size() == rowOfTwelve && std::ranges::all_of(text, isOfTwelve)) return true;
  const auto isInOneCase =
      std::ranges::none_of(text, isCapital) || std::ranges::none_of(text, isSmallLetter);
  const std::size_t dots = std::ranges::count(text, '.') + std::ranges::count(text, '_');
  return (isRowLength(text.size()) || isPuzzleLength(text.size())) && isInOneCase &&
         passesQuarter(dots, text.size());
}

}  // namespace

std::optional<std::string_view> findPuzzleField(const SudokuFields& fields,
                                                const LineReader& lines) {
  const auto isLong = [](std::string_view field) {  // no word and no row is
    if (field.size() >= leastForSixBySix && isPlainField(field)) return true;
    return field.size() >= leastForNineByNine &&
           (std::ranges::count_if(field, isAnyCell) >= mostCellsOfNineByNine ||
            std::ranges::count_if(field, isFigure) >= fewestGivens);
  };
  const auto isSmall = [](std::string_view field) {
    return field.size() >= leastForFourByFour && field.size() <= mostForFourByFour &&
           isPlainField(field);
  };
  auto found = std::ranges::find_if(fields, isLong);
  if (found == fields.end() && fields.size() < rowOfSixteen)
    found = std::ranges::find_if(fields, isSmall);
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
    constexpr unsigned char firstLeadByte = 0xC0;  // of UTF-8
    const bool startsWideCharacter = static_cast<unsigned char>(c) >= firstLeadByte;
    return isBlankMark(c) || !(isCapital(c) || isSmallLetter(c) || startsWideCharacter);
  });
  const std::size_t total = text.size();
  const bool isOneNumber = fields.size() == 1 && std::ranges::all_of(text, isFigure);
  if (letters.empty()) {
    constexpr std::size_t longestNumber = 3;  // of a puzzle; four digits are a row of a 4x4
    constexpr std::size_t longestSize = 2;    // as in `9 9`
    return total <= (isOneNumber ? longestNumber : longestSize);
  }
  const auto isStrangePuzzle = [](std::string_view field) {
    return field.size() >= leastForFourByFour && hasUnknownBlank(field);
  };
  if (hasLetterCells(text) || hasUnknownBlank(text) || std::ranges::any_of(fields, isStrangePuzzle))
    return false;
  if (total < leastForFourByFour) {
    constexpr std::size_t nearlyRowOfNine = 8;  // from here on, one letter is a slip in a row
    return letters.size() > 1 || total < nearlyRowOfNine;
  }
  for (const std::size_t row : {rowOfSixteen, rowOfTwentyFive}) {
    if (total == row * row) return fields.size() % row != 0;
  }
  if (total >= leastForNineByNine) return passesQuarter(letters.size(), total);

  const auto blanks = static_cast<std::size_t>(std::ranges::count_if(text, isBlankMark));
  const bool hasOneCase =
      std::ranges::all_of(letters, isCapital) || std::ranges::all_of(letters, isSmallLetter);
  const bool isQuarterBlank = 4 * blanks >= total;
  if (isQuarterBlank) return !hasOneCase && total != rowOfSixteen && total != rowOfTwentyFive;
  std::ranges::sort(letters);
  return !hasOneCase || !std::ranges::all_of(text, isAnyCell) ||
         std::ranges::adjacent_find(letters) != letters.end();
}

void dropTrailingName(SudokuFields& fields) {
  const auto name = std::ranges::find_if_not(fields, isPlainField);
  if (name == fields.end() || name->size() < 2) return;
  std::size_t cells = 0;
  for (auto field = fields.begin(); field != name; ++field) cells += field->size();
  constexpr std::size_t rowOfNine = 9;
  if (cells >= rowOfNine && readsAsWords({name, fields.end()}) &&
      (cells >= leastForNineByNine || readsAsWords(fields))) {
    fields.erase(name, fields.end());
  }
}

}  // namespace backtrack::detail
