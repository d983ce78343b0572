#include "commands.hpp"
#include "shared/graph_input.hpp"

#include <backtrack/problems/clique.hpp>
#include <backtrack/problems/clique/colored.hpp>

#include <fmt/format.h>

namespace backtrack::cli {
namespace {

struct CliquePrinter {
  NameList names;

  void operator()(std::string& out, const std::vector<int>& members, Format format) const {
    if (isJson(format)) out += fmt::format(R"({{"size":{},"vertices":)", members.size());
    if (format == Format::text)
      out += fmt::format("size: {}\nvertices: {}", members.size(), members.empty() ? "none" : "");
    names(out, members, format);
    if (isJson(format)) out += '}';
  }
};

template <class P>
Method searchCliques(const Graph& graph, const Request& /*request*/) {
  return search(P(graph), CliquePrinter{NameList(graph)}, {.blocks = true});
}

}  // namespace

Command cliqueCommand() {
  const std::string node = "a decision on each of some vertices";
  return Definition<Graph>{
      .about = {.name = "clique",
                .arguments = "FILE",
                .summary = "Find the most vertices of a graph that are all neighbors",
                .examples = {"map.txt", "myciel3.col --format json"},
                .options = withGraphOptions()},
      .read = [](const Request& request) { return readGraphArgument(request); },
      .strategies =
          {{{"colored", "Bound by a greedy coloring of the vertices that could still join", node},
            searchCliques<ColoredClique>},
           {{"plain", "The textbook's: take or leave each vertex; bound by those left", node},
            searchCliques<Clique>}},
      .identify = identifyGraph,
      .prefer =
          [](const Graph& graph, const Request& request) {
            return Names{request.wantsTextbook() && graph.vertexCount() <= 24 ? "plain"
                                                                              : "colored"};
          }};
}

}  // namespace backtrack::cli
