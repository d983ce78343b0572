#include <backtrack/problems/coloring/graph_picture.hpp>

#include <cstddef>
#include <string>

namespace backtrack {
namespace {

ViewEdge edgeBetween(const Graph& graph, int from, int to, Mark mark = Mark::none) {
  return {.from = static_cast<std::size_t>(from),
          .to = static_cast<std::size_t>(to),
          .mark = mark,
          .isArrow = graph.isDirected()};
}

GraphView plainView(const Graph& graph) {
  GraphView view;
  for (int vertex = 0; vertex < graph.vertexCount(); ++vertex) {
    view.vertices.push_back({graph.name(vertex)});
    if (graph.edgeCount() > maxDrawnEdges) continue;
    for (const int neighbor : graph.neighbors(vertex)) {
      const bool startsHere =
          graph.isDirected() ? graph.hasArc(vertex, neighbor) : neighbor > vertex;
      if (startsHere) view.edges.push_back(edgeBetween(graph, vertex, neighbor));
    }
  }
  return view;
}

/// It lies on top of the plain one.
void addHeavyEdge(GraphView& view, const Graph& graph, int from, int to) {
  view.edges.push_back(edgeBetween(graph, from, to, Mark::placed));
}

std::string shareOf(const Graph& graph, const std::vector<int>& vertices) {
  return std::to_string(vertices.size()) + " of " + std::to_string(graph.vertexCount()) +
         " vertices";
}

}  // namespace

View drawPath(const Graph& graph, const std::vector<int>& path, bool isClosed) {
  if (graph.vertexCount() > maxDrawnVertices) return shareOf(graph, path) + " visited";
  GraphView view = plainView(graph);
  for (std::size_t step = 0; step < path.size(); ++step) {
    view.vertices[path[step]].mark = step + 1 == path.size() ? Mark::current : Mark::placed;
    if (step > 0) addHeavyEdge(view, graph, path[step - 1], path[step]);
  }
  if (isClosed) addHeavyEdge(view, graph, path.back(), path.front());
  return view;
}

View drawEdges(const Graph& graph, const std::vector<Graph::Edge>& taken) {
  if (graph.vertexCount() > maxDrawnVertices) return "edges taken: " + std::to_string(taken.size());
  GraphView view = plainView(graph);
  for (const auto& [from, to] : taken) {
    view.vertices[from].mark = Mark::placed;
    view.vertices[to].mark = Mark::placed;
    addHeavyEdge(view, graph, from, to);
  }
  return view;
}

View drawClique(const Graph& graph, const std::vector<int>& members,
                const std::vector<int>& candidates) {
  if (graph.vertexCount() > maxDrawnVertices) return shareOf(graph, members) + " taken";
  GraphView view = plainView(graph);
  for (GraphView::Vertex& vertex : view.vertices) vertex.mark = Mark::excluded;
  for (const int vertex : candidates) view.vertices[vertex].mark = Mark::none;
  for (std::size_t i = 0; i < members.size(); ++i) {
    view.vertices[members[i]].mark = Mark::placed;
    for (std::size_t earlier = 0; earlier < i && view.edges.size() < 2 * maxDrawnEdges; ++earlier)
      view.edges.push_back({static_cast<std::size_t>(members[earlier]),
                            static_cast<std::size_t>(members[i]), Mark::placed});
  }
  return view;
}

GraphView drawColoring(const Graph& graph, const std::vector<int>& colorOf) {
  GraphView view = plainView(graph);
  for (std::size_t vertex = 0; vertex < colorOf.size(); ++vertex)
    view.vertices[vertex].color = colorOf[vertex] + 1;
  return view;
}

}  // namespace backtrack
