#include <backtrack/problems/coloring/graph_picture.hpp>

#include <cstddef>
#include <string>

namespace backtrack {
namespace {

/// Pictures have no arrowheads, so a small graph's one-way edges say where they lead.
std::string directionOf(const Graph& graph, int one, int other) {
  constexpr int mostEdgesWithText = 40;
  if (graph.edgeCount() > mostEdgesWithText || graph.hasArc(one, other) == graph.hasArc(other, one))
    return "";
  return "to " + graph.name(graph.hasArc(one, other) ? other : one);
}

GraphView plainView(const Graph& graph) {
  GraphView view;
  for (int vertex = 0; vertex < graph.vertexCount(); ++vertex) {
    view.vertices.push_back({graph.name(vertex)});
    for (const int neighbor : graph.neighbors(vertex)) {
      if (neighbor > vertex && graph.edgeCount() <= maxDrawnEdges)
        view.edges.push_back({static_cast<std::size_t>(vertex), static_cast<std::size_t>(neighbor),
                              Mark::none, directionOf(graph, vertex, neighbor)});
    }
  }
  return view;
}

/// It lies on top of the plain one.
void addHeavyEdge(GraphView& view, std::size_t from, std::size_t to) {
  view.edges.push_back({from, to, Mark::placed});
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
    if (step > 0) addHeavyEdge(view, path[step - 1], path[step]);
  }
  if (isClosed) addHeavyEdge(view, path.back(), path.front());
  return view;
}

View drawEdges(const Graph& graph, const std::vector<Graph::Edge>& taken) {
  if (graph.vertexCount() > maxDrawnVertices) return "edges taken: " + std::to_string(taken.size());
  GraphView view = plainView(graph);
  for (const auto& [from, to] : taken) {
    view.vertices[from].mark = Mark::placed;
    view.vertices[to].mark = Mark::placed;
    addHeavyEdge(view, from, to);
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
      addHeavyEdge(view, members[earlier], members[i]);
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
