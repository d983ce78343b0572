#include "support/shell.hpp"

#include <backtrack/cli/checkpoint.hpp>
#include <backtrack/values/random.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <csignal>
#include <cstdlib>
#include <sstream>

namespace checkpoint_test {

using testing::ContainsRegex;
using testing::HasSubstr;
using Json = nlohmann::json;

/// A command line and a checkpoint of it, for each kind of memory, round and order.
std::vector<Json> storedSearches() {
  std::istringstream lines(
      support::readFile(support::sourceDir() / "tests/fixtures/every_kind_of_search.jsonl"));
  std::vector<Json> searches;
  for (std::string line; std::getline(lines, line);) searches.push_back(Json::parse(line));
  return searches;
}

/// A new search of a model would learn, and so go another way than the stored tree does.
std::string withoutLearner(const Json& stored) {
  const Json& search = stored["checkpoint"]["search"];
  if (search["command"] != "flatzinc") return "backtrack " + stored["search"].get<std::string>();
  return fmt::format("backtrack flatzinc {} --strategy {}@{}",
                     search["arguments"].get<std::string>(), search["strategy"].get<std::string>(),
                     search["revision"].get<int>());
}

int killsWanted() {
  const char* wanted = std::getenv("BACKTRACK_KILLS");
  return wanted != nullptr ? std::stoi(wanted) : 3;
}

class LongRuns : public support::Shell {
 protected:
  Json countersIn(const std::string& file) const {
    Json counters = Json::parse(read(file));
    counters.erase("seconds");
    return counters;
  }

  /// Starts the command as $job, and runs `then` at `delay` seconds after it has saved c.json anew.
  support::Ran interrupt(const std::string& command, const std::string& then,
                         double delay = 0) const {
    return run(fmt::format(R"(before=$(cat c.json); {} & job=$!
      while kill -0 $job && [[ $(cat c.json) == "$before" ]]; do sleep 0.002; done 2>/dev/null
      sleep {:.4f}; {}; wait $job)",
                           command, delay, then));
  }

  /// Kills the search again and again. One that ends sooner is compared with a whole run, and begun
  /// again.
  void survive(const std::string& search, const std::function<std::string(int)>& launcher,
               const std::string& kill, int wanted = 20, bool hasFixedCounters = true) const {
    const std::string saving =
        " --checkpoint c.json --checkpoint-every 0.001 --stats-file s.json --output out";
    out("backtrack " + search + " --stats-file whole.json --output whole");
    const auto expectTheWhole = [&] {
      EXPECT_EQ(run("cmp out whole").exitCode, 0);
      EXPECT_TRUE(!hasFixedCounters || countersIn("s.json") == countersIn("whole.json"))
          << read("s.json");
    };
    const double longestDelay =
        std::min(0.04, Json::parse(read("whole.json"))["seconds"].get<double>() / 2);
    backtrack::Random random(7);
    int kills = 0;
    for (int round = 0; kills < wanted && round < 50 * wanted; ++round) {
      const std::string command = fmt::format("{} backtrack {} --threads {} {}", launcher(round),
                                              search, 1 + (round + 1) % 3, saving);
      const auto ran =
          interrupt(command, kill, longestDelay * static_cast<double>(random.below(40)) / 40);
      if (ran.exitCode != 0) {
        ASSERT_EQ(ran.exitCode, 128 + SIGKILL) << ran.err;
        ++kills;
        continue;
      }
      expectTheWhole();
      out("rm c.json out s.json");
    }
    EXPECT_EQ(kills, wanted);
    out("backtrack " + search + saving);
    expectTheWhole();
  }

  /// Changes the checkpoint as a later release or a clever hand might: with a right checksum.
  void rewrite(const std::string& pointer, const Json& value) const {
    Json file = Json::parse(read("c.json"));
    file.erase("checksum");
    file[Json::json_pointer(pointer)] = value;
    file["checksum"] = backtrack::cli::checksum(file.dump());
    write("c.json", file.dump());
  }

  void expectUntouched(const std::string& command, const std::string& cause) const {
    const std::string before = read("c.json");
    expectRefusal(command + " --checkpoint c.json", cause);
    EXPECT_EQ(read("c.json"), before);
  }
};

std::string directly(int /*round*/) { return ""; }

