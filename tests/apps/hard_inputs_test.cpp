// Inputs on which a command's simple strategy gets lost. With no option, each gets its answer.
#include "support/shell.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>
#include <string>
#include <vector>

namespace hard_inputs_test {

using Json = nlohmann::json;
using testing::HasSubstr;

class HardInputs : public support::Shell {
 protected:
  static std::string input(const std::string& name) {
    return " \"$SOURCE/tests/fixtures/inputs/" + name + "\" ";
  }

  Json statistics() const { return Json::parse(read("stats")); }
};

TEST_F(HardInputs, ASparseGraphGetsItsCycleFromAChoiceOfEdges) {
  const std::string graph = input("hamiltonian-sparse-200.txt");
  const std::string command = "backtrack hamiltonian" + graph + "--first --format json ";
  const std::string found = out(command + "--node-limit 200000 --stats-file stats");
  EXPECT_EQ(statistics()["strategy"], "edges");

  const std::string edges = out("cat" + graph);
  const std::vector<int> cycle = Json::parse(found).at(0);
  ASSERT_EQ(std::set(cycle.begin(), cycle.end()).size(), 200U);
  for (std::size_t step = 0; step < cycle.size(); ++step) {
    const auto [low, high] = std::minmax(cycle[step], cycle[(step + 1) % cycle.size()]);
    EXPECT_THAT(edges, HasSubstr("e " + std::to_string(low) + ' ' + std::to_string(high) + '\n'));
  }

  EXPECT_EQ(run(command + "--node-limit 10 --checkpoint c").exitCode, 3);
  EXPECT_THAT(out("backtrack status c"), HasSubstr("alternating"));
  EXPECT_EQ(out(command + "--checkpoint c --threads 3"), found);
}

TEST_F(HardInputs, ALargeSudokuGetsLookaheadAloneAndInABatch) {
  const std::string puzzle = input("sudoku-25x25.txt");
  const std::string found =
      out("backtrack sudoku" + puzzle + "--format compact --node-limit 1000 --stats-file stats");
  EXPECT_EQ(statistics()["strategy"], "lookahead");

  const auto batch = run("backtrack sudoku" + puzzle + "--format compact");
  EXPECT_EQ(batch.out, found);
  EXPECT_THAT(batch.err, HasSubstr("0 unique, 1 multiple, 0 unsolvable"));
  EXPECT_EQ(out("backtrack sudoku" + puzzle + "--first | backtrack sudoku - --format compact"),
            found);
}

TEST_F(HardInputs, AKnapsackTriesTheHeaviestOfEqualItemsFirst) {
  const std::string command = "backtrack knapsack" + input("knapsack-doubling.txt") +
                              "--format json --threads 1 --node-limit 2000000";
  EXPECT_EQ(Json::parse(out(command))["value"], 40'005'003);
}

TEST_F(HardInputs, AKnapsackThatWasBegunInTheGivenOrderEndsInIt) {
  write("items", "4 7\n1 1\n2 2\n4 4\n7 7\n");
  const std::string command = "backtrack knapsack items --format compact --threads 1 ";
  EXPECT_EQ(out(command), "4\n");
  EXPECT_EQ(run(command + "--strategy branch-and-bound@1 --checkpoint c --node-limit 2").exitCode,
            3);
  EXPECT_EQ(out(command + "--checkpoint c"), "1 2 3\n");
}

TEST_F(HardInputs, AHardBoardGetsPatternDatabasesAndAnEasyOneDoesNot) {
  const std::string options = "--format json --node-limit 50000000 --stats-file stats";
  const std::string found = out("backtrack sliding-puzzle" + input("sliding-68.txt") + options);
  EXPECT_EQ(Json::parse(found)["moves"], 68);
  EXPECT_EQ(statistics()["strategy"], "patterns");

  out("echo '8 6 7 / 2 5 4 / 3 0 1' | backtrack sliding-puzzle - " + options);
  EXPECT_EQ(statistics()["strategy"], "manhattan");
}

}  // namespace hard_inputs_test
