// What a knapsack file says above its items: their number, the capacity and the order of the
// columns.
#pragma once

#include "knapsack/decimals.hpp"

#include <backtrack/problems/tables/choices.hpp>
#include <backtrack/problems/tables/headings.hpp>
#include <backtrack/problems/tables/table.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace backtrack::detail {

struct KnapsackOpening {
  std::size_t firstItem = 0;  ///< among the rows of the table
  std::optional<std::int64_t> count{};
  std::size_t countLine = 0;
  std::optional<PlacedCell> capacity{};

  tables::Columns columns{};  ///< with the roles `value`, `weight` and perhaps `name`
  bool isOrderStated = false;
};

KnapsackOpening readKnapsackOpening(const tables::Table& table, const tables::Choices& choices,
                                    const std::optional<std::string>& capacity);

/// The number in a row such as `Capacity: 50`, which may also stand below the items.
std::optional<PlacedCell> labeledCapacityIn(const tables::Row& row);

}  // namespace backtrack::detail
