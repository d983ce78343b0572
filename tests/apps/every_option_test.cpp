// Each command crossed with each shared option and format: it gives the right result, or is
// refused with its reason. option_effects_test.cpp shows that no option is ignored.
#include "options/options.hpp"
#include "support/shell.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstddef>
#include <map>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

namespace every_option_test {

using testing::HasSubstr;
using Json = nlohmann::json;
using Lines = std::vector<std::string>;

/// The right results of a command.
struct Answers {
  std::string text;  // how a plain run starts
  std::string json;  // its first solution
  Lines compact;     // all of its solutions

  // If these differ from what `compact` implies:
  Lines count{std::to_string(compact.size())};
  Lines first{compact.front()};
  Lines firstTwo{compact.begin(), compact.begin() + (compact.size() > 1 ? 2 : 1)};
  std::size_t found = compact.size();  // the solutions that a plain search meets
  bool isOptimum = false;
  int beaten = 3;  // a cost or value that the optimum beats
};

/// The cause of each refusal, by the name of its column.
using Refusals = std::map<std::string, std::string>;

Refusals refusing(const Lines& names, const std::string& cause) {
  Refusals refusals;
  for (const std::string& name : names) refusals[name] = cause;
  return refusals;
}

Refusals operator+(Refusals some, const Refusals& others) {
  some.insert(others.begin(), others.end());
  return some;
}

const Refusals noBoard{{"svg", "this problem has no --format svg"}};
const Refusals noBoardOfAnOptimum{{"svg", "an optimum has no --format svg"}};
const Refusals noBound{{"best-first", "best-first needs something to sort by"},
                       {"beam", "a beam needs something to sort by"}};
const Refusals noCost{{"better-than", "--better-than needs a problem that seeks the best"}};
const Refusals noJump{{"backjumping", "does not say which moves a failure depends on"}};

struct Row {
  const char* name;
  const char* command;
  Answers answers;
  Refusals refuses = noBoard + noBound + noCost + noJump;
};

/// `proof` is a shell test. The files `out` and `err` are this run's, `plain` is a plain run's, and
/// the others, like $found, are the row's answers.
struct Column {
  const char* name;
  const char* options;
  const char* proof;
};

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest looks for this name
void PrintTo(const Row& row, std::ostream* out) { *out << row.name; }

const std::vector<Column> columns{
    {"count", "--count", "cmp out count"},
    {"first", "--first --format compact", "cmp out first"},
    {"limit", "--limit 2 --format compact", "cmp out first-two"},
    {"shortest", "--shortest --format compact", "(($(wc -l <out) == 1)) && grep -qxFf out compact"},
    {"ties", "--ties --shortest --first --format compact",
     "$command --shortest --format compact | cmp - out"},
    {"nth", "--nth 1 --format compact", "cmp out first"},
    {"sample", "--sample 3 --format compact",
     "(($(wc -l <out) == 3)) && ! $command --limit 99 --format compact | grep -vxFf - out"},
    {"breadth-first", "--order breadth-first --format compact", "cmp <(sort out) <(sort compact)"},
    {"discrepancy", "--order discrepancy --format compact", "cmp <(sort out) <(sort compact)"},
    {"restarts", "--order restarts --seed 3 --first --format compact",
     "(($(wc -l <out) == 1)) && { $optimum || grep -qxFf out compact; }"},
    {"alternating", "--order alternating --first --format compact", "cmp out first"},
    {"backjumping", "--backtracking conflict --format compact", "cmp <(sort out) <(sort compact)"},
    {"every-strategy", "--compare --format csv", "grep -q finished out && ! grep -q disagree err"},
    {"best-first", "--order best-first", "cmp out plain"},
    {"beam", "--order beam --first --format compact",
     "(($(wc -l <out) == 1)) && { $optimum || grep -qxFf out compact; }"},
    {"better-than", "--better-than $beaten", "cmp out plain"},
    {"backtracking", "--backtracking chronological --format compact",
     "cmp <(sort out) <(sort compact)"},
    {"memory-limit", "--memory-limit 1K", "cmp out plain"},
    {"no-memo", "--no-memo", "cmp out plain"},
    {"strategy", "--strategy $strategy", "cmp out plain"},
    {"threads", "--threads 3", "cmp out plain"},
    {"compact", "--format compact", "cmp out compact"},
    {"json", "--format json",
     R"(cp out parsed.json; all=$($command --format jsonl | paste -sd,); $optimum || all="[$all]"; [[ $(<out) == "$all" ]])"},
    {"jsonl", "--format jsonl",
     "head -n 1 out | cmp - json && (($(wc -l <out) == $(wc -l <compact)))"},
    {"svg", "--format svg",
     R"((($(grep -c 'class="board"' out) == found)) && grep -q '</svg>' out)"},
    {"output", "--output file", "cmp file plain && [[ ! -s out ]]"},
    // On several threads, the number of solutions on the way to an optimum varies.
    {"stats", "--stats --threads 1", R"(cmp out plain && grep -qx "solutions *$found" err)"},
    {"stats-file", "--stats-file parsed.json --threads 1",
     R"(cmp out plain && grep -q "\"solutions\": *$found," parsed.json)"},
    {"time-limit", "--time-limit 1h", "cmp out plain"},
    {"node-limit", "--node-limit 1000000", "cmp out plain"},
    {"estimate", "--estimate --seed 1 --time-limit 0.01 --format json",
     R"(cp out parsed.json; grep -q '"nodes":[1-9]' out)"},
    {"progress", "--progress", "cmp out plain"},
    {"checkpoint", "--checkpoint parsed.json --checkpoint-every 1 --output file",
     R"(cmp file plain && backtrack status parsed.json | grep -q 'done *100')"},
    {"shard", "--count --shard 1/2 --checkpoint a",
     "$command --count --shard 2/2 --checkpoint b && backtrack merge a b | cmp - count"},
    {"check", "--check --node-limit 300", "grep -q 'No fault' out"},
    {"trace", "--trace", "(($(grep -c '^ *solution' out) == found))"},
    {"trace-jsonl", "--trace --format jsonl",
     R"(tail -n 1 out >parsed.json; (($(grep -c '"event":"solution"' out) == found)))"},
    {"tree", "--tree t.svg --tree-nodes 500 --tree-depth 10 --hide-rejected",
     R"(cmp out plain && (($(grep -c 'box solution' t.svg) == found)) && ! grep -q 'box rejected' t.svg)"},
    {"dot", "--tree t.dot --tree-nodes 1000",
     "cmp out plain && (($(grep -c peripheries=2 t.dot) == found))"},
    {"explore", "--explore e.html", "cmp out plain && grep -q '</html>' e.html"},
    {"compare", "--compare --strategy $strategy --seeds 2 --plot p.svg --format json",
     R"(cp out parsed.json; grep -q '</svg>' p.svg && grep -q "\"solutions\":$found," out)"},
    {"csv", "--compare --strategy $strategy --format csv", R"(grep -q ",$strategy,$found," out)"},
    {"markdown", "--compare --strategy $strategy --format markdown",
     R"(grep -q "| $strategy *| *$found |" out)"},
    {"help", "--help", R"(set -- $command; grep -q "^Usage: backtrack $2 " out)"},
    {"help-all", "--help-all", "grep -q '^  --shard I/N  *Count share' out"},
    {"version", "--version", "grep -q '^backtrack 2' out"},
};

const std::vector<std::string> needATree{
    "node-limit",  "estimate",    "progress",     "checkpoint",  "shard",    "check",
    "trace",       "trace-jsonl", "tree",         "dot",         "explore",  "compare",
    "csv",         "markdown",    "shortest",     "nth",         "sample",   "breadth-first",
    "best-first",  "better-than", "backtracking", "discrepancy", "restarts", "every-strategy",
    "backjumping", "ties",        "beam",         "alternating"};

Answers sixQueens(const Lines& compact) {
  return {".Q....\n...Q..\n", R"([".Q....","...Q..",".....Q","Q.....","..Q...","....Q."])",
          compact};
}

const std::string solvedGrid =
    R"([["1","2","3","4"],["3","4","1","2"],["2","3","4","1"],["4","1","2","3"]])";

const std::vector<Row> rows{
    {"Queens", "queens 6", sixQueens({"2 4 6 1 3 5", "3 6 2 5 1 4", "4 1 5 2 6 3", "5 3 1 6 4 2"}),
     noBound + noCost},
    {"QueensUnique", "queens 6 --unique", sixQueens({"2 4 6 1 3 5"}), noBound + noCost},
    {"QueensOnABoard", "queens 6 --place b1 --block a1", sixQueens({"2 4 6 1 3 5"}),
     noBound + noCost},
    {"QueensVariant", "queens 6 --symmetry half-turn --block a2 --block c1 --block d1 --block e1",
     sixQueens({"2 4 6 1 3 5"}), noBound + noCost + noJump},
    {"QueensDominating",
     "queens 2x3 --dominate --queens 1",
     {".Q.\n...\n\n", R"([".Q.","..."])", {"1,2", "2,2"}},
     noBound + noCost + noJump},
    {"Permutations",
     "permutations a b b",
     {"a b b\n", R"(["a","b","b"])", {"a b b", "b a b", "b b a"}}},
    {"Subsets", "subsets 1..3", {"\n1\n", "[]", {"", "1", "1 2", "1 2 3", "1 3", "2", "2 3", "3"}}},
    {"CombinationSum",
     "combination-sum 2 3 6 7 --target 7 --reuse",
     {"2 2 3\n", "[2,2,3]", {"2 2 3", "7"}}},
    {"Parentheses",
     "parentheses 3",
     {"((()))\n", "\"((()))\"", {"((()))", "(()())", "(())()", "()(())", "()()()"}}},
    {"KnightsTour", "knights-tour 1", {"1\n", "[[1,1]]", {"1,1"}}},
    {"Knapsack",
     "knapsack ../items",
     {.text = "value: 9\n",
      .json = R"({"value":9,"weight":5,"items":[1,2],"bound":9,"gap":0})",
      .compact = {"1 2"},
      .count = {"5"},
      .firstTwo = {"1 2", "1"},
      .isOptimum = true},
     noBoardOfAnOptimum + noJump},
    {"SlidingPuzzle",
     "sliding-puzzle ../tiles",
     {.text = "moves: 1\n",
      .json = R"({"moves":1,"tiles":[3],"bound":1,"gap":0})",
      .compact = {"3"},
      .count = {"2"},
      .first = {"1 2 3 1 2 3 1 2 3 1 2"},
      .firstTwo = {"1 2 3 1 2 3 1 2 3 1 2", "3"},
      .isOptimum = true},
     noBoardOfAnOptimum + noCost + noJump +
         refusing({"discrepancy"}, "cannot prove a way the shortest")},
    {"Cryptarithm",
     "cryptarithm TO+GO=OUT",
     {"21+81=102\n", R"({"G":8,"O":1,"T":2,"U":0})", {"21+81=102"}},
     noBoard + noBound + noCost},
    {"Sudoku",
     "sudoku 1..4..1..3..4..3",
     {"1234\n3412\n", solvedGrid, {"1234341223414123"}},
     noBoard + noBound + noCost},
    {"SudokuFile",
     "sudoku ../puzzles",
     {.text = "1234\n3412\n",
      .json = solvedGrid,
      .compact = {"1234341223414123", "1342241342313124"},
      .count = {"1", "6"},
      .first = {"1234341223414123", "1342241342313124"},
      .firstTwo = {"1234341223414123", "1342241342313124", "1342243141233214"},
      .found = 3},
     noBoard + refusing(needATree, "there are several puzzles")},
    {"FewestColors",
     "coloring ../map",
     {.text = "2 colors\n",
      .json = R"({"colors":2,"coloring":{"a":2,"b":1,"c":2},"bound":2,"gap":0})",
      .compact = {"2 1 2"},
      .isOptimum = true},
     noBoardOfAnOptimum + noJump +
         refusing({"count", "limit", "nth", "sample", "shard", "ties"},
                  "give their number of colors")},
    {"Colorings",
     "coloring ../map --colors 2",
     {"a: 2\nb: 1\n", R"({"a":2,"b":1,"c":2})", {"2 1 2", "1 2 1"}},
     noBoard + noBound + noCost},
    {"ColoringsByAModel",
     "coloring ../map --colors 2 --inference ac3",
     {"a: 1\nb: 2\n", R"({"a":1,"b":2,"c":1})", {"1 2 1", "2 1 2"}},
     noBoard + noBound + noCost},
    {"Hamiltonian", "hamiltonian ../map --path", {"a b c\n", R"(["a","b","c"])", {"a b c"}}},
    {"Clique",
     "clique ../edge",
     {.text = "size: 2\n",
      .json = R"({"size":2,"vertices":["a","b"],"bound":2,"gap":0})",
      .compact = {"a b"},
      .count = {"4"},
      .firstTwo = {"a b", "b"},
      .found = 2,
      .isOptimum = true,
      .beaten = 1},
     noBoardOfAnOptimum + noJump},
    {"Tsp",
     "tsp ../roads",
     {.text = "length: 2\n",
      .json = R"({"length":2,"tour":[1,2],"bound":2,"gap":0})",
      .compact = {"1 2"},
      .isOptimum = true},
     noBoardOfAnOptimum + noJump},
    {"ExactCover",
     "exact-cover ../cover",
     {"a b\nc\n", R"([["a","b"],["c"]])", {"a b | c", "a | b c"}}},
    {"FlatZinc", "flatzinc ../model", {"x = 2;\n", R"({"x":2})", {"x = 2;"}}, noBoard + noCost},
};

class EveryOption : public support::Shell, public testing::WithParamInterface<Row> {};

TEST_P(EveryOption, WorksOrIsRefusedWithAReason) {
  write("../items", "3 5\n4 2\n5 3\n6 4\n");
  write("../puzzles", "1..4..1..3..4..3\n1...2..........4\n");
  write("../model",
        "var 1..2: x :: output_var; var 1..2: y; constraint int_lt(y, x); solve satisfy;");
  write("../tiles", "1 2\n0 3\n");
  write("../map", "a b\nb c\n");
  write("../edge", "a b\n");
  write("../roads", "0 1\n1 0\n");
  write("../cover", "a b c\na b\nc\na\nb c\n");
  const std::string command = fmt::format("backtrack {}", GetParam().command);
  const std::string strategy =
      Json::parse(out(command + " --output ../plain --stats-file -"))["strategy"];
  const Answers& answers = GetParam().answers;
  EXPECT_THAT(read("../plain"), testing::StartsWith(answers.text));
  for (const auto& [file, lines] : {std::pair{"json", Lines{answers.json}},
                                    {"compact", answers.compact},
                                    {"count", answers.count},
                                    {"first", answers.first},
                                    {"first-two", answers.firstTwo}}) {
    write(fmt::format("../{}", file), fmt::format("{}\n", fmt::join(lines, "\n")));
  }

  for (const Column& column : columns) {
    SCOPED_TRACE(column.name);
    const std::string variables =
        fmt::format("command='{}' strategy={} found={} optimum={} beaten={}; ", command, strategy,
                    answers.found, answers.isOptimum, answers.beaten);
    const std::string line =
        variables + "rm -f *; cp ../{plain,json,compact,count,first,first-two} .; $command " +
        column.options;
    if (GetParam().refuses.contains(column.name)) {
      expectRefusal(line, GetParam().refuses.at(column.name));
      continue;
    }
    EXPECT_EQ(run(line + " >out 2>err").exitCode, 0) << read("err");
    EXPECT_EQ(run(variables + column.proof).exitCode, 0) << read("out") << read("err");
    if (exists(folder / "parsed.json")) {
      EXPECT_TRUE(Json::accept(read("parsed.json"))) << read("parsed.json");
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Command, EveryOption, testing::ValuesIn(rows),
                         testing::PrintToStringParamName());

class OptionTable : public support::Shell {};

TEST_F(OptionTable, HasEveryCommandAndEveryOption) {
  std::string options = " --mpi ";  // it has tests of its own, under mpirun
  for (const Column& column : columns) options += fmt::format("{} ", column.options);
  for (const auto& group : backtrack::cli::sharedOptions()) {
    for (const auto& option : group.options)
      EXPECT_THAT(options, HasSubstr("--" + option.name + ' '));
  }
  std::istringstream commands(
      out("backtrack --help | sed -n '/^Problems/,/^$/s/^  \\([^ ]*\\).*/\\1/p'"));
  int seen = 0;
  for (std::string name; commands >> name; ++seen) {
    EXPECT_TRUE(std::ranges::any_of(rows, [&](const Row& row) {
      return std::string_view(row.command).starts_with(name + ' ');
    })) << name;
  }
  EXPECT_GT(seen, 10);
}

}  // namespace every_option_test
