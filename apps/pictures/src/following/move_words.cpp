#include "following/move_words.hpp"

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <cstdio>

namespace backtrack::pictures {
namespace {

struct NamedCell {
  CellPosition cell;
  std::size_t start;
  std::size_t end;
};

/// The first "row R, column C" in a text, where people count from 1.
std::optional<NamedCell> firstCellIn(const std::string& text) {
  for (auto at = text.find("row "); at != std::string::npos; at = text.find("row ", at + 1)) {
    const bool startsWord = at == 0 || std::isalnum(static_cast<unsigned char>(text[at - 1])) == 0;
    if (!startsWord) continue;
    int row = 0;
    int column = 0;
    int length = 0;
    // NOLINTNEXTLINE(cert-err34-c,bugprone-unchecked-string-to-number-conversion): nine digits fit
    const int numbers = std::sscanf(&text[at], "row %9d, column %9d%n", &row, &column, &length);
    if (numbers == 2) return NamedCell{{row - 1, column - 1}, at, at + length};
  }
  return std::nullopt;
}

}  // namespace

MoveFacts factsFromWords(const std::string& label, const std::string& reason) {
  const std::size_t equals = label.find(" = ");
  const std::size_t nameEnd = std::min(label.find(" leaves ", equals), label.find("; ", equals));
  MoveFacts facts{.name = label.substr(0, nameEnd)};
  if (const auto named = firstCellIn(label)) facts.cell = named->cell;
  if (const auto named = firstCellIn(reason)) facts.conflict = named->cell;
  return facts;
}

std::optional<std::string> nameBesideCell(const MoveFacts& facts) {
  const std::optional<NamedCell> named = firstCellIn(facts.name);
  if (!named || named->start != 0 || named->cell != facts.cell) return std::nullopt;
  return facts.name.substr(named->end);
}

}  // namespace backtrack::pictures
