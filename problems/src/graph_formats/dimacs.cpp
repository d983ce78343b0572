// The format of the DIMACS challenges:
//
//   c a comment
//   p edge 3 2
//   e 1 2
//   e 2 3
#include "graph_formats/formats.hpp"
#include "real_number.hpp"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::graph_formats {
namespace {

using GraphFields = std::vector<std::string_view>;

/// The fields of a line that starts with this letter and has no more than a DIMACS line needs.
GraphFields dimacsFields(std::string_view line, std::string_view letter) {
  constexpr std::size_t longest = 1000;
  if (line.size() > longest || toLower(line.substr(0, 1)) != letter) return {};
  GraphFields fields = splitFields(line);
  return fields[0].size() == 1 ? fields : GraphFields{};
}

bool isDimacsHeader(const GraphFields& fields) {
  const auto isNumber = [](std::string_view field) {
    return field.find_first_not_of("-0123456789") == std::string_view::npos;
  };
  return fields.size() == 4 && isNumber(fields[2]) && isNumber(fields[3]);
}

bool isSkippedInDimacs(std::string_view line) {
  const bool isEmptyRow = line.find_first_not_of(",; \t") == std::string_view::npos;
  const bool isVertexWeight = !dimacsFields(line, "n").empty();
  return line.starts_with('c') || line.starts_with('C') || isGraphComment(line) || isVertexWeight ||
         isEmptyRow;
}

/// Whatever stands above it is a title.
GraphFields readDimacsHeader(LineReader& lines) {
  while (const auto line = lines.next()) {
    if (GraphFields fields = dimacsFields(*line, "p"); isDimacsHeader(fields)) return fields;
    if (dimacsFields(*line, "e").size() == 3) {
      lines.fail("an edge comes before the line 'p edge N M'");
    }
  }
  lines.fail("there is no line 'p edge N M'", 0);
}

/// Unlike the first half of a file that lists both directions.
bool listsEachEdgeOnce(const ListedGraph& graph) {
  return graph.undirected().edgeCount() == std::ssize(graph.edges);
}

/// Half of a file also lists half of the edges that it announces. But then it has not come to its
/// last vertex, or it is sorted and stops in the first half of the vertices.
bool seemsCutShort(const ListedGraph& graph) {
  const int last = graph.vertexCount - 1;
  const auto touchesLast = [last](Graph::Edge edge) {
    return edge.first == last || edge.second == last;
  };
  if (std::ranges::none_of(graph.edges, touchesLast)) return true;
  return std::ranges::is_sorted(graph.edges, {}, &Graph::Edge::first) &&
         graph.edges.back().first + 1 <= last / 2;
}

}  // namespace

bool isDimacs(LineReader& lines) {
  constexpr std::size_t mostOpeningLines = 100'000;
  for (auto line = lines.next(); line && lines.lineNumber() <= mostOpeningLines;
       line = lines.next()) {
    if (isDimacsHeader(dimacsFields(*line, "p"))) return true;
  }
  return false;
}

ListedGraph readDimacs(LineReader& lines) {
  const GraphFields header = readDimacsHeader(lines);
  if (const std::string kind = toLower(header[1]);
      kind != "edge" && kind != "edges" && kind != "col") {
    lines.fail(quote("p " + kind) + " is another problem; a graph has 'p edge' or 'p col'");
  }
  const std::size_t headerLine = lines.lineNumber();
  const int vertices = readVertexCount(lines, header[2]);
  const int promised = readEdgeCount(lines, header[3]);

  ListedGraph graph{vertices};
  while (const auto line = lines.next()) {
    const GraphFields fields = dimacsFields(*line, "e");
    if (fields.size() == 3 || (fields.size() == 4 && detail::toReal(fields[3]))) {
      const int from = readVertex(lines, fields[1], vertices);
      graph.add(from, readVertex(lines, fields[2], vertices), lines, lines.lineNumber());
    } else if (!isSkippedInDimacs(*line)) {
      lines.fail("expected an edge 'e U V' or a comment 'c ...', not " + quote(*line));
    }
  }

  // Published files count each edge once or twice, whether they list it once or twice.
  const bool isCountedTwice = promised == 2 * std::ssize(graph.edges) && listsEachEdgeOnce(graph);
  if (isCountedTwice && promised > 0 && seemsCutShort(graph)) {
    const std::string listed = std::to_string(graph.edges.size());
    lines.fail("this line promises " + std::to_string(promised) + " edges, but the file lists " +
                   listed + " and seems to be cut short; if it is whole, write " + listed + " here",
               headerLine);
  }
  if (promised != std::ssize(graph.edges) && !isCountedTwice &&
      promised != graph.undirected().edgeCount()) {
    graph.requireEdgeCount(promised, lines, headerLine);
  }
  return graph;
}

}  // namespace backtrack::graph_formats
