// Keys, rounds and orders, as the command line offers them.
#include "support/shell.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace memory_commands_test {

using testing::HasSubstr;
using testing::StartsWith;
using Json = nlohmann::json;

class Remembering : public support::Shell {
 protected:
  Json statsOf(const std::string& search) const {
    return Json::parse(out("backtrack " + search + " --threads 1 --output o --stats-file -"));
  }

  const std::string catalan100 = "896519947090131496687170070074100632420837521538745909320\n";
};

// A search that remembers nothing passes the node limit.
TEST_F(Remembering, TheBuiltInProblemsNeedFewNodes) {
  const auto answer = [&](const std::string& search) {
    return out("backtrack " + search + " --threads 1 --node-limit 5000000");
  };
  out("(echo 40 101; yes '7 5' | head -n 40) >items; for i in {1..49}; do echo v$i v$((i + 1)); "
      "done >path; (cat path; echo v50 v1) >ring");
  EXPECT_THAT(answer("knapsack items"), StartsWith("value: 140\n"));
  EXPECT_EQ(answer("combination-sum {2..120..2} --target 501"), "");
  EXPECT_EQ(answer("combination-sum 1..100 --target 1000 --count"), "633172672364586108413\n");
  EXPECT_EQ(answer("parentheses 100 --count"), catalan100);
  EXPECT_EQ(answer("coloring path --colors 3 --count"), fmt::format("{}\n", 3ULL << 49));
  EXPECT_EQ(answer("coloring ring --colors 3 --count"), fmt::format("{}\n", (1ULL << 50) + 2));
}

TEST_F(Remembering, ColoringDoesNotSolveAPartAgainForEachColoringOfTheOthers) {
  std::string edges = "m0 m1\n";
  for (int size = 2; size < 23; size = 2 * size + 1) {  // Mycielski's construction, three times
    const std::string before = edges;
    for (std::size_t at = 0; at < before.size(); at = before.find('\n', at) + 1) {
      const int one = std::stoi(before.substr(at + 1));
      const int other = std::stoi(before.substr(before.find(' ', at) + 2));
      edges += fmt::format("m{} m{}\nm{} m{}\n", one + size, other, one, other + size);
    }
    for (int copy = size; copy < 2 * size; ++copy)
      edges += fmt::format("m{} m{}\n", copy, 2 * size);
  }
  write("hard", edges);
  out("(printf '%s\\n' a{1..12}' 'b{1..12} c{1..12}' 'd{1..12}; cat hard) >parts");
  EXPECT_THAT(out("backtrack coloring parts --threads 1 --node-limit 1000000"),
              StartsWith("5 colors\n"));
}

