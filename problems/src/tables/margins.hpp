// Takes from a square table all that stands around its entries: titles, a size, labels and totals.
#pragma once

#include <backtrack/problems/tables/choices.hpp>
#include <backtrack/problems/tables/table.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace backtrack::tables {

struct FramedTable {
  std::vector<Row> body{};  ///< it may still be ragged, as a triangle is
  Cells rowLabels{};        ///< empty, or one for each row
  Row header{};             ///< without empty cells; it may be only a title
  Row loneLabel{};          ///< the word above the first row, which may be a label without entries
  std::optional<std::int64_t> size{};
  std::size_t sizeLine = 0;
  bool mayBeEntries = false;  ///< whether the labels are numbers, and stand on one side only
};

FramedTable takeMargins(const Table& table, std::vector<Row> rows, const Choices& choices);

// Some of its steps.

/// A last row or column with a label such as `Total`, while the rows still have their labels.
void dropLabeledTotals(FramedTable& framed);

/// A last row or column of sums, under any label or none.
void dropSums(FramedTable& framed, const Table& table, const Choices& choices);

/// Throws if what is left ends in a row and a column that may hold means, maxima or the like.
void refuseOtherSummary(const FramedTable& framed, const Table& table);

/// Columns of words to the right of a whole table, before its titles and labels are taken.
void dropRemarks(std::vector<Row>& rows);

/// Rows of one cell below a table, which are the label of no column.
void dropNotes(FramedTable& framed);

}  // namespace backtrack::tables
