#include "support/shell.hpp"

#include <algorithm>
#include <sstream>
#include <string>
#include <utility>

namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

class PuzzleCommands : public support::Shell {
 protected:
  const std::string answer = "1234341223414123";
  const std::string open = "1234............";
  const std::string clashing = "11..............";
  const std::string endless = std::string(81, '.');
};

class PublishedPuzzles : public support::Shell {
 protected:
  void SetUp() override {
    if (!support::dataDir()) GTEST_SKIP() << "BACKTRACK_DATA is not set";
  }

  static std::string file(const std::string& name) {
    return '\'' + (*support::dataDir() / name).string() + '\'';
  }
};

TEST_F(PuzzleCommands, LeetCodesInputsGiveItsOutputs) {
  EXPECT_EQ(
      out("backtrack combination-sum 'candidates = [2,3,6,7], target = 7' --reuse --format json"),
      "[[2,2,3],[7]]\n");
  EXPECT_EQ(out("backtrack combination-sum candidates = [2,5,2,1,2], target = 5 --format json"),
            "[[1,2,2],[5]]\n");
  EXPECT_EQ(out("backtrack parentheses n = 3 --format json"),
            R"json(["((()))","(()())","(())()","()(())","()()()"])json"
            "\n");
  const std::string board =
      R"(board = [["1",".",".","4"],[".",".","1","."],[".","3",".","."],["4",".",".","3"]])";
  const std::string solved =
      R"([["1","2","3","4"],["3","4","1","2"],["2","3","4","1"],["4","1","2","3"]])"
      "\n";
  EXPECT_EQ(out("backtrack sudoku '" + board + "' --format jsonl"), solved);
  EXPECT_EQ(out("backtrack sudoku " + board + " --format jsonl"), solved);
}

TEST_F(PuzzleCommands, BadArgumentsAreRefusedWithTheCause) {
  expectRefusal("backtrack combination-sum 1 2", "add --target T");
  expectRefusal("backtrack combination-sum 1 x --target 2", "an item must be a whole number");
  expectRefusal("backtrack combination-sum '[1], target = 1' --target 2", "given twice");
  expectRefusal("backtrack combination-sum 0 1 --target 2 --reuse", "must be at least 1");
  expectRefusal("backtrack knights-tour 5 --from 6,1", "the row of --from");
  expectRefusal("backtrack knights-tour 5 --from a1", "ROW,COLUMN");
  expectRefusal("backtrack sudoku puzzles_2024.txt", "cannot read puzzles_2024.txt");
  expectRefusal("backtrack sudoku " + endless.substr(1), "found 80 cells");
  expectRefusal("echo hello | backtrack sudoku -", "found no puzzle");
  expectRefusal("backtrack sudoku " + open + " --strategy deduce --inference arc",
                "use --strategy csp");
}

TEST_F(PuzzleCommands, ATourStartsAtTheRowAndColumnGiven) {
  EXPECT_THAT(out("backtrack knights-tour 6 --from 2,5 --first --format compact"),
              StartsWith("2,5 "));
  EXPECT_THAT(out("backtrack knights-tour 6 --from 2,5 --first --format json"),
              StartsWith("[[[2,5],["));
  EXPECT_EQ(out("backtrack knights-tour 7 --from 1,2 --count"), "0\n");
}

TEST_F(PuzzleCommands, AKnapsackIsOptimizedUnlessItsPackingsAreCounted) {
  write("k", "3 4\n6 3\n0.1 1.5\n8.2 2\n");
  EXPECT_EQ(out("backtrack knapsack k --format json"),
            R"({"value":8.3,"weight":3.5,"items":[2,3],"bound":8.3,"gap":0})"
            "\n");
  EXPECT_EQ(out("backtrack knapsack k --count"), "5\n");
}

