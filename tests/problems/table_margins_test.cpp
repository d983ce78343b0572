// What stands around the data in a table: totals, titles, remarks and notes. None of it may pass
// for data.
#include "support/readings.hpp"

#include <backtrack/problems/exact_cover/reader.hpp>
#include <backtrack/problems/queens/verify.hpp>
#include <backtrack/problems/sudoku/reader.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

namespace table_margins_test {

using backtrack::LineReader;
using support::graphIn;
using support::knapsackIn;
using support::mapIn;
using support::readingOf;
using testing::HasSubstr;

const std::string items = "item,weight,value\nrope,6,7\nlamp,5,4\n";
const std::string packed = "30: rope=7/6 lamp=4/5";

TEST(TableMargins, LabeledTotalsAreNoItems) {
  for (const char* totals :
       {"Razem,11,11", "**Total**,11,11", "Σ,11,11", "Total,11,11\nAverage,5.5,5.5"}) {
    EXPECT_EQ(knapsackIn(items + totals, {}, "30"), packed) << totals;
  }
}

TEST(TableMargins, ARowThatMayBeATotalIsRefusedUnlessTheItemsAreCounted) {
  for (const char* totals : {",11,11", "All items,11,11", "Total,11,11\nmap,1,1"}) {
    EXPECT_THAT(knapsackIn(items + totals, {}, "30"), HasSubstr("f:4: this row may be a total"))
        << totals;
  }
  EXPECT_EQ(knapsackIn("3,30\n" + items + "tent,11,11"), packed + " tent=11/11");
  EXPECT_EQ(knapsackIn("3,30\n" + items + "Total,1,2"), packed + " Total=2/1");
}

TEST(TableMargins, ASubtotalIsRefusedUnderAnyLabel) {
  for (const char* label : {"North Total", "Zwischensumme", "一厂 汇总"}) {
    EXPECT_THAT(knapsackIn(items + label + ",11,11\nmap,1,2", {}, "30"),
                HasSubstr("f:4: this row may be a total"));
  }
  const std::string head = "item,weight,value\n";
  for (const auto& [rows, line] : {std::pair{"a,4,5\nb,3,4\nCamping,7,9\nc,6,1\nHiking,6,1", "f:4"},
                                   {"a,4,5\nb,3,4\n,7,9\nc,6,1\nd,1,1\n,7,2", "f:4"},
                                   {"North,7,9\na,4,5\nb,3,4\nSouth,6,1\nc,6,1", "f:2"},
                                   {"a,1,9\nb,3,4\nc,4,5\nWerk B Ergebnis,7,9\nd,6,1", "f:5"}}) {
    EXPECT_THAT(knapsackIn(head + rows, {}, "30"),
                HasSubstr(line + std::string(": this row may be a total")));
  }
  EXPECT_EQ(knapsackIn(head + "A,1,1\nB,3,4\nC,4,5\nD,5,7", {}, "7"), "7: A=1/1 B=4/3 C=5/4 D=7/5");
  EXPECT_EQ(knapsackIn(head + "pc,5,30\nbook,2,10\nlamp,3,20\n温度计,3,20", {}, "7"),
            "7: pc=30/5 book=10/2 lamp=20/3 温度计=20/3");
  EXPECT_EQ(knapsackIn(items + "Total Quality,1,2", {}, "30"), packed + " Total Quality=2/1");
}

TEST(TableMargins, ARowThatStartsLikeACommentIsNotLost) {
  for (const char* row : {"#1 boiler,4,9", "% scrap,4,9"}) {
    EXPECT_THAT(knapsackIn(items + row, {}, "30"),
                HasSubstr("f:4: this may be a comment or a row"));
  }
  EXPECT_THAT(mapIn("stop,x,y\na,0,0\nb,0,1\n#4711,1,1"), HasSubstr("a comment or a row"));
  EXPECT_THAT(graphIn("a b\n#news #chat"), HasSubstr("a comment or a row"));
  EXPECT_EQ(knapsackIn(items + "\"#1 boiler\",4,9", {}, "30"), packed + " #1 boiler=9/4");
  for (const char* comment :
       {"# 1 boiler,4,9", "#tent,4,9", "% a remark, or two, or three", "#2 is missing"})
    EXPECT_EQ(knapsackIn(items + comment, {}, "30"), packed) << comment;
  EXPECT_EQ(graphIn("#from,#to\n1,2\n#2,3\n1,3"), graphIn("1,2\n1,3"));
  EXPECT_EQ(knapsackIn("#,item,weight,value\n1,rope,6,7\n2,lamp,5,4", {}, "30"), packed);
}

TEST(TableMargins, AHeaderWithAFurtherColumnTakesNoEdgeWithIt) {
  const std::string triangle = graphIn("a,b\nb,c\nc,a");
  for (const char* text :
       {"Exam,Clashes with,Note\na,b,\nb,c,\nc,a,", "Exam Clash Note\na b\nb c\nc a"}) {
    EXPECT_EQ(graphIn(text, {.hasHeader = true}), triangle) << text;
  }
  EXPECT_THAT(graphIn("Clashes,spring,2024\nfirst,second\na,b", {.hasHeader = true}),
              HasSubstr("f:1: this row or the next may be the header"));
  EXPECT_THAT(graphIn("Exam,First,Second\na,b,c\nb,c,\nc,d,", {.hasHeader = true}),
              HasSubstr("f:2: expected two names"));
}

TEST(TableMargins, AnAnnouncedGraphNeedsNoRow) {
  EXPECT_EQ(graphIn("n = 3, edges = []"), "[0][1][2]");
}

TEST(TableMargins, TheFirstRowOfMarksIsNotTakenForHeadings) {
  const auto optionsIn = [](const std::string& text) {
    return readingOf(text, [](LineReader& lines) {
      return std::to_string(backtrack::readExactCover(lines)->optionCount());
    });
  };
  const std::string rows = "Ann,yes,no\nBo,no,yes\nCy,yes,yes";
  EXPECT_EQ(optionsIn("crew,Mon,Tue\n" + rows), "3");
  EXPECT_THAT(optionsIn(rows), HasSubstr("f:"));
}

TEST(TableMargins, AListInOneCellIsNoVertex) {
  for (const char* text :
       {"from,to\n数学,物理、化学\n物理,化学", "from;to\nart;law, music\nlaw;art",
        "from,to\nart,law/music\nlaw,music"}) {
    EXPECT_THAT(graphIn(text), HasSubstr("is made of other vertices' names")) << text;
  }
}

TEST(TableMargins, UnitsAndMarksAreWhatASpreadsheetShows) {
  EXPECT_EQ(knapsackIn("item,cost,benefit\nrope,$6,\"$7.00\"\nlamp,$5,$4", {}, "30"),
            knapsackIn("item,cost,benefit\nrope,6,7.00\nlamp,5,4", {}, "30"));
  EXPECT_EQ(knapsackIn("Projekt;Aufwand;Gewinn\nrope;6 €;7 €\nlamp;5 €;4 €", {}, "30"), packed);
  EXPECT_THAT(knapsackIn("item,cost,benefit\nrope,$6,7\nlamp,5 €,4", {}, "30"), HasSubstr("'5 €'"));
  EXPECT_EQ(knapsackIn("item,cost,benefit\n$5,$5,1", {}, "$30"), "30: $5=1/5");
  EXPECT_THAT(mapIn("a,70°,0°\nb,71°,9°\nc,72°,3°"), HasSubstr("no table of numbers"));
  EXPECT_EQ(mapIn("stop,lat,lon\na,52.5°,13.4°\nb,50.9°,6.9°"),
            mapIn("stop,lat,lon\na,52.5,13.4\nb,50.9,6.9"));

  const std::string path = graphIn(",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0");
  for (const char* grid :
       {",a,b,c\na,,x,\nb,X,,x\nc,,x", "Clashes\n,a,b,c\na,-,✓,\nb,,-,✓\nc,,,-",
        ";a;b;c\na;FALSCH;WAHR;FALSCH\nb;WAHR;FALSCH;WAHR\nc;FALSCH;WAHR;FALSCH"}) {
    EXPECT_EQ(graphIn(grid), path) << grid;
  }
  EXPECT_EQ(graphIn(",W,X,Y\nW,,x,\nX,x,,x\nY,,x,"), graphIn("W X\nX Y"));
  EXPECT_EQ(graphIn("from,to,toll\nv,x,yes\nw,x,no"), graphIn("v x\nw x"));
  EXPECT_EQ(graphIn("from,to,toll\nv,x,no\nv,w,no\nw,x,yes"), graphIn("v x\nv w\nw x"));
  EXPECT_EQ(graphIn("from,to,note\na,x,\nb,x,"), graphIn("a x\nb x"));
}

TEST(TableMargins, ARowThatMayBeTheCapacityIsRefusedUnlessTheItemsAreCounted) {
  for (const char* row : {"Limit,10,0", "Budget,0,30", "Capacity,30,30"}) {
    EXPECT_THAT(knapsackIn(items + row, {}, "30"), HasSubstr("f:4: this row may be the capacity"))
        << row;
  }
  EXPECT_EQ(knapsackIn(items + "cap,1,2", {}, "30"), packed + " cap=2/1");
  EXPECT_EQ(knapsackIn("3,30\n" + items + "cap,0,2"), packed + " cap=2/0");
}

TEST(TableMargins, HeadingsAboveTheSizesAreNoTitle) {
  const std::string body = "\n2 10\n6 7\n5 4";
  for (const char* known :
       {"Waga Wartość", "Ağırlık Değer", "무게 가치", "Cost NPV", "# Vikt Värde"})
    EXPECT_EQ(knapsackIn(known + body), "10: 7/6 4/5") << known;
  EXPECT_THAT(knapsackIn("Paino Arvo" + body), HasSubstr("f:1: this may be a title, or headings"));
  EXPECT_EQ(knapsackIn("Paino Arvo" + body, {.columns = "weight,value"}), "10: 7/6 4/5");
  EXPECT_EQ(knapsackIn("A short trip" + body), "10: 6/7 5/4");
  EXPECT_THAT(knapsackIn("# Erst das Gewicht, dann der Wert" + body),
              HasSubstr("names the weight first"));
}

TEST(TableMargins, RatiosStocksAndTransposedItemsAreRefused) {
  EXPECT_THAT(knapsackIn("1,9\nweight,value per kg\n1,2"), HasSubstr("one weight and one value"));
  EXPECT_THAT(knapsackIn("1,9\nweight,value,stock\n1,2,3"), HasSubstr("taken once or not at all"));
  EXPECT_THAT(knapsackIn("2 10\nw 6 4\nv 7 9"), HasSubstr("all of the weights or values"));
}

TEST(TableMargins, RemarksAndNotesAreNoCities) {
  for (const char* text : {",A,B,C,Remarks\nA,0,3,4,capital\nB,3,0,5,\nC,4,5,0,a port",
                           ";A;B;C;\nA;0;3;4;\nB;3;0;5;Hafen\nC;4;5;0;",
                           ",A,B,C\nA,0,3,4\nB,3,0,5\nC,4,5,0\n\nSource: an atlas,,,\nIn km",
                           "A - B: 3\nB - C: 5\nA - C: 4"}) {
    EXPECT_EQ(mapIn(text), "A: 3 4 B: 5 C:") << text;
  }
  EXPECT_EQ(graphIn(",a,b,c,note\na,0,1,0,hub\nb,1,0,1,\nc,0,1,0,"), "[a|b][b|c][c]");
}

TEST(TableMargins, AMarginOfMaximaIsNoCity) {
  const std::string table = ",A,B,C,Far\nA,0,3,4,4\nB,3,0,5,5\nC,4,5,0,5\nFar,4,5,5,";
  EXPECT_THAT(mapIn(table), HasSubstr("f:5: the last row and column may sum up the others"));
  EXPECT_EQ(mapIn(table + '0'), "A: 3 4 4 B: 5 5 C: 5 Far:");
}

TEST(TableMargins, ASumOrAMeanIsNoPoint) {
  const std::string points = "city,x,y\nA,0,0\nB,0,3\nC,4,0\n";
  EXPECT_EQ(mapIn(points + "Total,4,3\nMittelwert,1.33,1"), "A: 3 4 B: 5 C:");
  for (const char* summary : {"Overall,4,3", "Typical,1.33,1"})
    EXPECT_THAT(mapIn(points + summary), HasSubstr("f:5: this row is the sum or the mean"));
  EXPECT_EQ(mapIn(points + "D,4,3"), "A: 3 4 5 B: 5 4 C: 3 D:");
  EXPECT_EQ(mapIn(points + "Far,4,3", {.format = "points"}), "A: 3 4 5 B: 5 4 C: 3 Far:");
}

TEST(TableMargins, ACommentMayHeadPoints) {
  EXPECT_EQ(mapIn("# lat lon\n0 0\n0 1\n1 0"), mapIn("lat,lon\n0,0\n0,1\n1,0"));
  EXPECT_THAT(mapIn("# lat lon\n0 0\n0 1\n1 0"), HasSubstr("111.19"));
}

TEST(TableMargins, ARowThatClosesAListIsNoEdge) {
  for (const char* last : {"Total 3", "3 edges", "END", "0 0", "-1 -1"}) {
    EXPECT_THAT(graphIn(std::string("1 2\n2 3\n3 1\n") + last), HasSubstr("f:4: '")) << last;
    EXPECT_THAT(graphIn(std::string("1 2\n2 3\n3 1\n") + last), HasSubstr("only close the list"));
  }
  for (const char* last : {"Gesamt,3", "END", "Note,from an atlas"})
    EXPECT_THAT(graphIn(std::string("a,b\nb,c\nc,a\n") + last), HasSubstr("only close the list"));
  EXPECT_EQ(graphIn("1 2\n2 3\n3 t"), "[1|2][2|3][3|t][t]");
  EXPECT_EQ(graphIn("a b\nb c\nc end"), "[a|b][b|c][c|end][end]");
  EXPECT_EQ(graphIn("1 2\n2 3\n3 sink", {.format = "pairs"}), "[1|2][2|3][3|sink][sink]");
}

TEST(TableMargins, ADashOrAConjunctionIsNoVertex) {
  EXPECT_THAT(graphIn("from,to\na,b\nc,-"), HasSubstr("f:3: '-' is not a vertex"));
  EXPECT_THAT(graphIn("a: b and c\nb: a\nc: a"), HasSubstr("f:1: 'and' may be a vertex or not"));
}

TEST(TableMargins, LabelsOfVerticesAreNoEdges) {
  EXPECT_THAT(graphIn("1 a\n2 b\n#\n1 2"), HasSubstr("f:3: the rows above this # may be labels"));
  EXPECT_THAT(graphIn("*Vertices 2\n1 a\n2 b\n*Edges\n1 2"), HasSubstr("is not a vertex"));
}

TEST(TableMargins, HalfOfADimacsFileIsNoFileThatCountsItsEdgesTwice) {
  EXPECT_THAT(graphIn("p edge 4 6\ne 1 2\ne 1 3\ne 1 4"), HasSubstr("seems to be cut short"));
  EXPECT_THAT(graphIn("p edge 4 6\ne 2 1\ne 3 1\ne 3 2"), HasSubstr("seems to be cut short"));
  EXPECT_EQ(graphIn("p edge 4 6\ne 1 2\ne 2 3\ne 3 4"), "[1|2][2|3][3|4][4]");
}

TEST(TableMargins, ALastColumnOfTotalsOrRemarksIsNoItemToCover) {
  const auto itemsIn = [](const std::string& text) {
    return readingOf(
        text, [](LineReader& lines) { return std::to_string(readExactCover(lines)->itemCount()); });
  };
  EXPECT_EQ(itemsIn("a,b,c,Total\n1,0,0,1\n0,1,0,1\n0,0,1,1"), "3");
  EXPECT_EQ(itemsIn("a,b,c,Remarks\n1,0,1,\n0,1,0,checked"), "3");
  EXPECT_EQ(itemsIn("a,b,c,note\n1,0,1,0\n0,1,0,1"), "4");
  EXPECT_THAT(itemsIn("a,b,c,sum\n1,0,1,0\n0,1,0,1"), HasSubstr("f:2: '0' is not the total"));
}

TEST(SpreadsheetCells, MayHoldAnAnswerOfQueens) {
  for (const char* text :
       {",Q,,\n,,,Q\nQ,,,\n,,Q,", "\tQ\t\t\n\t\t\tQ\nQ\t\t\t\n\t\tQ\t", R"("2","4","1","3")",
        "2.0,4.0,1.0,3.0", "| 2 | 4 | 1 | 3 |", "２,４,１,３"}) {
    const std::string verdict = readingOf(text, [](LineReader& lines) {
      const backtrack::QueensVerdict found = verifyQueens(lines, backtrack::QueensBoard(4), false);
      return found.fault.value_or(std::to_string(found.validBoards));
    });
    EXPECT_EQ(verdict, "1") << text;
  }
}

TEST(SpreadsheetCells, WithoutAValueAreBlanksOfASudoku) {
  for (const char* text :
       {"1,NA,NA,4\nNA,NA,1,NA\nNA,3,NA,NA\n4,NA,NA,3",
        "[[1,None,None,4],[None,None,1,None],[None,3,None,None],[4,None,None,3]]",
        "|1|||4|\n|||1||\n||3|||\n|4|||3|"}) {
    const std::string cells = readingOf(text, [](LineReader& lines) {
      std::string digits;
      const auto puzzle = backtrack::SudokuReader(lines).next();
      if (!puzzle) return digits;
      for (const int cell : puzzle->cells) digits += std::to_string(cell);
      return digits;
    });
    EXPECT_EQ(cells, "1004001003004003") << text;
  }
}

}  // namespace table_margins_test
