// Rows of a list that only sum up its records, such as a spreadsheet's totals.
#pragma once

#include <backtrack/problems/tables/table.hpp>

#include <span>

namespace backtrack::tables {

/// Whether the first filled cell is a word such as `Total` or `Average`.
bool isLabeledAsTotal(const Row& row);

/// Whether the last number is the sum, or the mean, of the two or more before it.
bool endsInSum(std::span<const double> numbers);
bool endsInMean(std::span<const double> numbers);

}  // namespace backtrack::tables
