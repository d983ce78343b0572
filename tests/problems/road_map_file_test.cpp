#include "support/readings.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

namespace road_map_file_test {

using support::mapIn;
using testing::HasSubstr;
using testing::StartsWith;

TEST(RoadMapFile, ReadsAMatrixAsPeopleTypeIt) {
  for (const char* text :
       {"0 1 2\n1 0 3.5\n2 3.5 0", "Distances in 2024\n\n3\n- 1 2\n1 - 3.5\n2 3.5 -\n",
        "d = [[0,1,2],[1,0,3.5],[2,3.5,0]]", "[\n[0, 1, 2],\n[1, 0, 3.5],\n[2, 3.5, 0]\n]",
        "int d[3][3] = {{INF, 1, 2},\n {1, INF, 3.5},\n {2, 3.5, INF}};",
        "0;1;2;;\n1;0;3,5;;\n2;3,5;0;;", ",1,2,3\n1,0,1,2\n2,1,0,3.5\n3,2,3.5,0",
        "  1 2 3\n1 0 1 2\n2 1 0 3.5\n3 2 3.5 0", "0e0 1.0e+00 2e0\n1 0 35e-1\n2 3.5 0",
        "3 3\n999 1 2\n1 999 3.5\n2 3.5 999", "0 1 2 3\n1 0 3.5 4.5\n2 3.5 0 5.5\n3 4.5 5.5 13"}) {
    EXPECT_EQ(mapIn(text), "1: 1 2 2: 3.5 3:") << text;
  }
  for (const char* text : {"name,New York,B\nNew York,0,4\nB,4,0", "New York 0 4\nB 4 0",
                           "New York\tB\n0\t4\n4\t0", ",B,New York\nNew York,4,0\nB,0,4",
                           ",New York,B\nNew York,,4\nB,4,", ",NEW,B\nNew York,0,4\nB,4,0"}) {
    EXPECT_EQ(mapIn(text), "New York: 4 B:") << text;
  }
  EXPECT_EQ(mapIn("0 inf\n1 0"), "1: 0 - 2: 1 0");
  EXPECT_EQ(mapIn(",A,B,Mean\nA,0,4,2\nB,4,0,2\nMean,2,2,"), "A: 4 B:");
  EXPECT_EQ(mapIn("70 80 90\n0 1 2\n1 0 3\n2 3 0", {.format = "matrix"}), "70: 1 2 80: 3 90:");
  EXPECT_EQ(mapIn("5 5 5\n5 3\n5"), "1: 5 5 5 2: 5 3 3: 5 4:");
  EXPECT_EQ(mapIn(",X,Y\nX,0,4\nY,4,0"), "X: 4 Y:");
  EXPECT_EQ(mapIn(",A,Total\nA,0,4\nTotal,4,0"), "A: 4 Total:");
}

TEST(RoadMapFile, ReadsOneTriangle) {
  for (const char* text :
       {"A 0\nB 1 0\nC 2 3 0", "A\nB 1\nC 2 3", "A 1 2\nB 3\nC", "A B C\nA 1 2\nB 3",
        ",B,C\nA,1,2\nB,,3", ",A,B\nB,1,\nC,2,3", ",A,B,C\nA,-,1,2\nB,-,-,3\nC,-,-,-"}) {
    EXPECT_EQ(mapIn(text), "A: 1 2 B: 3 C:") << text;
  }
}

TEST(RoadMapFile, ReadsPointsAndRoads) {
  for (const char* text :
       {"A 0 0\nB 3 0\nC 0 4", "Y (km),City,X (km),Population\n0,A,0,9\n0,B,3,9\n4,C,0,9",
        "x y\nA 0 0\nB 3 0\nC 0 4", "A B 3\nA C 4\nB C 5", "3 3\nA - B 3\nA - C 4\nB - C 5",
        "km;From;To\n3;A;B\n4;A;C\n5;B;C", "Ort 1,Ort 2,Weg\nA,B,3\nA,C,4\nB,C,5"}) {
    EXPECT_EQ(mapIn(text), "A: 3 4 B: 5 C:") << text;
  }
  EXPECT_EQ(mapIn("1 0 0\n2 30 0\n3 0 40"), "1: 30 40 2: 50 3:");
  EXPECT_EQ(mapIn("[(0, 0), (1, 1), (1, 0)]"), "1: 1.414214 1 2: 1 3:");
  EXPECT_EQ(mapIn("x,y,z\n0,0,0\n2,3,6"), "1: 7 2:");
  EXPECT_EQ(mapIn("lon,lat\n0,0\n90,0\n7,90"), "1: 10007.543398 10007.543398 2: 10007.543398 3:");
  EXPECT_EQ(mapIn("A -> B 1\nB -> A 2"), "A: 0 1 B: 2 0");
}

TEST(RoadMapFile, KeepsTheDigitsThatMatter) {
  EXPECT_EQ(mapIn("0 1.4 1e99\n1.4 0 2\n1e99 2 0"), "1: 1.4 - 2: 2 3:");
  EXPECT_EQ(mapIn("0 1.25e-7\n1.25e-7 0"), "1: 0.000000125 2:");
  EXPECT_THAT(mapIn("0 0.5 9e11\n0.5 0 8e11\n9e11 8e11 0"),
              HasSubstr("more digits than the limit"));
}

TEST(RoadMapFile, NamesBothReadingsAndTheOptionThatChooses) {
  const std::string zeros = "0 1 2\n0 0 3\n0 0 0";
  EXPECT_THAT(mapIn(zeros), HasSubstr("--input-format matrix or --input-format triangle"));
  EXPECT_EQ(mapIn(zeros, {.format = "triangle"}), "1: 1 2 2: 3 3:");
  EXPECT_EQ(mapIn(zeros, {.format = "matrix"}), "1: 0 1 2 2: 0 0 3 3: 0 0 0");

  const std::string emptyDiagonal = ",7,9\n7,,3\n9,3,";
  EXPECT_THAT(mapIn(emptyDiagonal), HasSubstr("--header yes or --header no"));
  EXPECT_EQ(mapIn(emptyDiagonal, {.hasHeader = true}), "7: 3 9:");
  EXPECT_EQ(mapIn(emptyDiagonal, {.hasHeader = false}), "1: 7 9 2: 3 3:");

  const std::string zeroCorner = "0 101 202 303\n101 0 1 2\n202 1 0 3\n303 2 3 0";
  EXPECT_THAT(mapIn(zeroCorner), HasSubstr("--header yes or --header no"));
  EXPECT_EQ(mapIn(zeroCorner, {.hasHeader = true}), "101: 1 2 202: 3 303:");

  const std::string numbered = "1 2 5\n2 3 5\n3 1 5";
  EXPECT_THAT(mapIn(numbered), HasSubstr("--input-format points or --input-format roads"));
  EXPECT_EQ(mapIn(numbered, {.format = "points"}), "1: 1 1 2: 2 3:");
  EXPECT_EQ(mapIn(numbered, {.format = "roads"}), "1: 5 5 2: 5 3:");
  EXPECT_EQ(mapIn(numbered, {.columns = "x,-,y"}), "1: 1 2 2: 1 3:");

  const std::string streets = "a b 1\nb a 1\nb c 2";
  EXPECT_THAT(mapIn(streets), HasSubstr("--input-format roads or --input-format one-way"));
  EXPECT_EQ(mapIn(streets, {.format = "one-way"}), "a: 0 1 - b: 1 0 2 c: - - 0");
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
    EXPECT_EQ(mapIn(head + "EXPLICIT\nEDGE_WEIGHT_FORMAT: " + layout + "\nEDGE_WEIGHT_SECTION\n" +
                    numbers),
              "1: 1 2 3 2: 4 5 3: 6 4:")
        << layout;
  }
  const std::string points = "\nNODE_COORD_SECTION\n1 0 0\n2 1 1\n3 0 10\n4 0 2.5\nEOF";
  EXPECT_THAT(mapIn(head + "EUC_2D" + points), StartsWith("1: 1 10 3 2:"));
  EXPECT_THAT(mapIn(head + "CEIL_2D" + points), StartsWith("1: 2 10 3 2:"));
  EXPECT_THAT(mapIn(head + "ATT" + points), StartsWith("1: 1 4 1 2:"));
  EXPECT_THAT(mapIn(head + "MAN_2D" + points), StartsWith("1: 2 10 3 2:"));
  EXPECT_THAT(mapIn(head + "MAX_2D" + points), StartsWith("1: 1 10 3 2:"));
  const std::string inSpace = "\nNODE_COORD_SECTION\n1 0 0 0\n2 2 3 6\n3 350 0 0\n4 0 3 0\nEOF";
  EXPECT_THAT(mapIn(head + "EUC_3D" + inSpace), StartsWith("1: 7 350 3 2:"));
  EXPECT_THAT(mapIn(head + "MAN_3D" + inSpace), StartsWith("1: 11 350 3 2:"));
  EXPECT_THAT(mapIn(head + "MAX_3D" + inSpace), StartsWith("1: 6 350 3 2:"));
  EXPECT_THAT(mapIn(head + "XRAY1" + inSpace), StartsWith("1: 600 1000 300 2:"));
  EXPECT_THAT(mapIn(head + "XRAY2" + inSpace), StartsWith("1: 522 800 200 2:"));
  EXPECT_THAT(mapIn(head + "GEO" + points), StartsWith("1: 158 1114 316 2:"));
}

