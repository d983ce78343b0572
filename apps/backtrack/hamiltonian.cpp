#include "commands.hpp"
#include "shared/graph_input.hpp"

#include <backtrack/problems/hamiltonian.hpp>
#include <backtrack/problems/hamiltonian/pruned.hpp>

namespace backtrack::cli {
namespace {

struct WantedWay {
  Graph graph;
  Hamiltonian::Shape shape;
};

template <class P>
Solver searchWays(const WantedWay& way, const Request& /*request*/) {
  return search(P(way.graph, way.shape), NameList(way.graph));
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
                .options = {{"path", "", "Seek paths, which need not come back"},
                            graphFormatOption()}},
      .read =
          [](const Request& request) {
            return WantedWay{readGraphArgument(request),
                             request.has("path") ? Shape::path : Shape::cycle};
          },
      .strategies = {{{"pruned", "Fewest onward edges first; stop once a vertex is cut off", node},
                      searchWays<PrunedHamiltonian>},
                     {{"plain", "The textbook's: each neighbor in order", node},
                      searchWays<Hamiltonian>}},
      .choose =
          [](const WantedWay& way, const Request& request) {
            return request.wantsTextbook() && way.graph.vertexCount() <= 24 ? "plain" : "pruned";
          },
      .identify =
          [](const WantedWay& way) {
            return (way.shape == Shape::path ? "path" : "cycle") + identifyGraph(way.graph);
          }};
}

}  // namespace backtrack::cli
