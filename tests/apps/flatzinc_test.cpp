// FlatZinc through fzn-backtrack and `backtrack flatzinc`.
#include "support/shell.hpp"

#include <backtrack/values/random.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <sstream>
#include <string>
#include <vector>

namespace flatzinc_test {

using testing::EndsWith;
using testing::HasSubstr;

/// Writes random models from patterns, in which a letter stands for a random argument.
class RandomFlatZinc {
 public:
  explicit RandomFlatZinc(unsigned seed) : random_(seed) {}

  std::string model(const std::string& pattern, const std::vector<std::string>& others) {
    std::string text;
    for (int i = 0; i < 3; ++i) text += fmt::format("var bool: b{} :: output_var;\n", i);
    for (int i = 0; i < 4; ++i) text += fmt::format("var {}: x{} :: output_var;\n", fill("S"), i);
    for (const std::string& chosen : {pattern, others[random_.below(others.size())]})
      text += "constraint " + fill(chosen) + ";\n";
    return text + "solve satisfy;\n";
  }

 private:
  std::string number() { return std::to_string(static_cast<int>(random_.below(8)) - 3); }

  std::string fill(const std::string& pattern) {
    std::string text;
    for (const char c : pattern) {
      const bool isConstant = random_.below(6) == 0;
      if (c == 'N' || (c == 'X' && isConstant)) {
        text += number();
      } else if (c == 'T' || (c == 'B' && isConstant)) {
        text += random_.below(2) == 0 ? "true" : "false";
      } else if (c == 'X' || c == 'B') {
        text += (c == 'X' ? "x" : "b") + std::to_string(random_.below(c == 'X' ? 4 : 3));
      } else {
        text += c == 'S' ? fill("{N,N,N,N}") : std::string(1, c);
      }
    }
    return text;
  }

  backtrack::Random random_;
};

std::vector<std::string> builtIns() {
  std::vector<std::string> patterns{"int_abs(X,X)",
                                    "int_plus(X,X,X)",
                                    "int_times(X,X,X)",
                                    "int_div(X,X,X)",
                                    "int_mod(X,X,X)",
                                    "int_max(X,X,X)",
                                    "int_min(X,X,X)",
                                    "bool2int(B,X)",
                                    "bool_not(B,B)",
                                    "bool_and(B,B,B)",
                                    "bool_or(B,B,B)",
                                    "bool_xor(B,B,B)",
                                    "array_bool_and([B,B,B],B)",
                                    "array_bool_or([B,B],B)",
                                    "array_bool_xor([B,B,B])",
                                    "array_bool_and_imp([B,B],B)",
                                    "array_bool_element(X,[T,T,T],B)",
                                    "array_int_element(X,[N,N,N,N],X)",
                                    "array_var_bool_element(X,[B,B,B],B)",
                                    "array_var_int_element(X,[X,X,X],X)",
                                    "array_int_maximum(X,[X,X,X])",
                                    "array_int_minimum(X,[X,X,X])",
                                    "bool_lin_eq([N,N,N],[B,B,B],X)",
                                    "bool_lin_le([N,N],[B,B],N)",
                                    "all_different_int([X,X,X])",
                                    "int_lin_eq([N,N,N],[X,X,X],N) :: domain",
                                    "int_lin_ne_imp([N,N],[X,X],N,B)",
                                    "int_le_imp(X,X,B)"};
  for (const std::string call :
       {"int_eq(X,X", "int_ne(X,X", "int_le(X,X", "int_lt(X,X", "bool_eq(B,B", "bool_le(B,B",
        "bool_lt(B,B", "set_in(X,S", "bool_clause([B,B],[B]", "int_lin_eq([N,N],[X,X],N",
        "int_lin_ne([N,N,N],[X,X,X],N", "int_lin_le([N,N,N,N],[X,X,X,X],N"}) {
    patterns.push_back(call + ')');
    patterns.push_back(std::string(call).insert(call.find('('), "_reif") + ",B)");
  }
  return patterns;
}

const std::string threeWays = R"(
var 1..3: x :: output_var;
var bool: b :: output_var;
array [1..2] of var int: pair :: output_array([0..0, 1..2]) = [x, 7];
constraint int_le_reif(x, 1, b);
solve :: int_search([x], input_order, indomain_min, complete) )";

