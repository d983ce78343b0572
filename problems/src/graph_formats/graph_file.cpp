// The one place that lists the graph formats, and chooses among them.
#include "graph_formats/formats.hpp"
#include "stored_text.hpp"
#include "tables/readings.hpp"
#include "tsplib_keywords.hpp"

#include <backtrack/problems/coloring/graph_file.hpp>
#include <backtrack/problems/tables/numbers.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

namespace backtrack::graph_formats {
namespace {

struct MarkedFormat {
  std::string_view name;
  ListedGraph (*read)(LineReader&);
  bool (*isMarked)(LineReader&);
};

constexpr std::array<MarkedFormat, 4> markedFormats{
    {{"matrix-market", readMatrixMarket, isMatrixMarket},
     {"dimacs", readDimacs, isDimacs},
     {"graph6", readGraph6, isGraph6},
     {"hcp", readHcp, detail::isTsplib}}};

struct TableFormat {
  tables::Reading reading;
  ListedGraph (*read)(const Table&, const Choices&);
};

constexpr TableFormat asMetis{{"metis", "a size with lists of neighbors"}, readMetis};
constexpr TableFormat asSized{{"sized", "a size with edges"}, readSizedEdges};
constexpr TableFormat asMatrix{{"matrix", "an adjacency matrix"}, readAdjacencyMatrix};
constexpr TableFormat asIndexed{{"indexed", "the neighbors of each vertex in turn"},
                                readIndexedLists};
constexpr TableFormat asLists{{"lists", "vertices with their neighbors"}, readNeighborLists};
constexpr TableFormat asPairs{{"pairs", "only edges"}, readPairs};
constexpr std::array tableFormats{asMetis, asSized, asMatrix, asIndexed, asLists, asPairs};

/// By the names of the vertices, which two formats may put in different orders.
bool areSameGraph(const ListedGraph& one, const ListedGraph& other) {
  const auto namedEdges = [](const ListedGraph& graph) {
    const auto nameOf = [&](int vertex) {
      return graph.names.empty() ? std::to_string(vertex + 1) : graph.names[vertex];
    };
    std::vector<std::pair<std::string, std::string>> edges;
    for (const auto& [from, to] : graph.edges) {
      if (from != to)
        edges.emplace_back(std::min(nameOf(from), nameOf(to)), std::max(nameOf(from), nameOf(to)));
    }
    std::ranges::sort(edges);
    edges.erase(std::ranges::unique(edges).begin(), edges.end());
    return edges;
  };
  return one.vertexCount == other.vertexCount && namedEdges(one) == namedEdges(other);
}

/// Keeps the first format that fits a table, and refuses a second that gives another graph.
class GraphReadings {
 public:
  GraphReadings(const Table& table, const Choices& choices) : table_(table), choices_(choices) {}

  void consider(const TableFormat& format) {
    std::optional<ListedGraph> graph =
        tables::ifItFits([&] { return format.read(table_, choices_); });
    if (!graph) return;
    if (!found) {
      found = std::move(graph);
      reading_ = format.reading;
    } else if (!areSameGraph(*found, *graph)) {
      tables::refuseReadings(table_, "these rows", reading_, format.reading, table_.line(0));
    }
  }

  std::optional<ListedGraph> found;