TEST_F(LongRuns, ACountSurvivesTwentyKills) {
  survive("queens 14 --count --strategy bitmask", directly, "kill -KILL $job");
}
TEST_F(LongRuns, AListingSurvivesTwentyKills) {
  survive("queens 13 --format json", directly, "kill -KILL $job");
}

class EveryKind : public LongRuns, public testing::WithParamInterface<std::size_t> {
 protected:
  EveryKind() { out("cp $SOURCE/tests/fixtures/inputs/* ."); }

  const Json stored = storedSearches().at(GetParam());
  const std::string search = stored["search"];
};

TEST_P(EveryKind, SurvivesKills) {
  survive(search, directly, "kill -KILL $job", killsWanted(), false);
}

// If this fails, a tree has changed under its stored files: give its strategy a new revision.
TEST_P(EveryKind, ResumesItsStoredFile) {
  write("c.json", stored["checkpoint"].dump());
  const std::string command = "backtrack " + search + " --threads 1";
  EXPECT_EQ(out(command + " --checkpoint c.json --stats-file resumed"),
            out(withoutLearner(stored) + " --threads 1 --stats-file whole"));
  const bool forgets = countersIn("whole").contains("hits") || search.ends_with("conflict");
  EXPECT_TRUE(forgets || countersIn("resumed") == countersIn("whole"))
      << read("resumed") << read("whole");
}

INSTANTIATE_TEST_SUITE_P(OfSearch, EveryKind,
                         testing::Range<std::size_t>(0, storedSearches().size()));

TEST_F(LongRuns, APartialResultNeverLooksLikeATotal) {
  const auto counted = run("backtrack queens 24 --count --strategy bitmask --time-limit 0.05");
  EXPECT_EQ(counted.exitCode, 3);
  EXPECT_EQ(counted.out, "");
  EXPECT_THAT(counted.err, HasSubstr("at least "));
  const auto listed = run("backtrack queens 8 --node-limit 500 --format json --stats-file s.json");
  EXPECT_EQ(listed.exitCode, 3);
  EXPECT_THAT(listed.err, HasSubstr("partial"));
  EXPECT_EQ(Json::parse(listed.out).size(), countersIn("s.json")["solutions"]);
  EXPECT_EQ(countersIn("s.json")["status"], "node-limit");
  EXPECT_EQ(countersIn("s.json")["nodes"], 500);
}

const char* const endless =
    "backtrack queens 24 --count --strategy bitmask --checkpoint c.json --checkpoint-every 0.01";

TEST_F(LongRuns, ASignalSavesAndExitsWithItsNumber) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const auto ran =
        interrupt(std::string("env --default-signal ") + endless + " --stats-file s.json",
                  fmt::format("kill -{} $job", signal), 0.1);
    EXPECT_EQ(ran.exitCode, 128 + signal);
    EXPECT_THAT(ran.err, HasSubstr("Stopped by a signal: at least"));
    EXPECT_EQ(Json::parse(read("c.json"))["totals"]["nodes"], countersIn("s.json")["nodes"]);
  }
}

TEST_F(LongRuns, AFinishedCheckpointGivesItsAnswerWithNoSearch) {
  for (const std::string search : {"queens 10 --count", "queens 10 --first --format json"}) {
    const std::string answer = out("rm -f c.json; backtrack " + search + " --checkpoint c.json");
    EXPECT_EQ(answer, out("backtrack " + search));
    EXPECT_EQ(out("backtrack " + search + " --checkpoint c.json --node-limit 1"), answer);
  }
}

TEST_F(LongRuns, AnOptimizationResumes) {
  write("items", "5 10\n6 4\n5 3\n7 5\n3 2\n4 3\n");
  EXPECT_EQ(out("until backtrack knapsack items --checkpoint c.json --node-limit 2 --output best; "
                "do ((++runs < 99)) || exit 1; done; ((runs > 1)) && cat best"),
            out("backtrack knapsack items"));
  write("items", "1 10\n6 4\n");
  expectUntouched("backtrack knapsack items", "its input had other contents");
}

