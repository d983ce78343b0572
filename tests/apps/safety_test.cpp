// No input is destroyed, no false result is left behind, and every phase stops when it is told to.
#include "support/shell.hpp"
#include "system/resources.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <csignal>

namespace safety_test {

using testing::HasSubstr;
class Safety : public support::Shell {};
class ToolchainSafety : public Safety {};

TEST_F(Safety, NoResultOverwritesAnInput) {
  const std::string puzzle = "1..4..1..3..4..3\n";
  for (const std::string name : {"s.txt", "g.json.tmp", "g.json.lock"}) write(name, puzzle);
  out("ln s.txt hard; ln -s s.txt soft; ln -s g.json link.json");
  for (const std::string tail :
       {"- --output s.txt <s.txt", "s.txt >>s.txt", "- <s.txt >>hard", "s.txt --output soft",
        "/dev/stdin --stats-file hard <s.txt", "g.json.tmp --count --checkpoint g.json",
        "g.json.lock --count --checkpoint g.json", "g.json.tmp --count --checkpoint link.json"}) {
    expectRefusal("backtrack sudoku " + tail, "would overwrite the input");
  }
  EXPECT_EQ(out("cat s.txt g.json.tmp g.json.lock; ls | wc -l"), puzzle + puzzle + puzzle + "6\n");
}

TEST_F(Safety, NoTwoResultsShareAFile) {
  out("mkdir real; ln -s real alias; ln -s new dangling");
  for (const std::string tail :
       {"--output real/a --stats-file alias/a", "--output new --stats-file dangling",
        "--checkpoint c --output c.tmp", "--checkpoint c --stats-file c.lock",
        "--stats-file log >log", "--checkpoint log >log"}) {
    expectRefusal("backtrack queens 6 --count " + tail, "the same file");
  }
  EXPECT_THAT(out("backtrack queens 6 --count --stats-file /dev/stdout >log 2>&1; cat log"),
              testing::StartsWith("4\n{"));
  EXPECT_EQ(out("backtrack queens 6 --count --output /dev/null --stats-file /dev/null"), "");
}

TEST_F(Safety, ACheckpointMayBeLargerThanAnyInput) {
  out("backtrack queens 8 --count --checkpoint c.json; printf '%34000000s' >>c.json");
  EXPECT_THAT(out("backtrack status c.json"), HasSubstr("solutions  92"));
  expectRefusal("backtrack status /dev/zero", "not a checkpoint");
  expectRefusal(R"((printf '{"format":"backtrack-checkpoint","version":1,"a":'
      printf '[%.0s' {1..99999}; printf ']%.0s' {1..99999}; echo }) | backtrack status -)",
                "damaged");
}

TEST_F(Safety, AFinishedListingIsLeftAlone) {
  for (const std::string search : {"6", "6 --format json", "3"}) {
    const std::string command = "backtrack queens " + search + " --checkpoint c.json --output out";
    const std::string before = out("rm -f *; " + command + "; echo mine >>out; cat out");
    EXPECT_EQ(out(command + " && cat out"), before);
  }
}

TEST_F(Safety, AListingResumesOnceItsRenamedFileIsBack) {
  const std::string command =
      "backtrack queens 24 --format compact --checkpoint c.json --output out";
  run(command + R"( --checkpoint-every 0.01 & until [[ -s out ]]; do sleep 0.01; done
      mv out away; sleep 0.1; kill $!; wait)");
  expectRefusal(command, "out is missing");
  EXPECT_EQ(run("mv away out; " + command + " --node-limit 9").exitCode, 3);
}

TEST_F(Safety, NoOlderTotalOutlivesACountThatIsCutShort) {
  for (const std::string search :
       {"queens 12 --node-limit 9", "permutations 1..200000 --time-limit 0.01",
        "queens 20000 --strategy mrv --time-limit 0.01"}) {
    EXPECT_EQ(run("echo 92 >out; backtrack " + search + " --count --output out").exitCode, 3);
    EXPECT_EQ(read("out"), "") << search;
  }
  EXPECT_EQ(out(R"(echo 92 >out; backtrack queens 24 --count --strategy bitmask --output out &
      for i in {1..2000}; do [[ -s out ]] || break; sleep 0.01; done; kill -KILL $!; cat out)"),
            "");
}

