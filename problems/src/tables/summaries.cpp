#include "tables/summaries.hpp"

#include "tables/entries.hpp"

#include <backtrack/problems/tables/headings.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>

namespace backtrack::tables {
namespace {

/// A summary and the two numbers without which it sums up nothing.
constexpr std::size_t leastWithSummary = 3;

double sumBeforeLast(std::span<const double> numbers) {
  return std::accumulate(numbers.begin(), numbers.end() - 1, 0.0);
}

}  // namespace

bool isLabeledAsTotal(const Row& row) {
  const auto label =
      std::ranges::find_if(row.cells, [](std::string_view cell) { return !cell.empty(); });
  return label != row.cells.end() && isWord(*label) && isTotalLabel(*label);
}

bool endsInSum(std::span<const double> numbers) {
  if (numbers.size() < leastWithSummary) return false;
  constexpr double roundingError = 1e-9;
  const double sum = sumBeforeLast(numbers);
  return std::abs(sum - numbers.back()) <= std::abs(sum) * roundingError;
}

bool endsInMean(std::span<const double> numbers) {
  if (numbers.size() < leastWithSummary) return false;
  constexpr double roundingError = 0.005;  // a spreadsheet shows a mean with two decimals
  const double mean = sumBeforeLast(numbers) / static_cast<double>(numbers.size() - 1);
  return std::abs(mean - numbers.back()) <= roundingError;
}

}  // namespace backtrack::tables