TEST_F(LongRuns, AWrongCheckpointIsRefusedAndLeftAlone) {
  run("backtrack queens 10 --count --node-limit 999 --checkpoint c.json");
  const std::string good = read("c.json");
  expectUntouched("backtrack queens 11 --count", "it is of 'queens 10'");
  expectUntouched("backtrack subsets 1..4 --count", "it is of 'queens 10'");
  expectUntouched("backtrack queens 10 --first", "its mode is 'count'");
  expectUntouched("backtrack queens 10 --count --strategy scan", "its strategy is 'bitmask'");
  expectUntouched("backtrack queens 10 --count --shard 2/3", "it is shard 1/1");
  expectUntouched("flock c.json.lock backtrack queens 10 --count", "in use by another process");

  const auto expectRefusedAs = [&](const std::string& cause) {
    expectUntouched("backtrack queens 10 --count", cause);
    write("c.json", good);
  };
  rewrite("/version", 5);
  expectRefusedAs("needs a newer program");
  rewrite("/search/revision", 99);
  expectRefusedAs("revision 99");
  rewrite("/outputTail", 7);
  expectRefusedAs("damaged");
  rewrite("/steps", -1);
  expectRefusedAs("damaged");
  rewrite("/tasks", Json::parse("[[[50,60],[0,1]]]"));
  expectRefusedAs("does not fit");
  write("c.json", std::string(good).replace(good.find(":999"), 4, ":998"));
  expectRefusedAs("checksum");
  write("c.json", good.substr(0, good.size() / 2));
  expectRefusedAs("damaged");
  write("c.json", R"({"name": "something else"})");
  expectRefusedAs("not a checkpoint");
  EXPECT_EQ(out("backtrack queens n=10 --count --checkpoint c.json"), "724\n");
}

TEST_F(LongRuns, AListingResumesOnlyIntoItsOwnFile) {
  expectRefusal("backtrack queens 8 --checkpoint c.json", "needs --output");
  run("backtrack queens 8 --checkpoint c.json --output boards --node-limit 900");
  write("other", std::string(9999, 'x'));
  expectUntouched("backtrack queens 8 --output other", "is not the output");
  EXPECT_EQ(read("other").size(), 9999U);
}

TEST_F(LongRuns, TheLastGoodCheckpointSurvivesAFailedWrite) {
  const auto ran = interrupt(
      endless, "until mkdir c.json.tmp; do :; done; cp c.json good; sleep 0.1; kill $job");
  EXPECT_EQ(ran.exitCode, 4);
  EXPECT_THAT(ran.err, HasSubstr("cannot write the checkpoint c.json"));
  EXPECT_EQ(read("c.json"), read("good"));
  EXPECT_EQ(run(endless).exitCode, 4);
  EXPECT_EQ(run(fmt::format("rmdir c.json.tmp; {} --node-limit 9", endless)).exitCode, 3);
}

TEST_F(LongRuns, StatusReadsACheckpointThatIsInUse) {
  const auto ran = interrupt(endless,
                             "for i in {1..999}; do backtrack status c.json >status; grep -q about "
                             "status && break; done; kill $job");
  EXPECT_EQ(ran.exitCode, 128 + SIGTERM);
  EXPECT_THAT(read("status"),
              ContainsRegex("queens 24 .*done +[0-9.]+%.solutions  at least .*time left  about"));
}

TEST_F(LongRuns, ALongRunSaysSoOnceAndLogsItsProgress) {
  run("backtrack queens 24 --count --strategy bitmask --progress --threads 1 2>log & "
      "for i in {1..600}; do grep -q checkpoint log && break; sleep 0.1; done; sleep 0.6; kill $!; "
      "wait");
  EXPECT_THAT(read("log"), ContainsRegex("After .*% .* solutions? .* nodes/s .* left"));
  EXPECT_EQ(out("grep -c -- '--checkpoint FILE' log"), "1\n");
}

TEST_F(LongRuns, StoredVersionOneFilesStillResume) {
  for (const std::string strategy : {"bitmask", "split"}) {
    write("c.json", support::readFile(support::sourceDir() / "tests/fixtures" /
                                      ("version_1_" + strategy + ".json")));
    const auto solutions = Json::parse(read("c.json"))["totals"]["solutions"];
    EXPECT_TRUE(solutions > 100'000 && solutions < 270'000) << solutions;
    EXPECT_EQ(out("backtrack queens 14 --count --checkpoint c.json --stats-file s.json"),
              "365596\n");
    EXPECT_EQ(countersIn("s.json")["strategy"], strategy);
  }
}

