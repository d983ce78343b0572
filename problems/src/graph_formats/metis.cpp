// The format of METIS: a line `N M`, and then a line for each vertex with its neighbors. The line
// of an isolated vertex is blank. A four-cycle:
//
//   4 4
//   2 4
//   1 3
//   2 4
//   1 3
#include "graph_formats/formats.hpp"
#include "graph_formats/table_numbers.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace backtrack::graph_formats {
namespace {

struct MetisHeader {
  std::size_t line;
  int vertices;
  int edges;
  std::size_t leadingFields;  ///< of a vertex's line: its size and its weights
  std::size_t fieldsPerEdge;  ///< the neighbor, and perhaps a weight
};

/// `N M [FLAGS [WEIGHTS]]`. The three digits of FLAGS say whether vertices have a size, whether
/// they have WEIGHTS weights, and whether edges have a weight.
MetisHeader readMetisHeader(const Table& table) {
  tables::Row row;
  readNumberRow(table, 0, row);
  const auto& [cells, line] = row;
  if (cells.size() < 2 || cells.size() > 4) table.fail("expected the METIS header 'N M'", line);

  // The format's three digits say whether vertices have sizes and weights, and edges weights.
  constexpr std::int64_t allFlags = 111;
  const std::int64_t flags =
      cells.size() > 2 ? table.integer(cells[2], "the format", 0, allFlags, line) : 0;
  const std::int64_t hasVertexSize = flags / 100;
  const std::int64_t hasVertexWeights = flags / 10 % 10;
  const std::int64_t hasEdgeWeight = flags % 10;
  if (hasVertexWeights > 1 || hasEdgeWeight > 1)
    table.fail("the format's digits must be 0 or 1", line);
  constexpr std::int64_t mostWeights = 1'000'000;  // they must fit in a row
  const std::int64_t weights =
      cells.size() > 3 ? table.integer(cells[3], "the number of weights", 0, mostWeights, line) : 1;
  return {.line = line,
          .vertices = vertexCountIn(table, cells[0], line),
          .edges = edgeCountIn(table, cells[1], line),
          .leadingFields = static_cast<std::size_t>(hasVertexSize + hasVertexWeights * weights),
          .fieldsPerEdge = static_cast<std::size_t>(1 + hasEdgeWeight)};
}

/// Each edge as both of its ends list it: a vertex, and a neighbor.
std::vector<Graph::Edge> readMetisArcs(const Table& table, const MetisHeader& header) {
  const std::vector<tables::Record>& records = table.records().rows;
  const std::size_t rows = table.size() - 1;
  if (std::cmp_greater(rows, header.vertices))
    table.fail("there are more vertices than this line promises", header.line);
  std::vector<Graph::Edge> arcs;
  tables::Row row;
  for (std::size_t index = 1; index <= rows; ++index) {
    readNumberRow(table, index, row);
    if (row.cells.size() < header.leadingFields ||
        (row.cells.size() - header.leadingFields) % header.fieldsPerEdge != 0) {
      table.fail("a weight is missing, which the header promises", row.line);
    }
    // If each vertex has a row, blank lines are only spacing.
    const std::size_t place = std::cmp_equal(rows, header.vertices)
                                  ? index
                                  : records[index].position - records[0].position;
    for (std::size_t at = header.leadingFields; at < row.cells.size(); at += header.fieldsPerEdge) {
      arcs.emplace_back(static_cast<int>(place) - 1,
                        vertexIn(table, row.cells[at], header.vertices, row.line));
    }
    if (std::ssize(arcs) > 2 * header.edges)
      table.fail("there are more edges than the header promises", row.line);
  }
  return arcs;
}

}  // namespace

ListedGraph readMetis(const Table& table, const Choices& choices) {
  const MetisHeader header = readMetisHeader(table);
  if (table.size() == 1 && !choices.format && table.row(0).filled().size() > 2) {
    table.fail("expected the neighbors of each vertex below this line", header.line);
  }
  ListedGraph graph{header.vertices, readMetisArcs(table, header)};
  std::vector<Graph::Edge>& arcs = graph.edges;
  std::ranges::sort(arcs);
  for (const auto& [from, to] : arcs) {
    if (from != to && std::ranges::binary_search(arcs, Graph::Edge(to, from))) continue;
    table.fail("vertex " + std::to_string(from + 1) + " lists " + std::to_string(to + 1) +
               ", but an edge must be listed by two vertices, its ends");
  }
  arcs.erase(std::ranges::unique(arcs).begin(), arcs.end());
  if (std::ssize(arcs) != 2 * header.edges) {
    table.fail("this line promises " + std::to_string(header.edges) +
                   " edges, but the file lists " + std::to_string(arcs.size() / 2),
               header.line);
  }
  return graph;
}

}  // namespace backtrack::graph_formats
