// What a run has found outlives a hang, a short time limit, a lack of memory and a signal.
#include "support/shell.hpp"
#include "system/resources.hpp"

#include <backtrack/cli/command.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <new>
#include <string>
#include <vector>

namespace lost_work_test {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using Json = nlohmann::json;

class LostWork : public support::Shell {
 protected:
  LostWork() { out("cp $SOURCE/tests/fixtures/inputs/*.txt ."); }

  void copyFixture(const std::string& name) const {
    write("c.json", support::readFile(support::sourceDir() / "tests/fixtures" / name));
  }
};

TEST_F(LostWork, ThreadsResumeASearchWhoseHitsComeAndGo) {
  copyFixture("version_1_knapsack_on_threads.json");
  EXPECT_THAT(
      out("backtrack knapsack items_500.txt --threads 2 --checkpoint c.json --time-limit 300"),
      StartsWith("value: 160045\n"));
}

// The count has 90,301 nodes, and its table would take most of them to fill again.
TEST_F(LostWork, ARememberedCountEndsInAFewShortRuns) {
  const std::string search = "backtrack parentheses 300 --count";
  EXPECT_EQ(out("until " + search + R"( --checkpoint c.json --node-limit 20000; do
                ((++runs < 6)) || exit 1; done; ((runs > 3)))"),
            out(search));
}

/// Runs the search to its end under that limit for each run, and expects it to need several.
std::string inShortRuns(const std::string& search, const std::string& limit) {
  return "until " + search + " --checkpoint c.json " + limit +
         " >out; do (($? == 3 && ++runs < 200)) || exit 1; done; ((runs > 2)) && cat out";
}

TEST_F(LostWork, AHeatMapResumes) {
  for (const auto& [board, limit] :
       {std::pair{"13", "--node-limit 40"}, {"9 --block a1", "--node-limit 1000"}}) {
    const std::string search = std::string("backtrack queens --heat-map ") + board;
    const std::string heat = out(search);
    EXPECT_EQ(out(inShortRuns(search, limit)), heat);
    EXPECT_EQ(out(search + " --checkpoint c.json --threads 2"), heat);  // it is finished
    expectRefusal("backtrack queens --heat-map 8 --checkpoint c.json", "another search");
    out("rm c.json");
  }
}

TEST_F(LostWork, MinConflictsResumesToTheBoardOfItsSeed) {
  const std::string search =
      "backtrack queens 500 --place 3,7 --first --strategy min-conflicts --seed 4 --format compact";
  const std::string queens = out(search);
  EXPECT_EQ(out(inShortRuns(search, "--node-limit 150")), queens);
  EXPECT_EQ(out(search + " --checkpoint c.json"), queens);
  EXPECT_THAT(out("backtrack status c.json"), HasSubstr("none: finished"));
}

TEST_F(LostWork, AJobThatNeedsNoSearchIsFinished) {
  out("backtrack queens 8 --heat-map --place 1,1 --place 2,2 --checkpoint c.json");
  EXPECT_THAT(out("backtrack status c.json"), HasSubstr("none: finished"));
}

TEST_F(LostWork, AKilledJobLeavesNoOlderResult) {
  write("heat.txt", "older");
  run(R"(backtrack queens 24 --heat-map --output heat.txt --checkpoint c.json --checkpoint-every 0.1 &
         until grep -qs '"jobState":"[0-9]' c.json; do sleep 0.05; done; kill -KILL $!)");
  EXPECT_EQ(read("heat.txt"), "");
}

TEST_F(LostWork, ARememberedCountResumesFromEachVersion) {
  const std::string search = "backtrack parentheses 60 --count";
  const std::string catalan60 = "1583850964596120042686772779038896\n";
  copyFixture("version_2_parentheses.json");
  EXPECT_EQ(out(search + " --checkpoint c.json"), catalan60);
  copyFixture("version_3_parentheses.json");  // 661 nodes from the end, with its subtotals
  EXPECT_EQ(out(search + " --checkpoint c.json --node-limit 900"), catalan60);
}

TEST_F(LostWork, ARememberedCountShowsItsNodesAndNoPercentage) {
  const std::string search =
      "backtrack parentheses 60 --count --checkpoint c.json --node-limit 1000";
  run(search);
  EXPECT_EQ(Json::parse(read("c.json"))["version"], 4);
  EXPECT_THAT(out("backtrack status c.json"), HasSubstr("done       unknown\n"));
  EXPECT_THAT(run(search).err, StartsWith("Resuming c.json at 1,000 nodes.\n"));
}

TEST_F(LostWork, OnlyAResultIsCalledPartial) {
  for (const std::string search :
       {"queens 20 --first --node-limit 3", "queens 20 --node-limit 3 --format json",
        "queens 20 --node-limit 3 --format svg", "parentheses 20 --nth 99999 --node-limit 99",
        "knapsack items_500.txt --node-limit 3 --format json",
        "queens 24 --heat-map --format json --time-limit 0.5"}) {
    const auto ran = run("backtrack " + search);
    EXPECT_EQ(ran.exitCode, 3) << search;
    EXPECT_THAT(ran.err, HasSubstr("Stopped by")) << search;
    EXPECT_THAT(ran.err, Not(HasSubstr("partial"))) << search;
  }
  EXPECT_THAT(run("backtrack queens 20 --first --node-limit 3").err, HasSubstr("no result yet"));
  EXPECT_THAT(run("backtrack knapsack items_500.txt --node-limit 900").err,
              HasSubstr("the result is partial"));
}

TEST_F(LostWork, ASignalBeforeTheSearchIsAnswered) {
  // Opening the pipe waits until the program reads it.
  const auto ran = run(R"(mkfifo slow; backtrack tsp slow --format json & exec 3>slow
      kill -TERM $!; wait $!)");
  EXPECT_EQ(ran.exitCode, 128 + SIGTERM);
  EXPECT_EQ(ran.out, "null\n");
  EXPECT_THAT(ran.err, HasSubstr("Stopped by a signal, before the search began."));
}

TEST_F(LostWork, ASignalThatEndsABlockedRunSaysSo) {
  const auto ran = run(R"(mkfifo full; backtrack permutations 1..12 >full & exec 3<full
      read -r -u 3; sleep 0.5; kill -TERM $!; wait $!)");
  EXPECT_EQ(ran.exitCode, 128 + SIGTERM);
  EXPECT_THAT(ran.err, HasSubstr("by a signal"));
}

class LittleMemory : public LostWork {
 protected:
  support::Ran runInLittleMemory(const std::string& arguments) const {
    return run("ulimit -v 60000 && backtrack " + arguments);
  }

