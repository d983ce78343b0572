// Files as other programs write them give the right answer, or a message that names the cause.
#include "support/shell.hpp"

#include <string>
#include <utility>
#include <vector>

namespace file_formats_test {

using testing::StartsWith;

class FileFormats : public support::Shell {
 protected:
  std::string outFor(const std::string& command, const std::string& text) {
    write("f", text);
    return out("backtrack " + command + " f");
  }

  void expectRefusalOf(const std::string& command, const std::string& text,
                       const std::string& cause) {
    write("f", text);
    expectRefusal("backtrack " + command + " f", cause);
  }
};

TEST_F(FileFormats, GraphsHaveTheirNumbersOfColorings) {
  const std::string banner = "%%MatrixMarket matrix coordinate ";
  for (const auto& [text, withThreeColors] : std::vector<std::pair<std::string, std::string>>{
           {"Dhc\n", "30\n"},
           {">>graph6<<Dhc\n", "30\n"},
           {"4 3\n3 1 7\n1 4 7\n1 2 7\n", "24\n"},
           {"4 3\n2 3 4\n1\n1\n1\n", "24\n"},
           {"0 1 {}\n1 2 {'weight': 3}\n2 0 {}\n", "6\n"},
           {banner + "pattern symmetric\n3 3 3\n2 1\n3 1\n3 2\n", "6\n"},
           {banner + "real symmetric\n3 3 3\n2 1 1.5\n3 1 2\n3 2 -4e2\n", "6\n"},
           {"target,source\na,b\n", "6\n"}}) {
    EXPECT_EQ(outFor("coloring --colors 3 --count", text), withThreeColors) << text;
  }
}

TEST_F(FileFormats, EachOptionThatARefusalNamesSettlesIt) {
  EXPECT_THAT(outFor("coloring --input-format sized", "4 3\n3 1\n1 4\n1 2\n"),
              StartsWith("2 colors"));
  EXPECT_THAT(out("backtrack coloring f --input-format PAIRS"), StartsWith("3 colors"));
  EXPECT_EQ(outFor("clique --header yes --letter-case ignored --format compact",
                   "One Other\na b\nB c\nc A"),
            "a b c\n");
  EXPECT_EQ(outFor("hamiltonian --edges directed --columns to,from", "a b\nb c\nc a"), "a c b\n");
  EXPECT_EQ(outFor("hamiltonian --edges undirected --count", "a -> b\nb -> c\na -> c"), "1\n");
  EXPECT_THAT(outFor("tsp --decimal-mark comma", "0;1.184\n1.184;0"), StartsWith("length: 2368\n"));
  EXPECT_EQ(outFor("knapsack --capacity 5 --format json",
                   "weight,item,value\n4,\"a \"\"b\"\"\",7\n3,c,2"),
            R"({"value":7,"weight":4,"items":["a \"b\""],"bound":7,"gap":0})"
            "\n");
  EXPECT_THAT(outFor("sudoku --boxes 3x2 --format compact", "1.......1" + std::string(27, '.')),
              testing::MatchesRegex("1.......1.*"));
  expectRefusal("backtrack sudoku f --boxes 3x3", "do not fit rows of 6 cells");
  expectRefusal("backtrack tsp f --header maybe", "--header must be yes or no");
}

TEST_F(FileFormats, ACheckpointKnowsTheDirectionsOfItsGraph) {
  outFor("hamiltonian --count --checkpoint saved", "a -> b\nb -> c\nc -> a");
  expectRefusal("backtrack hamiltonian f --count --checkpoint saved --edges undirected",
                "belongs to another search");
}

TEST_F(FileFormats, ABoardFromASpreadsheetHasEmptyCellsForItsFreeSquares) {
  EXPECT_EQ(outFor("queens --format compact --board", "My board,,,\n,,,\nQ,,,\n,,x,\n,,,\n"),
            "3 1 4 2\n");
  expectRefusalOf("queens --board", ",,,\n,,,\nQ,,,\n,,,\n,,,\n", "4 wide and 5 high");
}

TEST_F(FileFormats, AFileThatIsTwoGraphsNeedsItsNameOrTheOption) {
  write("c4.graph", "4 4\n2 4\n1 3\n2 4\n1 3\n");
  const std::string count = "backtrack coloring --colors 3 --count ";
  EXPECT_EQ(out(count + "c4.graph"), "18\n");
  expectRefusal(count + "- <c4.graph", "--input-format metis or --input-format sized");
  EXPECT_EQ(out(count + "- --input-format metis <c4.graph"), "18\n");
  EXPECT_EQ(out(count + "c4.graph --input-format sized"), "36\n");
  expectRefusal(count + "c4.graph --input-format dimacs", "no line 'p edge N M'");
  expectRefusal(count + "c4.graph --input-format gml", "must be one of matrix-market, dimacs, ");
  write("bad.graph", "4 3\n2 3 4\n1\n1\n2\n");
  expectRefusal(count + "bad.graph", "vertex 1 lists 4, but");
}

TEST_F(FileFormats, AKnapsacksCapacityMayHaveItsOwnLine) {
  EXPECT_THAT(outFor("knapsack", "3\n10\n5 4\n6 5\n3 6\n"), StartsWith("value: 11\n"));
  expectRefusalOf("knapsack", "2\n5 4\n6 5\n", "f:2: line 1 gives the number of items as 2");
}

