// The bound, the gap and the ties on the command line.
#include "support/shell.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <string>

namespace optimum_commands_test {

using Json = nlohmann::json;
using testing::HasSubstr;
using testing::Not;

class OptimumCommands : public support::Shell {
 protected:
  OptimumCommands() {
    write("items", "3 50\n6 10\n10 20\n12.5 30\n");  // 6 + 10 comes first, and 10 + 12.5 is best
    write("equal", "4 4\n2 2\n2 2\n2 2\n4 4\n");
    write("tiles", "4 1 2\n5 0 3\n");
  }
};

TEST_F(OptimumCommands, AStoppedSearchTellsItsBoundAndGapEverywhere) {
  const std::string command = "backtrack knapsack items --threads 1 --format json --checkpoint c";
  const auto stopped = run(command + " --node-limit 4 --stats-file stats");
  EXPECT_EQ(stopped.exitCode, 3);
  // Without the first item, the other two fit. Without the second, all the rest are worth 18.5.
  EXPECT_EQ(stopped.out, R"({"value":16,"weight":30,"items":[1,2],"bound":22.5,"gap":0.40625})"
                         "\n");
  EXPECT_THAT(stopped.err,
              HasSubstr("The best value so far is 16 and the bound is 22.5, so the gap is 40.6"));
  EXPECT_EQ(Json::parse(read("stats"))["bound"], 22.5);
  EXPECT_THAT(out("backtrack status c"),
              HasSubstr("value      16\nbound      22.5\ngap        40.6"));

  const Json finished = Json::parse(out(command));
  EXPECT_EQ(finished["value"], 22.5);
  EXPECT_EQ(finished["bound"], 22.5);
  EXPECT_EQ(finished["gap"], 0);
  EXPECT_THAT(out("backtrack status c"), HasSubstr("bound      22.5\ngap        0%"));
}

TEST_F(OptimumCommands, ThereIsABoundBeforeAnySolution) {
  const auto stopped = run("backtrack sliding-puzzle tiles --node-limit 2 --format json");
  EXPECT_EQ(stopped.out, "null\n");
  EXPECT_THAT(stopped.err, HasSubstr("The bound on the length is 5."));
}

TEST_F(OptimumCommands, TheProgressLineShowsTheGap) {
  out("awk 'BEGIN { for (i = 1; i <= 60; i++) print i * i % 101, i * i * i % 103 }' >cities");
  const auto stopped =
      run("backtrack tsp cities --input-format points --strategy bound --progress --time-limit 3");
  EXPECT_THAT(stopped.err, testing::ContainsRegex("cost [0-9.]+, bound [0-9.]+, gap [0-9.]+%"));
}

TEST_F(OptimumCommands, AModelWhoseValuesAreCutOffHasNoBound) {
  write("m.fzn", "var int: x :: output_var;\nconstraint int_le(x, 5);\nsolve minimize x;\n");
  const auto ran = run("backtrack flatzinc m.fzn --format json");
  EXPECT_EQ(ran.exitCode, 3);
  EXPECT_TRUE(Json::parse(ran.out)["bound"].is_null());
  EXPECT_THAT(ran.err, Not(HasSubstr("gap")));
}

TEST_F(OptimumCommands, TiesAreListedCountedAndLimited) {
  const std::string ties = "backtrack knapsack equal --ties --format compact ";
  const std::string expected =
      out("backtrack knapsack equal --limit 99 --format compact | "
          "grep -E '^([1-3] [1-3]|4)$'");
  EXPECT_EQ(std::ranges::count(expected, '\n'), 4);
  for (const char* options : {"", "--threads 3", "--order best-first", "--order restarts"})
    EXPECT_EQ(out(ties + options), expected) << options;
  EXPECT_EQ(out("backtrack knapsack equal --ties --count"), "4\n");
  EXPECT_EQ(out(ties + "--limit 2"), out(ties + "| head -n 2"));
  EXPECT_EQ(Json::parse(out("backtrack knapsack equal --ties --format json")).size(), 4U);
  EXPECT_EQ(run(ties + "--better-than 4").err, "No solution is better.\n");
}

TEST_F(OptimumCommands, TiesServeEveryKindOfOptimum) {
  write("opposite", "0 3\n2 1\n");  // half of the way around the ring of twelve boards
  EXPECT_EQ(out("backtrack sliding-puzzle opposite --ties --count"), "2\n");
  EXPECT_EQ(out("backtrack combination-sum 1 2 3 4 --target 5 --shortest --ties"), "1 4\n2 3\n");
  write("pentagon", "a b\nb c\nc d\nd e\ne a\n");
  EXPECT_EQ(out("backtrack clique pentagon --ties --count"), "5\n");
  write("square", "name,x,y\nA,0,0\nB,0,1\nC,1,1\nD,1,0\n");
  EXPECT_EQ(out("backtrack tsp square --ties --format compact"), "A B C D\nA D C B\n");
  write("m.fzn", R"(var 0..3: x :: output_var; var 0..3: y :: output_var; var 0..4: sum;
    constraint int_plus(x, y, sum); solve maximize sum;)");
  EXPECT_EQ(out("backtrack flatzinc m.fzn --ties --count"), "3\n");
}

TEST_F(OptimumCommands, ANoteOnABoundStandsOnlyBesideTheBound) {
  write("bag", "3 10\n10 6\n7 5\n6 5\n");
  EXPECT_THAT(out("backtrack knapsack bag --trace"),
              HasSubstr("start (bound 15, rounded down from 10 + 4/5 of 7)"));
  EXPECT_THAT(out("backtrack knapsack bag --count --trace"), Not(HasSubstr("rounded")));
  out("backtrack knapsack bag --first --tree t.txt");
  EXPECT_THAT(read("t.txt"), HasSubstr("\nstart\n"));
  const std::string clique = out("echo A B | backtrack clique - --trace");
  EXPECT_THAT(clique, HasSubstr("apply take A (bound 2, 1 taken + 1 undecided)\n"));
  EXPECT_THAT(clique, HasSubstr("apply take B\n"));
}

TEST_F(OptimumCommands, AGivenValueIsNotCalledTheBestSoFar) {
  write("bag", "3 10\n10 6\n7 5\n6 5\n");
  const std::string command = "backtrack knapsack bag --trace --better-than ";
  EXPECT_THAT(out(command + "13"), HasSubstr("the bound 13 cannot beat the given value, 13"));
  EXPECT_THAT(out(command + "11"), HasSubstr("the bound 6 cannot beat the best value so far, 13"));
}

TEST_F(OptimumCommands, AListingOfTiesResumes) {
  out(R"(until backtrack knapsack equal --ties --checkpoint c --output listed --node-limit 3; do
    (($? == 3)) || exit 1; done)");
  EXPECT_EQ(read("listed"), out("backtrack knapsack equal --ties"));
  expectRefusal("backtrack knapsack equal --checkpoint c", "its mode is");
}

TEST_F(OptimumCommands, TiesAreRefusedWhereTheyMeanNothing) {
  expectRefusal("backtrack queens 6 --ties", "--ties needs a problem that seeks the best");
  expectRefusal("backtrack knapsack equal --ties --nth 2", "either --ties or --nth");
  expectRefusal("backtrack knapsack equal --ties --trace", "--ties cannot be used with --trace");
  expectRefusal("echo a b | backtrack coloring - --ties", "--colors K");
}

}  // namespace optimum_commands_test
