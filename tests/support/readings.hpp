// What the readers make of a text, as one line that a test can compare: the instance, or the
// message of the refusal.
#pragma once

#include <backtrack/problems/coloring/graph_file.hpp>
#include <backtrack/problems/knapsack/reader.hpp>
#include <backtrack/problems/tsp/reader.hpp>

#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>

namespace support {

/// The file is called `f`.
std::string readingOf(const std::string& text, const auto& read) try {
  std::istringstream stream(text);
  backtrack::LineReader lines(stream, "f");
  return read(lines);
} catch (const std::invalid_argument& error) {
  return error.what();
}

/// Each vertex with its later neighbors, or with the ends of its arrows.
inline std::string summaryOf(const backtrack::Graph& graph) {
  std::string summary;
  for (int vertex = 0; vertex < graph.vertexCount(); ++vertex) {
    summary += '[' + graph.name(vertex);
    for (const int neighbor : graph.neighbors(vertex)) {
      if (graph.isDirected() && graph.hasArc(vertex, neighbor))
        summary += '>' + graph.name(neighbor);
      if (!graph.isDirected() && neighbor > vertex) summary += '|' + graph.name(neighbor);
    }
    summary += ']';
  }
  return summary;
}

inline std::string graphIn(const std::string& text, const backtrack::tables::Choices& choices = {},
                           backtrack::Directions directions = backtrack::Directions::ignored) {
  return readingOf(text, [&](backtrack::LineReader& lines) {
    return summaryOf(readGraph(lines, choices, directions));
  });
}

/// The names, and the distances above the diagonal; or all of them, if the two directions differ.
inline std::string mapIn(const std::string& text, const backtrack::tables::Choices& choices = {}) {
  return readingOf(text, [&](backtrack::LineReader& lines) {
    const backtrack::RoadMap map = readRoadMap(lines, choices);
    std::string summary;
    for (int from = 0; from < map.cityCount(); ++from) {
      summary += (from > 0 ? " " : "") + map.name(from) + ':';
      for (int to = map.isSymmetric() ? from + 1 : 0; to < map.cityCount(); ++to) {
        summary += ' ' + (map.hasRoad(from, to) ? map.spell(map.distance(from, to)) : "-");
      }
    }
    return summary;
  });
}

/// The capacity, and each item as `name=value/weight`.
inline std::string knapsackIn(const std::string& text,
                              const backtrack::tables::Choices& choices = {},
                              const std::optional<std::string>& capacity = {}) {
  return readingOf(text, [&](backtrack::LineReader& lines) {
    const backtrack::KnapsackFile file = readKnapsack(lines, choices, capacity);
    std::string summary = backtrack::unscale(file.capacity, file.weightDecimals) + ':';
    for (std::size_t item = 0; item < file.items.size(); ++item) {
      summary += ' ' + (file.names.empty() ? "" : file.names[item] + '=') +
                 backtrack::unscale(file.items[item].value, file.valueDecimals) + '/' +
                 backtrack::unscale(file.items[item].weight, file.weightDecimals);
    }
    return summary;
  });
}

}  // namespace support