TEST_F(FileFormats, ASudokuMayHaveItsSizeAndMinusOneForABlank) {
  const std::string rows = "1 -1 -1 4\n-1 -1 1 -1\n-1 3 -1 -1\n4 -1 -1 3\n";
  EXPECT_EQ(outFor("sudoku", "2\n1\n" + rows), "1234\n3412\n2341\n4123\n");
  EXPECT_EQ(outFor("sudoku", "2\n100\n" + rows), "1234\n3412\n2341\n4123\n");
  EXPECT_EQ(outFor("sudoku --count", "2\n1\n1 -1 -1 -1\n-1 -1 -1 2\n-1 3 -1 -1\n-1 -1 4 -1\n"),
            out("backtrack sudoku --count 1......2.3....4."));
}

TEST_F(FileFormats, OnlyThePuzzleOfASadManFileIsSolved) {
  const std::string file =
      "[Puzzle]\n1..4\n..1.\n.3..\n4..3\n[State]\n1334\n..1.\n.3..\n4..3\n[PencilMarks]\n,2,23,\n";
  EXPECT_EQ(outFor("sudoku --count", file), "1\n");
  EXPECT_EQ(outFor("sudoku --count", file + file), "1\n1\n");
  EXPECT_EQ(outFor("sudoku --count", "[Easy]\n1..4..1..3..4..3\n[Hard]\n1234............\n"),
            "1\n12\n");
}

TEST_F(FileFormats, AnExactCoverMayBeAMatrix) {
  for (const char* text :
       {"1 0 0 1\n0 1 1 0\n1 1 0 0\n", "1,0,0,1\r\n0,1,1,0\r\n1,1,0,0\r\n",
        "# from NumPy\n1.0e+00 0.0 0.0 1.0\n0.0 1.0 1.0 0.0\n", "[1 0 0 1;\n 0 1 1 0]\n",
        "[1,0,0,1; 0,1,1,0;1,1,0,0];", "[[1, 0, 0, 1], [0, 1, 1, 0]]", "3 4\n1001\n0110\n1100\n",
        "[[1, 0, 0, 1],\n [0, 1, 1, 0]]\n"}) {
    EXPECT_EQ(outFor("exact-cover", text), "1 4\n2 3\n") << text;
  }
  for (const char* text :
       {"a;b;c\n1;0;1\n0;1;0\n", "Tiles\noption,a,b,c\nx1,TRUE,FALSE,TRUE\nx2,FALSE,TRUE,FALSE\n",
        ",a,b,c\n0,1,0,1\n1,0,1,0\n", "\"\",\"a\",\"b\",\"c\"\n\"x\",1,0,1\n\"y\",0,1,0\n"}) {
    EXPECT_EQ(outFor("exact-cover", text), "a c\nb\n") << text;
  }
  EXPECT_EQ(outFor("exact-cover", ",0,1,2\n0,1,0,1\n1,0,1,0\n"), "0 2\n1\n");
}

TEST_F(FileFormats, AQuotedNameKeepsItsCommasAndQuotes) {
  EXPECT_EQ(outFor("exact-cover", "\"a,b\",\"5\"\"\",5\n1,0,1\n\"0,1,0\"\n"), "a,b 5\n5\"\n");
  EXPECT_EQ(outFor("coloring", R"(Austin "Paris, TX")"), "2 colors\nAustin: 1\nParis, TX: 2\n");
  // A checkpoint of version 1 knows the name without its quotes.
  outFor("coloring --checkpoint saved", "a b,c");
  EXPECT_EQ(outFor("coloring --checkpoint saved", R"("a ""b""",c)"),
            "2 colors\na \"b\": 1\nc: 2\n");
}

TEST_F(FileFormats, AFaultyMatrixIsRefusedWithItsCell) {
  expectRefusalOf("exact-cover", "1,1,0\n1,,1\n", "column '2' of the matrix, not an empty cell");
  expectRefusalOf("exact-cover", "1,,1\n,1,1\n1,1,\n", "an empty cell");
  expectRefusalOf("exact-cover", "NaN,0,1\n1,1,0\n", "f:1: expected 0 or 1 in column '1'");
  expectRefusalOf("exact-cover", "a,b,c\n1,x,1\n0,1,0\n", "f:2: expected 0 or 1 in column 'b'");
  expectRefusalOf("exact-cover", "a,b,c,done\n1,0,1,ok\n", "column 'done' of the matrix, not 'ok'");
  expectRefusalOf("exact-cover", "a,,c\n1,0,1\n", "a column of the matrix has no name");
  expectRefusalOf("exact-cover", "1 0 0 1\n0 1 1\n", "f:2: expected a row of the matrix: 4");
  expectRefusalOf("exact-cover", "1,0,1\n#N/A,1,0\n", "not '#N/A'");
  expectRefusalOf("exact-cover", "3 4\n1 0 0 1\n", "promises 3 rows");
}

TEST_F(FileFormats, DlxItemsMayStillBeCalledZeroAndOne) {
  EXPECT_EQ(outFor("exact-cover", "0,0 0,1 1,0\n0,0 1,0\n0,1\n"), "0,0 1,0\n0,1\n");
  expectRefusalOf("exact-cover", "1 0\n0 1\n", "--input-format dlx or --input-format matrix");
  EXPECT_EQ(out("backtrack exact-cover f --input-format dlx"), "0 1\n");
  EXPECT_EQ(out("backtrack exact-cover f --input-format matrix"), "1\n2\n");
}

TEST_F(FileFormats, ExcludedDiagonalsAreAnotherProblem) {
  for (const char* text : {"n =  4\nnumdiags =  1\ndiags =  [[4, 1]]\n",
                           "letting n = 4\nletting numdiags = 1\nletting diags = [[4, 1]]\n"}) {
    expectRefusalOf("queens --board", text, "another problem, CSPLib's excluded diagonals");
  }
}

}  // namespace file_formats_test