TEST_F(PuzzleCommands, EachSudokuGetsAnAnswerAndStandardErrorATally) {
  write("s", "1..4..1..3..4..3\n" + clashing + '\n' + open + '\n');
  for (const std::string strategy : {"deduce", "csp"}) {
    const support::Ran ran = run("backtrack sudoku s --format compact --strategy " + strategy);
    EXPECT_THAT(ran.out, StartsWith(answer + "\nnone\n1234"));
    EXPECT_EQ(std::ranges::count(ran.out, '\n'), 3);
    EXPECT_EQ(ran.err,
              "s:2: the given 1 at row 1, column 2 clashes with the one at row 1, column 1\n"
              "3 puzzles: 1 unique, 1 multiple, 1 unsolvable.\n");
  }
  EXPECT_EQ(out("backtrack sudoku s --count"), "1\n0\n12\n");
  EXPECT_EQ(out("backtrack sudoku s --count --format json"), "[1,0,12]\n");
  EXPECT_EQ(out("backtrack sudoku s --limit 5 --format compact | grep -c ."), "7\n");
  EXPECT_EQ(out("backtrack sudoku s --limit 5000 --format compact | grep -c ."), "14\n");
  EXPECT_THAT(run("backtrack sudoku s --first").err, HasSubstr("2 solved, 1 unsolvable"));
  EXPECT_THAT(run("backtrack sudoku s --count --stats").err, HasSubstr("solutions  13\n"));
}

TEST_F(PuzzleCommands, SudokuAnswersKeepTheOrderOfTheInputOnAnyNumberOfThreads) {
  std::string puzzles;
  std::string counts;
  for (int i = 0; i < 2000; ++i) {
    puzzles += (i % 7 == 0 ? open : i % 3 == 0 ? "................" : answer) + '\n';
    counts += i % 7 == 0 ? "12\n" : i % 3 == 0 ? "288\n" : "1\n";
  }
  write("s", puzzles);
  for (const std::string threads : {"1", "2", "8"}) {
    EXPECT_EQ(out("backtrack sudoku s --count --threads " + threads), counts);
  }
}

TEST_F(PuzzleCommands, ABadSudokuComesAfterTheAnswersBeforeItAndLeavesValidJson) {
  write("s", answer + '\n' + open + '\n' + answer + '\n' + endless.substr(1) + '\n' + answer);
  for (const std::string threads : {"1", "4"}) {
    const support::Ran ran = run("backtrack sudoku s --count --format json --threads " + threads);
    EXPECT_EQ(ran.exitCode, 2);
    EXPECT_EQ(ran.out, "[1,12,1]\n");
    EXPECT_THAT(ran.err, HasSubstr("s:4: found 80 cells"));
  }
}

TEST_F(PuzzleCommands, ALimitOrASignalEndsASudokuFileWithoutAPartialCount) {
  write("s", open + '\n' + endless + '\n' + open + '\n');
  for (const std::string threads : {"1", "4"}) {
    const support::Ran ran =
        run("backtrack sudoku s --count --time-limit 0.5 --threads " + threads);
    EXPECT_EQ(ran.exitCode, 3);
    EXPECT_EQ(ran.out, "12\n");
  }
  const support::Ran ran =
      run("timeout --preserve-status 1 backtrack sudoku s --count --format json --threads 2");
  EXPECT_EQ(ran.exitCode, 143);
  EXPECT_EQ(ran.out, "[12]\n");
}

TEST_F(PuzzleCommands, OnlyASingleSudokuHasATreeToCheckOrResume) {
  EXPECT_EQ(run("backtrack sudoku " + open + " --check").exitCode, 0);
  EXPECT_EQ(run("backtrack sudoku " + open + " --count --checkpoint c --node-limit 5").exitCode, 3);
  expectRefusal("backtrack sudoku " + answer + " --count --checkpoint c",
                "belongs to another search: it is of 'sudoku " + open);
  EXPECT_EQ(out("backtrack sudoku " + open + " --count --checkpoint c"), "12\n");
  write("s", open + '\n' + open + '\n');
  expectRefusal("backtrack sudoku s --estimate", "there are several puzzles");
}

