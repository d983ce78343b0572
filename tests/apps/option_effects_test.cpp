// No option is ignored: each changes what some run does, and those that show only in a long search
// show in one of every command.
#include "options/options.hpp"
#include "support/shell.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace option_effects_test {

using testing::HasSubstr;

struct Effect {
  const char* without;
  const char* option;
};

/// By the option's name. A run without the option, and what to add to it.
const std::map<std::string, Effect> effects{
    {"count", {"queens 6", "--count"}},
    {"first", {"queens 6", "--first"}},
    {"limit", {"queens 6", "--limit 3"}},
    {"shortest", {"subsets 1..3", "--shortest"}},
    {"nth", {"queens 6", "--nth 2"}},
    {"sample", {"queens 6", "--sample 2"}},
    {"better-than", {"knapsack ../items", "--better-than 9"}},
    {"ties", {"subsets 1..3 --size 1 --shortest", "--ties"}},
    {"order", {"subsets 1..3", "--order breadth-first"}},
    {"backtracking",
     {"queens 6 --strategy scan --threads 1 --stats-file -", "--backtracking conflict"}},
    {"memory-limit", {"queens 8 --order breadth-first", "--memory-limit 1K"}},
    {"no-memo", {"parentheses 8 --count --threads 1 --stats-file -", "--no-memo"}},
    {"strategy", {"permutations 1..3", "--strategy swap"}},
    {"format", {"queens 6", "--format compact"}},
    {"output", {"queens 6", "--output file"}},
    {"stats", {"subsets 1..3", "--stats"}},
    {"stats-file", {"queens 6", "--stats-file file"}},
    {"node-limit", {"queens 8", "--node-limit 10"}},
    {"estimate", {"queens 6 --count", "--estimate --time-limit 0.01"}},
    {"seed", {"queens 8 --sample 3", "--seed 1"}},
    {"checkpoint", {"queens 6 --count", "--checkpoint file"}},
    {"shard", {"queens 10 --count --checkpoint ../state", "--shard 1/2"}},
    {"check", {"queens 4", "--check"}},
    {"trace", {"queens 4", "--trace"}},
    {"tree", {"queens 4", "--tree t.dot"}},
    {"tree-nodes", {"queens 4 --tree t.dot", "--tree-nodes 5"}},
    {"tree-depth", {"queens 4 --tree t.dot", "--tree-depth 1"}},
    {"hide-rejected", {"queens 4 --tree t.dot", "--hide-rejected"}},
    {"explore", {"queens 4", "--explore e.html"}},
    {"compare", {"queens 4 --strategy scan --format json", "--compare"}},
    {"plot", {"queens 4 --strategy scan --format json --compare", "--plot p.svg"}},
    {"seeds",
     {"queens 30 --first --strategy mrv --order restarts --compare --format json", "--seeds 2"}},
    {"help", {"queens 4", "--help"}},
    {"help-all", {"queens 4", "--help-all"}},
    {"version", {"queens 4", "--version"}},
};

/// These have tests of their own below, and --mpi has its own under mpirun.
const std::set<std::string> showInALongSearch{"threads", "time-limit", "progress",
                                              "checkpoint-every", "mpi"};

class OptionEffects : public support::Shell {
 protected:
  /// All that a run prints and writes, but for its times.
  std::string traces(const std::string& arguments) const {
    return out(fmt::format(R"(rm -f * ../state
      backtrack {} >out 2>err
      (($? != 2)) || {{ cat err >&2; exit 1; }}
      tail -v -n +1 * | sed -E 's/"[a-zA-Z]*[sS]econds[a-zA-Z]*": *[-+.e0-9]+//g')",
                           arguments));
  }
};

TEST_F(OptionEffects, EachOptionChangesARunThatIsOtherwiseTheSameEveryTime) {
  write("../items", "3 5\n4 2\n5 3\n6 4\n");
  for (const auto& group : backtrack::cli::sharedOptions()) {
    for (const auto& option : group.options) {
      if (showInALongSearch.contains(option.name)) continue;
      SCOPED_TRACE(option.name);
      ASSERT_TRUE(effects.contains(option.name));
      const Effect effect = effects.at(option.name);
      const std::string without = traces(effect.without);
      EXPECT_EQ(traces(effect.without), without);
      EXPECT_NE(traces(fmt::format("{} {}", effect.without, effect.option)), without);
    }
  }
}

