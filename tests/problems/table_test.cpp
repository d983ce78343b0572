#include "support/readings.hpp"

#include <backtrack/problems/tables/headings.hpp>
#include <backtrack/problems/tables/names.hpp>
#include <backtrack/problems/tables/numbers.hpp>
#include <backtrack/problems/tables/table.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <string>

namespace table_test {

using namespace backtrack;
using testing::HasSubstr;

/// Each row with its line.
std::string cellsIn(const std::string& text) {
  return support::readingOf(text, [](LineReader& lines) {
    const tables::Table table(lines, {.loneCells = tables::LoneCells::kept});
    std::string summary;
    for (const tables::Row& row : table.rows(100)) {
      summary += std::to_string(row.line);
      for (const std::string_view cell : row.cells) summary += '[' + std::string(cell) + ']';
    }
    return summary;
  });
}

std::string numbersIn(const std::string& text, const tables::Choices& choices = {}) {
  return support::readingOf(text, [&](LineReader& lines) {
    const tables::Table table(lines);
    const tables::Row row = table.row(0);
    tables::NumberReader numbers(table, choices);
    for (const std::string_view cell : row.cells) numbers.observe(cell);
    std::string summary;
    for (const std::string_view cell : row.cells)
      summary += numbers.plain(cell, 1).value_or("?") + ' ';
    return summary;
  });
}

TEST(Table, HasOneSeparatorForTheWholeFile) {
  EXPECT_EQ(cellsIn("Paris, TX;1,5\nWaco;2"), "1[Paris, TX][1,5]2[Waco][2]");
  EXPECT_EQ(cellsIn("A map; by me\na,b\nNew York"
                    "\nb,c"),
            "1[A map; by me]2[a][b]3[New York]4[b][c]");
  EXPECT_EQ(cellsIn("Roads, 2024\n1 2\n3\t4\n5 6"), "1[Roads,][2024]2[1][2]3[3][4]4[5][6]");
  EXPECT_EQ(cellsIn("\ta b\tc\n1,5\t\t"), "1[][a b][c]2[1,5][][]");
  EXPECT_EQ(cellsIn("1,\t2\n3,\t4"), "1[1][2]2[3][4]");
  EXPECT_EQ(cellsIn("0 1,5\n1,5 0"), "1[0][1,5]2[1,5][0]");
  EXPECT_EQ(cellsIn("甲，乙\n丙，"), "1[甲][乙]2[丙][]");
  EXPECT_EQ(cellsIn("| | a |\n|---|:-:|\n| a | 0 |"), "1[][a]3[a][0]");
}

TEST(Table, KeepsWhatQuotesEnclose) {
  EXPECT_EQ(cellsIn(R"(a b, "c,d" ,"say ""e"", f",,"",5")"), R"(1[a b][c,d][say "e", f][][][5"])");
  EXPECT_EQ(cellsIn(R"( c   "a, b" """" )"), R"(1[c][a, b]["])");
  EXPECT_EQ(cellsIn("\"weight\n(kg)\",a\n1,2"), "1[weight (kg)][a]3[1][2]");
  EXPECT_EQ(cellsIn("a,b\na,\"b,c\n"), "f:2: a quotation mark is not closed");
  EXPECT_THAT(cellsIn("\"a\"b,c"), HasSubstr("f:1: 'b,c' follows a closing quotation mark"));
}

TEST(Table, SkipsCommentsButNoFaultyCell) {
  EXPECT_EQ(cellsIn("```\nsep=,\n# a \"note\n% b\n// c\n,,\nRoom #1,b # it's \"d\n#N/A,1\n```"),
            "7[Room #1][b]8[#N/A][1]");
}

TEST(Table, HasARowForEachListInBrackets) {
  for (const char* text :
       {"[[1,2],[3,4]]", "int d[2][2] = {{1, 2}, {3, 4}};", "[1 2; 3 4]", "(1,2) (3,4)",
        "np.array([[1, 2], [3, 4]])  # two", "[['1','2'],[\"3\",4,]]"}) {
    EXPECT_EQ(cellsIn(text), "1[1][2]1[3][4]") << text;
  }
  EXPECT_EQ(cellsIn("[\n [\n  1,\n  2\n ],\n [\n  3,\n  4\n ]\n]"), "3[1][2]7[3][4]");
  EXPECT_EQ(cellsIn("[Title]\n1 2"), "1[[Title]]2[1][2]");
  EXPECT_THAT(cellsIn("[[1,2],[3,"), HasSubstr("a bracket is still open"));
  EXPECT_THAT(cellsIn("[((0,0),(0,1)),((0,1),(1,1))]"), HasSubstr("more than one list of rows"));
}

TEST(Table, RefusesWhatIsPastItsLimits) {
  EXPECT_THAT(cellsIn(std::string(17, '[')), HasSubstr("deeper than the limit of 16"));
  EXPECT_THAT(cellsIn("a" + std::string(100, ',')), HasSubstr("more cells than the limit of 100"));
  EXPECT_THAT(cellsIn("a" + std::string(tables::maxCellsInRow, ',')),
              HasSubstr("f:1: the row has more cells than the limit of 2000000"));
}

TEST(TableNumbers, HaveTheDecimalMarkThatTheirTableShows) {
  EXPECT_EQ(numbersIn("1,5;1.184;878"), "1.5 1184 878 ");
  EXPECT_EQ(numbersIn("1.5;1.184;1,184"), "1.5 1.184 1184 ");
  EXPECT_EQ(numbersIn("1 184;1'184.5;１２;−3;+1E+02;1,23,4;0x1"), "1184 1184.5 12 -3 1e02 ? ? ");
  EXPECT_EQ(numbersIn("0,1.184,2.500"), "0 1.184 2.500 ");
}

TEST(TableNumbers, ThatMayHaveThousandsAreRefusedUntilTheMarkIsChosen) {
  for (const char* text : {"878,1.184", "0;1.184", "878 \"1,184\""}) {
    EXPECT_THAT(numbersIn(text), HasSubstr("choose --decimal-mark point or --decimal-mark comma"));
  }
  EXPECT_EQ(numbersIn("878;1.184", {.decimalMark = tables::DecimalMark::point}), "878 1.184 ");
  EXPECT_EQ(numbersIn("878;1.184;1.5", {.decimalMark = tables::DecimalMark::comma}), "878 1184 ? ");
}

TEST(TableNames, ThatLookTheSameAreTheSame) {
  for (const auto& [one, other] : {std::pair{"Qu\u00E9bec", "Que\u0301bec"},
                                   {"New York", "New\u00A0York"},
                                   {"a b", "a  b"},
                                   {"2", "2.0"},
                                   {"2", "2.000e+00"},
                                   {"A1", "Ａ１"},
                                   {"ab", "a\u200Bb"},
                                   {"O'Hare", "O’Hare"}}) {
    EXPECT_EQ(tables::nameKey(one), tables::nameKey(other)) << one;
  }
  for (const auto& [one, other] :
       {std::pair{"e", "é"}, {"7", "007"}, {"1.1", "1.10"}, {"x2", "x²"}, {"1", "1.000"}}) {
    EXPECT_NE(tables::nameKey(one), tables::nameKey(other)) << one;
  }
}

TEST(TableHeadings, AreKnownInAnySpelling) {
  constexpr std::array<tables::Role, 2> roles{{{"weight", "poids"}, {"name", "item"}}};
  for (const char* heading : {"WEIGHT", "Poids (kg)", "item_weight", "ｗｅｉｇｈｔ（kg）"}) {
    EXPECT_EQ(tables::Columns::headed({"Item", heading}, roles).of("weight"), 1U) << heading;
  }
  EXPECT_EQ(tables::Columns::headed({"weight share", "weight"}, roles).of("weight"), 1U);
  EXPECT_EQ(tables::Columns::headed({"poids", "weight"}, roles).of("weight"), std::nullopt);
  EXPECT_EQ(tables::Columns::listed("-,item", roles).of("name"), 1U);
}

}  // namespace table_test
