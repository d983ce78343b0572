#include "hamiltonian/obstacle.hpp"

#include <backtrack/problems/hamiltonian/edges.hpp>

#include <algorithm>
#include <tuple>
#include <utility>

namespace backtrack {

auto EdgeHamiltonian::settingOf(Graph graph, Shape shape) -> std::shared_ptr<const Setting> {
  // A single vertex and the hub make a cycle only as two nodes each.
  const bool isSplit =
      graph.isDirected() || shape == Shape::directedPath || graph.vertexCount() == 1;
  std::string obstacle = hamiltonianObstacle(graph, shape == Shape::cycle);
  return std::make_shared<const Setting>(
      Setting{std::move(graph), shape, isSplit ? 2 : 1, std::move(obstacle)});
}

EdgeChoice EdgeHamiltonian::choiceOf(const Setting& setting) {
  const Graph& graph = setting.graph;
  const bool isSplit = setting.nodesPerVertex == 2;
  const bool hasHub = setting.shape != Shape::cycle;
  const int hub = graph.vertexCount();
  const int vertices = hasHub ? hub + 1 : hub;

  const int innerEdges = isSplit ? vertices : 0;
  std::vector<EdgeChoice::Edge> edges;
  edges.reserve(innerEdges + graph.edgeCount());
  for (int vertex = 0; vertex < innerEdges; ++vertex)
    edges.emplace_back(2 * vertex, 2 * vertex + 1);
  const auto addArc = [&](int from, int to) {
    if (isSplit) {
      edges.emplace_back(2 * from + 1, 2 * to);
    } else if (from < to) {
      edges.emplace_back(from, to);
    }
  };
  for (int from = 0; from < graph.vertexCount(); ++from) {
    for (const int to : graph.neighbors(from)) {
      if (graph.hasArc(from, to)) addArc(from, to);
    }
    if (hasHub) {
      addArc(from, hub);
      addArc(hub, from);
    }
  }

  EdgeChoice choice(vertices * setting.nodesPerVertex, std::move(edges));
  for (int edge = 0; edge < innerEdges; ++edge) choice.take(edge);
  return choice;
}

EdgeHamiltonian::EdgeHamiltonian(Graph graph, Shape shape)
    : setting_(settingOf(std::move(graph), shape)),
      choice_(choiceOf(*setting_)),
      hasFailed_(!setting_->obstacle.empty() || !choice_.deduce()) {}

/// To go on where the last move has ended keeps a mistake close to the failure that it causes.
int EdgeHamiltonian::nodeToGuessAt() const {
  if (const auto end = choice_.latestEnd()) return *end;
  int narrowest = 0;
  for (int node = 1; node < choice_.vertexCount(); ++node) {
    if (choice_.openAt(node) < choice_.openAt(narrowest)) narrowest = node;
  }
  return narrowest;
}

auto EdgeHamiltonian::candidates() const -> std::vector<Move> {
  std::vector<Move> moves;
  if (hasFailed_ || choice_.isCycle()) return moves;
  const int node = nodeToGuessAt();
  for (const EdgeChoice::Link link : choice_.linksOf(node)) {
    if (choice_.isOpen(link.edge)) moves.push_back({node, link.edge});
  }
  std::ranges::sort(moves, {}, [&](Move move) {
    const auto [one, other] = choice_.endsOf(move.edge);
    const int neighbor = one == node ? other : one;
    return std::tuple(choice_.openAt(neighbor), choice_.takenAt(neighbor), neighbor);
  });
  return moves;
}

std::size_t EdgeHamiltonian::apply(Move move) {
  const std::size_t decisions = choice_.decisions();
  for (const EdgeChoice::Link link : choice_.linksOf(move.node)) {
    if (link.edge == move.edge) break;
    if (choice_.isOpen(link.edge)) choice_.drop(link.edge);
  }
  hasFailed_ = !choice_.take(move.edge) || !choice_.deduce();
  return decisions;
}

void EdgeHamiltonian::undo(Move /*move*/, std::size_t decisions) {
  choice_.undoTo(decisions);
  hasFailed_ = false;
}

std::vector<int> EdgeHamiltonian::solution() const {
  if (!isComplete()) return {};
  const int nodesPerVertex = setting_->nodesPerVertex;
  const int start = setting_->shape == Shape::cycle ? 0 : hub();

  // The walk leaves the start by its exit, or else for the lesser of its two neighbors.
  int previous = start * nodesPerVertex;
  int node = previous + nodesPerVertex - 1;
  std::vector<int> vertices;
  if (start != hub()) vertices.push_back(start);
  while (std::ssize(vertices) < hub()) {
    const auto links = choice_.linksOf(node);
    const auto next = std::ranges::find_if(links, [&](EdgeChoice::Link link) {
      return choice_.isTaken(link.edge) && link.neighbor != previous;
    });
    previous = std::exchange(node, next->neighbor);
    if (node % nodesPerVertex == 0) vertices.push_back(vertexOf(node));
  }
  return vertices;
}

std::string EdgeHamiltonian::describe(Move move) const {
  const Graph& graph = setting_->graph;
  const bool isSplit = setting_->nodesPerVertex == 2;
  const int from = vertexOf(choice_.endsOf(move.edge).first);
  const int to = vertexOf(choice_.endsOf(move.edge).second);
  if (from == hub()) return "start at " + graph.name(to);
  if (to == hub()) return "end at " + graph.name(from);
  return graph.name(from) + (isSplit ? " -> " : " - ") + graph.name(to);
}

NodeFacts EdgeHamiltonian::nodeFacts() const {
  if (!setting_->obstacle.empty()) return {.failure = setting_->obstacle};
  return {.failure = hasFailed_ ? "the edges that are forced leave a vertex without two" : ""};
}

View EdgeHamiltonian::view() const {
  std::vector<Graph::Edge> taken;
  for (int node = 0; node < choice_.vertexCount(); ++node) {
    for (const EdgeChoice::Link link : choice_.linksOf(node)) {
      if (!choice_.isTaken(link.edge) || choice_.endsOf(link.edge).first != node) continue;
      const int from = vertexOf(node);
      const int to = vertexOf(link.neighbor);
      if (from != to && from != hub() && to != hub()) taken.emplace_back(from, to);
    }
  }
  return drawEdges(setting_->graph, taken);
}

}  // namespace backtrack