 private:
  const Table& table_;
  const Choices& choices_;
  tables::Reading reading_;
};

/// Rows of more numbers than an edge has, or of bits without a separator.
bool isShapedLikeMatrix(const Table& table) {
  const tables::Cells last = table.row(table.size() - 1).filled();
  const bool isPacked = last.size() == 1 && last[0].size() > 1 &&
                        last[0].find_first_not_of("01") == std::string_view::npos;
  return isPacked || std::ranges::count_if(last, tables::isNumber) > 3;
}

bool hasOnlyPairs(const Table& table) {
  for (std::size_t index = 0; index < table.size(); ++index) {
    if (table.row(index).cells.size() != 2) return false;
  }
  return table.size() == table.records().positions;
}

/// NetworkX writes an edge of a grid as `(0, 0) (0, 1)`.
void refuseTuplesAsNames(const Table& table) {
  if (table.records().hasOuterList || table.size() < 4 || table.size() % 2 != 0) return;
  for (std::size_t index = 1; index < table.size(); ++index) {
    const bool sharesLine = table.line(index) == table.line(index - 1);
    if (sharesLine != (index % 2 == 1)) return;
  }
  table.fail(
      "each line may be two edges, or one whose ends are tuples; give --input-format pairs "
      "for the first, or put each end in double quotes",
      table.line(0));
}

ListedGraph readUnmarkedTable(const Table& table, const Choices& choices) {
  if (choices.columns) return readPairs(table, choices);
  if (hasSigns(table)) return readNeighborLists(table, choices);

  const std::string name = toLower(table.name());
  const bool isNamedMetis = name.ends_with(".graph") || name.ends_with(".metis");
  const bool isOnlyBrackets = table.records().firstInBrackets == 0U;
  GraphReadings readings(table, choices);
  if (isOnlyBrackets) {
    refuseTuplesAsNames(table);
    readings.consider(asIndexed);
    if (readings.found && hasOnlyPairs(table)) readings.consider(asPairs);
  } else {
    readings.consider(asMetis);
    if (readings.found && isNamedMetis) return std::move(*readings.found);
    readings.consider(asSized);
    if (readings.found && mayStartWithEdge(table)) readings.consider(asPairs);
  }
  readings.consider(asMatrix);
  if (readings.found) return std::move(*readings.found);

  // Nothing else fits, so the likeliest format reads the file, or tells what is wrong with it.
  if (isNamedMetis && !tables::ifItFits([&] { return readPairs(table, choices); })) {
    return readMetis(table, choices);
  }
  if (isShapedLikeMatrix(table) && !tables::ifItFits([&] { return readPairs(table, choices); })) {
    return readAdjacencyMatrix(table, choices);
  }
  ListedGraph pairs = readPairs(table, choices);
  if (!isOnlyBrackets) refuseUnmetSize(table, pairs);
  return pairs;
}

ListedGraph readListedGraph(LineReader& lines, const Choices& choices) {
  detail::StoredText text(lines);
  for (const MarkedFormat& format : markedFormats) {
    if (choices.format ? choices.format == format.name : text.readWith(format.isMarked)) {
      return text.readWith(format.read);
    }
  }
  const Table table(text.text(), lines, {.loneCells = tables::LoneCells::kept});
  if (!choices.format)
    return table.size() == 0 ? readPairs(table, choices) : readUnmarkedTable(table, choices);
  for (const TableFormat& format : tableFormats) {
    if (choices.format == format.reading.format) return format.read(table, choices);
  }
  tables::refuseFormat(*choices.format, graphFormatNames());
}

bool isDirected(const ListedGraph& graph, Directions directions, const LineReader& lines) {
  if (directions != Directions::asWritten) return directions == Directions::followed;
  if (graph.order == ListedGraph::Order::nothing) return false;
  if (graph.order == ListedGraph::Order::direction) return true;
  if (graph.isSymmetric()) return false;
  lines.fail(
      "an edge that is listed at only one of its ends may lead one way, or both; choose "
      "--edges directed or --edges undirected",
      0);
}

}  // namespace
}  // namespace backtrack::graph_formats

namespace backtrack {

Graph readGraph(LineReader& lines, const tables::Choices& choices, Directions directions) {
  graph_formats::ListedGraph listed = graph_formats::readListedGraph(lines, choices);
  std::erase_if(listed.edges, [](Graph::Edge edge) { return edge.first == edge.second; });
  if (graph_formats::isDirected(listed, directions, lines)) {
    return Graph::directed(listed.vertexCount, listed.edges, std::move(listed.names));
  }
  return {listed.vertexCount, std::move(listed.edges), std::move(listed.names)};
}

std::string graphFormatNames() {
  std::string names;
  for (const auto& format : graph_formats::markedFormats) names.append(format.name).append(", ");
  for (const auto& format : graph_formats::tableFormats)
    names.append(format.reading.format).append(", ");
  return names.substr(0, names.size() - 2);
}

}  // namespace backtrack
