// The variants, large boards and obstacles of the `queens` command, as a user meets them.
#include "support/shell.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

namespace queens_variants_command_test {

using testing::HasSubstr;
using testing::Not;

class QueensVariantsCommand : public support::Shell {
 protected:
  QueensVariantsCommand() { write("regions", "AABB\nACCB\nCCCB\nCDDD\n"); }

  std::string queens(const std::string& arguments) const {
    return out("backtrack queens " + arguments);
  }
};

TEST_F(QueensVariantsCommand, EachCountsListsAndVerifiesItsOwnListingInEveryFormat) {
  const std::vector<std::pair<std::string, int>> cases{{"4x6", 46},
                                                       {"6x4", 46},
                                                       {"1x3", 3},
                                                       {"3x1", 3},
                                                       {"4 --queens 2", 44},  // OEIS A036464
                                                       {"7 --toroidal", 28},  // A051906
                                                       {"10 --superqueens", 4},
                                                       {"12 --symmetry quarter-turn", 8},
                                                       {"4 --dominate --queens 2", 12},  // A002564
                                                       {"5 --toroidal --place a1 --block c2", 1},
                                                       {"--regions regions", 1}};
  for (const auto& [puzzle, solutions] : cases) {
    SCOPED_TRACE(puzzle);
    EXPECT_EQ(queens(puzzle + " --count --threads 2"), fmt::format("{}\n", solutions));
    for (const char* format : {"text", "compact", "json", "jsonl", "svg"}) {
      EXPECT_THAT(
          queens(fmt::format("{0} --format {1} | backtrack queens {0} --verify -", puzzle, format)),
          testing::StartsWith(fmt::format("{} valid board", solutions)))
          << format;
    }
  }
}

TEST_F(QueensVariantsCommand, ATraceOfDominationSaysHowManyQueensItUsesAndWhyTheyAreTooFew) {
  const std::string trace = out("backtrack queens 4 --dominate --trace");
  for (const char* line :
       {"apply use 0 queens\n", "dead end: no queen is left to reach row 1, column 1\n",
        "apply use 1 queen\n",
        "dead end: no square that is left lets the last queen reach all the rest\n"})
    EXPECT_THAT(trace, testing::HasSubstr(line));
}

TEST_F(QueensVariantsCommand, EachAnswersEveryQuestion) {
  for (const char* puzzle :
       {"4x6", "6x4", "5 --queens 3", "7 --toroidal", "10 --superqueens", "8 --symmetry half-turn",
        "4 --dominate --queens 2", "5x6 --place a1 --block c2"}) {
    SCOPED_TRACE(puzzle);
    std::istringstream listing(queens(fmt::format("{} --format jsonl", puzzle)));
    std::vector<nlohmann::json> boards;
    for (std::string line; std::getline(listing, line);)
      boards.push_back(nlohmann::json::parse(line));
    const auto answer = [&](const char* question) {
      return nlohmann::json::parse(queens(fmt::format("{} {} --format json", puzzle, question)));
    };
    EXPECT_EQ(answer("--nth 2").at(0), boards.at(1));
    EXPECT_EQ(std::ranges::count(boards, answer("--sample 1").at(0)), 1);

    std::vector<std::vector<int>> heat;
    for (const std::string row : boards[0]) heat.emplace_back(row.size());
    for (const std::vector<std::string> rows : boards) {
      for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t at = 0; at < rows[row].size(); ++at)
          heat[row][at] += rows[row][at] == 'Q' ? 1 : 0;
      }
    }
    EXPECT_EQ(answer("--heat-map --threads 2"), nlohmann::json(heat));
  }
  EXPECT_THAT(queens("--regions regions --heat-map --format svg"), HasSubstr("N = 4: 1 solution"));
}

TEST_F(QueensVariantsCommand, UniqueTakesMarksThatKeepTheSymmetry) {
  const std::string corners = "8 --unique --count --block a1 --block a8 --block h1 --block h8";
  for (const char* strategy : {"bitmask", "mrv", "markers"}) {
    // Two of the twelve classes have a queen in a corner.
    EXPECT_EQ(queens(corners + " --strategy " + strategy), "10\n");
  }
  EXPECT_EQ(queens("5 --unique --place c3 --format compact"), "2 5 3 1 4\n");
  EXPECT_EQ(queens("13 --unique --place g7 --count"),
            queens("13 --unique --place g7 --count --strategy mrv"));
  EXPECT_EQ(queens("8 --dominate --queens 5 --unique --count"), "638\n");  // OEIS A002563
}

TEST_F(QueensVariantsCommand, SearchesStoredUnderFormerNamesResume) {
  std::istringstream stored(
      support::readFile(support::sourceDir() / "tests/fixtures/queens_variants.jsonl"));
  int searches = 0;
  for (std::string line; std::getline(stored, line); ++searches) {
    const auto entry = nlohmann::json::parse(line);
    const std::string search = entry["search"];
    write("saved", entry["checkpoint"].dump());
    EXPECT_EQ(queens(search + " --checkpoint saved"), entry["answer"].get<std::string>()) << search;
  }
  EXPECT_EQ(searches, 7);
  EXPECT_EQ(queens("30x31 --first --strategy attacks-mrv"), queens("30x31 --first --strategy mrv"));
  EXPECT_EQ(queens("30 --toroidal --count --strategy obstacle"), "0\n");
  EXPECT_THAT(queens("--help"),
              testing::AllOf(Not(HasSubstr("obstacle")), Not(HasSubstr("attacks-mrv"))));
}

