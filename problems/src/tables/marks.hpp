// A spreadsheet's grid of crosses, or of TRUE and FALSE, which stands for one of ones and zeros.
#pragma once

#include <backtrack/problems/tables/table.hpp>

#include <cstddef>
#include <optional>

namespace backtrack::tables {

struct GridOfMarks {
  std::size_t headings;  ///< their place among the rows of the table
  std::size_t width;     ///< with the column of labels

  /// For a row below the headings. An empty cell becomes 0.
  void turnIntoBits(Row& row) const;
};

/// Returns a grid if each row below the titles and the headings has a label, and then only marks.
std::optional<GridOfMarks> findGridOfMarks(const Table& table);

}  // namespace backtrack::tables