TEST_F(ToolchainSafety, RunsExcludeEachOtherOnAFileSystemWithoutLocks) {
  write("shim.cpp",
        "#include <cerrno>\nextern \"C\" int flock(int, int) { errno = ENOSYS; return -1; }");
  out("$CXX -shared -fPIC shim.cpp -o shim.so");
  const std::string command =
      "LD_PRELOAD=./shim.so backtrack queens 24 --count --strategy bitmask --checkpoint c.json";
  expectRefusal(command + " 2>/dev/null & until [[ -s c.json ]]; do sleep 0.01; done\n" + command +
                    " --node-limit 9; code=$?; kill $!; wait; exit $code",
                "delete");
  EXPECT_EQ(run(command + " --node-limit 9").exitCode, 3);
}

TEST_F(Safety, EveryPhaseHeedsTheTimeLimit) {
  EXPECT_EQ(run("backtrack knights-tour 16 --count --shard 1/100000 --checkpoint k.json "
                "--time-limit 0.01")
                .exitCode,
            3);
  const auto waiting = run("mkfifo slow; backtrack coloring slow --time-limit 0.01 --format json");
  EXPECT_EQ(waiting.exitCode, 3);
  EXPECT_EQ(waiting.out, "null\n");
  EXPECT_THAT(waiting.err, HasSubstr("before the search began"));
}

TEST_F(Safety, ASchedulersWarningSavesAndStops) {
  const auto ran = run(R"(backtrack queens 24 --count --strategy bitmask --checkpoint c.json &
      until [[ -s c.json ]]; do sleep 0.01; done; kill -USR1 $!; wait $!)");
  EXPECT_EQ(ran.exitCode, 128 + SIGUSR1);
  EXPECT_THAT(ran.err, HasSubstr("Run the same command again"));
}

TEST_F(Safety, ProgressDoesNotGoBackwardAfterAResume) {
  int done = 0;
  for (int runs = 0; runs < 20; ++runs) {
    run("backtrack queens 12 --count --strategy bitmask --checkpoint c.json --node-limit 9000");
    const int now = nlohmann::json::parse(read("c.json"))["millionthsDone"];
    EXPECT_GE(now, std::exchange(done, now));
  }
}

TEST_F(Safety, ACpuQuotaBoundsTheCores) {
  const unsigned all = backtrack::cli::usableCores(folder);
  const auto expectCores = [&](const std::string& setup, unsigned cores) {
    EXPECT_EQ(out("rm -rf *; mkdir -p proc/self sys/fs/cgroup/{a/b,cpu/c}; " + setup +
                  "; source $SOURCE/apps/packaging/cores.sh; usable_cores ."),
              fmt::format("{}\n", cores));
    EXPECT_EQ(backtrack::cli::usableCores(folder), cores) << setup;
  };
  const std::string second =
      "echo 0::/a/b >proc/self/cgroup; echo max 100000 >sys/fs/cgroup/a/b/cpu.max";
  expectCores(second, all);
  expectCores(second + "; echo 50000 100000 >sys/fs/cgroup/a/cpu.max", 1);
  expectCores(second + "; echo 150000 100000 >sys/fs/cgroup/cpu.max", std::min(all, 2U));
  const std::string first =
      "echo 3:cpu,cpuacct:/c >proc/self/cgroup; echo 100000 >sys/fs/cgroup/cpu/c/cpu.cfs_period_us";
  expectCores(first + "; echo -1 >sys/fs/cgroup/cpu/c/cpu.cfs_quota_us", all);
  expectCores(first + "; echo 100000 >sys/fs/cgroup/cpu/c/cpu.cfs_quota_us", 1);
}

}  // namespace safety_test
