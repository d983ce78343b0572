// A graph as its file lists it, before it is settled what the directions of its edges mean.
#pragma once

#include <backtrack/problems/coloring/graph.hpp>
#include <backtrack/problems/input.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::graph_formats {

struct ListedGraph {
  /// What the order of an edge's ends says.
  enum class Order : std::uint8_t {
    nothing,
    direction,
    unclear  ///< nothing if each edge is also listed in reverse; otherwise it may be a direction
  };

  int vertexCount = 0;
  std::vector<Graph::Edge> edges{};  ///< with repeats and self-loops
  std::vector<std::string> names{};
  Order order = Order::nothing;

  /// `source` is a LineReader or a Table.
  void add(int from, int to, const auto& source, std::size_t line) {
    if (std::ssize(edges) == Graph::maxEdges) {
      source.fail("there are more edges than the limit of " + std::to_string(Graph::maxEdges),
                  line);
    }
    edges.emplace_back(from, to);
  }

  void requireEdgeCount(int promised, const auto& source, std::size_t line) const {
    if (std::ssize(edges) == promised) return;
    source.fail("this line promises " + std::to_string(promised) + " edges, but the file lists " +
                    std::to_string(edges.size()),
                line);
  }

  void nameFromZero();

  /// Whether each edge is also listed in reverse.
  bool isSymmetric() const;

  Graph undirected() const;
};

// The numbers of the formats that have a grammar of their own.

int readVertexCount(const LineReader& lines, std::string_view field);
int readEdgeCount(const LineReader& lines, std::string_view field);

/// The file counts from 1, and the result from 0.
int readVertex(const LineReader& lines, std::string_view field, int vertexCount);

/// Also a Markdown fence, or the line with which Excel names its separator.
bool isGraphComment(std::string_view line);

}  // namespace backtrack::graph_formats
