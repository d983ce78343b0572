// Whole models: our library under Debian's MiniZinc and under the current one, and `./run`.
#include "support/minizinc.hpp"

#include <fmt/format.h>

#include <string>
#include <vector>

namespace minizinc_test {

using support::CurrentMiniZinc;
using support::MiniZinc;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

/// Constraints on the variables of `modelWith`. Each goes through a predicate of our library.
std::vector<std::string> globals() {
  return {"all_different(x) :: domain",
          "circuit(x)",
          "inverse(x, array1d(0..3, [y[i] + 1 | i in 2..5]))",
          "table([x[0], x[1], x[0]], [|1, 2, 1|1, 3, 2|0, 0, 0|])",
          "table([x[0] > 1, x[1] > 0], [|true, false|])",
          "regular([v + 1 | v in x], 2, 4, [|1, 2, 0, 1|0, 1, 2, 2|], 1, {2})",
          "lex_less(x[0..2], y)",
          "lex_lesseq([v > 1 | v in x], [v > 0 | v in y])",
          "count(x, 1, y[2]) /\\ count(x, 2, y[3]) /\\ count(x, y[4], 1)",
          "global_cardinality_closed(x, [3, 1], [y[2], y[3]])",
          "global_cardinality(x, [0, 2], [1, 0], [2, 1])",
          "disjunctive(array1d(x), [1, abs(y[2]), 2, 0])",
          "disjunctive_strict(array1d(x), [1, abs(y[2]), 2, 0])",
          "cumulative(array1d(x), [2, 2, abs(y[2]), 1], [1, 2, 1, abs(y[3])], 3)",
          "y[x[0] + x[1]] = x[2]",
          "diffn(array1d(x[0..2]), array1d(y[2..4]), [2, 2, x[3]], [2, 1, 3])"};
}

/// These go through built-ins, or have a large number.
std::vector<std::string> otherConstraints() {
  return {"not all_different(x)",
          "pow(x[0] - 1, x[1]) = y[2]",
          "max(x) = min(y) + 3",
          "global_cardinality(x, [0, 2], [-2147483646, 1], [1, 2147483646])",
          "cumulative(array1d(x), [2, 2, 1, 1], [1, 2, 1, abs(y[3])], 2147483646) /\\ x[0] > 0",
          "count(x, 2147483646, y[2])",
          "count(x, 9000000000000000000, y[2])"};
}

std::string modelWith(const std::string& constraint) {
  return R"(include "globals.mzn"; array[0..3] of var 0..3: x; array[2..5] of var -1..2: y;
    constraint y[5] = 0; constraint )" +
         constraint + R"(; solve satisfy; output ["\(x) \(y)\n"];)";
}

struct CountedModel {
  std::string name;
  int solutions;
};

/// Models of tests/fixtures/models, with counts that can be checked by hand.
std::vector<CountedModel> countedModels() {
  return {{"optional-booleans", 3 * 3}, {"shared-optionals", 3 * 3 * 3 * 2 * 4},
          {"far-rectangles", 4 * 3},    {"no-upper-count", 7 + 3 * 3},  // with no 3, and with one
          {"never-in-a-table", 2},      {"iffall", 8 + 4}};
}

/// Models of tests/fixtures/models, with a line of the right solution.
std::vector<std::pair<std::string, std::string>> modelsWithLargeNumbers() {
  return {{"power", "e = 30;"},
          {"cents", "cents = 1499970000;"},
          {"unbounded-total", "a = 3000;"},
          {"unbounded-square", "y = 1600000000;"},
          {"wide-cost", "perBox = 10;"},
          {"wide-product", "c = 35;"}};
}

TEST_F(MiniZinc, EachGlobalHasTheSolutionsOfMiniZincsOwnDecomposition) {
  for (const std::vector<std::string>& constraints : {globals(), otherConstraints()}) {
    for (const std::string& constraint : constraints) {
      write("m.mzn", modelWith(constraint));
      const std::string ours = out(minizinc + "-a m.mzn | sort | cksum");
      EXPECT_EQ(ours, out(minizinc + "-G std -a m.mzn | sort | cksum")) << constraint;
      EXPECT_GT(std::stoi(ours.substr(ours.find(' '))), 50) << constraint;
    }
  }
}

