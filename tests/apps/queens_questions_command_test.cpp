#include "support/shell.hpp"

#include <nlohmann/json.hpp>

#include <string>
#include <utility>
#include <vector>

namespace queens_questions_command_test {

using testing::HasSubstr;

class QueensQuestionsCommand : public support::Shell {
 protected:
  std::string queens(const std::string& arguments) const {
    return out("backtrack queens " + arguments);
  }

  std::string strategyOf(const std::string& arguments) const {
    return nlohmann::json::parse(queens(arguments + " --output out --stats-file -"))["strategy"];
  }
};

TEST_F(QueensQuestionsCommand, ChoosesAStrategy) {
  EXPECT_EQ(strategyOf("14 --count --block a1"), "split");
  EXPECT_EQ(strategyOf("8 --count --block a1"), "bitmask");
  EXPECT_EQ(strategyOf("13 --nth 5"), "tally");
  EXPECT_EQ(strategyOf("13 --sample 5 --seed 1 --place a1"), "tally");
  EXPECT_EQ(strategyOf("17 --nth 5 --block a1 --checkpoint c.json"), "bitmask");
  EXPECT_EQ(strategyOf("13 --nth 5 --unique"), "bitmask");
}

TEST_F(QueensQuestionsCommand, AMarkedBoardIsCountedInShardsAndResumed) {
  const std::string board = "13 --count --place c5 --block a1 ";
  const std::string total = queens(board + "--strategy bitmask");
  const std::string split = "backtrack queens " + board + "--strategy split ";
  EXPECT_EQ(out("for i in 1 2 3; do " + split + "--shard $i/3 --checkpoint $i; done; " +
                "backtrack merge 1 2 3"),
            total);
  EXPECT_EQ(run(split + "--checkpoint c.json --node-limit 100").exitCode, 3);
  EXPECT_EQ(out(split + "--checkpoint c.json"), total);
}

TEST_F(QueensQuestionsCommand, AnEarlierRevisionFinishesASetOfShards) {
  const std::string count = "backtrack queens 14 --count ";
  out(count + "--strategy split@1 --shard 1/2 --checkpoint a");
  out(count + "--shard 2/2 --checkpoint new");
  EXPECT_THAT(run("backtrack merge a new").err, HasSubstr("(revision 1)"));
  EXPECT_EQ(out(count + "--strategy split@1 --shard 2/2 --checkpoint b; backtrack merge a b"),
            "365596\n");
  expectRefusal(count + "--strategy split@1 --shard 2/2 --checkpoint new", "(revision 3)");
  expectRefusal(count + "--strategy split@9", "unknown strategy");
}

TEST_F(QueensQuestionsCommand, PrintsAHeatMapInEveryFormat) {
  EXPECT_THAT(queens("8 --heat-map"), testing::StartsWith(" 4  8 16 18 18 16  8  4\n 8 16 14"));
  EXPECT_THAT(queens("8 --heat-map --format compact"),
              testing::StartsWith("4 8 16 18 18 16 8 4\n"));
  EXPECT_EQ(queens("4 --heat-map --block b1 --format json"),
            "[[0,0,1,0],[1,0,0,0],[0,0,0,1],[0,1,0,0]]\n");
  EXPECT_EQ(queens("0 --heat-map --format json"), "[]\n");
  EXPECT_EQ(queens("2 --heat-map"), "0 0\n0 0\n");
  const std::string svg = queens("8 --heat-map --place b4 --place d5 --format svg");
  EXPECT_THAT(svg, HasSubstr("N = 8: 2 solutions"));
  EXPECT_THAT(svg, testing::EndsWith("</svg>\n"));
}

TEST_F(QueensQuestionsCommand, PicksLikeTheTree) {
  for (const std::string question : {"13 --nth 40000 --format json", "14 --place g7 --nth 900",
                                     "13 --block a1 --nth 1 --format svg"}) {
    EXPECT_EQ(queens(question), queens(question + " --strategy bitmask")) << question;
  }
  const auto past = run("backtrack queens 13 --nth 99999999999999999999999 --format json");
  EXPECT_EQ(past.out, "[]\n");
  EXPECT_EQ(past.err, "No such solution: the last is number 73712.\n");
  EXPECT_EQ(queens("15 --place c3 --sample 9 --seed 2 | backtrack queens 15 --place c3 --verify -"),
            "9 valid boards\n");
}

TEST_F(QueensQuestionsCommand, AStoppedQuestionPrintsNoAnswer) {
  for (const auto& [question, json] : {std::pair{"--heat-map", "null\n"},
                                       {"--sample 1", "[]\n"},
                                       {"--nth 1000000000000", "[]\n"}}) {
    const auto ran =
        run(std::string("backtrack queens 22 --format json --time-limit 0.1 ") + question);
    EXPECT_EQ(ran.exitCode, 3) << question;
    EXPECT_EQ(ran.out, json) << question;
  }
}

TEST_F(QueensQuestionsCommand, RefusesWithTheReason) {
  for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
           {"8 --heat-map --count", "--count cannot be used with --heat-map"},
           {"8 --heat-map --unique", "--unique cannot be used with --heat-map"},
           {"8 --heat-map --verify -", "--verify cannot be used with --heat-map"},
           {"8 --heat-map --strategy mrv", "only the strategy tally"},
           {"8 --heat-map --estimate", "no search tree"},
           {"8 --heat-map --inference forward", "no constraint model"},
           {"7 --heat-map --dominate", "add --queens K"},
           {"7 --nth 2 --toroidal --strategy tally", "only under the usual rules"},
           {"29 --heat-map", "up to 28"},
           {"40 --sample 1", "up to 28"},
           {"100 --nth 1", "--strategy mrv"},
           {"8 --strategy tally", "needs --heat-map, --nth or --sample"}}) {
    expectRefusal("backtrack queens " + arguments, cause);
  }
}

}  // namespace queens_questions_command_test
