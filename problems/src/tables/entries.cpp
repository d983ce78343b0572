#include "tables/entries.hpp"

#include "tables/unicode.hpp"

#include <backtrack/problems/tables/numbers.hpp>

#include <algorithm>
#include <array>
#include <string>

namespace backtrack::tables {

Entry entryIn(std::string_view cell) {
  constexpr std::array infinities{"∞", "inf", "+inf", "infinity", "null", "none"};
  constexpr std::array crosses{"x", "×", "*", "/", "\\", "na", "n/a", "nan"};
  if (cell.empty()) return Entry::blank;
  if (isNumber(cell)) return Entry::number;
  const std::string text = caseless(cell);
  if (text.find_first_not_of('-') == std::string::npos) return Entry::blank;
  if (std::ranges::count(infinities, text) > 0) return Entry::infinity;
  return std::ranges::count(crosses, text) > 0 ? Entry::cross : Entry::word;
}

bool isMissingValue(std::string_view cell) {
  constexpr std::array marks{"NA", "NaN", "nan", "None", "null"};
  return std::ranges::count(marks, cell) > 0;
}

bool isZero(std::string_view cell) { return toWhole(cell) == 0; }

std::size_t filledLength(const Cells& cells) {
  std::size_t length = cells.size();
  while (length > 0 && cells[length - 1].empty()) --length;
  return length;
}

std::optional<std::int64_t> announcedCount(const Row& row) {
  constexpr std::size_t mostWords = 3;
  const Cells cells = row.filled();
  if (cells.size() == 1 && isNumber(cells[0])) return toWhole(cells[0]);
  std::string text;
  if (cells.size() > mostWords) return std::nullopt;
  for (const std::string_view cell : cells) text.append(cell) += ' ';
  return toInteger(withoutName(text, "n"));
}

}  // namespace backtrack::tables
