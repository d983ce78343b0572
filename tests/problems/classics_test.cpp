// Hamiltonian cycles, cliques, tours of cities and knight's tours, against brute force.
#include <backtrack/backtrack.hpp>
#include <backtrack/problems/clique/colored.hpp>
#include <backtrack/problems/hamiltonian/pruned.hpp>
#include <backtrack/problems/knights_tour.hpp>
#include <backtrack/problems/knights_tour/blocks.hpp>
#include <backtrack/problems/knights_tour/pruned.hpp>
#include <backtrack/problems/tsp.hpp>
#include <backtrack/problems/tsp/one_tree.hpp>
#include <backtrack/problems/tsp/reader.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <sstream>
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
      ASSERT_THAT(all(PrunedHamiltonian(graph, shape)).value,
                  testing::UnorderedElementsAreArray(expected))
          << trial;
    }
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
    ASSERT_EQ(shortestLength<RememberingSalesman>(map), least) << trial;
    ASSERT_EQ(shortestLength<OneTreeSalesman>(map), least) << trial;
  }
}

TEST(Salesman, TheOneTreeBranchesWhereItsGuessIsNotEnough) {
  Random random(4);
  int branched = 0;
  for (int trial = 0; trial < 30; ++trial) {
    const RoadMap map = randomMap(12, trial, random);
    ASSERT_EQ(shortestLength<OneTreeSalesman>(map), shortestLength<RememberingSalesman>(map))
        << trial;
    branched += best(OneTreeSalesman(map)).statistics.nodes > 3 ? 1 : 0;
  }
  EXPECT_GT(branched, 0);
}

RoadMap mapOf(const std::string& text) {
  std::istringstream stream(text);
  LineReader lines(stream, "m");
  return readRoadMap(lines).map;
}

/// The names, and the distances above the diagonal.
std::string summaryOf(const std::string& text) try {
  const RoadMap map = mapOf(text);
  std::string summary;
  for (int from = 0; from < map.cityCount(); ++from) {
    summary += (from > 0 ? " " : "") + map.name(from) + ':';
    for (int to = from + 1; to < map.cityCount(); ++to)
      summary += ' ' + (map.hasRoad(from, to) ? map.spell(map.distance(from, to)) : "-");
  }
  return summary;
} catch (const std::invalid_argument& error) {
  return error.what();
}

TEST(RoadMapFile, ReadsAMatrixAsPeopleTypeIt) {
  for (const char* text :
       {"0 1 2\n1 0 3.5\n2 3.5 0", "Distances in 2024\n\n3\n- 1 2\n1 - 3.5\n2 3.5 -\n",
        "d = [[0,1,2],[1,0,3.5],[2,3.5,0]]", "[\n[0, 1, 2],\n[1, 0, 3.5],\n[2, 3.5, 0]\n]",
        "int d[3][3] = {{INF, 1, 2},\n {1, INF, 3.5},\n {2, 3.5, INF}};",
        ",1,2\r\n1,,3.5\r\n2,3.5,\r\n,,\r\n", "0;1;2;;\n1;0;3.5;;\n2;3.5;0;;",
        ",1,2,3\n1,0,1,2\n2,1,0,3.5\n3,2,3.5,0", "  1 2 3\n1 0 1 2\n2 1 0 3.5\n3 2 3.5 0",
        "0e0 1.0e+00 2e0\n1 0 35e-1\n2 3.5 0"}) {
    EXPECT_EQ(summaryOf(text), "1: 1 2 2: 3.5 3:") << text;
  }
  for (const char* text :
       {"name,New York,B\nNew York,0,4\nB,4,0", "New York 0 4\nB 4 0", "New York\tB\n0\t4\n4\t0"})
    EXPECT_EQ(summaryOf(text), "New York: 4 B:") << text;
  EXPECT_EQ(summaryOf("0 inf\n1 0"), "1: - 2:");
}

TEST(RoadMapFile, ReadsEveryLayoutAndMeasureOfTsplib) {
  const std::string head = "NAME: a 1\nTYPE : TSP\nDIMENSION: 4\nEDGE_WEIGHT_TYPE: ";
  for (const auto& [layout, numbers] : std::vector<std::pair<const char*, const char*>>{
           {"FULL_MATRIX", "9 1 2 3 1 9 4 5\n2 4 9 6 3 5 6 9"},
           {"UPPER_ROW", "1 2 3 4 5 6"},
           {"LOWER_COL", "1 2 3 4 5 6"},
           {"LOWER_ROW", "1 2 4 3 5 6"},
           {"UPPER_COL", "1 2 4 3 5 6"},
           {"UPPER_DIAG_ROW", "0 1 2 3 0 4 5 0 6 0"},
           {"LOWER_DIAG_COL", "0 1 2 3 0 4 5 0 6 0"},
           {"LOWER_DIAG_ROW", "0 1 0 2 4 0 3 5 6 0"},
           {"upper_diag_col", "0 1 0 2 4 0 3 5 6 0"}}) {
    EXPECT_EQ(summaryOf(head + "EXPLICIT\nEDGE_WEIGHT_FORMAT: " + layout +
                        "\nEDGE_WEIGHT_SECTION\n" + numbers),
              "1: 1 2 3 2: 4 5 3: 6 4:")
        << layout;
  }
  const std::string points = "\nNODE_COORD_SECTION\n1 0 0\n2 1 1\n3 0 10\n4 0 2.5\nEOF";
  EXPECT_THAT(summaryOf(head + "EUC_2D" + points), testing::StartsWith("1: 1 10 3 2:"));
  EXPECT_THAT(summaryOf(head + "CEIL_2D" + points), testing::StartsWith("1: 2 10 3 2:"));
  EXPECT_THAT(summaryOf(head + "ATT" + points), testing::StartsWith("1: 1 4 1 2:"));
  EXPECT_THAT(summaryOf(head + "GEO" + points), testing::StartsWith("1: 158 1114 316 2:"));
}

TEST(RoadMapFile, NamesWhatIsWrong) {
  for (const auto& [text, cause] : std::vector<std::pair<const char*, const char*>>{
           {"0;1,5;2,5\n1,5;0;3\n2,5;3;0", "'1,5' has a comma"},
           {"", "no matrix"},
           {"0 1 2\n1 0\n2 3 0", "m:2: the matrix has 3 rows, but this one has 2"},
           {"0 1 2\n1 0 x\n2 3 0", "m:2: 'x' is neither"},
           {"0 -1\n1 0", "from city 1 to city 2"},
           {"3\n0 1\n1 0", "but 2 rows follow"},
           {",B,A\nA,0,1\nB,2,0", "different orders"},
           {"A 0 1\nA 1 0", "same name"},
           {"TYPE: CVRP", "TSP or ATSP"},
           {"DIMENSION: 99999", "from 1 to 1000"},
           {"DIMENSION: 2\nNODE_COORD_SECTION\n1 0 0\nEOF", "expected 6 numbers"},
           {"DIMENSION: 1\nNODE_COORD_SECTION\n1 0 0\n2 1 1", "more numbers"},
           {"DIMENSION: 1\nNODE_COORD_SECTION\n1 0 0", "EDGE_WEIGHT_TYPE must be"}}) {
    EXPECT_THAT(summaryOf(text), testing::HasSubstr(cause));
  }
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
