// Graph coloring as a constraint model: a variable for each vertex, and a != for each edge.
//
//   backtrack::first(backtrack::CspColoring(australia, 3, {.inference = Inference::forward}));
#pragma once

#include <backtrack/constraints/model/wording.hpp>
#include <backtrack/constraints/textbook/textbook_search.hpp>
#include <backtrack/problems/coloring/graph.hpp>
#include <backtrack/problems/coloring/graph_picture.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace backtrack {

/// The values are the colors from 1.
inline csp::Model coloringModel(const Graph& graph, int colors) {
  csp::Model model;
  std::vector<csp::Variable> vertices;
  for (int vertex = 0; vertex < graph.vertexCount(); ++vertex) {
    vertices.push_back(model.variable(graph.name(vertex), 1, std::max(colors, 1)));
    if (colors == 0) model.forbid(vertices.back(), 1);
    for (const int earlier : graph.neighbors(vertex)) {
      if (earlier < vertex)
        model.require(vertices[earlier] != vertices[vertex],
                      graph.name(earlier) + " ≠ " + graph.name(vertex));
    }
  }
  return model;
}

/// The search of that model, with solutions and pictures in the graph's terms.
class CspColoring : public csp::TextbookSearch {
 public:
  CspColoring(Graph graph, int colors, csp::Heuristics heuristics = {})
      : TextbookSearch(coloringModel(graph, colors), heuristics),
        graph_(std::make_shared<const Graph>(std::move(graph))) {}

  /// A color from 0 for each vertex.
  std::vector<int> solution() const {
    std::vector<int> colorOf = TextbookSearch::solution();
    for (int& color : colorOf) --color;
    return colorOf;
  }

  MoveFacts moveFacts(csp::Assignment move) const { return factsOf(move, vertexOf); }
  NodeFacts nodeFacts() const { return factsHere(vertexOf); }

  /// An open vertex shows its domain.
  View view() const {
    if (graph_->vertexCount() > maxDrawnVertices) return csp::listDomains(model(), domains());
    GraphView view = drawColoring(*graph_, {});
    for (csp::Variable x; x.index < view.vertices.size(); ++x.index) {
      GraphView::Vertex& vertex = view.vertices[x.index];
      if (domains().size(x) == 0) vertex.mark = Mark::conflict;
      if (domains().isAssigned(x)) vertex.color = static_cast<int>(TextbookSearch::solution()[x]);
      if (!domains().isAssigned(x)) vertex.note = csp::domainText(model(), domains(), x);
    }
    return view;
  }

 private:
  static CellPosition vertexOf(csp::Assignment entry) {
    return {static_cast<int>(entry.variable.index), 0};
  }

  std::shared_ptr<const Graph> graph_;
};

}  // namespace backtrack