class FlatZinc : public support::Shell {
 protected:
  /// As a file, a ruler of so many marks, which a free search needs many rounds for.
  void writeRuler(int marks) {
    write("ruler.mzn", fmt::format(R"(include "globals.mzn";
      array[1..{0}] of var 0..{0} * {0}: mark;
      constraint increasing(mark) /\ mark[1] = 0;
      constraint all_different([mark[j] - mark[i] | i, j in 1..{0} where i < j]) :: value_propagation;
      solve minimize mark[{0}];)",
                                   marks));
    out(minizinc + "--compile --output-mode dzn ruler.mzn");
  }

  const std::string minizinc =
      "MZN_SOLVER_PATH=$BUILD/share/minizinc/solvers minizinc --solver backtrack ";
};

TEST_F(FlatZinc, RandomModelsHaveTheSolutionsThatGecodeFinds) {
  const std::vector<std::string> patterns = builtIns();
  const char* more = std::getenv("BACKTRACK_TRIALS");
  const std::size_t models = more != nullptr ? std::stoi(more) : 3 * patterns.size();
  for (unsigned seed = 0; seed < models; ++seed)
    write(fmt::format("{}.fzn", seed),
          RandomFlatZinc(seed).model(patterns[seed % patterns.size()], patterns));
  EXPECT_EQ(
      out(R"sh(solutions() { "$1" -a "$2" | grep . | paste -sd' ' | sed 's/---------- /\n/g' | sort; }
    for f in *.fzn; do
      solutions fzn-gecode $f >theirs; solutions fzn-backtrack $f >ours; cat ours >>all
      cmp -s ours theirs || cat $f
    done)sh"),
      "");
  EXPECT_GT(std::stoul(out("grep -c ^========== all")), models / 2);
  EXPECT_GT(std::stoul(out("grep -c UNSATISFIABLE all")), models / 20);
}

TEST_F(FlatZinc, TheOutputFollowsTheSpecification) {
  write("any.fzn", threeWays + "satisfy;");
  write("most.fzn", threeWays + "maximize x;");
  const auto solution = [](int x) {
    return fmt::format("x = {0};\nb = {1};\npair = array2d(0..0, 1..2, [{0}, 7]);\n----------\n", x,
                       x == 1);
  };
  const std::string all = solution(1) + solution(2) + solution(3) + "==========\n";
  EXPECT_EQ(out("fzn-backtrack any.fzn"), solution(1));
  EXPECT_EQ(out("fzn-backtrack -n 2 any.fzn"), solution(1) + solution(2));
  EXPECT_EQ(out("fzn-backtrack most.fzn"), solution(3) + "==========\n");
  for (const char* flags : {"-a any", "-a -p 3 -r 5 -t 600000 -v any", "-a most", "-i most"})
    EXPECT_EQ(out(fmt::format("fzn-backtrack {}.fzn", flags)), all);
  EXPECT_EQ(out("fzn-backtrack -f -i most.fzn"), solution(3) + "==========\n");
  EXPECT_THAT(out("fzn-backtrack -s most.fzn"),
              testing::AllOf(HasSubstr("==========\n%%%mzn-stat: objective=3\n"),
                             HasSubstr("%%%mzn-stat: nodes="), EndsWith("%%%mzn-stat-end\n")));
  EXPECT_EQ(out("echo 'var 1..0: x; solve satisfy;' | fzn-backtrack -"),
            "=====UNSATISFIABLE=====\n");
  EXPECT_EQ(out("backtrack flatzinc most.fzn --format json"),
            R"({"objective":3,"solution":{"x":3,"b":false,"pair":[[3,7]]},"bound":3,"gap":0})"
            "\n");
  EXPECT_EQ(out("backtrack flatzinc most.fzn --inference forward --format compact"),
            "x = 3; b = false; pair = array2d(0..0, 1..2, [3, 7]);\n");
  EXPECT_EQ(run("backtrack flatzinc most.fzn --better-than 3").err, "No solution is better.\n");
}

TEST_F(FlatZinc, ALimitLeavesTheAnswerUnknown) {
  write("pigeons.fzn",
        "array [1..20] of var 1..19: x; constraint all_different_int(x) :: value_propagation; "
        "solve satisfy;");
  write("creep.fzn",
        "var int: x; var int: y; constraint int_lt(x, y); constraint int_lt(y, x); solve satisfy;");
  EXPECT_EQ(out("fzn-backtrack -t 50 pigeons.fzn"), "=====UNKNOWN=====\n");
  EXPECT_EQ(out("fzn-backtrack -t 50 creep.fzn"), "=====UNKNOWN=====\n");
}

