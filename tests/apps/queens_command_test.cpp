#include "support/shell.hpp"

#include <backtrack/values/random.hpp>

#include <algorithm>
#include <array>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

namespace {

using testing::HasSubstr;

class QueensCommand : public support::Shell {
 protected:
  std::string queens(const std::string& arguments) const {
    return out("backtrack queens " + arguments);
  }

  void expectDefault(const std::string& arguments, const std::string& strategy) const {
    queens(arguments + " --stats-file stats.json");
    EXPECT_THAT(read("stats.json"), HasSubstr("\"strategy\":\"" + strategy + '"')) << arguments;
  }
};

constexpr std::array listingStrategies{"permute", "scan", "markers",  "bitmask",
                                       "mrv",     "csp",  "csp-pairs"};

TEST_F(QueensCommand, PrintsEveryFormat) {
  EXPECT_EQ(queens("4"), ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n");
  EXPECT_EQ(queens("n = 4 --format json"),
            R"([[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]])"
            "\n");
  EXPECT_EQ(queens("8 --first --format compact"), "1 5 8 6 3 7 2 4\n");
  EXPECT_EQ(queens("1 --format jsonl"), "[\"Q\"]\n");
  EXPECT_EQ(queens("0 --format json"), "[[]]\n");
  EXPECT_EQ(queens("0 --count"), "1\n");
  EXPECT_EQ(queens("3 --first --strategy construct --format json"), "[]\n");
}

TEST_F(QueensCommand, DefaultsToTheFastestStrategyThatFits) {
  expectDefault("12 --count", "bitmask");
  expectDefault("13 --count", "split");
  expectDefault("13 --count --unique", "split");
  expectDefault("20 --first", "bitmask");
  expectDefault("33 --first", "construct");
  expectDefault("33 --limit 2", "mrv");
  expectDefault("33 --first --node-limit 100000", "mrv");
  expectDefault("16 --first --block a1", "bitmask");
  expectDefault("17 --first --block a1", "mrv");
  expectDefault("12 --first --stats", "markers");
  expectDefault("13 --first --stats", "bitmask");
  expectDefault("4 --first --trace", "markers");
  expectDefault("17 --first --trace", "mrv");
  expectDefault("16x17 --first", "attacks");
  expectDefault("17x18 --first", "mrv");
  expectDefault("40 --queens 3 --first", "attacks");
  expectDefault("4x6 --count", "attacks-count");
  expectDefault("6 --inference forward", "csp");
}

TEST_F(QueensCommand, RefusesWhatCannotBeDone) {
  write("board", "....\n....\n....\n....\n");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"-1", "N must be a whole number"},
      {"abc", "N must be a whole number"},
      {"99999999999999999999", "from 0 to 1000000000"},
      {"29 --count", "N up to 28"},
      {"33 --strategy bitmask", "N up to 32"},
      {"20001 --limit 2", "N up to 20000"},
      {"10000001 --first --place a1", "N up to 10000000"},
      {"5001 --first", "--format compact"},
      {"1001 --first --format svg", "--format compact"},
      {"10000001 --first --strategy min-conflicts", "N up to 10000000"},
      {"8 --strategy split", "only counts"},
      {"8 --first --strategy construct --place a1", "no given queens or blocked squares"},
      {"8 --count --strategy construct", "needs --first"},
      {"8 --first --strategy construct --unique", "no --unique"},
      {"8 --first --strategy construct --trace", "no search tree"},
      {"8 --unique --block a1", "--unique cannot be used"},
      {"33 --unique --first", "--unique takes N up to 32"},
      {"8 --place i1", "--place: row 1, column 9 is off the 8 by 8 board"},
      {"8 --block 1", "--block: a square is ROW,COLUMN"},
      {"5 --board board", "the board has size 4, but N is 5"},
      {"8 --strategy mrv --inference arc", "no constraint model"},
      {"8 --verify board --inference arc", "cannot be used with --verify"},
      {"--board - --verify -", "both read standard input"}};
  for (const auto& [arguments, cause] : cases)
    expectRefusal("backtrack queens " + arguments, cause);
}

TEST_F(QueensCommand, EveryStrategyTakesGivensBlocksAndUnique) {
  const std::string classes = queens("8 --unique --format compact");
  EXPECT_EQ(std::ranges::count(classes, '\n'), 12);
  for (const std::string strategy : listingStrategies) {
    SCOPED_TRACE(strategy);
    const std::string sorted = " --format compact --threads 2 --strategy " + strategy + " | sort";
    EXPECT_EQ(queens("8 --place b4 --place 5,4" + sorted), "3 6 8 2 4 1 7 5\n6 3 7 2 4 8 1 5\n");
    EXPECT_EQ(queens("8 --place b4 --place d5 --block c1" + sorted), "6 3 7 2 4 8 1 5\n");
    EXPECT_EQ(queens("8 --unique" + sorted), classes);
    const support::Ran clash =
        run("backtrack queens 30 --place a29 --place b30 --count --strategy " + strategy);
    EXPECT_EQ(clash.out, "0\n");
    EXPECT_THAT(clash.err, HasSubstr("row 29, column 1 and row 30, column 2 attack each other"));
  }
}