TEST_F(Remembering, StatsShowWhatTheTableSpared) {
  const Json with = statsOf("parentheses 12 --count");
  const Json without = statsOf("parentheses 12 --count --no-memo");
  EXPECT_EQ(with["solutions"], 208'012);
  EXPECT_EQ(without["solutions"], 208'012);
  EXPECT_GT(with["hits"], 0);
  EXPECT_GT(with["states"], 0);
  EXPECT_LT(with["nodes"], 200);
  EXPECT_GT(without["nodes"], 208'012);
  EXPECT_THAT(out("backtrack parentheses 3 --trace 2>&1 --count"), HasSubstr("hit"));
}

TEST_F(Remembering, AWideTotalSurvivesCheckpointsAndShards) {
  const std::string count = "backtrack parentheses 100 --count --checkpoint c";
  EXPECT_EQ(run(count + " --node-limit 6000").exitCode, 3);
  EXPECT_THAT(read("c"), testing::ContainsRegex(R"("total":"[0-9]{21})"));
  EXPECT_EQ(out(count), catalan100);
  EXPECT_EQ(out("for i in 1 2 3; do backtrack parentheses 100 --count --shard $i/3 --checkpoint "
                "s$i; done >/dev/null; backtrack merge s1 s2 s3"),
            catalan100);
}

TEST_F(Remembering, NthAndSampleFollowTheListing) {
  EXPECT_EQ(out("backtrack queens 8 --nth 57 --format compact"),
            out("backtrack queens 8 --format compact | sed -n 57p"));
  EXPECT_EQ(out("backtrack queens 8 --nth 93"), "");
  std::string last;
  for (int pair = 0; pair < 100; ++pair) last += "()";
  EXPECT_EQ(out("backtrack parentheses 100 --nth " + catalan100), last + '\n');
  EXPECT_EQ(out("backtrack parentheses 3 --sample 500 --seed 1 | sort -u"),
            out("backtrack parentheses 3 | sort"));
  EXPECT_EQ(out("backtrack queens 9 --sample 5 --seed 2 --threads 3"),
            out("backtrack queens 9 --sample 5 --seed 2 --threads 1"));
  expectRefusal("backtrack queens 8 --nth 0", "--nth");
  EXPECT_THAT(out("echo a b | backtrack coloring - --colors 3 --shortest --compare 2>&1"),
              HasSubstr("classes is left out"));
  EXPECT_THAT(out("backtrack queens 5 --place a1 --shortest --compare --strategy bitmask,mrv"),
              HasSubstr("length"));
}

TEST_F(Remembering, AMaximumShowsItsValue) {
  write("items", "3 50\n60 10\n100 20\n120 30\n");
  EXPECT_THAT(run("backtrack knapsack items --progress").err, HasSubstr("220"));
  EXPECT_THAT(out("backtrack knapsack items --better-than 219"), StartsWith("value: 220\n"));
  EXPECT_EQ(out("backtrack knapsack items --better-than 220"), "");
  const Json event = Json::parse(
      out("backtrack knapsack items --trace --format jsonl | grep -F '\"solution\"' | sed -n 1p"));
  EXPECT_EQ(event["cost"], -160);
  EXPECT_EQ(event["value"], 160);
}

TEST_F(Remembering, EveryOrderCanBeWatched) {
  write("items", "3 50\n60 10\n100 20\n120 30\n");
  write("tiles", "4 1 2\n5 0 3\n");
  for (const char* search :
       {"knapsack items --order best-first", "knapsack items --order restarts",
        "knapsack items --order breadth-first", "knapsack items --order discrepancy",
        "sliding-puzzle tiles", "sliding-puzzle tiles --order best-first",
        "subsets 1..3 --order breadth-first", "parentheses 4 --count --order breadth-first",
        "parentheses 4 --nth 9", "parentheses 4 --sample 3", "queens 5 --order discrepancy"}) {
    SCOPED_TRACE(search);
    const std::string command = fmt::format("backtrack {} --threads 1", search);
    const Json counters = statsOf(search);
    EXPECT_EQ(out(command + " --tree t.svg --explore e.html"), read("o"));
    const std::string tries =
        out(command + " --trace --tree t.txt --tree-nodes 5000 | grep -cE ' (apply|reject) '");
    EXPECT_GT(std::stoi(tries), 0);
    EXPECT_THAT(read("t.txt"), testing::Not(HasSubstr("Cut")));
    if (!std::string_view(search).starts_with("queens")) {  // it has another strategy when watched
      EXPECT_EQ(std::stoi(tries), counters["tried"]);
    }
  }
}

TEST_F(Remembering, EveryOrderResumes) {
  for (const char* order : {"restarts", "discrepancy", "breadth-first"}) {
    const std::string search =
        fmt::format("backtrack queens 8 --first --strategy markers --order {}", order);
    EXPECT_EQ(run("rm -f c; " + search + " --checkpoint c --node-limit 8").exitCode, 3) << order;
    EXPECT_EQ(out(search + " --checkpoint c"), out(search)) << order;
  }
}

TEST_F(Remembering, AFullQueueStopsWithTheReason) {
  const auto ran = run("backtrack queens 14 --first --order breadth-first --memory-limit 100K");
  EXPECT_EQ(ran.exitCode, 3);
  EXPECT_THAT(ran.err, HasSubstr("--memory-limit"));
}

class SlidingPuzzles : public support::Shell {
 protected:
  int movesFor(const std::string& board, const std::string& options = "") const {
    write("tiles", board);
    return Json::parse(out("backtrack sliding-puzzle tiles --format json " + options))["moves"];
  }
};

TEST_F(SlidingPuzzles, TheHardestEightPuzzleTakes31MovesInEveryOrder) {
  for (const char* options :
       {"", "--strategy remember", "--order best-first", "--threads 3", "--no-memo"})
    EXPECT_EQ(movesFor("8 6 7\n2 5 4\n3 0 1\n", options), 31) << options;
  EXPECT_EQ(out("until backtrack sliding-puzzle tiles --checkpoint c --node-limit 2000; do "
                "(($? == 3)) || exit; done"),
            out("backtrack sliding-puzzle tiles"));
}

TEST_F(SlidingPuzzles, BoardsAreReadAsPeopleWriteThem) {
  for (const char* board :
       {"4 1 2\n5 0 3\n", "My puzzle\r\n\r\n4,1,2\r\n5,_,3\r\n", "2 3\n4 1 2 5 0 3",
        "board = [[4,1,2],[5,0,3]]", "# tiles\n4\t1\t2\n5\tx\t3\n", "4;1;2 / 5;.;3",
        "4,1,2\n5,,3\n", ",4,1,2,\n,,,,\n,5,0,3,\n"})
    EXPECT_EQ(movesFor(board), 5) << board;
  EXPECT_EQ(movesFor("3\n0 1 3\n4 2 5\n7 8 6\n"), 4);
  EXPECT_EQ(movesFor(",1,3\n4,2,5\n7,8,6\n"), 4);
  EXPECT_EQ(movesFor("1,2,\n4,5,3\n"), 1);
  EXPECT_EQ(movesFor("1,2,3;4,,6;7,5,8"), 2);
  write("goal", "0 1\n2 3\n");
  EXPECT_EQ(movesFor("1 3 2 0", "--goal goal"), 2);
}

TEST_F(SlidingPuzzles, ABadBoardIsRefusedAndAnUnsolvableOneIsToldAtOnce) {
  expectRefusal("echo '1 2 2 / 4 5 0' | backtrack sliding-puzzle -", "3 is missing");
  expectRefusal("echo '1 2 3 / 4 0' | backtrack sliding-puzzle -", "differ in length");
  expectRefusal("echo {0..80} | backtrack sliding-puzzle -", "at most 64");
  expectRefusal("yes title | head -c 2000000 | backtrack sliding-puzzle -", "1 MiB");
  const auto ran = run("echo {1..13} 15 14 0 | backtrack sliding-puzzle - --node-limit 5");
  EXPECT_EQ(ran.exitCode, 0);
  EXPECT_THAT(ran.err, HasSubstr("out of reach"));
}

}  // namespace memory_commands_test