// After the first solution, two bounds push each other through two billion values.
TEST_F(FlatZinc, ALimitOrASignalInterruptsAPropagation) {
  out("cp $SOURCE/tests/fixtures/models/slow-propagation.fzn m.fzn");
  const std::string found = "b = 0;\nz = 0;\n";
  for (const std::string threads : {"1", "3"}) {
    const auto limited = run("fzn-backtrack -t 1000 m.fzn -p " + threads);
    EXPECT_EQ(limited.out, found + "----------\n");
    EXPECT_EQ(limited.err, "") << "since the search has not ended";
  }
  EXPECT_EQ(out(R"(: >log; fzn-backtrack -i m.fzn >log & job=$!
    while [[ ! -s log ]]; do sleep 0.01; done; kill -TERM $job; wait $job && cat log)"),
            found + "----------\n");
  for (const std::string more :
       {"", "--checkpoint c.json", "--checkpoint c.json", "--tree t.svg", "--explore e.html"}) {
    const auto stopped = run("timeout 60 backtrack flatzinc m.fzn --time-limit 1s " + more);
    EXPECT_EQ(stopped.out, found + "% objective: 0\n") << more;
    EXPECT_THAT(stopped.err, HasSubstr("Stopped by the time limit")) << more;
  }
  EXPECT_EQ(
      run("timeout 60 backtrack flatzinc m.fzn --time-limit 0.2s --order best-first").exitCode, 3);
}

TEST_F(FlatZinc, ALimitInterruptsTheSearchForAuxiliaryValues) {
  std::string pigeons = "var 0..1: x :: output_var;\n";
  for (int i = 1; i <= 20; ++i) {
    pigeons += fmt::format("var 1..20: p{0} :: var_is_introduced;\n", i);
    pigeons += fmt::format("constraint int_lin_le([1, 1], [p{}, x], 20);\n", i);
    for (int j = 1; j < i; ++j) pigeons += fmt::format("constraint int_ne(p{}, p{});\n", i, j);
  }
  write("m.fzn", pigeons + "solve satisfy;");
  EXPECT_EQ(out("timeout 60 fzn-backtrack -a -t 1000 m.fzn"), "x = 0;\n----------\n");
  for (const std::string more : {"--threads 1", "--threads 3", "--checkpoint c.json"}) {
    EXPECT_THAT(run("timeout 60 backtrack flatzinc m.fzn --count --time-limit 1s " + more).err,
                HasSubstr("Stopped by the time limit: at least 1 "))
        << more;
  }
  EXPECT_EQ(run("timeout 60 backtrack flatzinc m.fzn --count --time-limit 0.2s --shard 1/2 "
                "--checkpoint shard.json")
                .exitCode,
            3);
}

TEST_F(FlatZinc, AnAnnotationOnAnAuxiliaryVariableMakesNoOtherSolution) {
  out("cp $SOURCE/tests/fixtures/inputs/exposed.fzn m.fzn");
  const std::string pairsWithAGap = "28\n";  // 8 choose 2
  EXPECT_EQ(out("backtrack flatzinc m.fzn --count"), pairsWithAGap);
  EXPECT_EQ(out("backtrack flatzinc m.fzn --count --strategy free"), pairsWithAGap);
  EXPECT_EQ(out("backtrack flatzinc m.fzn --all --format compact | wc -l"), pairsWithAGap);
}

TEST_F(FlatZinc, AChoiceAmongAuxiliaryVariablesMakesNoOtherSolution) {
  write("m.fzn", R"(var 1..4: x :: output_var;
    var 1..3: a :: var_is_introduced; var 1..3: b :: var_is_introduced; var 1..3: c :: var_is_introduced;
    constraint int_ne(a, b); constraint int_ne(b, c); constraint int_ne(a, c);
    constraint int_ne(a, x); constraint int_ne(b, x); constraint int_lin_le([1, -1], [c, x], -1);
    solve satisfy;)");
  EXPECT_EQ(out("fzn-backtrack -a m.fzn"), "x = 4;\n----------\n==========\n");
  EXPECT_EQ(out("backtrack flatzinc m.fzn --count"), "1\n");
  expectRefusal("backtrack flatzinc m.fzn --count --inference arc", "auxiliary");
}

