// Solutions, traces and pictures of a MiniZinc model use the names that its author wrote.
#include "support/minizinc.hpp"

#include <string>
#include <vector>

namespace minizinc_words_test {

using support::CurrentMiniZinc;
using support::MiniZinc;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

struct Words {
  std::string model;
  std::string inJson;
  std::string inTrace;
};

std::vector<Words> wordsOfModels() {
  return {{"duties",
           R"({"duty":{"Lunch":"Ida","Dinner":"Mary Ann"},)"
           R"("open":{"Lunch":[true,true],"Dinner":[true,false]},)"
           R"("team":["Ida","Mary Ann"],"spare":null})",
           "duty[Dinner] loses Ida"},
          {"own-names", R"({"team":[1,3],"size":2,"other":5,"o":null})", "1 in team = false"},
          {"index-sets", R"({"q":[0,1,2],"g":[[2,2],[1,1]]})", "q[0] loses 2"}};
}

void expectOwnWords(const Words& words, const std::string& json, const std::string& trace) {
  EXPECT_THAT(json, HasSubstr(words.inJson));
  EXPECT_THAT(trace, AllOf(HasSubstr(words.inTrace), Not(HasSubstr("X_INTRODUCED"))));
}

TEST_F(MiniZinc, JsonAndTracesHaveEnumsIndexSetsSetsAndOptionalValues) {
  for (const Words& words : wordsOfModels()) {
    const std::string command = flatzinc + words.model + ".mzn --all ";
    expectOwnWords(words, out(command + "--format json"), out(command + "--trace"));
  }
}

TEST_F(CurrentMiniZinc, JsonAndTracesHaveEnumsIndexSetsSetsAndOptionalValues) {
  compileAnew("duties.mzn own-names.mzn index-sets.mzn");
  for (const Words& words : wordsOfModels()) {
    const std::string command = flatzinc + words.model + ".fzn --all ";
    expectOwnWords(words, out(command + "--format json"), out(command + "--trace"));
  }
}

TEST_F(MiniZinc, PicturesHaveTheModelsOwnWords) {
  write("m.mzn", R"(enum Meal = {Lunch, Dinner}; enum Person = {Ida, '<b>o'};
    array[Meal] of var Person: duty; constraint duty[Lunch] != duty[Dinner];)");
  out(flatzinc + "m.mzn --all --tree t.svg");
  EXPECT_THAT(read("t.svg"), AllOf(HasSubstr("duty[Lunch] = Ida"), HasSubstr("&lt;b&gt;o"),
                                   Not(HasSubstr("<b>"))));
  out(flatzinc + "m.mzn --all --explore e.html");
  EXPECT_THAT(read("e.html"), AllOf(HasSubstr("duty[Dinner]"), Not(HasSubstr("X_INTRODUCED"))));
}

TEST_F(MiniZinc, AnIntroducedVariableGoesByWhatItStandsFor) {
  write("m.mzn", R"(enum Person = {Ann, Bo, Cy}; enum Day = {Mon, Tue};
    array[Day] of var Person: duty; array[Person] of int: pay = [5, 3, 4];
    constraint duty[Mon] = Ann \/ duty[Tue] < duty[Mon];
    solve maximize sum(d in Day)(pay[duty[d]]);)");
  const auto hasOnlyMeanings =
      AllOf(HasSubstr("(duty[Mon] = Ann) = false"), HasSubstr("(duty[Tue] < duty[Mon])"),
            HasSubstr("pay[duty[Mon]]"), Not(HasSubstr("X_INTRODUCED")), Not(HasSubstr("(_")));
  EXPECT_THAT(out(flatzinc + "m.mzn --inference ac3 --trace"), hasOnlyMeanings);
  out(flatzinc + "m.mzn --inference forward --tree t.txt");
  EXPECT_THAT(read("t.txt"), hasOnlyMeanings);
}

TEST_F(MiniZinc, ATraceHasTheNamesOfConstraints) {
  write("m.mzn", R"(include "globals.mzn"; array[1..3] of var 1..3: x;
    constraint :: "soup \"first\"" x[1] < x[2];
    constraint :: "one 1" count(x, 1) = 1; constraint :: "one 3" count(x, 3) = 1;)");
  EXPECT_THAT(out(flatzinc + "m.mzn --all --inference none --trace"),
              AllOf(HasSubstr("soup \"first\""), HasSubstr("one 1 and one 3")));
}

TEST_F(MiniZinc, ASolutionIsPrintedByTheOutputItem) {
  EXPECT_EQ(out(flatzinc + "duties.mzn"), "Lunch: Ida\nDinner: Mary Ann\n");
  write("m.mzn", R"(var 1..40: x; output ["twice \(x) is \(2 * x)\n"];)");
  const std::string expected = out(minizinc + "m.mzn -a | grep twice");
  EXPECT_EQ(out(flatzinc + "m.mzn --all --threads 2 --format compact"), expected);
}

TEST_F(MiniZinc, WithoutAnOutputItemASolutionIsDataForItsModel) {
  out("grep -v ^output duties.mzn >m.mzn");
  out(flatzinc + "m.mzn --output solution.dzn");
  EXPECT_THAT(read("solution.dzn"), HasSubstr("team = {Ida, 'Mary Ann'};"));
  EXPECT_THAT(out(minizinc + "duties.mzn solution.dzn"), HasSubstr("Dinner: Mary Ann"));
}

TEST_F(MiniZinc, AStoredListingGoesOnInTheWordsInWhichItBegan) {
  write("m.mzn", R"(enum Side = {Left, Right}; array[1..5] of var Side: x;)");
  compile("m");
  out("cp m.fzn bare.fzn");
  const std::string stored = " --all --checkpoint c.json --output o.txt";
  for (const std::string begun : {"m.fzn", "bare.fzn"}) {
    const std::string command = flatzinc + begun;
    out("rm -f c.json o.txt");
    EXPECT_EQ(run(command + stored + " --node-limit 20").exitCode, 3);
    out(flatzinc + "m.fzn" + stored);
    EXPECT_EQ(read("o.txt"), out(command + " --all")) << begun;
  }
}

}  // namespace minizinc_words_test
