#include "commands.hpp"
#include "shared/constraint_options.hpp"
#include "shared/graph_input.hpp"

#include <backtrack/cli/escape.hpp>
#include <backtrack/problems/coloring.hpp>
#include <backtrack/problems/coloring/csp.hpp>
#include <backtrack/problems/coloring/in_order.hpp>

#include <fmt/format.h>

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace backtrack::cli {
namespace {

struct ColoringInput {
  Graph graph;
  std::optional<int> colors;
  csp::Heuristics heuristics;
};

ColoringInput readColoringInput(const Request& request) {
  const std::optional<int> colors = request.integer("colors", 0, Dsatur::maxColors);
  const bool wantsSeveral = request.counts() || request.options.solutionLimit > 1U ||
                            request.k() != 0 || request.uses(Shared::ties);
  if (!colors && wantsSeveral) {
    throw std::invalid_argument(
        "to count, list or draw colorings, give their number of colors with --colors K");
  }
  return {readGraphArgument(request), colors, readHeuristics(request)};
}

std::string identifyColoringInput(const ColoringInput& input) {
  const std::string text = std::to_string(input.colors.value_or(-1)) + identifyGraph(input.graph);
  const std::string heuristics = identifyHeuristics(input.heuristics);
  return heuristics == identifyHeuristics({}) ? text : text + '\n' + heuristics;
}

struct ColoringPrinter {
  const Graph* graph;

  void operator()(std::string& out, const std::vector<int>& colorOf, Format format) const {
    const char* separator = isJson(format) ? "," : format == Format::compact ? " " : "\n";
    if (isJson(format)) out += '{';
    for (int vertex = 0; vertex < graph->vertexCount(); ++vertex) {
      if (vertex > 0) out += separator;
      if (isJson(format)) out += jsonString(graph->name(vertex)) + ':';
      if (format == Format::text) out += graph->name(vertex) + ": ";
      out += std::to_string(colorOf[vertex] + 1);
    }
    if (isJson(format)) out += '}';
  }

  void operator()(std::string& out, const FewestColors::Solution& best, Format format) const {
    if (isJson(format)) out += fmt::format(R"({{"colors":{},"coloring":)", best.colors);
    if (format == Format::text)
      out += counted(best.colors, "color") + (best.colors > 0 ? "\n" : "");
    (*this)(out, best.colorOf, format);
    if (isJson(format)) out += '}';
  }
};

Method searchFewestColors(const Graph& graph) {
  const FewestColors problem(graph);
  const ColoringPrinter printer{&graph};
  Method method = search(problem, printer);
  method.bestWhenStopped = [problem, printer](const Snapshot& stopped, Format format) {
    const auto [least, best] = boundColors(problem, stopped);
    std::string text;
    printer(text, best, format);
    if (isJson(format)) text.insert(text.size() - 1, fmt::format(R"(,"lowerBound":{})", least));
    return StoppedOptimum{text, runtime::AnyValue::ordered(best.colors),
                          runtime::AnyValue::ordered(least)};
  };
  return method;
}

Method searchColorings(const ColoringInput& input, const Request& /*request*/) {
  if (!input.colors) return searchFewestColors(input.graph);
  return search(Colorings(input.graph, *input.colors), ColoringPrinter{&input.graph},
                {.blocks = true});
}

Method countColorClasses(const ColoringInput& input, const Request& /*request*/) {
  return search(ColoringCounter(input.graph, *input.colors), ColoringPrinter{&input.graph});
}

Method searchInOrder(const ColoringInput& input, const Request& /*request*/) {
  return search(ColoringInOrder(input.graph, *input.colors), ColoringPrinter{&input.graph},
                {.blocks = true});
}

Method searchColoringModel(const ColoringInput& input, const Request& request) {
  return search(CspColoring(input.graph, *input.colors, readHeuristics(request)),
                ColoringPrinter{&input.graph}, {.blocks = true});
}

Objection lackOfColors(const ColoringInput& input, const Request& request) {
  if (input.colors) return std::nullopt;
  return request.uses(Shared::compare) && !request.strategy() ? notForThisInput
                                                              : "needs --colors K";
}

Objection lackOfColorsOrModel(const ColoringInput& input, const Request& request) {
  return input.colors ? lackOfModel(request) : lackOfColors(input, request);
}

/// The namings of one split are a multiplicity, which must fit 64 bits.
bool hasFewNamings(const ColoringInput& input) {
  double namings = 1;
  for (int named = 0; named < std::min(*input.colors, input.graph.vertexCount()); ++named)
    namings *= *input.colors - named;
  return namings < 0x1p64;
}

}  // namespace

Command coloringCommand() {
  return Definition<ColoringInput>{
      .about = {.name = "coloring",
                .arguments = "FILE",
                .summary = "Color a graph with the fewest colors, so that neighbors differ",
                .examples = {"myciel3.col", "map.txt --format json", "map.txt --colors 4 --count"},
                .options = withConstraintOptions(withGraphOptions(
                    {{"colors", "K", "List or count the colorings with K labeled colors"}}))},
      .read = readColoringInput,
      .strategies = {{{"dsatur", "First the vertex whose neighbors show the most colors",
                       "the root, a choice of K, a vertex colored, or a color renamed"},
                      searchColorings,
                      [](const ColoringInput&, const Request& request) {
                        return lackOfModel(request);
                      }},
                     {{"classes", "The same, counting the renamings of colors without making them",
                       "a coloring of some vertices, up to the names of its colors", 1, false,
                       Finds::onlyCounts},
                      countColorClasses,
                      lackOfColorsOrModel},
                     {{"in-order", "The textbook's: each vertex in turn, each color in turn",
                       "a coloring of the first few vertices"},
                      searchInOrder,
                      lackOfColorsOrModel},
                     {{"csp", "A constraint for each edge", constraintNode},
                      searchColoringModel,
                      lackOfColors}},
      .identify = identifyColoringInput,
      .prefer = [](const ColoringInput& input, const Request& request) -> Names {
        if (hasConstraintOptions(request)) return {"csp"};
        if (input.colors && request.uses(Shared::backtracking)) return {"in-order"};
        if (request.watches() || (input.colors && !hasFewNamings(input))) return {"dsatur"};
        return {"classes", "dsatur"};
      }};
}

}  // namespace backtrack::cli