TEST_F(MiniZinc, ACountHasEachSolutionOfTheModelsOwnVariablesOnce) {
  for (const auto& [name, solutions] : countedModels()) {
    compile(name);
    const std::string expected = std::to_string(solutions) + '\n';
    EXPECT_EQ(out(minizinc + name + ".mzn -a | grep -c ^----------"), expected) << name;
    EXPECT_EQ(out("backtrack flatzinc " + name + ".fzn --count"), expected) << name;
  }
  EXPECT_EQ(out("backtrack flatzinc optional-booleans.fzn --all --format compact | wc -l"), "9\n");
  expectRefusal("backtrack flatzinc optional-booleans.fzn --count --strategy csp", "auxiliary");
  expectRefusal("cp optional-booleans.ozn iffall.ozn; backtrack flatzinc iffall.fzn --count",
                "iffall.ozn: it belongs to another FlatZinc file");
}

TEST_F(MiniZinc, ACountOfOptionalBooleansResumesOnlyWithItsOutputModel) {
  compile("optional-booleans");
  const std::string count = "backtrack flatzinc optional-booleans.fzn --count --checkpoint c.json";
  EXPECT_EQ(run(count + " --node-limit 8").exitCode, 3);
  expectRefusal("mv optional-booleans.ozn aside; " + count, "belongs to another search");
  EXPECT_EQ(out("mv aside optional-booleans.ozn; " + count), "9\n");
}

TEST_F(MiniZinc, SetsBecomeBooleans) {
  write("m.mzn", R"(array[1..2] of var set of 1..3: s;
    constraint card(s[1]) = 2 /\ s[2] = {1, 2, 3} diff s[1];
    solve :: set_search(s, input_order, indomain_min, complete) satisfy;)");
  EXPECT_THAT(out(minizinc + "m.mzn"), HasSubstr("[1..2, 3..3]"));
  EXPECT_EQ(out(minizinc + "-a m.mzn | grep -c ^s"), "3\n");
}

TEST_F(MiniZinc, TheStagesOfASearchAreTakenInTheirOrder) {
  const std::string firstOfSixteenQueens =
      "[1, 3, 5, 2, 13, 9, 14, 12, 15, 6, 16, 7, 4, 11, 8, 10]";
  EXPECT_THAT(out(minizinc + "stages.mzn"), HasSubstr(firstOfSixteenQueens));
  compile("stages");
  EXPECT_THAT(out("backtrack flatzinc stages.fzn"), HasSubstr(firstOfSixteenQueens));
}

TEST_F(MiniZinc, ADecimalNumberIsRefusedWithWhatToDo) {
  const std::string error = run(minizinc + "decimal-prices.mzn").err;
  EXPECT_THAT(error, testing::AllOf(HasSubstr("a decimal number"), HasSubstr("made a float"),
                                    HasSubstr("scale"), Not(HasSubstr("X_INTRODUCED"))));
}

TEST_F(MiniZinc, LargeNumbersGiveTheRightResult) {
  for (const auto& [name, result] : modelsWithLargeNumbers()) {
    const auto solved = run(minizinc + name + ".mzn");
    EXPECT_THAT(solved.out, HasSubstr(result)) << name;
    EXPECT_THAT(solved.out, EndsWith(name == "unbounded-square" ? "--\n" : "==\n")) << name;
    compile(name);
    EXPECT_THAT(out("backtrack flatzinc " + name + ".fzn"), HasSubstr(result)) << name;
  }
  EXPECT_EQ(out("backtrack flatzinc power.fzn --count"), "21\n");
}

