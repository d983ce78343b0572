// How a spreadsheet shows its numbers: with a unit beside them, or as crosses in a grid.
#pragma once

#include <backtrack/problems/tables/table.hpp>

#include <optional>
#include <string_view>
#include <vector>

namespace backtrack::tables {

/// The signs that a number in this text may carry: the degree, and a currency if it has only one.
std::vector<std::string_view> unitsIn(std::string_view text);

/// `$1,200` and `1.200 €` lose their sign, and any other cell stays as it is.
std::string_view withoutUnit(std::string_view cell, const std::vector<std::string_view>& units);

/// Finds the last rows of a table, below its headings, if each has a label and then only marks.
std::optional<GridOfMarks> findGridOfMarks(const Table& table);

/// A cross or TRUE becomes 1, and an empty cell or FALSE becomes 0.
void turnMarksIntoBits(Row& row, const GridOfMarks& grid);

}  // namespace backtrack::tables
