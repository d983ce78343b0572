#include <backtrack/problems/sudoku/line.hpp>

#include <algorithm>
#include <array>
#include <string>

namespace backtrack::detail {
namespace {

/// The scanner lets only ASCII into a symbol.
constexpr std::size_t asciiCharacters = 128;

/// X is the 24th letter, so only the largest puzzle needs it as a value.
bool mayWriteBlankAsX(int size) { return size < 'X' - 'A' + 1; }

char otherCase(char letter) { return static_cast<char>(letter ^ ('a' ^ 'A')); }

/// Empty for numbers.
std::string inferAlphabet(const std::vector<SudokuLine>& rows, int size) {
  std::array<bool, asciiCharacters> seen{};
  for (const SudokuLine& row : rows) {
    for (const SudokuSymbol symbol : row.symbols) {
      if (symbol.second != '\0') return "";
      seen[symbol.first] = true;
    }
  }
  if (mayWriteBlankAsX(size)) seen['X'] = seen['x'] = false;
  const auto uses = [&seen](char first, char last) {
    return std::any_of(&seen[first], &seen[last + 1], std::identity());
  };
  const auto usesLetters = [&](char first, char last) {
    return uses(first, last) || uses(otherCase(first), otherCase(last));
  };

  std::string alphabet = "123456789ABCDEFGHIJKLMNOP";
  if (size <= 9 && uses('1', '9')) return alphabet.substr(0, size);
  if (!usesLetters('A', 'Z')) {
    if (size > 9 && rows.front().isSeparated) return "";
  } else if (size == 16 && !usesLetters('G', 'Z')) {
    alphabet = "0123456789ABCDEF";
  } else if (size == 12 && seen['0'] && (seen['.'] || seen['_']) && !usesLetters('C', 'Z')) {
    alphabet = "0123456789AB";
  } else if (!uses('1', '9')) {
    alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXY";
  }
  alphabet.resize(size);
  return uses('a', 'z') && !uses('A', 'Z') ? toLower(alphabet) : alphabet;
}

/// What each single character stands for: a value, 0 for a blank, or -1.
std::array<int, asciiCharacters> meaningsIn(std::string_view alphabet, int size) {
  std::array<int, asciiCharacters> meanings{};
  meanings.fill(-1);
  meanings['.'] = meanings['0'] = meanings['_'] = 0;
  if (mayWriteBlankAsX(size)) meanings['X'] = meanings['x'] = 0;
  int value = 0;
  for (const char c : alphabet.empty() ? "123456789" : alphabet) {
    meanings[c] = ++value;
    if (c >= 'A') meanings[otherCase(c)] = value;
  }
  return meanings;
}

std::string explainStray(SudokuSymbol symbol, const SudokuPuzzle& puzzle) {
  std::string text{symbol.first};
  if (symbol.second != '\0') text += symbol.second;
  const std::string side = std::to_string(puzzle.size());
  return quote(text) + " is not a value of this " + side + 'x' + side + " puzzle, which has " +
         (puzzle.alphabet.empty() ? "1 to " + side : puzzle.alphabet);
}

}  // namespace

SudokuPuzzle decodeSudoku(const std::vector<SudokuLine>& rows, SudokuBox box,
                          const LineReader& lines) {
  const int size = box.size();
  SudokuPuzzle puzzle{.boxSize = box.columns,
                      .alphabet = inferAlphabet(rows, size),
                      .boxRows = box.rows == box.columns ? 0 : box.rows};
  const std::array<int, asciiCharacters> meanings = meaningsIn(puzzle.alphabet, size);
  puzzle.cells.reserve(size * size);
  for (const SudokuLine& row : rows) {
    for (const auto [first, second] : row.symbols) {
      const int value = second == '\0' ? meanings[first] : 10 * (first - '0') + (second - '0');
      if (value < 0 || value > size) lines.fail(explainStray({first, second}, puzzle), row.number);
      puzzle.cells.push_back(static_cast<std::uint8_t>(value));
    }
  }
  return puzzle;
}

}  // namespace backtrack::detail
