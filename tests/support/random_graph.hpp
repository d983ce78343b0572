// Seeded random graphs as problems with a key, and a recursive oracle that remembers nothing.
#pragma once

#include <backtrack/values/random.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <ranges>
#include <utility>
#include <vector>

namespace support {

struct Digraph {
  struct Edge {
    int to;
    int cost;
  };

  /// The seed also decides whether there are cycles, and whether costs may be negative.
  explicit Digraph(std::uint64_t seed) : hasCycles(seed % 2 == 1), hasGains(seed / 2 % 2 == 1) {
    backtrack::Random random(seed);
    const int size = 5 + static_cast<int>(random.below(hasCycles ? 6 : 9));
    edges.resize(size);
    for (int from = 0; from < size; ++from) {
      isGoal.push_back(from > 0 && random.below(from + 2 < size ? 9 : 2) == 0);
      toll.push_back(static_cast<int>(random.below(3)));
      const int first = hasCycles ? 0 : from + 1;
      for (std::size_t left = first < size ? 1 + random.below(4) : 0; left > 0; --left) {
        const std::size_t reach = std::min(size - first, hasCycles ? size : 4);
        edges[from].push_back({first + static_cast<int>(random.below(reach)),
                               static_cast<int>(random.below(4)) - (hasGains ? 2 : 0)});
      }
    }
    distance.assign(size, size);
    for (int round = 0; round < size; ++round) {
      for (int from = 0; from < size; ++from) {
        if (isGoal[from]) distance[from] = 0;
        for (const Edge edge : edges[from])
          distance[from] = std::min(distance[from], distance[edge.to] + 1);
      }
    }
    for (int& moves : distance) moves = static_cast<int>(random.below(moves + 1));
  }

  bool hasCycles;
  bool hasGains;
  std::vector<std::vector<Edge>> edges;
  std::vector<bool> isGoal;
  std::vector<int> toll;
  std::vector<int> distance;  // to a goal, or less
};

/// A move is an edge of the current vertex.
template <bool Extends>
struct GraphWalk {
  static constexpr bool extendsComplete = Extends;

  explicit GraphWalk(std::uint64_t seed) : graph(std::make_shared<const Digraph>(seed)) {}

  auto candidates() const { return std::views::iota(0, static_cast<int>(graph->edges[at].size())); }
  bool allows(int edge) const { return (at + 3 * edge) % 11 != 10; }

  int apply(int edge) {
    spent += graph->edges[at][edge].cost;
    return std::exchange(at, graph->edges[at][edge].to);
  }
  void undo(int edge, int from) {
    at = from;
    spent -= graph->edges[at][edge].cost;
  }

  bool isComplete() const { return graph->isGoal[at]; }
  int stateKey() const { return at; }
  int costSoFar() const { return spent; }
  int cost() const { return spent + graph->toll[at]; }
  int bound() const { return graph->hasGains ? spent - 30 : spent; }
  int movesLeft() const { return graph->distance[at]; }

  std::shared_ptr<const Digraph> graph;
  int at = 0;
  int spent = 0;
};

struct Route {
  std::vector<int> moves;
  int cost;
};

/// The solutions that pass no vertex twice, in depth-first order.
template <class P>
void findRoutes(const P& state, std::vector<Route>& routes, std::vector<int> moves = {},
                std::uint32_t passed = 0) {
  if ((passed >> state.at & 1) != 0) return;
  if (state.isComplete()) routes.push_back({moves, state.cost()});
  if (state.isComplete() && !P::extendsComplete) return;
  moves.push_back(0);
  for (const int edge : state.candidates()) {
    if (!state.allows(edge)) continue;
    P child = state;
    child.apply(moves.back() = edge);
    findRoutes(child, routes, moves, passed | 1U << state.at);
  }
}

}  // namespace support
