// The graph formats, each defined in the file of its name. `graph_file.cpp` chooses among them.
// A reader throws std::invalid_argument for a file that is not in its format.
#pragma once

#include "graph_formats/listed_graph.hpp"

#include <backtrack/problems/input.hpp>
#include <backtrack/problems/tables/choices.hpp>
#include <backtrack/problems/tables/table.hpp>

namespace backtrack::graph_formats {

// Those with a mark of their own, and whether a file bears it, even if it has a fault further on.

ListedGraph readDimacs(LineReader& lines);
ListedGraph readGraph6(LineReader& lines);
ListedGraph readMatrixMarket(LineReader& lines);
ListedGraph readHcp(LineReader& lines);

bool isDimacs(LineReader& lines);
bool isGraph6(LineReader& lines);
bool isMatrixMarket(LineReader& lines);

// Those that are tables.

using tables::Choices;
using tables::Table;

ListedGraph readMetis(const Table& table, const Choices& choices);
ListedGraph readSizedEdges(const Table& table, const Choices& choices);
ListedGraph readAdjacencyMatrix(const Table& table, const Choices& choices);
ListedGraph readIndexedLists(const Table& table, const Choices& choices);
ListedGraph readNeighborLists(const Table& table, const Choices& choices);
ListedGraph readPairs(const Table& table, const Choices& choices);

/// Whether the rows are like `a: b c`, `a -> b` or `a -- b`.
bool hasSigns(const Table& table);

/// Whether the first row, if it is `N M`, may as well be an edge of the rows below it.
bool mayStartWithEdge(const Table& table);

/// Refuses a first row that is more likely the size of a file that was cut short than a part of
/// `pairs`.
void refuseUnmetSize(const Table& table, const ListedGraph& pairs);

}  // namespace backtrack::graph_formats