TEST_F(MiniZinc, NothingIsProvedWhereTheLimitOnValuesMayHideASolution) {
  write("power.mzn", "var 1..70: e; constraint pow(2, e) >= 1000; solve maximize e;");
  write("square.mzn", R"(var int: x; var int: y; constraint x > 3000000000 /\ y = x * x;)");
  const std::vector<std::pair<std::string, std::string>> culprits{
      {"power", "which int_pow makes of 'e',"}, {"square", "'y'"}};
  for (const auto& [name, variable] : culprits) {
    SCOPED_TRACE(name);
    const auto namesIt = HasSubstr(variable + " may need a value beyond");
    const auto solved = run(minizinc + name + ".mzn");
    EXPECT_THAT(solved.out, EndsWith(name == "square" ? "=====UNKNOWN=====\n" : "--\n"));
    EXPECT_THAT(solved.err, namesIt);
    compile(name);
    const auto searched = run("backtrack flatzinc --stats-file s.json " + name + ".fzn");
    EXPECT_EQ(searched.exitCode, 3);
    EXPECT_THAT(searched.err, testing::AllOf(namesIt, Not(HasSubstr("No solution"))));
    EXPECT_THAT(read("s.json"), HasSubstr("value-limit"));
  }
  for (const std::string more : {"", "--strategy free", "--trace | grep -v ' '"}) {
    const auto counted = run("backtrack flatzinc power.fzn --count " + more);
    EXPECT_EQ(counted.out, "") << more;
    EXPECT_THAT(counted.err, HasSubstr("the limit on values: at least 52 solutions")) << more;
  }
  EXPECT_EQ(run("backtrack flatzinc power.fzn --better-than 61").exitCode, 3);
  for (const std::string option :
       {"--sample 1", "--estimate", "--compare", "--count --shard 1/2 --checkpoint c.json"})
    expectRefusal("backtrack flatzinc power.fzn " + option, "needs all solutions");
}

TEST_F(MiniZinc, AWarmStartIsTriedFirstAndChangesNoCount) {
  write("m.mzn", R"(array[1..3] of var 1..5: x; var bool: b; var set of 1..3: s;
    constraint x[1] < x[2];
    solve :: seq_search([warm_start_array([warm_start(x, [3, 4]), warm_start([b], [true])]),
                         warm_start([x[3], x[1]], [99, <>]), warm_start([s], [{2, 3}]),
                         int_search(x, input_order, indomain_min)]) satisfy;)");
  const auto solved = run(minizinc + "m.mzn");
  EXPECT_THAT(solved.out,
              testing::AllOf(HasSubstr("[3, 4, 1]"), HasSubstr("b = true"), HasSubstr("s = 2..3")));
  EXPECT_THAT(solved.err, Not(HasSubstr("ignored")));
  compile("m");
  EXPECT_THAT(out("backtrack flatzinc m.fzn"), HasSubstr("[3, 4, 1]"));
  EXPECT_THAT(out("backtrack flatzinc m.fzn --strategy solver@2"), HasSubstr("[1, 2, 1]"));
  EXPECT_EQ(out("backtrack flatzinc m.fzn --count"), std::to_string(10 * 5 * 2 * 8) + '\n');
}

TEST_F(MiniZinc, BoundsThatFollowFromTheConstraintsKeepTheProof) {
  const std::vector<std::pair<std::string, std::string>> proofs{
      {"constraint x >= 0 /\\ y >= 0 /\\ 3 * x + 5 * y <= 31; solve maximize x + 2 * y;",
       "x = 2;\ny = 5;"},
      {"constraint x >= 4 /\\ y >= x + 3; solve minimize y;", "x = 4;\ny = 7;"},
      {"constraint x * y = 91 /\\ x < y; solve maximize x;", "x = 7;\ny = 13;"},
      {"constraint abs(x) < 3 /\\ y = if x > 0 then x else 9 endif; solve minimize y;",
       "x = 1;\ny = 1;"}};
  for (const auto& [model, optimum] : proofs) {
    write("m.mzn", "var int: x; var int: y; " + model);
    EXPECT_THAT(out(minizinc + "m.mzn"), HasSubstr(optimum + "\n----------\n==========\n"))
        << model;
    compile("m");
    EXPECT_THAT(out("backtrack flatzinc m.fzn"), HasSubstr(optimum)) << model;
  }
}

TEST_F(MiniZinc, InferredBoundsSpareTheSearch) {
  const auto solve = [&](const std::string& constraint) {
    write("m.mzn", "var int: x; var int: y; constraint " + constraint + "; solve maximize y;");
    return out("timeout 60 env " + minizinc + "m.mzn");
  };
  EXPECT_THAT(solve("x + y = 10 /\\ x - y = 2"), EndsWith("y = 4;\n----------\n==========\n"));
  EXPECT_THAT(solve("(x = 3 \\/ x = 50) /\\ y = x * x"),
              EndsWith("y = 2500;\n----------\n==========\n"));
  EXPECT_EQ(solve("x + y = 10 /\\ x - y = 3"), "=====UNSATISFIABLE=====\n");
}