TEST_F(QueensVariantsCommand, FindsOneSolutionOfTheLargestBoards) {
  for (const char* puzzle : {"50 --superqueens", "50x51", "52 --symmetry quarter-turn"}) {
    EXPECT_EQ(queens(fmt::format("{0} --first | backtrack queens {0} --verify -", puzzle)),
              "1 valid board\n");
  }
}

TEST_F(QueensVariantsCommand, ReadsAnOblongBoardFile) {
  write("board", "Q...\n..#.\n");
  EXPECT_EQ(queens("2x4 --board board --format compact"), "1 4\n");
  expectRefusal("backtrack queens --board board", "unless the size is given as ROWSxCOLUMNS");
}

TEST_F(QueensVariantsCommand, ACheckpointResumesOnlyUnderTheSameRules) {
  const std::string count = "backtrack queens 11 --count --checkpoint saved";
  EXPECT_EQ(run(count + " --toroidal --node-limit 50").exitCode, 3);
  expectRefusal(count + " --superqueens", "saved");
  EXPECT_EQ(out(count + " --toroidal"), "88\n");
}

TEST_F(QueensVariantsCommand, AComparisonMentionsOnlyTheStrategiesForItsRules) {
  EXPECT_THAT(out("backtrack queens 5 --compare 2>&1"), Not(HasSubstr("left out")));
  const std::string variant = out("backtrack queens 4x5 --compare 2>&1");
  EXPECT_THAT(variant, HasSubstr("attacks-count"));
  EXPECT_THAT(variant, Not(HasSubstr("left out")));
}

TEST_F(QueensVariantsCommand, ARegionsNameStaysTextInAPicture) {
  write("odd", "<b> &\n<b> &\n");
  const std::string sheet = queens("--regions odd --queens 1 --format svg");
  EXPECT_THAT(sheet, HasSubstr("<title>&lt;b&gt;</title>"));
}

TEST_F(QueensVariantsCommand, RefusesWhatHasNoMeaning) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"4x", "COLUMNS in ROWSxCOLUMNS"},
      {"64 --toroidal", "up to 63 rows and columns"},
      {"4x6 --symmetry quarter-turn", "needs a square board"},
      {"8 --symmetry mirror", "half-turn or quarter-turn"},
      {"4x6 --place a5", "off the 4 by 6 board"},
      {"8 --dominate --count", "add --queens K"},
      {"8 --dominate --first --order restarts", "add --queens K"},
      {"8 --dominate --sample 1", "add --queens K"},
      {"--regions regions --dominate", "no meaning"},
      {"--regions regions --unique", "break the symmetry"},
      {"5 --regions regions", "the regions have size 4, but N is 5"},
      {"--regions - --board -", "both read standard input"},
      {"4x6 --strategy split --count", "not meant for this input"},
      {"4x6 --inference arc", "no constraint model"}};
  for (const auto& [arguments, cause] : cases)
    expectRefusal("backtrack queens " + arguments, cause);
}

TEST_F(QueensVariantsCommand, AShortageOfColumnsEndsEveryKindOfRunAtOnce) {
  std::string board;
  for (int row = 0; row < 40; ++row)
    board += std::string(15, '.') + std::string(25, row < 16 ? '#' : '.') + '\n';
  write("board", board);
  for (const std::string options :
       {"", "--first", "--stats", "--superqueens", "--strategy markers", "--order discrepancy",
        "--first --order restarts", "--checkpoint saved --output listing"}) {
    const support::Ran ran = run("backtrack queens --board board " + options);
    EXPECT_EQ(ran.exitCode, 0);
    EXPECT_THAT(ran.err, HasSubstr("Note: rows 1 to 16 have only 15 columns.\nNo solution."));
  }
  EXPECT_EQ(queens("--board board --count"), "0\n");
}

TEST_F(QueensVariantsCommand, ABoardTooLargeForMrvIsCompletedByLocalSearch) {
  const std::string puzzle = "50000 --place 7,40000 --place b4 --block 1,1";
  EXPECT_EQ(
      queens(fmt::format("{0} --first --format compact | backtrack queens {0} --verify -", puzzle)),
      "1 valid board\n");
}

TEST_F(QueensVariantsCommand, AListingInJsonIsReadInPiecesAndKeepsItsLineNumber) {
  queens("12 --format json --output listing");  // 2.6 MB on one line
  EXPECT_EQ(queens("--verify listing"), "14,200 valid boards\n");
  EXPECT_THAT(run("cat listing listing | backtrack queens --verify -").out,
              HasSubstr(":2: board 14201: it repeats board 1\n"));
}

}  // namespace queens_variants_command_test
