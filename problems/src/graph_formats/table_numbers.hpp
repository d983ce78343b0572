// The numbers of the graph formats that are tables.
#pragma once

#include <backtrack/problems/coloring/graph.hpp>
#include <backtrack/problems/tables/table.hpp>

#include <cstddef>
#include <string_view>

namespace backtrack::graph_formats {

inline int vertexCountIn(const tables::Table& table, std::string_view cell, std::size_t line) {
  return static_cast<int>(
      table.integer(cell, "the number of vertices", 0, Graph::maxVertices, line));
}

inline int edgeCountIn(const tables::Table& table, std::string_view cell, std::size_t line) {
  return static_cast<int>(table.integer(cell, "the number of edges", 0, Graph::maxEdges, line));
}

/// The file counts from 1, and the result from 0.
inline int vertexIn(const tables::Table& table, std::string_view cell, int vertexCount,
                    std::size_t line) {
  return static_cast<int>(table.integer(cell, "a vertex", 1, vertexCount, line)) - 1;
}

/// The cells of a row of numbers, which may have a separator of its own, as `4 5` has above CSV.
inline void readNumberRow(const tables::Table& table, std::size_t index, tables::Row& row) {
  if (index >= table.size()) table.fail("the file ends where a row of numbers is expected");
  table.read(index, row);
  row.dropEmptyCells();
  if (row.cells.size() == 1) row.cells = splitFields(row.cells[0]);
}

}  // namespace backtrack::graph_formats
