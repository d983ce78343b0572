// A sparse matrix in the Matrix Market format. Each entry is an edge, whatever its value:
//
//   %%MatrixMarket matrix coordinate real symmetric
//   3 3 2
//   2 1 0.5
//   3 2 7
#include "graph_formats/formats.hpp"
#include "graph_formats/table_numbers.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace backtrack::graph_formats {
namespace {

/// In lower case. Some collections write it with one % only.
std::optional<std::string> readBanner(LineReader& lines) {
  for (auto line = lines.next(); line && isGraphComment(*line); line = lines.next()) {
    std::string lower = toLower(*line);
    if (lower.starts_with("%%matrixmarket") || lower.starts_with("%matrixmarket")) return lower;
  }
  return std::nullopt;
}

}  // namespace

bool isMatrixMarket(LineReader& lines) { return readBanner(lines).has_value(); }

ListedGraph readMatrixMarket(LineReader& lines) {
  const std::string banner = readBanner(lines).value_or("");
  if (const auto words = splitFields(banner); words.size() < 3 || words[2] != "coordinate") {
    lines.fail("expected '%%MatrixMarket matrix coordinate ...'; save the matrix as a sparse one");
  }
  const Table table(lines, {.loneCells = tables::LoneCells::kept});
  tables::Row size;
  readNumberRow(table, 0, size);
  if (size.cells.size() != 3) table.fail("expected the line 'ROWS COLUMNS ENTRIES'", size.line);
  ListedGraph graph{vertexCountIn(table, size.cells[0], size.line)};
  if (vertexCountIn(table, size.cells[1], size.line) != graph.vertexCount) {
    table.fail("the matrix of a graph must have as many columns as rows", size.line);
  }
  const int promised = edgeCountIn(table, size.cells[2], size.line);

  tables::Row entry;
  for (std::size_t index = 1; index < table.size(); ++index) {
    readNumberRow(table, index, entry);
    if (entry.cells.size() < 2)
      table.fail("expected an entry 'ROW COLUMN', perhaps with its value", entry.line);
    const int row = vertexIn(table, entry.cells[0], graph.vertexCount, entry.line);
    graph.add(row, vertexIn(table, entry.cells[1], graph.vertexCount, entry.line), table,
              entry.line);
  }
  graph.requireEdgeCount(promised, table, size.line);
  return graph;
}

}  // namespace backtrack::graph_formats