TEST(RoadMapFile, NamesWhatIsWrong) {
  for (const auto& [text, cause] : std::vector<std::pair<const char*, const char*>>{
           {"", "there is no table"},
           {"0 1 2\n1 0\n2 3 0", "f:2: the table has 3 rows, but this one has 2"},
           {"0 1 2 3\n1 0 4 5\n2 4 0 6", "f:1: the table has 3 rows, but this one has 4"},
           {",A,B,C\nA,0,1,2\nB,1,0,3", "f:2: the table has 2 rows, but this one has 3"},
           {"0 1 2\n1 0 x\n2 3 0", "f:2: 'x' is not a distance"},
           {"A 0 -1 2\nB 1 0 2\nC 2 2 0", "f:1: the distance '-1' is negative"},
           {"4\n0 1 2\n1 0 3\n2 3 0", "f:1: this gives the size as 4"},
           {"5\n0 0\n0 1\n1 1\n1 0", "f:1: this line is neither a point nor their number, 4"},
           {"3 4\na b 1\nb c 1\na c 1", "f:1: this line does not give the numbers"},
           {"A 1 2 3 4\nB 5 6 7 8\nC 9 1 2 3\nD 4 5 6 7",
            "f:1: the distance from a city to itself is '1'"},
           {",A,B,D\nA,0,1,2\nB,1,0,3\nC,2,3,0", "f:1: the column 'D' has no row"},
           {"A 0 1\nA 1 0", "same name"},
           {"from,to,km\nx,y,NaN\nb,c,1\na,c,1", "f:2: 'NaN' is not a distance"},
           {"a,b,?\nb,c,1\na,c,1\na,d,1", "f:1: '?' is not a distance"},
           {"a,b,1\na,b,2\nb,c,1", "f:2: this road has another length on line 1"},
           {"Distances in 2024\na b 1\nb c 1\na c 1", "f:1: these cities are on no other road"},
           {"item,size,price\na,1,2\nb,3,4\nc,5,6\nd,7,8", "f:1: these headings do not say"},
           {"city,x,y\nA,0,\nB,3,0\nC,0,4", "f:2: '' is not a coordinate"},
           {"TYPE: CVRP\nDIMENSION: 3", "TSP or ATSP"},
           {"DIMENSION: 99999", "from 1 to 1000"},
           {"DIMENSION: 2\nNODE_COORD_SECTION\n1 0 0\nEOF", "expected 6 numbers"},
           {"DIMENSION: 1\nNODE_COORD_SECTION\n1 0 0\n2 1 1", "more numbers"},
           {"DIMENSION: 1\nNODE_COORD_SECTION\n1 0 0", "EDGE_WEIGHT_TYPE must be"}}) {
    EXPECT_THAT(mapIn(text), HasSubstr(cause)) << text;
  }
}

}  // namespace road_map_file_test