TEST_F(FlatZinc, AFaultIsNamedWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"var 0.0..1.5e3: f;", "m.fzn:2: 'f' is a float variable"},
      {"var set of 1..3: s;", "m.fzn:2: 's' is a set variable"},
      {"constraint sorted([x]);", "m.fzn:2: 'sorted': this solver has no such constraint"},
      {"constraint int_le(x);", "m.fzn:2: 'int_le': it takes 2 arguments, not 1"},
      {"constraint int_le(x, y);", "m.fzn:2: 'y' is not declared"},
      {"constraint int_le(x, [1]);", "must be a whole number"},
      {"constraint bool_clause([x], []);", "must be a Boolean"},
      {"constraint x != 2;", "must first be compiled"},
      {"var 1..3: x;", "m.fzn:2: 'x' is declared twice"},
      {"var 1..3: y", "m.fzn:3: expected ';', not 'solve'"},
      {"var 0..4000000000000000001: y;", "m.fzn:2: expected a whole number from -4e18 to 4e18"},
      {"constraint int_lin_le([4000000000000000000], [x], 1, 2);", "it takes 3"},
      {"constraint int_lin_le([4000000000000000000, 1], [x, x], 1);",
       "m.fzn:2: 'int_lin_le': a number in a sum leaves"},
      {"array [1..99999999999] of var bool: y;", "above the limit of 10000000"},
      {"array [1..2] of var int: y :: output_array([1..3]) = [x, x];", "do not fit"},
      {"var bool: y :: " + std::string(200, '['), "nested more than 100 deep"}};
  for (const auto& [line, cause] : faults) {
    write("m.fzn", "var 1..3: x;\n" + line + "\nsolve satisfy;\n");
    expectRefusal("fzn-backtrack m.fzn", cause);
  }
  expectRefusal("backtrack flatzinc m.fzn", "m.fzn:2: brackets");
  expectRefusal("fzn-backtrack -p many m.fzn", "-p must be a whole number");
  write("m.fzn", "var int: x;\nsolve :: good_luck([x], [1]) minimize x;");
  EXPECT_EQ(out("fzn-backtrack m.fzn"), "----------\n") << "which claims no optimum";
  EXPECT_THAT(run("fzn-backtrack m.fzn").err,
              testing::AllOf(HasSubstr("m.fzn:2: the annotation 'good_luck' is ignored"),
                             HasSubstr("'x' may need a value beyond")));
}

TEST_F(FlatZinc, AnOptimizationEndsAlikeOnThreadsAndAfterStops) {
  writeRuler(7);
  const std::string plain = out("backtrack flatzinc ruler.fzn --threads 1 --stats-file plain.json");
  EXPECT_THAT(plain, EndsWith("% objective: 25\n"));
  EXPECT_EQ(out("fzn-backtrack -i -p 4 ruler.fzn"), out("fzn-backtrack -i ruler.fzn"));
  const std::string resume =
      "backtrack flatzinc ruler.fzn --checkpoint c.json --stats-file resumed.json";
  for (int stop = 0; stop < 5; ++stop) EXPECT_EQ(run(resume + " --node-limit 170").exitCode, 3);
  EXPECT_EQ(out(resume + " --threads 3"), plain);
  EXPECT_EQ(out("grep -o '\"nodes\": *[0-9]*' resumed.json"),
            out("grep -o '\"nodes\": *[0-9]*' plain.json"));
  out("sed -i 's/0..49/0..48/' ruler.fzn");
  expectRefusal(resume, "belongs to another search");
}

// If this changes, stored checkpoints no longer fit: raise the strategies' revision.
TEST_F(FlatZinc, TheTreeIsThatOfItsRevision) {
  write("m.fzn", R"(array [1..8] of var 0..11: s; var 0..11: last;
    constraint backtrack_cumulative(s, [3, 2, 4, 1, 3, 2, 2, 3], [2, 3, 1, 4, 2, 3, 2, 2], 4);
    constraint all_different_int(s); constraint array_int_maximum(last, s);
    constraint int_lin_ne([1, 2, -1, -1], [s[1], s[2], s[3], s[4]], 3);
    solve minimize last;)");
  EXPECT_THAT(out("backtrack flatzinc m.fzn --strategy tree --stats-file s.json; cat s.json"),
              testing::ContainsRegex("\"nodes\": *454,"));
}

