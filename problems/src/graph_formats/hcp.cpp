// TSPLIB's Hamiltonian cycle problems: keywords, and then a section of edges or of neighbors.
//
//   TYPE : HCP
//   DIMENSION : 3
//   EDGE_DATA_FORMAT : EDGE_LIST
//   EDGE_DATA_SECTION
//   1 2
//   2 3
//   -1
#include "graph_formats/formats.hpp"
#include "tsplib_keywords.hpp"

#include <string>

namespace backtrack::graph_formats {
namespace {

/// An edge is two vertices, and a list is a vertex, its neighbors and -1. A further -1 ends both.
void readHcpEdges(LineReader& lines, bool areLists, ListedGraph& graph) {
  constexpr int none = -1;
  int from = none;
  while (const auto line = lines.next()) {
    if (toLower(*line) == "eof") break;
    for (const std::string_view field : splitFields(*line)) {
      if (field == "-1" && from == none) return;
      if (field == "-1" && areLists) {
        from = none;
      } else if (from == none) {
        from = readVertex(lines, field, graph.vertexCount);
      } else {
        graph.add(from, readVertex(lines, field, graph.vertexCount), lines, lines.lineNumber());
        if (!areLists) from = none;
      }
    }
  }
  lines.fail("the edges end without their closing -1, so the file may be cut short");
}

}  // namespace

ListedGraph readHcp(LineReader& lines) {
  ListedGraph graph;
  std::string layout = "edge_list";
  bool hasEdges = false;
  while (const auto line = lines.next()) {
    const auto [keyword, value] = detail::splitKeyword(*line);
    if (keyword == "eof") break;
    if (keyword == "type" && value != "hcp")
      lines.fail("the TYPE of a graph is HCP, not " + quote(value));
    if (keyword == "dimension" && !hasEdges) graph.vertexCount = readVertexCount(lines, value);
    if (keyword == "edge_data_format") layout = value;
    if (keyword == "edge_data_section" && !hasEdges) {
      if (graph.vertexCount == 0) lines.fail("DIMENSION must come before the edges");
      if (layout != "edge_list" && layout != "adj_list") {
        lines.fail("EDGE_DATA_FORMAT must be EDGE_LIST or ADJ_LIST, not " + quote(layout));
      }
      readHcpEdges(lines, layout == "adj_list", graph);
      hasEdges = true;
    } else if (keyword.ends_with("_section") || keyword.starts_with("fixed_edges") ||
               toInteger(keyword)) {
      lines.fail("a graph has one EDGE_DATA_SECTION and no other data, but here is " +
                 quote(*line));
    }
  }
  if (!hasEdges) lines.fail("there is no EDGE_DATA_SECTION", 0);
  return graph;
}

}  // namespace backtrack::graph_formats