// If this fails, a strategy's tree has changed under its stored files: give it a new revision.
TEST_F(LongRuns, AStoredFileOfEveryStrategyStillMeansTheSame) {
  write("items", "5 10\n6 4\n5 3\n7 5\n3 2\n4 3\n");
  write("map", "a b\nb c\nc a\nc d\nd e\n");
  write("cover", "a b c d\na b\nc\na\nb c\nd\nb\nc d\n");
  std::istringstream lines(
      support::readFile(support::sourceDir() / "tests/fixtures/version_1_every_strategy.jsonl"));
  int files = 0;
  for (std::string line; std::getline(lines, line); ++files) {
    write("c.json", line);
    const Json search = Json::parse(line)["search"];
    const auto text = [&search](const char* key) { return search[key].get<std::string>(); };
    const std::string command = fmt::format("backtrack {} {} --count --no-memo --strategy {}",
                                            text("command"), text("arguments"), text("strategy"));
    EXPECT_EQ(out(command + " --checkpoint c.json --stats-file resumed"),
              out(fmt::format("{}@{} --stats-file whole", command, search["revision"].get<int>())))
        << command;
    Json whole = countersIn("whole");
    whole.erase("checks");  // which those files lack
    EXPECT_EQ(countersIn("resumed"), whole) << command;
  }
  EXPECT_GE(files, 20);
}

TEST_F(LongRuns, AStoredShardStillMergesWithNewOnes) {
  write("2",
        support::readFile(support::sourceDir() / "tests/fixtures/version_1_shard_2_of_3.json"));
  EXPECT_EQ(out("for i in 1 3; do backtrack queens 10 --count --shard $i/3 --checkpoint $i; done; "
                "backtrack merge 1 2 3"),
            "724\n");
}

TEST_F(LongRuns, ShardsMergePastSixtyFourBits) {
  out("for i in 1 2; do backtrack queens 8 --count --shard $i/2 --checkpoint $i; done");
  auto shard = backtrack::cli::readCheckpoint(folder / "2");
  shard.snapshot.total += backtrack::WideCount(backtrack::WideCount::Words{0, 1});
  backtrack::cli::writeCheckpoint(folder / "2", shard);
  EXPECT_EQ(out("backtrack merge 1 2"), "18446744073709551708\n");  // 2^64 + 92
}

TEST_F(LongRuns, AThousandShardsMergeAlsoWhereTheyOutnumberTheNodes) {
  EXPECT_EQ(out("seq 1000 | xargs -P 16 -I I backtrack queens 7 --count --shard I/1000 "
                "--checkpoint I --threads 1 && backtrack merge *"),
            "40\n");
}

TEST_F(LongRuns, ShardsMergeToThePublishedCount) {
  const auto merged = [&](const std::string& search, int shards) {
    return out(
        fmt::format("rm -f *; for i in {{1..{1}}}; do backtrack queens {0} --count --shard $i/{1} "
                    "--checkpoint $i --threads 1; done; backtrack merge *",
                    search, shards));
  };
  EXPECT_EQ(merged("13", 1), "73712\n");
  EXPECT_EQ(merged("13", 7), "73712\n");
  EXPECT_EQ(merged("11 --strategy markers", 7), "2680\n");
}

TEST_F(LongRuns, MergeNamesWhatIsWrong) {
  out("for i in 1 2 5; do backtrack queens 9 --count --shard $i/5 --checkpoint s$i; done; cp s2 "
      "again\n"
      "backtrack queens 9 --count --shard 3/5 --checkpoint s3 --node-limit 5\n"
      "backtrack queens 8 --count --shard 4/5 --checkpoint other");
  const auto ran = run("backtrack merge s1 s2 again s3 other s5");
  EXPECT_EQ(ran.exitCode, 2);
  EXPECT_EQ(ran.out, "");
  EXPECT_THAT(ran.err, HasSubstr("again repeats shard 2, which is in s2"));
  EXPECT_THAT(ran.err, HasSubstr("s3 is unfinished"));
  EXPECT_THAT(ran.err, HasSubstr("other belongs to another search"));
  EXPECT_THAT(ran.err, HasSubstr("missing: 4"));
}

