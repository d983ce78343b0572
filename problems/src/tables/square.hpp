// A table with the same things along both sides, such as distances or an adjacency matrix. It may
// have labels, margins of totals, its columns in another order, or only one of its triangles.
#pragma once

#include <backtrack/problems/tables/choices.hpp>
#include <backtrack/problems/tables/table.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace backtrack::tables {

struct Square {
  std::vector<Row> rows{};           ///< each with as many cells as there are rows
  std::vector<std::string> names{};  ///< empty, or one for each row
  bool mayBeEntries = false;         ///< as in FramedTable

  std::size_t size() const { return rows.size(); }
  std::string_view at(std::size_t row, std::size_t column) const { return rows[row].cells[column]; }

  /// Whether `holds` is true of each cell above the diagonal, or of each one below it.
  bool allAbove(bool (*holds)(std::string_view)) const;
  bool allBelow(bool (*holds)(std::string_view)) const;

  /// Copies one triangle onto the other.
  void mirrorUpper();
  void mirrorLower();
};

/// A triangle is mirrored. The entries are not checked, not even those of the diagonal.
Square readSquare(const Table& table, std::vector<Row> rows, const Choices& choices);

/// The first row in which the diagonal is not as in a table of distances: zero or empty, or else
/// all the same number, which is negative or larger than the others. `size()` if there is none.
std::size_t findOddDiagonal(const Square& square);

}  // namespace backtrack::tables
