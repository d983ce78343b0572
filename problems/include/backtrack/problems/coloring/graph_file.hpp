// Reads a graph from a file: a list of edges or of neighbors, an adjacency matrix, DIMACS, Matrix
// Market, graph6, METIS or TSPLIB's HCP.
//
//   backtrack::LineReader lines(stream, "myciel3.col");
//   const backtrack::Graph graph = backtrack::readGraph(lines);
#pragma once

#include <backtrack/problems/coloring/graph.hpp>
#include <backtrack/problems/input.hpp>
#include <backtrack/problems/tables/choices.hpp>

#include <cstdint>
#include <string>

namespace backtrack {

/// Whether an edge leads only from the vertex that the file names first.
enum class Directions : std::uint8_t {
  ignored,
  followed,
  asWritten  ///< followed where the file has arrows; refused where it leaves them in doubt
};

/// Tells the format from the text, unless one is chosen. Throws std::invalid_argument for bad
/// input, and for a file that is two different graphs in two formats. Self-loops are left out.
Graph readGraph(LineReader& lines, const tables::Choices& choices = {},
                Directions directions = Directions::ignored);

/// With commas between them.
std::string graphFormatNames();

}  // namespace backtrack
