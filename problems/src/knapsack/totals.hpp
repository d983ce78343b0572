// A spreadsheet's totals and subtotals give themselves away by their numbers, under any label.
#pragma once

#include <backtrack/problems/knapsack/reader.hpp>

#include <cstddef>
#include <optional>

namespace backtrack::detail {

/// Returns an item whose value and weight may only be the sums of other rows.
std::optional<std::size_t> findTotalAmongItems(const KnapsackFile& file);

}  // namespace backtrack::detail
