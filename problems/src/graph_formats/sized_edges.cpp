// The edge list of programming contests: a line `N M`, and then M edges, perhaps with weights, on
// the vertices 1 to N or 0 to N - 1, or on N names.
#include "graph_formats/formats.hpp"
#include "graph_formats/table_numbers.hpp"
#include "tables/readings.hpp"

#include <backtrack/problems/tables/names.hpp>
#include <backtrack/problems/tables/numbers.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace backtrack::graph_formats {
namespace {

struct GraphSize {
  int vertices;
  std::optional<int> edges;
  std::size_t rows;  ///< that state it
};

/// Only if the format is chosen may N stand alone, or have M on the next line.
GraphSize readGraphSize(const Table& table, const Choices& choices) {
  tables::Row row;
  readNumberRow(table, 0, row);
  if (row.cells.size() == 2) {
    return {vertexCountIn(table, row.cells[0], row.line),
            edgeCountIn(table, row.cells[1], row.line), 1};
  }
  if (row.cells.size() != 1 || !choices.format) {
    table.fail("expected the numbers of vertices and of edges, 'N M'", row.line);
  }
  const int vertices = vertexCountIn(table, row.cells[0], row.line);
  if (table.size() > 1) readNumberRow(table, 1, row);
  if (table.size() == 1 || row.cells.size() != 1) return {vertices, std::nullopt, 1};
  return {vertices, edgeCountIn(table, row.cells[0], row.line), 2};
}

void readEdgeRow(const Table& table, std::size_t index, tables::Row& row) {
  table.read(index, row);
  row.dropEmptyCells();
  if (row.cells.size() == 2 || (row.cells.size() == 3 && tables::isNumber(row.cells[2]))) return;
  table.fail("expected an edge 'U V', perhaps with a weight", row.line);
}

void readNumberedEdges(const Table& table, std::size_t first, ListedGraph& graph) {
  bool hasZero = false;
  bool hasN = false;
  tables::Row row;
  const auto numberIn = [&](std::string_view cell) {
    const auto vertex =
        static_cast<int>(table.integer(cell, "a vertex", 0, graph.vertexCount, row.line));
    hasZero = hasZero || vertex == 0;
    hasN = hasN || vertex == graph.vertexCount;
    if (hasZero && hasN)
      table.fail("the vertices must count from 0 to N - 1, or from 1 to N", row.line);
    return vertex;
  };
  for (std::size_t index = first; index < table.size(); ++index) {
    readEdgeRow(table, index, row);
    const int from = numberIn(row.cells[0]);
    graph.add(from, numberIn(row.cells[1]), table, row.line);
  }
  if (hasZero) return graph.nameFromZero();
  for (Graph::Edge& edge : graph.edges) edge = {edge.first - 1, edge.second - 1};
}

void readNamedEdges(const Table& table, std::size_t first, const Choices& choices,
                    ListedGraph& graph) {
  tables::Names names(table, choices.caseMatters);
  tables::Row row;
  for (std::size_t index = first; index < table.size(); ++index) {
    readEdgeRow(table, index, row);
    if (tables::isNumber(row.cells[0]) || tables::isNumber(row.cells[1])) {
      table.fail("the vertices must all be numbers, or all be names", row.line);
    }
    const int from = names.add(row.cells[0]);
    graph.add(from, names.add(row.cells[1]), table, row.line);
  }
  if (names.size() != graph.vertexCount) {
    table.fail("this line promises " + std::to_string(graph.vertexCount) +
                   " vertices, but the edges name " + std::to_string(names.size()),
               table.line(0));
  }
  graph.names = names.take();
}

}  // namespace

ListedGraph readSizedEdges(const Table& table, const Choices& choices) {
  const GraphSize size = readGraphSize(table, choices);
  const std::size_t listed = table.size() - size.rows;
  if (size.edges && std::cmp_not_equal(*size.edges, listed)) {
    table.fail("this line promises " + std::to_string(*size.edges) + " edges, but the file lists " +
                   std::to_string(listed),
               table.line(size.rows - 1));
  }
  ListedGraph graph{size.vertices};
  const tables::Cells first = listed > 0 ? table.row(size.rows).filled() : tables::Cells{};
  if (first.empty() || tables::isNumber(first[0])) {
    readNumberedEdges(table, size.rows, graph);
  } else {
    readNamedEdges(table, size.rows, choices, graph);
  }
  return graph;
}

/// As an edge, it must join two vertices, look like the other rows, and leave no gap in the
/// numbers.
bool mayStartWithEdge(const Table& table) {
  const tables::Cells first = table.row(0).filled();
  if (first.size() != 2) return false;
  const std::int64_t vertices = tables::toWhole(first[0]).value_or(0);
  const std::int64_t edges = tables::toWhole(first[1]).value_or(0);
  if (edges == vertices || edges > vertices + 1) return false;
  std::int64_t last = vertices;
  tables::Row row;
  for (std::size_t index = 1; index < table.size(); ++index) {
    table.read(index, row);
    row.dropEmptyCells();
    if (row.cells.size() != 2 || !tables::isNumber(row.cells[0])) return false;
    if (tables::toWhole(row.cells[0]) == 0 || tables::toWhole(row.cells[1]) == 0)
      last = vertices - 1;
  }
  return edges <= last + 1;
}

void refuseUnmetSize(const Table& table, const ListedGraph& pairs) {
  const tables::Row row = table.row(0);
  const tables::Cells first = row.filled();
  const auto isWhole = [](std::string_view cell) { return tables::toWhole(cell).has_value(); };
  if (pairs.edges.size() < 2 || first.empty() || first.size() > 2 ||
      !std::ranges::all_of(first, isWhole))
    return;
  const std::int64_t vertices = *tables::toWhole(first.front());
  const std::int64_t edges = *tables::toWhole(first.back());
  const int ownNames = vertices == edges ? 1 : 2;
  const bool isAlone = first.size() == 1;

  // The row's own vertices are the first ones. The others must fit the size that it would give,
  // and must not all be large, as postcodes are.
  std::vector<std::int64_t> others;
  for (int vertex = ownNames; vertex < pairs.vertexCount; ++vertex)
    others.push_back(tables::toWhole(pairs.names[vertex]).value_or(0));
  const bool areOthersWithin = !others.empty() && std::ssize(others) <= vertices &&
                               std::ranges::max(others) <= vertices &&
                               2 * std::ranges::min(others) <= vertices;
  const auto isUsedBelow = [&](int vertex) {
    return std::any_of(
        pairs.edges.begin() + (isAlone ? 0 : 1), pairs.edges.end(),
        [vertex](Graph::Edge edge) { return edge.first == vertex || edge.second == vertex; });
  };
  if (isAlone) {
    const bool countsEdges = vertices == std::ssize(pairs.edges) && !isUsedBelow(0);
    const bool changesNothing = isUsedBelow(0) && pairs.vertexCount == vertices;
    if (changesNothing || !(areOthersWithin || countsEdges)) return;
  } else if (!areOthersWithin || (edges != vertices && isUsedBelow(1))) {
    return;
  }
  tables::refuseReadings(
      table, "this line",
      {"sized", isAlone ? "the number of vertices" : "a size that the edges below do not meet"},
      {"pairs", isAlone ? "a vertex" : "an edge"}, row.line);
}

}  // namespace backtrack::graph_formats