TEST_F(FlatZinc, AStoredSearchOfTheLearnerResumes) {
  out("cp $SOURCE/tests/fixtures/inputs/ruler.fzn .; cp "
      "$SOURCE/tests/fixtures/learner_layout_1.json c.json");
  const auto ran = run("backtrack flatzinc ruler.fzn --checkpoint c.json");
  EXPECT_THAT(ran.err, HasSubstr("Resuming c.json at 2,500 nodes."));
  EXPECT_THAT(ran.out, EndsWith("% objective: 34\n"));
}

TEST_F(FlatZinc, TheLearnerAloneFindsTheOptimumAndRefusesWhatNeedsATree) {
  writeRuler(7);
  const std::string learn = "backtrack flatzinc ruler.fzn --strategy learn ";
  EXPECT_THAT(out(learn), EndsWith("% objective: 25\n"));
  for (const std::string option :
       {"--count", "--trace", "--ties", "--estimate", "--order restarts"})
    expectRefusal(learn + option, "has no tree");
}

// The output and the nodes are those of the program that stored the file, when it went on from it.
TEST_F(FlatZinc, TheSearchesOfRevision1ResumeAsTheyWere) {
  out("cp $SOURCE/tests/fixtures/inputs/* .");
  std::istringstream lines(
      support::readFile(support::sourceDir() / "tests/fixtures/revision_1_flatzinc.jsonl"));
  int resumed = 0;
  for (std::string line; std::getline(lines, line); ++resumed) {
    const auto stored = nlohmann::json::parse(line);
    const std::string search = stored["search"];
    write("c.json", stored["checkpoint"].dump());
    const auto ran =
        run("backtrack " + search + " --threads 1 --checkpoint c.json --stats-file s.json");
    if (search.find("power.fzn") == std::string::npos) {
      EXPECT_EQ(ran.out, stored["output"].get<std::string>()) << search << '\n' << ran.err;
    } else {
      EXPECT_THAT(ran.err, HasSubstr("at least 20 solutions")) << "which it took for the total";
    }
    EXPECT_EQ(nlohmann::json::parse(read("s.json"))["nodes"].get<int>(), stored["nodes"].get<int>())
        << search;
  }
  EXPECT_EQ(resumed, 10);
}

TEST_F(FlatZinc, PicturesUseTheModelsNames) {
  writeRuler(3);
  EXPECT_THAT(out("backtrack flatzinc ruler.fzn --trace"),
              HasSubstr("apply mark[2] = 1 leaves mark[3] {3..9}"));
  out("backtrack flatzinc ruler.fzn --inference forward --tree t.svg --explore e.html");
  EXPECT_THAT(read("t.svg"), HasSubstr("mark[2] = 1"));
  EXPECT_THAT(read("e.html"), HasSubstr("mark[3]"));
}

TEST_F(FlatZinc, AnIntroducedVariableWithoutAPlainDefinitionHasATruthfulName) {
  write("m.fzn", R"(var 1..3: x :: output_var;
    var bool: X_INTRODUCED_0_; var 0..9: X_INTRODUCED_1_;
    var 0..1: X_INTRODUCED_2_; var 0..1: X_INTRODUCED_3_;
    constraint int_le_imp(x, 2, X_INTRODUCED_0_);
    constraint int_lin_eq([2, 1], [x, X_INTRODUCED_1_], 7) :: defines_var(X_INTRODUCED_1_);
    constraint int_abs(X_INTRODUCED_2_, X_INTRODUCED_3_);
    constraint int_abs(X_INTRODUCED_3_, X_INTRODUCED_2_);
    solve satisfy;)");
  EXPECT_THAT(
      out("backtrack flatzinc m.fzn --inference forward --trace"),
      testing::AllOf(HasSubstr("apply requires(x <= 2) = false"), HasSubstr("apply (7 - 2*x) = 5"),
                     HasSubstr("apply auxiliary 1 = 0"), HasSubstr("apply abs(auxiliary 1) = 0")));
}

TEST_F(FlatZinc, ATraceBlamesTheValueToBeatForWhatThatRemoves) {
  write("m.fzn", "var 1..5: x :: output_var; solve maximize x;");
  const std::string command = "backtrack flatzinc m.fzn --trace --better-than ";
  EXPECT_THAT(out(command + "2"), HasSubstr("a solution must be better than 2: x loses 1,2\n"));
  EXPECT_THAT(out(command + "7"), testing::Not(HasSubstr("propagation")));
  write("m.fzn", "var 1..1000000: x :: output_var; solve minimize x;");
  EXPECT_THAT(out(command + "4"), HasSubstr("must be better than 4: it leaves x {1..3}\n"));
}

}  // namespace flatzinc_test
