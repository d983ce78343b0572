// Hamiltonian cycles, cliques, tours of cities and knight's tours, against brute force.
#include <backtrack/backtrack.hpp>
#include <backtrack/problems/clique/colored.hpp>
#include <backtrack/problems/hamiltonian/directed.hpp>
#include <backtrack/problems/hamiltonian/edges.hpp>
#include <backtrack/problems/hamiltonian/pruned.hpp>
#include <backtrack/problems/knights_tour.hpp>
#include <backtrack/problems/knights_tour/blocks.hpp>
#include <backtrack/problems/knights_tour/pruned.hpp>
#include <backtrack/problems/tsp.hpp>
#include <backtrack/problems/tsp/one_tree.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <string>
#include <vector>

namespace classics_test {

using namespace backtrack;
using Shape = Hamiltonian::Shape;
using Way = std::vector<int>;

Graph randomGraph(int vertices, Random& random) {
  const auto density = 2 + random.below(7);
  std::vector<Graph::Edge> edges;
  for (int from = 0; from < vertices; ++from) {
    for (int to = 0; to < from; ++to) {
      if (random.below(10) < density) edges.emplace_back(from, to);
    }
  }
  return {vertices, edges};
}

std::vector<Way> everyOrder(int count) {
  std::vector<Way> orders;
  Way order(count);
  std::iota(order.begin(), order.end(), 0);
  do {
    orders.push_back(order);
  } while (std::ranges::next_permutation(order).found);
  return orders;
}

bool visitsAll(const Graph& graph, const Way& way, bool isClosed) {
  for (std::size_t i = 0; i + (isClosed ? 0 : 1) < way.size(); ++i) {
    if (!graph.hasEdge(way[i], way[(i + 1) % way.size()])) return false;
  }
  return std::ssize(std::set(way.begin(), way.end())) == graph.vertexCount();
}

TEST(Hamiltonian, FindsEachCycleAndEachPathOnce) {
  Random random(1);
  for (int trial = 0; trial < 120; ++trial) {
    const int n = 1 + trial % 6;
    const Graph graph = randomGraph(n, random);
    for (const Shape shape : {Shape::cycle, Shape::path, Shape::directedPath}) {
      std::vector<Way> expected = everyOrder(n);
      std::erase_if(expected, [&](const Way& way) {
        if (shape == Shape::cycle)
          return n < 3 || way[0] != 0 || way[1] > way.back() || !visitsAll(graph, way, true);
        return (shape == Shape::path && way[0] > way.back()) || !visitsAll(graph, way, false);
      });
      ASSERT_EQ(all(Hamiltonian(graph, shape)).value, expected) << trial;
      ASSERT_THAT(all(EdgeHamiltonian(graph, shape)).value,
                  testing::UnorderedElementsAreArray(expected))
          << trial;
      ASSERT_THAT(all(PrunedHamiltonian(graph, shape)).value,
                  testing::UnorderedElementsAreArray(expected))
          << trial;
    }
  }
}

TEST(Hamiltonian, FollowsTheArrowsOfADirectedGraph) {
  Random random(5);
  std::size_t found = 0;
  for (int trial = 0; trial < 180; ++trial) {
    const int n = 1 + trial % 6;
    const auto density = 3 + random.below(6);
    std::set<Graph::Edge> arcs;
    for (int pair = 0; pair < n * n; ++pair) {
      if (pair / n != pair % n && random.below(10) < density) arcs.emplace(pair / n, pair % n);
    }
    const Graph graph = Graph::directed(n, {arcs.begin(), arcs.end()});
    for (const Shape shape : {Shape::cycle, Shape::path}) {
      std::vector<Way> expected = everyOrder(n);
      std::erase_if(expected, [&](const Way& way) {
        for (int step = 1; step < n; ++step) {
          if (!arcs.contains({way[step - 1], way[step]})) return true;
        }
        return shape == Shape::cycle && (way[0] != 0 || !arcs.contains({way.back(), 0}));
      });
      ASSERT_EQ(all(Hamiltonian(graph, shape)).value, expected) << trial;
      ASSERT_THAT(all(EdgeHamiltonian(graph, shape)).value,
                  testing::UnorderedElementsAreArray(expected))
          << trial;
      ASSERT_THAT(all(DirectedHamiltonian(graph, shape)).value,
                  testing::UnorderedElementsAreArray(expected))
          << trial;
      found += expected.size();
    }
  }
  EXPECT_GT(found, 1000U);
}

/// A cycle through all vertices in a random order, hidden among random edges.
std::vector<Graph::Edge> plantedCycle(int n, int edgeCount, Random& random) {
  Way order(n);
  std::iota(order.begin(), order.end(), 0);
  random.shuffle(order);
  std::vector<Graph::Edge> edges;
  edges.reserve(edgeCount);
  for (int step = 0; step < n; ++step) edges.emplace_back(order[step], order[(step + 1) % n]);
  while (std::ssize(edges) < edgeCount) {
    const auto from = static_cast<int>(random.below(n));
    const auto to = static_cast<int>(random.below(n));
    if (from != to) edges.emplace_back(from, to);
  }
  return edges;
}

TEST(Hamiltonian, AChoiceOfEdgesCountsAsThePathsDo) {
  Random random(6);
  for (int trial = 0; trial < 60; ++trial) {
    const int n = 8 + trial % 8;
    const std::vector<Graph::Edge> edges = plantedCycle(n, 2 * n, random);
    const Graph graph = trial % 3 == 0 ? Graph::directed(n, edges) : Graph(n, edges);
    const Shape shape = trial % 2 == 0 ? Shape::cycle : Shape::path;
    const EdgeHamiltonian problem(graph, shape);
    ASSERT_EQ(count(problem).value, count(Hamiltonian(graph, shape)).value) << trial;
    if (trial < 6) {
      const CheckReport report = check(problem, {.nodeLimit = 200});
      EXPECT_TRUE(report) << report;
    }
  }
}

TEST(Hamiltonian, AChoiceOfEdgesFindsTheCycleOfALargeSparseGraph) {
  Random random(7);
  for (int trial = 0; trial < 12; ++trial) {
    const int n = 200 + 50 * trial;
    const std::vector<Graph::Edge> edges = plantedCycle(n, 2 * n, random);
    const Graph graph = trial % 3 == 0 ? Graph::directed(n, edges) : Graph(n, edges);
    const auto found =
        first(EdgeHamiltonian(graph), {.nodeLimit = 200'000, .order = Order::alternating});
    ASSERT_TRUE(found.value) << trial;
    const Way& cycle = *found.value;
    ASSERT_EQ(std::ssize(std::set(cycle.begin(), cycle.end())), n);
    for (int step = 0; step < n; ++step)
      ASSERT_TRUE(graph.hasArc(cycle[step], cycle[(step + 1) % n])) << trial;
  }
}

TEST(Clique, BothBoundsFindALargestOne) {
  Random random(2);
  for (int trial = 0; trial < 100; ++trial) {
    const Graph graph = randomGraph(trial % 13, random);
    std::vector<Way> cliques{{}};
    for (std::size_t i = 0; i < cliques.size(); ++i) {
      for (int next = cliques[i].empty() ? 0 : cliques[i].back() + 1; next < graph.vertexCount();
           ++next) {
        Way larger = cliques[i];
        if (!std::ranges::all_of(larger, [&](int member) { return graph.hasEdge(member, next); }))
          continue;
        larger.push_back(next);
        cliques.push_back(larger);
      }
    }
    ASSERT_EQ(count(ColoredClique(graph)).value, cliques.size());
    for (const Way& found : {*best(Clique(graph)).value, *best(ColoredClique(graph)).value}) {
      ASSERT_EQ(found.size(), cliques.back().size()) << trial;
      ASSERT_THAT(cliques, testing::Contains(found));
    }
  }
}

RoadMap randomMap(int cities, int kind, Random& random) {
  const std::uint64_t longest = kind % 3 == 0 ? 4 : kind % 3 == 1 ? 1000 : RoadMap::maxDistance;
  std::vector matrix(cities, std::vector<std::int64_t>(cities));
  for (int from = 0; from < cities; ++from) {
    for (int to = 0; to < cities; ++to) {
      const bool isMissing = kind % 5 < 2 && random.below(5) < 2;
      matrix[from][to] =
          isMissing ? RoadMap::noRoad : static_cast<std::int64_t>(random.below(longest));
      if (kind % 2 == 0 && to < from) matrix[from][to] = matrix[to][from];
    }
  }
  return RoadMap(matrix);
}

template <class P>
std::int64_t shortestLength(const RoadMap& map) {
  const auto tour = best(P(map)).value;
  EXPECT_TRUE(!tour || std::ssize(std::set(tour->begin(), tour->end())) == map.cityCount());
  return tour ? map.lengthOf(*tour) : RoadMap::noRoad;
}

TEST(Salesman, EachBoundFindsAShortestTour) {
  Random random(3);
  for (int trial = 0; trial < 420; ++trial) {
    const RoadMap map = randomMap(1 + trial % 7, trial, random);
    std::int64_t least = RoadMap::noRoad;
    for (const Way& tour : everyOrder(map.cityCount())) least = std::min(least, map.lengthOf(tour));
    ASSERT_EQ(shortestLength<Salesman>(map), least) << trial;
    ASSERT_EQ(shortestLength<HeldKarpSalesman>(map), least) << trial;
    ASSERT_EQ(shortestLength<OneTreeSalesman>(map), least) << trial;
  }
}

TEST(Salesman, TheOneTreeBranchesWhereItsGuessIsNotEnough) {
  Random random(4);
  int branched = 0;
  for (int trial = 0; trial < 30; ++trial) {
    const RoadMap map = randomMap(12, trial, random);
    ASSERT_EQ(shortestLength<OneTreeSalesman>(map), shortestLength<HeldKarpSalesman>(map)) << trial;
    branched += best(OneTreeSalesman(map)).statistics.nodes > 3 ? 1 : 0;
  }
  EXPECT_GT(branched, 0);
}

TEST(KnightBoards, HaveThePublishedClosedTours) {
  EXPECT_EQ(count(PrunedKnightsTour(KnightBoard(6), {.isClosed = true})).value, 9862U);
  EXPECT_EQ(count(PrunedKnightsTour({6, 5}, {14, true})).value, 8U);
  EXPECT_EQ(count(KnightsTour({3, 10}, {.isClosed = true})).value, 16U);
  EXPECT_EQ(count(PrunedKnightsTour(KnightBoard(5), {})).value, 1728U);
  const KnightBoard large(50);
  EXPECT_TRUE(visitsAll(large.graph(),
                        first(PrunedKnightsTour(large, {.isClosed = true})).value.value(), true));
}

TEST(KnightBoards, AreCalledImpossibleJustWhereASearchFindsNothing) {
  for (int rows = 1; rows <= 5; ++rows) {
    for (int columns = 1; rows * columns <= 30 && columns <= 10; ++columns) {
      const KnightBoard board(rows, columns);
      EXPECT_EQ(!board.obstacle(true), first(PrunedHamiltonian(board.graph())).value.has_value());
      std::set<int> starts;
      forEach(PrunedHamiltonian(board.graph(), Shape::path),
              [&](const Way& way) { starts.insert({way.front(), way.back()}); });
      EXPECT_EQ(!board.obstacle(false), !starts.empty()) << rows << 'x' << columns;
      for (const int start : starts) EXPECT_TRUE(board.mayStartAt(start));
    }
  }
}

TEST(KnightBoards, OfAnyShapeGetATourFromBlocks) {
  for (const int rows : {3, 4, 5, 6, 7, 12, 13}) {
    for (const int columns : {9, 10, 11, 14, 23, 40}) {
      for (const KnightBoard& board : {KnightBoard(rows, columns), KnightBoard(columns, rows)}) {
        const bool isClosed = !board.obstacle(true);
        for (int start = 0; start < board.squares(); start += board.squares() / 3 + 1) {
          const auto tour = joinedTour(board, {start, isClosed});
          ASSERT_EQ(tour.has_value(), board.mayStartAt(start)) << rows << 'x' << columns;
          EXPECT_TRUE(!tour ||
                      (tour->front() == start && visitsAll(board.graph(), *tour, isClosed)));
        }
      }
    }
  }
}

}  // namespace classics_test
