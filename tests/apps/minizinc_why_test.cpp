// `--why` names the lines of a model that cannot hold together.
#include "support/minizinc.hpp"

#include <string>

namespace minizinc_why_test {

using testing::HasSubstr;

class Why : public support::MiniZinc {
 protected:
  std::string why(const std::string& model, const std::string& more = "") const {
    write("m.mzn", model);
    return out(flatzinc + "m.mzn --why " + more);
  }
};

TEST_F(Why, AModelWithASolutionSaysSo) {
  EXPECT_EQ(why("var 1..3: x; constraint x > 2;"), "The model has a solution.\n");
  EXPECT_EQ(out(flatzinc + "m.mzn --why --format json"), "{\"solvable\":true}\n");
}

TEST_F(Why, AClashThatTheCompilerFindsGoesByItsLinesAndIncludes) {
  write("rules.mzn", "% a comment\nconstraint x < y /\\ y != 9;");
  EXPECT_EQ(why("include \"rules.mzn\"; var 1..5: x; var 1..5: y;\n"
                "constraint x != 2;\n"
                "constraint :: \"late\" x = 5;"),
            "These 2 constraints cannot hold together, and none of them can be left out:\n"
            "m.mzn:3: late\n"
            "rules.mzn:2: x < y\n");
}

TEST_F(Why, JsonHasEachTurnOfALoop) {
  EXPECT_EQ(why("enum Day = {Mon, Tue}; array[Day] of var 1..3: x;\n"
                "constraint forall(d in Day)(x[d] > 2 * d);",
                "--format json"),
            R"({"solvable":false,"minimal":true,"constraints":[{"file":"m.mzn","line":2,)"
            R"("text":"x[d] > 2 * d","name":null,"indices":{"d":"Tue"}}]})"
            "\n");
}

TEST_F(Why, AFlatZincFileGoesByItsOwnLines) {
  write("m.fzn",
        "var 1..3: x; var 1..3: y;\nconstraint int_lt(x, y);\nconstraint int_ne(x, 2);\n"
        "constraint int_le(y, 1);\nsolve satisfy;");
  EXPECT_THAT(out(flatzinc + "m.fzn --why"),
              testing::EndsWith(":\nm.fzn:2: int_lt(x, y)\nm.fzn:4: int_le(y, 1)\n"));
}

TEST_F(Why, NothingIsClaimedWithoutAProof) {
  write("m.mzn", "var int: x; var int: y; constraint x > 3000000000 /\\ y = x * x;");
  const auto unbounded = run(flatzinc + "m.mzn --why");
  EXPECT_EQ(unbounded.exitCode, 3);
  EXPECT_EQ(unbounded.out, "");
  EXPECT_THAT(unbounded.err, HasSubstr("declare it with bounds"));
  expectRefusal(flatzinc + "m.mzn --why --count", "--why");
}

}  // namespace minizinc_why_test
