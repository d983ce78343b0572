// The numbers of a knapsack file, which are kept exact.
#pragma once

#include <backtrack/problems/tables/numbers.hpp>
#include <backtrack/problems/tables/table.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::detail {

/// A number that waits to be read until all of its table's numbers have been seen.
struct PlacedCell {
  std::string_view text;
  std::size_t line;
};

/// Whole numbers that all have the same decimals: 1.5 and 2 are 15 and 20, with one decimal.
struct ScaledNumbers {
  std::vector<std::int64_t> values{};
  std::size_t decimals = 0;
};

/// `$1,200` and `1.200 €` lose their sign. Only the first currency is dropped, so that another is
/// then refused as no number.
void dropCurrency(std::vector<PlacedCell>& cells);

/// `what` is "value" or "weight". Refuses a total above `maxKnapsackTotal`.
ScaledNumbers scaleNumbers(const std::vector<PlacedCell>& cells, const std::string& what,
                           const tables::NumberReader& numbers, const tables::Table& table);

}  // namespace backtrack::detail
