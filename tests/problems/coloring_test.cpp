#include <backtrack/backtrack.hpp>
#include <backtrack/problems/coloring.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <random>
#include <set>
#include <stdexcept>
#include <utility>
#include <vector>

namespace backtrack {
namespace {

using Edges = std::vector<Graph::Edge>;

bool isProper(const Edges& edges, const std::vector<int>& colorOf) {
  return std::ranges::none_of(
      edges, [&](auto edge) { return colorOf[edge.first] == colorOf[edge.second]; });
}

std::vector<std::vector<int>> coloringsByBruteForce(int vertices, const Edges& edges, int colors) {
  std::vector<std::vector<int>> tuples{{}};
  for (int vertex = 0; vertex < vertices; ++vertex) {
    for (const auto& shorter : std::exchange(tuples, {})) {
      for (int color = 0; color < colors; ++color) tuples.emplace_back(shorter).push_back(color);
    }
  }
  std::erase_if(tuples, [&](const auto& tuple) { return !isProper(edges, tuple); });
  return tuples;
}

Edges randomEdges(int vertices, unsigned seed) {
  std::mt19937 random(seed);
  const auto density = 20 + random() % 60;
  Edges edges;
  for (int high = 0; high < vertices; ++high) {
    for (int low = 0; low < high; ++low) {
      if (random() % 100 < density) edges.emplace_back(high, low);
    }
  }
  return edges;
}

Edges pathEdges(int vertices) {
  Edges edges;
  for (int vertex = 1; vertex < vertices; ++vertex) edges.emplace_back(vertex - 1, vertex);
  return edges;
}

TEST(Coloring, RandomGraphsAgreeWithBruteForce) {
  for (unsigned seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    const int vertices = static_cast<int>(seed % 8);
    const Edges edges = randomEdges(vertices, seed);
    const Graph graph(vertices, edges);
    const auto fewest = best(FewestColors(graph)).value.value_or(FewestColors::Solution{-1, {}});
    ASSERT_EQ(std::ssize(fewest.colorOf), vertices);
    EXPECT_TRUE(isProper(edges, fewest.colorOf));
    EXPECT_EQ(std::ssize(std::set(fewest.colorOf.begin(), fewest.colorOf.end())), fewest.colors);
    for (int colors = 0; colors <= 4; ++colors) {
      const auto expected = coloringsByBruteForce(vertices, edges, colors);
      auto found = all(Colorings(graph, colors)).value;
      std::ranges::sort(found);
      EXPECT_EQ(found, expected);
      EXPECT_EQ(count(ColoringCounter(graph, colors)).value, expected.size());
      EXPECT_EQ(expected.empty(), colors < fewest.colors);
    }
  }
}

TEST(Coloring, EachProblemKeepsTheLaws) {
  for (unsigned seed = 0; seed < 6; ++seed) {
    const Graph graph(10, randomEdges(10, seed));
    for (const CheckReport& report : {check(FewestColors(graph), {.nodeLimit = 300}),
                                      check(Colorings(graph, 4), {.nodeLimit = 300}),
                                      check(ColoringCounter(graph, 4), {.nodeLimit = 300})}) {
      EXPECT_TRUE(report) << report;
    }
  }
}

TEST(Coloring, APathOfAHundredThousandVerticesHasTwoColoringsWithTwoColors) {
  const Graph path(100'000, pathEdges(100'000));
  EXPECT_EQ(count(Colorings(path, 2)).value, 2);
  EXPECT_LE(best(FewestColors(path)).statistics.nodes, 100'003);
}

TEST(Coloring, EasyComponentsDoNotMultiplyTheWorkOnAnOddCycle) {
  Edges edges;
  for (int vertex = 0; vertex < 400; ++vertex)
    edges.emplace_back(vertex, vertex / 4 * 4 + (vertex + 1) % 4);
  for (int i = 0; i < 5; ++i) edges.emplace_back(400 + i, 400 + (i + 1) % 5);
  const auto result = best(FewestColors(Graph(405, edges)), {.nodeLimit = 1000});
  EXPECT_EQ(result.status, Status::exhausted);
  EXPECT_TRUE(result.value && result.value->colors == 3);
}

TEST(Coloring, ACountPastSixtyFourBitsThrows) {
  EXPECT_THROW(count(ColoringCounter(Graph(4, {}), 1'000'000)), std::overflow_error);
}

TEST(Graph, RefusesSelfLoopsAndUnknownVertices) {
  EXPECT_THROW(Graph(2, {{1, 1}}), std::invalid_argument);
  EXPECT_THROW(Graph(2, {{0, 2}}), std::invalid_argument);
  EXPECT_THROW(Graph(2, {}, {"only one name"}), std::invalid_argument);
}

TEST(Coloring, AStoppedSearchBracketsTheChromaticNumber) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    const int vertices = seed == 0 ? 0 : 30;
    const Edges edges = randomEdges(vertices, seed);
    const FewestColors problem(Graph(vertices, edges));
    const int fewest = best(problem).value->colors;
    for (const std::uint64_t nodes : {1U, 20U, 60U, 100'000U}) {
      Snapshot stopped;
      best(problem, {.threads = 1 + seed % 3,
                     .nodeLimit = nodes,
                     .onSnapshot = [&](const Snapshot& now) { stopped = now; }});
      const auto [least, found] = boundColors(problem, stopped);
      ASSERT_EQ(std::ssize(found.colorOf), vertices);
      EXPECT_TRUE(isProper(edges, found.colorOf));
      EXPECT_EQ(std::ssize(std::set(found.colorOf.begin(), found.colorOf.end())), found.colors);
      EXPECT_LE(least, fewest);
      EXPECT_TRUE(!stopped.tasks.empty() || least == found.colors);
    }
  }
}

TEST(Coloring, AKeyCountsALongRingAndIsNotTriedOnAHugeOne) {
  const auto ring = [](int vertices) {
    Edges edges;
    edges.reserve(vertices);
    for (int vertex = 0; vertex < vertices; ++vertex)
      edges.emplace_back(vertex, (vertex + 1) % vertices);
    return Graph(vertices, edges);
  };
  // A ring of even length n has (k - 1)^n + (k - 1) colorings with k colors.
  EXPECT_EQ(count(ColoringCounter(ring(50), 3), {.nodeLimit = 10'000}).value, (1ULL << 50) + 2);
  EXPECT_EQ(count(ColoringCounter(ring(16), 10), {.nodeLimit = 1'000'000}).value,
            1'853'020'188'851'850U);
  const auto huge = count(ColoringCounter(ring(5000), 3), {.nodeLimit = 20'000});
  EXPECT_EQ(huge.statistics.states, 0U);
}

}  // namespace
}  // namespace backtrack
