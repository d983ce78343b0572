// An adjacency matrix, with or without labels and separators. Any number but 0 is an edge.
#include "graph_formats/formats.hpp"
#include "tables/entries.hpp"
#include "tables/marks.hpp"
#include "tables/square.hpp"

#include <backtrack/problems/tables/numbers.hpp>

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <utility>

namespace backtrack::graph_formats {
namespace {

constexpr std::size_t maxMatrixVertices = 3000;

/// A smaller matrix without labels is also a list of pairs, and is read as that.
constexpr std::size_t leastMatrixVertices = 3;

[[noreturn]] void refuseLargeMatrix(const Table& table) {
  table.fail("the matrix has more rows than the limit of " + std::to_string(maxMatrixVertices));
}

/// Rows such as `0110` or `a 0110` get a cell for each bit.
void unpackBits(std::vector<tables::Row>& rows, const Table& table) {
  const auto isPacked = [&](const tables::Row& row) {
    const tables::Cells cells = row.filled();
    if (cells.empty() || cells.size() > 2 || (cells.size() == 2 && tables::isNumber(cells[0])))
      return false;
    return cells.back().size() > 1 &&
           cells.back().find_first_not_of("01") == std::string_view::npos;
  };
  if (!isPacked(rows.back())) return;
  const std::size_t width = rows.back().filled().back().size();
  if (width > maxMatrixVertices) refuseLargeMatrix(table);
  for (tables::Row& row : rows) {
    if (!isPacked(row) || row.filled().back().size() > maxMatrixVertices) continue;
    row.cells = row.filled();
    const std::string_view bits = row.cells.back();
    if (bits == std::to_string(width)) continue;  // the size, such as 10
    row.cells.pop_back();
    for (std::size_t at = 0; at < bits.size(); ++at) row.cells.push_back(bits.substr(at, 1));
  }
}

/// The headings must name the last row, or these may be edges to a vertex that is called x.
void turnMarksIntoBits(std::vector<tables::Row>& rows, const Table& table) {
  const std::optional<tables::GridOfMarks> grid = tables::findGridOfMarks(table);
  if (!grid || std::ranges::count(rows[grid->headings].cells, rows.back().cells[0]) == 0) return;
  if (grid->width > maxMatrixVertices + 1) refuseLargeMatrix(table);
  for (tables::Row& row : std::span(rows).subspan(grid->headings + 1)) grid->turnIntoBits(row);
}

bool isEdgeEntry(std::string_view cell, std::size_t line, const Table& table) {
  const tables::Entry entry = tables::entryIn(cell);
  if (entry == tables::Entry::blank || entry == tables::Entry::infinity) return false;
  if (entry == tables::Entry::number && !cell.starts_with('-')) return !tables::isZero(cell);
  table.fail(
      "an entry of the matrix is 0 for no edge, and 1 or a weight for one, not " + quote(cell),
      line);
}

/// Weights with a diagonal of their own are more likely a list of weighted edges.
void requirePlainDiagonal(const tables::Square& square, const Table& table) {
  const std::size_t odd = tables::findOddDiagonal(square);
  const auto isBit = [](std::string_view cell) {
    return !tables::isNumber(cell) || tables::isZero(cell) || tables::toWhole(cell) == 1;
  };
  const auto hasOnlyBits = [&](const tables::Row& row) {
    return std::ranges::all_of(row.cells, isBit);
  };
  if (odd == square.size() || std::ranges::all_of(square.rows, hasOnlyBits)) return;
  table.fail("the diagonal of the matrix has " + quote(square.at(odd, odd)) +
                 "; check its labels, or give --input-format matrix to ignore the diagonal",
             square.rows[odd].line);
}

}  // namespace

ListedGraph readAdjacencyMatrix(const Table& table, const Choices& choices) {
  if (table.size() == 0) table.fail("there is no matrix");
  if (table.size() > maxMatrixVertices + tables::maxOpeningRows) refuseLargeMatrix(table);
  std::vector<tables::Row> rows =
      table.rows((maxMatrixVertices + tables::maxOpeningRows) * maxMatrixVertices);
  unpackBits(rows, table);
  turnMarksIntoBits(rows, table);
  const auto isWide = [](const tables::Row& row) {
    return row.cells.size() >= leastMatrixVertices;
  };
  if (!choices.format && std::ranges::none_of(rows, isWide)) {
    table.fail("a matrix of so few columns needs --input-format matrix");
  }
  tables::Square square = tables::readSquare(table, std::move(rows), choices);
  if (square.size() > maxMatrixVertices) refuseLargeMatrix(table);
  if (!choices.format) {
    if (square.size() < 2 || (square.mayBeEntries && square.size() <= leastMatrixVertices)) {
      table.fail("so small a matrix with numbers for labels needs --input-format matrix");
    }
    requirePlainDiagonal(square, table);
  }

  ListedGraph graph{.vertexCount = static_cast<int>(square.size()),
                    .names = std::move(square.names)};
  for (int from = 0; from < graph.vertexCount; ++from) {
    const tables::Row& row = square.rows[from];
    for (int to = 0; to < graph.vertexCount; ++to) {
      if (from != to && isEdgeEntry(row.cells[to], row.line, table))
        graph.add(from, to, table, row.line);
    }
  }
  // An undirected graph may be written with zeros in one of its triangles.
  const bool isTriangular = square.allAbove(tables::isZero) || square.allBelow(tables::isZero);
  graph.order = isTriangular || graph.isSymmetric() ? ListedGraph::Order::unclear
                                                    : ListedGraph::Order::direction;
  return graph;
}

}  // namespace backtrack::graph_formats
