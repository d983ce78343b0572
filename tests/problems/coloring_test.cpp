#include <backtrack/backtrack.hpp>
#include <backtrack/problems/coloring.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <random>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace backtrack {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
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

GraphFile readGraphText(const std::string& text) {
  std::istringstream stream(text);
  LineReader lines(stream, "g");
  return readGraph(lines);
}

/// Each vertex with its later neighbors, or the message of the refusal.
std::string graphIn(const std::string& text) try {
  const Graph graph = readGraphText(text).graph;
  std::string result;
  for (int vertex = 0; vertex < graph.vertexCount(); ++vertex) {
    result += '[' + graph.name(vertex);
    for (const int neighbor : graph.neighbors(vertex)) {
      if (neighbor > vertex) result += '|' + graph.name(neighbor);
    }
    result += ']';
  }
  return result;
} catch (const std::invalid_argument& error) {
  return error.what();
}

TEST(GraphFile, DimacsIsReadAsItIsPublished) {
  for (const char* text :
       {"p edge 4 2\ne 1 2\ne 3 2\n", "c a\nc-- b c d\np col 4 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2",
        "My \"own graph, saved\r\n\r\nP EDGES 4 2\r\nn 1 7\r\nE\t1\t2\r\nE 2 3\r\n",
        "p;edge;4;2\ne;1;2;\n;;;\ne;2;3;\ne;2;1;\n"}) {
    EXPECT_EQ(graphIn(text), "[1|2][2|3][3][4]") << text;
    EXPECT_THAT(readGraphText(text).warnings, ElementsAre()) << text;
  }
}

TEST(GraphFile, PairsAreReadAsTheyAreTyped) {
  for (const char* text : {"c e\ne p\nn\n", "# a map\nc,e\np, e\ne,c\nn,\n", "c -- e\ne - p\nn",
                           "c\te\ne\tp\nn", "```\nsep=;\nc;e\ne;p\nn\n```",
                           "Borders\nSource;Target\n\"c\";\"e\"\n;\ne;p\nn;\n", "c，e\ne，p\nn"}) {
    EXPECT_EQ(graphIn(text), "[c|e][e|p][p][n]") << text;
  }
  EXPECT_EQ(graphIn("New York,Vermont\nRhode Island,\n"),
            "[New York|Vermont][Vermont][Rhode Island]");
  EXPECT_EQ(graphIn("\"New York\" Vermont\n東京 千葉"),
            "[New York|Vermont][Vermont][東京|千葉][千葉]");
}

TEST(GraphFile, WhatIsDroppedOrDoubtfulGetsAWarning) {
  EXPECT_THAT(readGraphText("a b\nc c\n").warnings, ElementsAre("g:2: dropped a self-loop"));
  EXPECT_EQ(graphIn("a b\nc c\n"), "[a|b][b][c]");
  EXPECT_THAT(readGraphText("p edge 3 2\ne 1 2\n").warnings,
              ElementsAre("g:1: the header promises 2 edges, but the file lists 1"));
  EXPECT_THAT(readGraphText("4 3\n1 2\n2 3\n2 4\n").warnings,
              ElementsAre(HasSubstr("gives the size")));
  EXPECT_THAT(readGraphText("Borders\na b\n").warnings, ElementsAre(HasSubstr("a title")));
  EXPECT_THAT(readGraphText("WA NT\nwa SA\n").warnings, ElementsAre(HasSubstr("letter case")));
}

TEST(GraphFile, BadInputIsRefusedWithItsLineAndCause) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "g: there is no graph"},
           {"c\np band 2 1\ne 1 2 3", "g:2: 'p band' is another problem"},
           {"p edge 2000000000 1\ne 1 2", "g:1: the number of vertices must be"},
           {"p edge 2 99999999999999999999", "g:1: the number of edges must be"},
           {"p edge 2 1\ne 0 1", "g:2: a vertex must be a whole number from 1 to 2"},
           {"p edge 2 1\ne 1", "g:2: expected an edge"},
           {"p edge 2 0\np edge 3 0", "g:2: expected an edge"},
           {"e 1 2\np edge 2 1", "g:1: an edge comes before"},
           {"a b\ne 1 2", "g:2: expected two names or one"},
           {"a: b", "g:1: expected two names or one"},
           {"a-b\nb-c", "write one as 'a b'"},
           {"a \"b", "g:1: a quotation mark is not closed"},
           {"Ohio,Iowa\nNew York", "g:2: this may be one name or two"},
           {"a b\nb c,", "g:2: this may be one name or two"}}) {
    EXPECT_THAT(graphIn(text), HasSubstr(message)) << text;
  }
}

}  // namespace
}  // namespace backtrack