TEST_F(QueensCommand, ConstraintModelsAgreeWithFilteringOnRandomBoards) {
  const std::string everyBoard = queens("7 --format compact");
  backtrack::Random random(80);
  for (int round = 0; round < 10; ++round) {
    std::array<std::string, 7> rows;
    std::string grid;
    for (std::string& row : rows) {
      while (row.size() < 7) row += random.below(60) == 0 ? 'Q' : random.below(6) == 0 ? '*' : '.';
      grid += row + '\n';
    }
    std::string expected;
    std::istringstream lines(everyBoard);
    for (std::string line; std::getline(lines, line);) {
      std::string rest = grid;
      bool isBlocked = false;
      for (std::size_t row = 0; row < 7; ++row) {
        isBlocked |= std::exchange(rest[8 * row + line[2 * row] - '1'], '.') == '*';
      }
      if (!isBlocked && rest.find('Q') == std::string::npos) expected += line + '\n';
    }
    write("board", grid);
    for (const std::string strategy : {"csp", "csp-pairs"}) {
      EXPECT_EQ(queens("--board board --format compact --strategy " + strategy + " | sort"),
                expected)
          << grid;
    }
  }
}

TEST_F(QueensCommand, ShardsOfAUniqueCountAddUp) {
  for (const std::string shard : {"1", "2", "3"}) {
    out("i=" + shard + "; backtrack queens 14 --unique --count --shard $i/3 --checkpoint part$i");
  }
  EXPECT_EQ(out("backtrack merge part1 part2 part3"), "45752\n");
}

TEST_F(QueensCommand, ACheckpointBelongsToItsBoardHoweverThatWasTyped) {
  const std::string saved = " --count --strategy mrv --checkpoint saved";
  EXPECT_EQ(run("backtrack queens 8 --place a1 --node-limit 10" + saved).exitCode, 3);
  EXPECT_EQ(run("backtrack queens 8 --block a1" + saved).exitCode, 2);
  write("board", "letting n = 8 letting init = [[0, 0]]");
  EXPECT_EQ(queens("--board board" + saved), "4\n");
}

TEST_F(QueensCommand, VerifiesEveryFormatThatItPrints) {
  for (const std::string format : {"text", "compact", "json", "jsonl", "svg"}) {
    const std::string verify = " --format " + format + " | backtrack queens --verify -";
    EXPECT_EQ(queens("8" + verify), "92 valid boards\n");
    EXPECT_EQ(queens("1" + verify), "1 valid board\n");
    EXPECT_EQ(queens("8 --place b4 --place d5" + verify + " 8 --place b4"), "2 valid boards\n");
    EXPECT_EQ(queens("302 --first" + verify + " 302"), "1 valid board\n");
    EXPECT_EQ(queens("50 --first --strategy min-conflicts --seed 1" + verify), "1 valid board\n");
  }
  EXPECT_EQ(queens("100004 --first --format compact | backtrack queens 100004 --verify -"),
            "1 valid board\n");
}

TEST_F(QueensCommand, AWrongAnswerExitsWith1) {
  write("answer", "2 4 1 3\n2 4 1 3\n");
  const support::Ran ran = run("backtrack queens 4 --verify answer");
  EXPECT_EQ(ran.exitCode, 1);
  EXPECT_EQ(ran.out, "answer:2: board 2: it repeats board 1\n1 valid board before it\n");
}

TEST_F(QueensCommand, TheLargestBoardIsStreamedAndHeedsTheTimeLimit) {
  const std::string command = "backtrack queens 1000000000 --first --format compact";
  EXPECT_EQ(run(command + " | head -c 8").out, "2 4 6 8 ");
  EXPECT_EQ(run(command + " --time-limit 0.01 --output /dev/null").exitCode, 3);
}

TEST_F(QueensCommand, ASheetMarksGivensAndBlocks) {
  const std::string sheet = queens("4 --place b1 --block 4,1 --block 4,2 --format svg");
  EXPECT_THAT(sheet, HasSubstr(R"(<use href="#given" x="1" y="0"/>)"));
  EXPECT_THAT(sheet, HasSubstr(R"(<use href="#queen" x="3" y="1"/>)"));
  EXPECT_THAT(sheet, HasSubstr(R"svg(<path d="M0 60H40v20H0z" fill="url(#crosses)">)svg"));
}

TEST_F(QueensCommand, ASheetRefusesMoreBoardsThanItHolds) {
  expectRefusal("backtrack queens 12 --format svg", "at most 10,000 solutions; add --limit 10000");
}

TEST_F(QueensCommand, PublicInstancesGiveTheirAnswers) {
  const auto data = support::dataDir();
  if (!data) GTEST_SKIP() << "BACKTRACK_DATA is not set";
  std::istringstream table(support::readFile(*data / "answers.tsv"));
  int instances = 0;
  for (std::string line; std::getline(table, line);) {
    std::string file;
    std::string answer;
    std::istringstream(line) >> file >> answer;
    if (!file.starts_with("queens/")) continue;
    SCOPED_TRACE(file);
    ++instances;
    const std::string board = "--board '" + (*data / file).string() + "' ";
    if (answer == "sat") {
      write("answer", queens(board + "--first --format compact"));
      EXPECT_EQ(queens(board + "--verify answer"), "1 valid board\n");
    } else {
      EXPECT_EQ(queens(board + "--count"), (answer == "unsat" ? "0" : answer) + '\n');
    }
  }
  EXPECT_GT(instances, 0);
}

}  // namespace