TEST_F(CurrentMiniZinc, EachGlobalKeepsItsPropagatorAndItsSolutions) {
  std::vector<std::string> constraints = globals();
  for (const std::string& other : otherConstraints()) constraints.push_back(other);
  for (std::size_t i = 0; i < constraints.size(); ++i)
    write(fmt::format("m{}.mzn", i), modelWith(constraints[i]));
  compileAnew("m[0-9]*.mzn");
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    SCOPED_TRACE(constraints[i]);
    EXPECT_EQ(out(fmt::format("backtrack flatzinc m{}.fzn --count", i)),
              out(minizinc + fmt::format("-G std -a m{}.mzn | grep -c ^----------", i)));
    if (i < globals().size()) {
      EXPECT_THAT(read(fmt::format("m{}.fzn", i)), HasSubstr("constraint backtrack_"));
    }
  }
}

TEST_F(CurrentMiniZinc, ModelsGetTheSameAnswers) {
  compileAnew("$(ls *.mzn | grep -v roster)");  // which needs data
  for (const auto& [name, solutions] : countedModels()) {
    EXPECT_EQ(out("backtrack flatzinc " + name + ".fzn --count"), std::to_string(solutions) + '\n')
        << name;
  }
  EXPECT_THAT(out("fzn-backtrack stages.fzn"), HasSubstr("[1, 3, 5, 2, 13,"));
  expectRefusal("fzn-backtrack decimal-prices.fzn", "a decimal number");
  for (const auto& [name, result] : modelsWithLargeNumbers())
    EXPECT_THAT(out("fzn-backtrack " + name + ".fzn"), HasSubstr(result)) << name;
}

/// The real script, in a checkout whose programs are already built.
class RunScript : public MiniZinc {
 protected:
  RunScript() {
    out(R"(set -e; mkdir -p tools apps build/release; cp "$SOURCE/run" .
      cp -r "$SOURCE/apps/packaging" apps; ln -s "$BUILD"/{bin,share} build/release
      touch build/release/build.ninja; echo '#!/bin/sh' >tools/cmake; chmod +x tools/cmake)");
    write("m.mzn", "int: n; var 1..n: x; solve maximize x;");
    write("n.json", R"({"n": 3})");
  }

  const std::string script = "PATH=$PWD/tools:$PATH ./run ";
};

TEST_F(RunScript, MiniZincsLongFlagsGoToMiniZinc) {
  EXPECT_THAT(out(script + "m.mzn n.json --output-objective"), HasSubstr("_objective = 3;"));
  EXPECT_EQ(out(script + "m.mzn --solver-time-limit 600000 --cmdline-data n=2 --soln-sep next"),
            "x = 2;\nnext\n==========\n");
}

TEST_F(RunScript, OurOptionsGoWithThoseThatCompile) {
  EXPECT_EQ(out(script + "optional-booleans.mzn --count"), "9\n");
  EXPECT_EQ(out(script + "m.mzn --count --stats-file s.json n.json"), "3\n");
  EXPECT_THAT(read("s.json"), HasSubstr("exhausted"));
  EXPECT_EQ(out(script + "m.mzn --two-pass --cmdline-data n=4 --format=compact"), "x = 4;\n");
  expectRefusal(script + "m.mzn n.json --count --solver-time-limit 100",
                "--solver-time-limit does not go with --count");
}

TEST_F(RunScript, ATimeLimitNeedsAUnit) {
  for (const std::string limit : {"--time-limit 5000", "--count --time-limit=5000"})
    expectRefusal(script + "m.mzn n.json " + limit, "write 5000ms or 5000s");
  EXPECT_EQ(out(script + "m.mzn n.json --time-limit 10m"), "x = 3;\n% objective: 3\n");
}

TEST_F(RunScript, KnowsEachOfOurOptionsAndWhetherItTakesAValue) {
  const auto listed = [&](const std::string& name) {
    return out(fmt::format(
        R"sh(eval "$(sed -n "/^{0}=/,/'\$/p" run)"; printf '%s\n' ${0} | sort)sh", name));
  };
  const auto inHelp = [&](const std::string& after) {
    return out(fmt::format(
        R"(backtrack flatzinc --help-all | sed -nE 's/^  --([a-z-]+){}.*/\1/p' | sort -u)", after));
  };
  EXPECT_EQ(listed("our_flags"), inHelp("  "));
  EXPECT_EQ(listed("our_settings"), inHelp(" [A-Z]"));
}

}  // namespace minizinc_test
