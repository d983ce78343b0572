#include <backtrack/problems/coloring/graph_file.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sstream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace backtrack {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string matrixBanner = "%%MatrixMarket matrix coordinate real general\n";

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
  EXPECT_EQ(graphIn("from;to\nParis, TX;Waco"), "[Paris, TX|Waco][Waco]");
  EXPECT_EQ(graphIn(R"("5""",5)"), R"([5"|5][5])");
  EXPECT_EQ(graphIn("\"New York\" Vermont\n東京 千葉"),
            "[New York|Vermont][Vermont][東京|千葉][千葉]");
}

TEST(GraphFile, HeadersAndWeightsAreNoVertices) {
  for (const char* text :
       {"target,source\na,b\nb,c", "Source,Target,Weight\na,b,1\nb,c,2",
        ",weight,from,to\n0,,a,b\n1,7,b,c", "a b {}\nb c {'weight': 3, 'name': \"it's\"}",
        "a,b,{}\nb,c,{'weight': 3}", "a b 3\nb c 0.5", "a b # a road\nb c",
        "source;target;weight\na;b;1,5\nb;c;2"}) {
    EXPECT_EQ(graphIn(text), "[a|b][b|c][c]") << text;
  }
  EXPECT_EQ(graphIn("source target weight\n1 2 3\n2 3 4"), "[1|2][2|3][3]");
  EXPECT_EQ(graphIn("a {}\n{} {b}"), "[a|{}][{}|{b}][{b}]");
}

/// The examples are those of the format's description, with vertices from 1.
TEST(GraphFile, Graph6AndSparse6AreDecoded) {
  for (const char* text : {"DQc", ">>graph6<<DQc\r\n", "# a path\n>>graph6<<\nDQc"}) {
    EXPECT_EQ(graphIn(text), "[1|3|5][2|4][3][4|5][5]") << text;
  }
  EXPECT_EQ(graphIn(":Fa@x^"), "[1|2|3][2|3][3][4][5][6|7][7]");
  const Graph complete = readGraphText("~?@?" + std::string(64 * 63 / 12, '~')).graph;
  EXPECT_EQ(complete.vertexCount(), 64);
  EXPECT_EQ(complete.edgeCount(), 64 * 63 / 2);
}

TEST(GraphFile, ASizeLineCountsOnlyIfTheEdgesFitIt) {
  EXPECT_EQ(graphIn("4 2\n3 1\n1 2"), "[1|2|3][2][3][4]");
  EXPECT_EQ(graphIn("4 2\n3 0 7\n0 1 1.5"), "[0|1|3][1][2][3]");
  EXPECT_EQ(graphIn("4 2\n0 4\n1 2"), "[4|2|0][2|1][0][1]");
  EXPECT_EQ(graphIn("4 2\n1 2"), "[4|2][2|1][1]");
}

TEST(GraphFile, MetisHasWeightsAndBlankLinesForIsolatedVertices) {
  for (const char* text : {"4 2\n2\n1 4\n\n2\n", "% a path\n4 2 1\n2 9\n% two\n1 9 4 8\n\n2 8",
                           "4 2 110 2\n\n1 5 5 2\n\n1 5 5 1 4\n1 5 5\n1 5 5 2"}) {
    EXPECT_EQ(graphIn(text), "[1|2][2|4][3][4]") << text;
  }
}

TEST(GraphFile, EachEntryOfAMatrixIsAnEdge) {
  EXPECT_EQ(graphIn(matrixBanner + "% a path\n4 4 4\n2 1 .5\n1 2 .5\n3 2 -1e3\n4 4 1"),
            "[1|2][2|3][3][4]");
}

TEST(GraphFile, WhatIsDroppedOrDoubtfulGetsAWarning) {
  EXPECT_THAT(readGraphText("a b\nc c\n").warnings, ElementsAre("g:2: dropped a self-loop"));
  EXPECT_EQ(graphIn("a b\nc c\n"), "[a|b][b][c]");
  EXPECT_THAT(readGraphText("p edge 3 2\ne 1 2\n").warnings,
              ElementsAre("g:1: the header promises 2 edges, but the file lists 1"));
  EXPECT_THAT(readGraphText("4 3\na b\nb c\nb d\n").warnings,
              ElementsAre(HasSubstr("gives the size")));
  EXPECT_THAT(readGraphText("\nMy map\na b\n").warnings,
              ElementsAre(HasSubstr("g:2: this line is read as part of the graph")));
  EXPECT_THAT(readGraphText("Dh\n").warnings, ElementsAre(HasSubstr("found no edge")));
  EXPECT_THAT(readGraphText("Borders\na b\n").warnings, ElementsAre(HasSubstr("a title")));
  EXPECT_THAT(readGraphText("WA NT\nwa NT\n").warnings, ElementsAre(HasSubstr("letter case")));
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
           {"1 2 3\n2 3 4", "'source target weight'"},
           {"from,to,km\na,b,7\nTotal,,7", "g:3: an end of this edge is missing"},
           {"%%MatrixMarket matrix coordinate\n2 2 1" + std::string(10'000, ','),
            "g:2: the line is longer than the limit of 10000"},
           {"Dhc\nDQc", "g:2: this is a second graph"},
           {">>graph6<<Dh", "g:1: the line has the wrong length for 5 vertices"},
           {">>graph6<<~~~~~~~~", "g:1: the number of vertices must be"},
           {"%%MatrixMarket matrix array real general\n1 1\n0", "g:1: expected '%%Matrix"},
           {matrixBanner + "2 3 1\n1 2", "g:2: the matrix of a graph must have as many"},
           {matrixBanner + "3 3 2\n1 2", "g:2: this line promises 2 edges, but the file lists 1"},
           {matrixBanner + "3 3 2000000000", "g:2: the number of edges must be"},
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
