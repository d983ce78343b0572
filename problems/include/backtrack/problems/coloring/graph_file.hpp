// Reads a graph from a DIMACS .col file, or from a list of named pairs with one edge to a line.
//
//   backtrack::LineReader lines(stream, "myciel3.col");
//   const auto [graph, warnings] = backtrack::readGraph(lines);
#pragma once

#include <backtrack/problems/coloring/graph.hpp>
#include <backtrack/problems/input.hpp>

#include <string>
#include <vector>

namespace backtrack {

struct GraphFile {
  Graph graph;
  std::vector<std::string> warnings;
};

/// A file is DIMACS if it has a line `p WORD N M`. Bad input throws std::invalid_argument.
GraphFile readGraph(LineReader& lines);

}  // namespace backtrack
