#include "coloring/edge_collector.hpp"
#include "coloring/pair_reader.hpp"

#include <backtrack/problems/coloring/graph_file.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace backtrack {
namespace {

using DimacsFields = std::vector<std::string_view>;

/// The fields of a line that starts with this letter and has no more than a DIMACS line needs.
DimacsFields dimacsFields(std::string_view line, std::string_view letter) {
  constexpr std::size_t longest = 1000;
  if (line.size() > longest || toLower(line.substr(0, 1)) != letter) return {};
  DimacsFields fields = splitFields(line);
  return fields[0].size() == 1 ? fields : DimacsFields{};
}

bool isDimacsHeader(const DimacsFields& fields) {
  const auto isNumber = [](std::string_view field) {
    return field.find_first_not_of("-0123456789") == std::string_view::npos;
  };
  return fields.size() == 4 && isNumber(fields[2]) && isNumber(fields[3]);
}

bool isSkippedInDimacs(std::string_view line) {
  const bool isEmptyRow = line.find_first_not_of(",; \t") == std::string_view::npos;
  const bool isWeight = !dimacsFields(line, "n").empty();
  return line.starts_with('c') || line.starts_with('C') || detail::isGraphComment(line) ||
         isWeight || isEmptyRow;
}

GraphFile readDimacs(LineReader& lines, const DimacsFields& header) {
  if (const std::string kind = toLower(header[1]);
      kind != "edge" && kind != "edges" && kind != "col") {
    lines.fail(quote("p " + kind) +
               " is another problem than coloring, which has 'p edge' or 'p col'");
  }
  const std::size_t headerLine = lines.lineNumber();
  const auto vertices =
      static_cast<int>(lines.integer(header[2], "the number of vertices", 0, Graph::maxVertices));
  const std::int64_t promised = lines.integer(header[3], "the number of edges", 0, Graph::maxEdges);
  const auto vertexIn = [&](std::string_view field) {
    return static_cast<int>(lines.integer(field, "a vertex", 1, vertices)) - 1;
  };

  detail::EdgeCollector edges(lines);
  while (const auto line = lines.next()) {
    if (const DimacsFields fields = dimacsFields(*line, "e"); fields.size() == 3) {
      const int from = vertexIn(fields[1]);
      edges.add(from, vertexIn(fields[2]));
    } else if (!isSkippedInDimacs(*line)) {
      lines.fail("expected an edge 'e U V' or a comment 'c ...', not " + quote(*line));
    }
  }

  // Published files count an edge that is listed in both directions as one or as two.
  const int listed = edges.size();
  GraphFile file = edges.finish(vertices);
  if (promised != listed && promised != file.graph.edgeCount()) {
    file.warnings.push_back(lines.locate("the header promises " + std::to_string(promised) +
                                             " edges, but the file lists " + std::to_string(listed),
                                         headerLine));
  }
  return file;
}

}  // namespace

GraphFile readGraph(LineReader& lines) {
  detail::PairReader pairs(lines);
  std::size_t earlyEdge = 0;
  while (const auto line = lines.next()) {
    if (const DimacsFields header = dimacsFields(*line, "p"); isDimacsHeader(header)) {
      if (earlyEdge > 0) lines.fail("an edge comes before the line 'p edge N M'", earlyEdge);
      return readDimacs(lines, header);
    }
    if (earlyEdge == 0 && dimacsFields(*line, "e").size() == 3) earlyEdge = lines.lineNumber();
    pairs.read(*line);
  }
  return pairs.finish();
}

}  // namespace backtrack
