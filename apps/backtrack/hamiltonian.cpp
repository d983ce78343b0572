#include "commands.hpp"
#include "shared/graph_input.hpp"
#include "shared/table_options.hpp"
#include "shared/trial.hpp"

#include <backtrack/problems/hamiltonian.hpp>
#include <backtrack/problems/hamiltonian/directed.hpp>
#include <backtrack/problems/hamiltonian/edges.hpp>
#include <backtrack/problems/hamiltonian/pruned.hpp>

namespace backtrack::cli {
namespace {

struct WantedWay {
  Graph graph;
  Hamiltonian::Shape shape;
};

WantedWay readWantedWay(const Request& request) {
  Directions directions = Directions::asWritten;
  if (const auto areDirected = isFirstWord(request, "edges", "directed", "undirected")) {
    directions = *areDirected ? Directions::followed : Directions::ignored;
  }
  return {readGraphArgument(request, directions),
          request.has("path") ? Hamiltonian::Shape::path : Hamiltonian::Shape::cycle};
}

template <class P>
Method searchWays(const WantedWay& way, const Request& /*request*/) {
  return search(P(way.graph, way.shape), NameList(way.graph));
}

Method searchWithPruning(const WantedWay& way, const Request& request) {
  return way.graph.isDirected() ? searchWays<DirectedHamiltonian>(way, request)
                                : searchWays<PrunedHamiltonian>(way, request);
}

/// A path that is extended at its end has few setbacks in an easy graph, and countless in another.
bool isEasy(const WantedWay& way) {
  constexpr std::uint64_t setbacks = 100'000;
  const std::uint64_t steps = way.graph.vertexCount() + setbacks;
  if (way.graph.isDirected())
    return answersWithin(DirectedHamiltonian(way.graph, way.shape), steps);
  return answersWithin(PrunedHamiltonian(way.graph, way.shape), steps);
}

Names preferredForWays(const WantedWay& way, const Request& request) {
  constexpr int mostVerticesForTextbook = 24;
  if (request.wantsTextbook() && way.graph.vertexCount() <= mostVerticesForTextbook)
    return {"plain"};
  return {isEasy(way) ? "pruned" : "edges"};
}

}  // namespace

Command hamiltonianCommand() {
  using Shape = Hamiltonian::Shape;
  const std::string node = "a path that visits no vertex twice";
  return Definition<WantedWay>{
      .about = {.name = "hamiltonian",
                .arguments = "FILE",
                .summary = "Visit every vertex of a graph once, and come back",
                .examples = {"ring.txt", "ring.txt --count", "map.txt --path --first"},
                .options = withGraphOptions({{"path", "", "Seek paths, which need not come back"},
                                             {"edges", "directed|undirected",
                                              "Whether an edge leads only from its first vertex; "
                                              "by default, if it has an arrow"}})},
      .read = readWantedWay,
      .strategies = {{{"pruned", "Fewest onward edges first; stop once a vertex is cut off", node},
                      searchWithPruning},
                     {{.name = "edges",
                       .summary = "Take each edge that is forced; for large, sparse graphs",
                       .node = "some edges, with all that they force",
                       .orderForFirst = Order::alternating},
                      searchWays<EdgeHamiltonian>},
                     {{"plain", "The textbook's: each neighbor in order", node},
                      searchWays<Hamiltonian>}},
      .identify =
          [](const WantedWay& way) {
            return (way.shape == Shape::path ? "path" : "cycle") + identifyGraph(way.graph);
          },
      .prefer = preferredForWays};
}

}  // namespace backtrack::cli