  void SetUp() override {
    if (runInLittleMemory("--version").exitCode != 0)
      GTEST_SKIP() << "the program cannot start in 60 MB, as under a sanitizer";
  }
};

TEST_F(LittleMemory, ATableThatCannotGrowIsFull) {
  for (const std::string options : {"", "--memory-limit 4G"}) {
    const auto ran =
        runInLittleMemory("knapsack even_weights.txt --node-limit 40000000 " + options);
    EXPECT_EQ(ran.exitCode, 3) << ran.err;
    EXPECT_THAT(ran.out, StartsWith("value: 1068928\n"));
  }
}

TEST_F(LittleMemory, AQueueStopsAtTheLimitOfTheProcess) {
  const auto ran = runInLittleMemory("queens 20 --first --order breadth-first");
  EXPECT_EQ(ran.exitCode, 3);
  EXPECT_THAT(ran.err, HasSubstr("Stopped by the memory limit"));
}

/// Each move is a solution and cheaper than the one before, until memory runs out at the third.
struct RunsOutOfMemory {
  int chosen = 0;

  static std::vector<int> candidates() { return {1, 2, 3}; }
  void apply(int move) { chosen = move < 3 ? move : throw std::bad_alloc(); }
  void undo(int /*move*/) { chosen = 0; }
  bool isComplete() const { return chosen > 0; }
  int cost() const { return 100 - chosen; }
};

TEST_F(LostWork, TheBestSoFarIsPrintedWhenMemoryRunsOut) {
  using namespace backtrack::cli;
  const Command command = Definition<int>{
      .about = {.name = "choose"},
      .read = [](const Request& /*request*/) { return 0; },
      .strategies = {{{"only", "", ""}, [](int /*input*/, const Request& /*request*/) {
                        return search(RunsOutOfMemory{});
                      }}}};
  std::vector<std::string> words{"program", "choose", "--threads", "1", "--output", folder / "out"};
  std::vector<char*> argv(words.size());
  std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
  const int argc = static_cast<int>(argv.size());
  EXPECT_EXIT(std::_Exit(backtrack::cli::main(argc, argv.data(), {.name = "program"}, {command})),
              testing::ExitedWithCode(4), "not a proven optimum.*out of memory");
  EXPECT_THAT(read("out"), HasSubstr("98"));
}

TEST_F(LostWork, ACgroupsMemoryLimitBoundsTheTables) {
  const auto bytesWith = [&](const std::string& setup) {
    out("rm -rf *; mkdir -p proc/self sys/fs/cgroup/{a/b,memory/c}; " + setup);
    return backtrack::cli::defaultTableBytes(folder);
  };
  const std::string second =
      "echo 0::/a/b >proc/self/cgroup; echo max >sys/fs/cgroup/a/b/memory.max";
  EXPECT_EQ(bytesWith(second), bytesWith("true"));
  EXPECT_EQ(bytesWith(second + "; echo 6000000 >sys/fs/cgroup/a/memory.max"), 3'000'000U);
  EXPECT_EQ(bytesWith(second + "; echo 4000000 >sys/fs/cgroup/a/b/memory.high"), 2'000'000U);
  EXPECT_EQ(bytesWith("echo 4:memory:/c >proc/self/cgroup; echo 8000000 "
                      ">sys/fs/cgroup/memory/c/memory.limit_in_bytes"),
            4'000'000U);
}

}  // namespace lost_work_test
