#include "options/options.hpp"

#include <backtrack/problems/input.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace backtrack::cli {
namespace {

/// Levenshtein's distance, from a table of which only the latest row is kept.
std::size_t editDistance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0];
    ++row[0];
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t above = row[i];
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      row[i] = std::min({replaced, above + 1, row[i - 1] + 1});
      diagonal = above;
    }
  }
  return row.back();
}

}  // namespace

std::string didYouMean(std::string_view typed, const std::vector<std::string>& names) {
  constexpr std::size_t longestName = 64;
  constexpr std::size_t shortestAbbreviation = 4;
  const std::string lower = toLower(typed.substr(0, longestName));
  const auto distance = [&lower](const std::string& name) {
    const bool abbreviates = lower.size() >= shortestAbbreviation && name.starts_with(lower);
    return abbreviates ? 1 : editDistance(lower, name);
  };
  const std::size_t mostTypos = std::max<std::size_t>(2, lower.size() / 3);
  const auto nearest = std::ranges::min_element(names, {}, distance);
  if (nearest == names.end() || distance(*nearest) > mostTypos) return "";
  return fmt::format("; did you mean {}?", *nearest);
}

}  // namespace backtrack::cli
