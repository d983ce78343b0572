// Knuth's DLX format: a line of items, with the secondary ones after a lone bar, and then an option
// to a line. Lines that start with a bar are comments.
#include "exact_cover/formats.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

namespace backtrack::detail {
namespace {

/// Of the next line that is no comment; none at the end. Only space separates words, because names
/// such as `3,4` are common.
std::vector<std::string_view> nextCoverWords(LineReader& lines) {
  auto line = lines.next();
  while (line && line->starts_with('|')) line = lines.next();
  std::vector<std::string_view> words;
  for (std::string_view rest = line.value_or(""); !rest.empty();) {
    if (words.size() > CoverTable::maxItems) {
      lines.fail("there are more items than the limit of " + std::to_string(CoverTable::maxItems));
    }
    const auto end = std::ranges::find_if(rest, [](char c) { return c == ' ' || c == '\t'; });
    words.push_back(trim(rest.substr(0, end - rest.begin())));
    rest = trim(rest.substr(end - rest.begin()));
  }
  return words;
}

CoverTable readCoverItems(LineReader& lines) {
  const std::vector<std::string_view> words = nextCoverWords(lines);
  if (words.empty()) lines.fail("there is no line of items", 0);
  const auto bar = std::ranges::find(words, "|");
  try {
    return CoverTable({words.begin(), bar}, {bar == words.end() ? bar : bar + 1, words.end()});
  } catch (const std::invalid_argument& error) {
    lines.fail(error.what());
  }
}

}  // namespace

CoverTable readDlx(LineReader& lines) {
  CoverTable table = readCoverItems(lines);
  const std::string itemsLine = std::to_string(lines.lineNumber());
  for (auto words = nextCoverWords(lines); !words.empty(); words = nextCoverWords(lines)) {
    try {
      table.addOption(words);
    } catch (const std::invalid_argument& error) {
      // The first option is where a title, or commas between the items, come to light.
      const std::string hint = " (the items are those on line " + itemsLine +
                               ", separated by spaces; a comment starts with |; a matrix has only "
                               "zeros and ones, under one line of names at most)";
      lines.fail(error.what() + (table.optionCount() == 0 ? hint : ""));
    }
  }
  return table;
}

}  // namespace backtrack::detail