// Without the option, the second save would come after a minute, long after the time limit.
TEST_F(OptionEffects, ACheckpointIsSavedAsOftenAsIsAsked) {
  out(R"(backtrack queens 30 --count --strategy bitmask --threads 1 --time-limit 40 \
           --checkpoint c.json --checkpoint-every 0.01 &
    for saves in 1 2 3; do
      seen=$(cat c.json)
      while [[ $(cat c.json) == "$seen" ]]; do kill -0 $! || exit; sleep 0.01; done
    done
    kill -9 $!)");
}

struct LongSearch {
  const char* name;
  const char* arguments;
  bool hasOneTree = true;
};

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest looks for this name
void PrintTo(const LongSearch& search, std::ostream* out) { *out << search.name; }

/// Each would run for years.
const std::vector<LongSearch> longSearches{
    {"Queens", "queens 30"},
    {"QueensVariant", "queens 40 --superqueens"},
    {"Permutations", "permutations 1..30"},
    {"Subsets", "subsets 1..60"},
    {"CombinationSum", "combination-sum 1..60 --target 900"},
    {"Parentheses", "parentheses 40"},
    {"KnightsTour", "knights-tour 8"},
    {"Knapsack", "knapsack items --limit 1000000000000000"},
    {"SlidingPuzzle", "sliding-puzzle tiles"},
    {"Sudoku", "sudoku $(head -n 1 grids) --count"},
    {"SudokuFile", "sudoku grids --count", false},
    {"FewestColors", "coloring dense"},
    {"Colorings", "coloring dense --colors 200"},
    {"Hamiltonian", "hamiltonian dense --path"},
    {"Clique", "clique dense"},
    {"Tsp", "tsp cities --count"},
    {"ExactCover", "exact-cover pairs"},
    {"FlatZinc", "flatzinc model --limit 1000000000000000"},
};

class InALongSearch : public support::Shell, public testing::WithParamInterface<LongSearch> {
 protected:
  void SetUp() override {
    out(R"sh(set -e
      (echo 60 1000; for item in {1..60}; do echo $item $item; done) >items
      seq 24 -1 0 | xargs -n 5 >tiles
      yes $(printf '%081d' 0) | head -n 30000 >grids
      awk 'BEGIN { for (a = 1; a <= 400; ++a) for (b = 1; b < a; ++b)
                     if ((a * a * b + 7 * b * b * b + a) % 101 < 91) print "v" a, "v" b }' >dense
      awk 'BEGIN { for (a = 1; a <= 30; ++a) for (b = 1; b <= 30; ++b)
                     printf "%d%s", a == b ? 0 : 1 + (a * b + a + b) % 97, b < 30 ? " " : "\n" }' >cities
      (echo a{1..40}; for a in {2..40}; do seq -f "a$a a%g" $((a - 1)); done) >pairs
      (printf 'var 1..9: x%d :: output_var;\n' {1..40}; echo 'solve satisfy;') >model)sh");
  }

  /// An option that is ignored leaves the search running, until `timeout` ends it.
  static std::string command(const std::string& options) {
    return fmt::format("timeout 100 backtrack {} {} >/dev/null", GetParam().arguments, options);
  }

  void expectStop(const std::string& options, const std::string& cause) const {
    const support::Ran ran = run(command(options));
    EXPECT_EQ(ran.exitCode, 3) << options;
    EXPECT_THAT(ran.err, HasSubstr("Stopped by " + cause));
  }
};

TEST_P(InALongSearch, EachLimitStopsIt) {
  expectStop("--time-limit 0.05", "the time limit");
  if (!GetParam().hasOneTree) return;
  expectStop("--node-limit 50", "the node limit");
  expectStop("--order breadth-first --memory-limit 1K", "the memory limit");
}

TEST_P(InALongSearch, RunsOnTheThreadsThatAreAskedForAndLogsItsProgress) {
  if (!std::filesystem::exists("/proc/self/task")) GTEST_SKIP() << "threads cannot be counted here";
  // By default a run has a thread for each core, and a few that only wait.
  out(fmt::format(R"sh(threads=$(($(nproc) + 6)) logs={}
    backtrack {} --threads $threads --time-limit 100 $($logs && echo --progress) >/dev/null 2>err &
    until (($(ls /proc/$!/task | wc -l) >= threads)) && {{ ! $logs || grep -q '^After ' err; }}; do
      kill -0 $! || exit
      sleep 0.02
    done
    kill -9 $!)sh",
                  GetParam().hasOneTree, GetParam().arguments));
}

INSTANTIATE_TEST_SUITE_P(Command, InALongSearch, testing::ValuesIn(longSearches),
                         testing::PrintToStringParamName());

}  // namespace option_effects_test
