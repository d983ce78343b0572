// The comments, fields and numbers that the graph formats have in common.
#pragma once

#include <backtrack/problems/coloring/graph.hpp>
#include <backtrack/problems/input.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::detail {

using GraphFields = std::vector<std::string_view>;

/// Also a Markdown fence, or the line with which Excel names its separator.
inline bool isGraphComment(std::string_view line) {
  return line.starts_with('#') || line.starts_with('%') || line.starts_with("```") ||
         line.starts_with("sep=");
}

inline std::optional<std::string_view> nextGraphLine(LineReader& lines) {
  auto line = lines.next();
  while (line && isGraphComment(*line)) line = lines.next();
  return line;
}

/// The fields before any #, without the quotes that a spreadsheet may put around them.
inline GraphFields numberFields(std::string_view line) {
  GraphFields fields = splitFields(line.substr(0, line.find('#')));
  for (std::string_view& field : fields) {
    if (field.size() >= 2 && field.starts_with('"') && field.ends_with('"')) {
      field = field.substr(1, field.size() - 2);
    }
  }
  std::erase(fields, "");
  return fields;
}

/// For a line that holds one edge or a size.
inline void requireShortLine(const LineReader& lines, std::string_view line) {
  constexpr std::size_t mostBytes = 10'000;
  if (line.size() > mostBytes)
    lines.fail("the line is longer than the limit of " + std::to_string(mostBytes) + " bytes");
}

/// Of the next line that has any; none at the end of the file.
inline GraphFields nextNumberFields(LineReader& lines) {
  while (const auto line = nextGraphLine(lines)) {
    requireShortLine(lines, *line);
    if (GraphFields fields = numberFields(*line); !fields.empty()) return fields;
  }
  return {};
}

inline int readVertexCount(const LineReader& lines, std::string_view field) {
  return static_cast<int>(lines.integer(field, "the number of vertices", 0, Graph::maxVertices));
}

inline int readEdgeCount(const LineReader& lines, std::string_view field) {
  return static_cast<int>(lines.integer(field, "the number of edges", 0, Graph::maxEdges));
}

/// The file counts from 1, and the result from 0.
inline int readVertex(const LineReader& lines, std::string_view field, int vertexCount) {
  return static_cast<int>(lines.integer(field, "a vertex", 1, vertexCount)) - 1;
}

}  // namespace backtrack::detail
