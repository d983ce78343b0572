// The lines of `KEYWORD : value` with which a file of TSPLIB opens, be it a map or a graph.
#pragma once

#include <backtrack/problems/input.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace backtrack::detail {

/// The keyword and the first word of its value, both in lower case.
inline std::pair<std::string, std::string> splitKeyword(std::string_view line) {
  constexpr std::size_t longest = 100;
  const std::size_t end = std::min(line.find_first_of(": \t,;"), line.size());
  const std::size_t value = std::min(line.find_first_not_of(": \t,;", end), line.size());
  const std::vector<std::string_view> words = splitFields(line.substr(value, longest));
  return {toLower(line.substr(0, std::min(end, longest))),
          words.empty() ? "" : toLower(words.front())};
}

/// NAME, COMMENT and TYPE are no mark, because they may as well head a table.
inline bool isTsplib(LineReader& lines) {
  constexpr int mostOpeningLines = 100;
  for (int tried = 0; tried < mostOpeningLines; ++tried) {
    const auto [keyword, value] = splitKeyword(lines.next().value_or(""));
    if (keyword.ends_with("_section") || keyword.starts_with("edge_weight_")) return true;
    if (keyword == "dimension" && toInteger(value)) return true;
  }
  return false;
}

}  // namespace backtrack::detail
