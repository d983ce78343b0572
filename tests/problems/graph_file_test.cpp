#include "support/readings.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace backtrack {
namespace {

using support::graphIn;
using testing::HasSubstr;

const std::string matrixBanner = "%%MatrixMarket matrix coordinate real general\n";

TEST(GraphFile, DimacsIsReadAsItIsPublished) {
  for (const char* text :
       {"p edge 4 2\ne 1 2\ne 3 2\n", "c a\nc-- b c d\np col 4 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2",
        "My \"own graph, saved\r\n\r\nP EDGES 4 2\r\nn 1 7\r\nE\t1\t2\r\nE 2 3\r\n",
        "p;edge;4;2\ne;1;2;\n;;;\ne;2;3;\ne;2;1;\n", "p edge 4 2\ne 1 2 7\ne 2 3 0.5"}) {
    EXPECT_EQ(graphIn(text), "[1|2][2|3][3][4]") << text;
  }
}

TEST(GraphFile, PairsAreReadAsTheyAreTyped) {
  for (const char* text : {"c e\ne p\nn\n", "# a map\nc,e\np, e\ne,c\nn,\n", "c -- e\ne - p\nn",
                           "c\te\ne\tp\nn", "```\nsep=;\nc;e\ne;p\nn\n```",
                           "Borders\nSource;Target\n\"c\";\"e\"\n;\ne;p\nn;\n", "c，e\ne，p\nn"}) {
    EXPECT_EQ(graphIn(text), "[c|e][e|p][p][n]") << text;
  }
  EXPECT_EQ(graphIn("New York,Vermont\nRhode Island,\n", {.hasHeader = false}),
            "[New York|Vermont][Vermont][Rhode Island]");
  EXPECT_EQ(graphIn("from;to\nParis, TX;Waco"), "[Paris, TX|Waco][Waco]");
  EXPECT_EQ(graphIn(R"("5""",5)"), R"([5"|5][5])");
  EXPECT_EQ(graphIn("\"New York\" Vermont\n東京 千葉", {.hasHeader = false}),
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
  for (const char* text :
       {"u,v\n1,2\n2,3", "Land,Nachbar\n1,2\n2,3", "My map\nu v w\n1 2 9\n2 3 9"}) {
    EXPECT_EQ(graphIn(text), "[1|2][2|3][3]") << text;
  }
  EXPECT_EQ(graphIn("Land,Nachbar,km\na,b,1\nb,c,2"), "[a|b][b|c][c]");
  EXPECT_EQ(graphIn("u v\nv w"), "[u|v][v|w][w]");
}

/// The examples are those of the format's description, with vertices from 1.
TEST(GraphFile, Graph6AndSparse6AreDecoded) {
  for (const char* text : {"DQc", ">>graph6<<DQc\r\n", "# a path\n>>graph6<<\nDQc"}) {
    EXPECT_EQ(graphIn(text), "[1|3|5][2|4][3][4|5][5]") << text;
  }
  EXPECT_EQ(graphIn(":Fa@x^"), "[1|2|3][2|3][3][4][5][6|7][7]");
  EXPECT_EQ(std::ranges::count(graphIn("~?@?" + std::string(64 * 63 / 12, '~')), '|'), 64 * 63 / 2);
}

TEST(GraphFile, ASizeLineCountsOnlyIfTheEdgesFitIt) {
  EXPECT_EQ(graphIn("4 2\n3 1\n1 2", {.format = "sized"}), "[1|2|3][2][3][4]");
  EXPECT_EQ(graphIn("3 3\n1 2\n2 3\n3 1"), "[1|2|3][2|3][3]");
  EXPECT_EQ(graphIn("3 2\na b\nb c"), "[a|b][b|c][c]");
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

TEST(GraphFile, ASelfLoopIsLeftOut) { EXPECT_EQ(graphIn("a b\nc c\n"), "[a|b][b][c]"); }

TEST(GraphFile, ListsAndMatricesGiveTheSameGraph) {
  for (const char* text :
       {"a: b c\nb: a\nc: a\nd: -", "a:b,c\nd:", "{'a': ['b', 'c'], 'b': ['a'], 'd': []}",
        "a: [b, c]\nd: []", "a -> b, c\nd", "a -- b;\nc <- a;\nd;",
        "[('a', 'b'), ('a', 'c'), ('d',)]", ",a,b,c,d\na,,1,1,\nb,1,,,\nc,1,,,\nd,,,,",
        "a 0110\nb 1000\nc 1000\nd 0000", "a b c d\n0 7 2.5 0\n7 0 0 0\n2.5 0 0 0\n0 0 0 0",
        ",a,b,c,d,degree\na,0,1,1,0,2\nb,1,0,0,0,1\nc,1,0,0,0,1\nd,0,0,0,0,0"}) {
    EXPECT_EQ(graphIn(text), "[a|b|c][b][c][d]") << text;
  }
  for (const char* text : {"n = 4, edges = [[0,1],[0,2]]", "graph = [[1,2],[0],[0],[]]"}) {
    EXPECT_EQ(graphIn(text), "[0|1|2][1][2][3]") << text;
  }
  EXPECT_EQ(graphIn("New York: Vermont\nVermont: New York"), "[New York|Vermont][Vermont]");
  EXPECT_EQ(graphIn("Rhein - Main,10:30\n10:30,Bonn"), "[Rhein - Main|10:30][10:30|Bonn][Bonn]");
  const std::string hcp = "TYPE : HCP\nDIMENSION : 3\nEDGE_DATA_FORMAT : ";
  EXPECT_EQ(graphIn(hcp + "ADJ_LIST\nEDGE_DATA_SECTION\n1 2 3 -1\n-1\nEOF"), "[1|2|3][2][3]");
  EXPECT_THAT(graphIn(hcp + "EDGE_LIST\nEDGE_DATA_SECTION\n1 2\n"), HasSubstr("may be cut short"));
}

TEST(GraphFile, DirectionsAreFollowedWhereTheFileHasThem) {
  const auto asWritten = [](const char* text) { return graphIn(text, {}, Directions::asWritten); };
  EXPECT_EQ(asWritten("a->b->c\nc <-> a"), "[a>b>c][b>c][c>a]");
  EXPECT_EQ(asWritten("010\n001\n100"), "[1>2][2>3][3>1]");
  EXPECT_EQ(asWritten("a: b\nb: a"), "[a|b][b]");
  EXPECT_EQ(asWritten("a b"), "[a|b][b]");
  EXPECT_EQ(graphIn("to,from\na,b", {}, Directions::followed), "[a][b>a]");
  for (const char* text : {"a: b\nb: c\nc: a", "011\n001\n000"}) {
    EXPECT_THAT(asWritten(text), HasSubstr("--edges directed or --edges undirected")) << text;
  }
}

TEST(GraphFile, WhatMayBeTwoGraphsIsRefusedUntilOneIsChosen) {
  struct Case {
    const char* text;
    const char* options;
    tables::Choices choices;
    const char* graph;
  };
  for (const auto& [text, options, choices, graph] : std::vector<Case>{
           {"3 2\n2 1\n1 3",
            "--input-format sized or --input-format pairs",
            {.format = "pairs"},
            "[3|2|1][2|1][1]"},
           {"4 6\n1 2\n2 3",
            "--input-format sized or --input-format pairs",
            {.format = "pairs"},
            "[4|6][6][1|2][2|3][3]"},
           {"4\n1 2\n2 3",
            "--input-format sized or --input-format pairs",
            {.format = "sized"},
            "[1|2][2|3][3][4]"},
           {"[[1,3],[0,2],[1,3],[0,2]]",
            "--input-format indexed or --input-format pairs",
            {.format = "indexed"},
            "[0|1|3][1|2][2|3][3]"},
           {"My map\na b", "--header yes or --header no", {.hasHeader = true}, "[a|b][b]"},
           {"Borders\na b",
            "--header yes or --header no",
            {.hasHeader = false},
            "[Borders][a|b][b]"},
           {"Graph: mine\na: b", "--header yes or --header no", {.hasHeader = true}, "[a|b][b]"},
           {"source target\nsource a",
            "--header yes or --header no",
            {.hasHeader = false},
            "[source|target|a][target][a]"},
           {"WA NT\nwa SA\nSA NT",
            "--letter-case matters or --letter-case ignored",
            {.caseMatters = false},
            "[WA|NT|SA][NT|SA][SA]"},
           {"é a\nÉ a",
            "--letter-case matters or --letter-case ignored",
            {.caseMatters = true},
            "[é|a][a|É][É]"},
           {"1 2 3\n2 3 4",
            "--columns from,to,weight",
            {.columns = "from,to,weight"},
            "[1|2][2|3][3]"},
           {"1 2 3\n2 3 4", "--input-format lists", {.format = "lists"}, "[1|2|3][2|3|4][3][4]"}}) {
    EXPECT_THAT(graphIn(text), HasSubstr(options)) << text;
    EXPECT_EQ(graphIn(text, choices), graph) << text;
  }
}

TEST(GraphFile, BadInputIsRefusedWithItsLineAndCause) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "f: there is no graph"},
           {"c\np band 2 1\ne 1 2 3", "f:2: 'p band' is another problem"},
           {"p edge 2000000000 1\ne 1 2", "f:1: the number of vertices must be"},
           {"p edge 2 99999999999999999999", "f:1: the number of edges must be"},
           {"p edge 2 1\ne 0 1", "f:2: a vertex must be a whole number from 1 to 2"},
           {"p edge 2 1\ne 1", "f:2: expected an edge"},
           {"p edge 2 0\np edge 3 0", "f:2: expected an edge"},
           {"e 1 2\np edge 2 1", "f:1: an edge comes before"},
           {"a b\ne 1 2", "f:2: expected two names or one"},
           {"from,to,km\na,b,7\nc,,7", "f:3: an end of this edge is missing"},
           {"Dhc\nDQc", "f:2: this is a second graph"},
           {">>graph6<<Dh", "f:1: the line has the wrong length for 5 vertices"},
           {">>graph6<<~~~~~~~~", "f:1: the number of vertices must be"},
           {"%%MatrixMarket matrix array real general\n1 1\n0", "f:1: expected '%%Matrix"},
           {matrixBanner + "2 3 1\n1 2", "f:2: the matrix of a graph must have as many"},
           {matrixBanner + "3 3 2\n1 2", "f:2: this line promises 2 edges, but the file lists 1"},
           {matrixBanner + "3 3 2000000000", "f:2: the number of edges must be"},
           {"p edge 3 3\ne 1 2\ne 2 3", "f:1: this line promises 3 edges, but the file lists 2"},
           {"p edge 3 4\ne 1 2\ne 2 1", "f:1: this line promises 4 edges, but the file lists 2"},
           {"0110\n1001\n1001", "f:1: the table has 3 rows, but this one has 4"},
           {"a -> b 5\nc -> b 7", "f:1: 'b 5' may be one name or more"},
           {"a;b,c\nb;a\nc;a", "'b,c' is made of other vertices' names"},
           {"a: b(3)\nb: a(3)", "'b(3)' is made of other vertices' names"},
           {"a b\nb. a", "'b.' differs from another name only by its period"},
           {"1,2\n2,NaN", "f:2: 'NaN' is not a vertex"},
           {"x,y\na,b\nb,c", "f:1: no other row has these names"},
           {"(0, 0) (0, 1)\n(0, 1) (1, 1)", "one whose ends are tuples"},
           {"a: b 5 c 3", "f:1: a number among these names"},
           {"a -> b c\nb -> a", "f:1: 'b c' may be one name or more"},
           {"(1,2)\n(2,3) and more", "has half a pair of brackets"},
           {"a-b\nb-c", "write one as 'a b'"},
           {"1-2,2-3", "'1-2' may be an edge or a name"},
           {"A–B B–C\nC–D D–A", "may be an edge or a name"},
           {"a \"b", "f:1: a quotation mark is not closed"},
           {"Ohio,Iowa\nNew York\nIowa,Utah", "f:2: this may be one name or two"},
           {"a b\nb c,", "f:1: this may be one name or two"}}) {
    EXPECT_THAT(graphIn(text), HasSubstr(message)) << text;
  }
}

}  // namespace
}  // namespace backtrack