TEST_F(LongRuns, AnEstimateIsCloseAndTheSameForOneSeed) {
  const auto guess = [&] {
    Json figures =
        Json::parse(out("backtrack queens 8 --estimate --seed 3 --format json --time-limit 500"));
    return std::pair<double, double>(figures["nodes"], figures["solutions"]);
  };
  EXPECT_NEAR(guess().first, 2057, 45);
  EXPECT_EQ(guess(), guess());
}

class Mpi : public LongRuns {
 protected:
  void SetUp() override {
    if (!exists(support::binaryDir() / "apps/libbacktrack_mpi.so"))
      GTEST_SKIP() << "built without MPI";
  }

  /// The ranks run on this machine, and talk over shared memory and loopback alone.
  static std::string onRanks(int ranks) {
    return fmt::format(
        "mpirun --allow-run-as-root --oversubscribe --bind-to none --mca pml ob1 "
        "--mca btl self,vader --mca oob_tcp_if_include lo --mca odls_base_sigkill_timeout 0 -n {} ",
        ranks);
  }
};

TEST_F(Mpi, RanksShareTheRoundsOfAConstraintModel) {
  write("m.fzn", R"(array [1..9] of var 1..12: x :: output_array([1..9]); var 1..12: most;
    constraint all_different_int(x) :: value_propagation; constraint array_int_maximum(most, x);
    solve minimize most;)");
  const std::string command = "backtrack flatzinc m.fzn --threads 1 --stats-file stats.json";
  const std::string nodes = R"(; grep -o '"nodes": *[0-9]*' stats.json)";
  EXPECT_EQ(out(onRanks(3) + command + " --mpi" + nodes),
            out(command + " --strategy tree" + nodes));
}

TEST_F(Mpi, GivesTheAnswersOfOneProcess) {
  write("tiles", "8 6 7\n2 5 4\n3 0 1\n");
  write("items", "5 10\n6 4\n5 3\n7 5\n3 2\n4 3\n");
  for (const std::string search :
       {"queens 16 --count", "queens 28 --first", "queens 3 --first", "knapsack items",
        "parentheses 100 --count", "sliding-puzzle tiles", "queens 10 --nth 500"}) {
    EXPECT_EQ(out(onRanks(3) + "backtrack " + search + " --threads 2 --mpi"),
              out("backtrack " + search))
        << search;
  }
}

TEST_F(Mpi, ReleasesEveryRankWhenItRefuses) {
  const auto ran = run(onRanks(3) + "backtrack queens 8 --mpi");
  EXPECT_EQ(ran.exitCode, 2);
  EXPECT_THAT(ran.err, HasSubstr("--mpi serves every question but a listing"));
}

TEST_F(Mpi, NoticesTheLauncherOfAnotherMpi) {
  expectRefusal(
      "OMPI_MCA_pml=ob1 OMPI_MCA_btl=self OMPI_MCA_ess_singleton_isolated=1 PMI_SIZE=4 backtrack "
      "queens 8 --count --mpi",
      "started 4 processes");
}

TEST_F(Mpi, OnlyTheLeaderNeedsTheOutputFolder) {
  const std::string search = " backtrack queens 8 --count --mpi --output results/total";
  out("mkdir results elsewhere; " + onRanks(1) + search + " : -n 1 --wdir elsewhere" + search);
  EXPECT_EQ(read("results/total"), "92\n");
}

TEST_F(Mpi, RanksTakeOverAStoredFileOfEveryKind) {
  out("cp $SOURCE/tests/fixtures/inputs/* .");
  int ranks = 1;
  for (const Json& stored : storedSearches()) {
    const std::string command = "backtrack " + stored["search"].get<std::string>();
    const bool usesQueue = command.ends_with("best-first") || command.ends_with("breadth-first") ||
                           command.ends_with("beam");
    if (usesQueue) continue;  // those refuse them
    write("c.json", stored["checkpoint"].dump());
    EXPECT_EQ(out(onRanks(2 + ++ranks % 2) + command + " --threads 1 --mpi --checkpoint c.json"),
              out(withoutLearner(stored)))
        << command;
  }
}

TEST_F(Mpi, ACountSurvivesTwentyKilledRanks) {
  survive(
      "queens 15 --count --strategy bitmask --mpi",
      [](int round) { return onRanks(2 + round % 2); },
      "kill -KILL $(pgrep -P $job | sed -n $((1 + $$ % 2))p)");
}

}  // namespace checkpoint_test