TEST_F(PuzzleCommands, ACoverListsItsOptionsInTheOrderOfTheFile) {
  write("c", "a \"b | x\n\"b x:1\nx\na x:1\n\"b x:2\n");
  const support::Ran ran = run("backtrack exact-cover c");
  EXPECT_EQ(ran.out, "\"b x:1\na x:1\n");
  EXPECT_EQ(ran.err, "");
  EXPECT_EQ(out("backtrack exact-cover c --format compact"), "\"b x:1 | a x:1\n");
  EXPECT_EQ(out("backtrack exact-cover c --format json --strategy sparse"),
            R"([[["\"b","x:1"],["a","x:1"]]])"
            "\n");
}

TEST_F(PublishedPuzzles, EveryKnapsackReachesItsOptimum) {
  for (const auto& [name, optimum] : {std::pair{"knapPI_1_100_1000_1", "9147"},
                                      {"knapPI_2_100_1000_1", "1514"},
                                      {"knapPI_3_100_1000_1", "2397"},
                                      {"knapPI_3_200_1000_1", "2697"},
                                      {"f1_l-d_kp_10_269", "295"},
                                      {"f2_l-d_kp_20_878", "1024"},
                                      {"f5_l-d_kp_15_375", "481.069368"},
                                      {"f8_l-d_kp_23_10000", "9767"}}) {
    EXPECT_THAT(out("backtrack knapsack " + file(std::string("knapsack/") + name)),
                StartsWith(std::string("value: ") + optimum + '\n'));
  }
}

TEST_F(PublishedPuzzles, EverySudokuOfTheCollectionsIsUnique) {
  for (const auto& [name, count] : {std::pair{"top95.txt", "95"},
                                    {"top1465.txt", "1,465"},
                                    {"forum_hardest_1106.txt", "375"},
                                    {"17clue_sample2000.txt", "2,000"},
                                    {"p096_sudoku.txt", "50"},
                                    {"kaggle_quizzes_solutions.csv", "4"},
                                    {"simple_sudoku.ss", "1"},
                                    {"leetcode37.json", "1"},
                                    {"hexa1_16x16.sdk", "1"},
                                    {"comma_16x16.txt", "1"},
                                    {"spaces_s01b.txt", "1"},
                                    {"evil.sdk", "1"}}) {
    EXPECT_THAT(run("backtrack sudoku " + file(std::string("sudoku/") + name)).err,
                EndsWith(std::string(": ") + count + " unique, 0 multiple, 0 unsolvable.\n"));
  }
}

TEST_F(PublishedPuzzles, SudokuCountsAndSolutionsAreThosePublished) {
  const std::string counted = file("sudoku/tdoku_test_puzzles.txt");
  EXPECT_EQ(out("backtrack sudoku --count " + counted), out("cut -d: -f2 " + counted));
  const std::string solved = file("sudoku/kaggle_quizzes_solutions.csv");
  EXPECT_EQ(out("backtrack sudoku --format compact " + solved),
            out("tail -n +2 " + solved + " | cut -d, -f2"));
  for (const std::string strategy : {"deduce", "csp"}) {
    std::istringstream grids(out("backtrack sudoku --format compact --strategy " + strategy + ' ' +
                                 file("sudoku/p096_sudoku.txt")));
    int sum = 0;
    for (std::string grid; grids >> grid;) sum += std::stoi(grid.substr(0, 3));
    EXPECT_EQ(sum, 24702);
  }
}

TEST_F(PublishedPuzzles, EveryCoverHasItsKnownCount) {
  for (const std::string strategy : {"bitset", "sparse"}) {
    const std::string command = "backtrack exact-cover --count --strategy " + strategy + ' ';
    EXPECT_EQ(out(command + file("exact-cover/langford_7.dlx")), "26\n");
    EXPECT_EQ(out(command + file("exact-cover/filomino_10x10.dlx")), "1\n");
    EXPECT_EQ(out(command + file("exact-cover/pentominoes_3x20.dlx")), "8\n");
  }
  EXPECT_EQ(out("backtrack exact-cover --count " + file("exact-cover/pentominoes_6x10.dlx")),
            "9356\n");
}

}  // namespace
