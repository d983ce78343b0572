// The commands on graphs and road maps, and the AI course's table.
#include "support/shell.hpp"

#include <nlohmann/json.hpp>

#include <cmath>
#include <set>
#include <string>
#include <utility>

namespace classics_commands_test {

using testing::HasSubstr;
using Json = nlohmann::json;

class Classics : public support::Shell {
 protected:
  Classics() {
    write("roads", ",<A>,\"B,b\",C,D\n<A>,0,1.5,4,2\n\"B,b\",1.5,0,2,5\nC,4,2,0,1\nD,2,5,1,0\n");
    write("map", "a b\nb c\nc a\nc d\n");
  }
};

TEST_F(Classics, SolveThePublicFiles) {
  if (!support::dataDir()) GTEST_SKIP() << "BACKTRACK_DATA is not set";
  const auto solved = [&](const std::string& command, const std::string& file) {
    return Json::parse(out("backtrack " + command + " $BACKTRACK_DATA/" + command + '/' + file +
                           " --format json"));
  };
  for (const auto& [file, size] :
       {std::pair{"brock200_2.clq", 12}, {"keller4.clq", 11}, {"C125.9.clq", 34}}) {
    const Json clique = solved("clique", file);
    EXPECT_EQ(clique["size"], size);
    EXPECT_EQ(clique["vertices"].size(), size);
  }
  for (const auto& [file, length] : {std::pair{"burma14.tsp", 3323},
                                     {"gr17.tsp", 2085},
                                     {"bays29.tsp", 2020},
                                     {"att48.tsp", 10628},
                                     {"berlin52.tsp", 7542},
                                     {"br17.atsp", 39}}) {
    EXPECT_EQ(solved("tsp", file)["length"], length) << file;
  }
}

TEST_F(Classics, KeepNamesAndDecimals) {
  EXPECT_EQ(out("backtrack tsp roads --strategy bound --format json"),
            R"({"length":6.5,"tour":["<A>","B,b","C","D"],"bound":6.5,"gap":0})"
            "\n");
  EXPECT_THAT(out("backtrack tsp roads --compare --format json"), HasSubstr(R"("cost":6.5,)"));
  EXPECT_EQ(out("backtrack tsp roads --better-than 6.5 --format json"), "null\n");
  out("backtrack tsp roads --tree t.svg");
  EXPECT_THAT(read("t.svg"),
              testing::AllOf(HasSubstr(">&lt;A&gt;</text>"), HasSubstr(">bound 5</text>"),
                             HasSubstr("class=\"vertex\"")));
  expectRefusal("backtrack tsp roads --strategy one-tree --count", "only a shortest tour");
}

TEST_F(Classics, TellAnImpossibleBoardAtOnce) {
  for (const char* board : {"999 --closed", "4x1000 --closed", "2x1000", "3x8 --closed --count"}) {
    const support::Ran ran = run(std::string("backtrack knights-tour --node-limit 5 ") + board);
    EXPECT_EQ(ran.exitCode, 0) << board;
    EXPECT_THAT(ran.err, HasSubstr("No search is needed"));
  }
  EXPECT_EQ(out("backtrack knights-tour 50 --closed --first | wc -w"), "2500\n");
}

TEST_F(Classics, CountChecksInEveryReport) {
  const std::string command = "backtrack queens 6 --count --backtracking backjump";
  EXPECT_THAT(run(command + " --stats").err, HasSubstr("checks     1,864\n"));
  EXPECT_EQ(Json::parse(out(command + " --stats-file - --output count"))["checks"], 1864);
  out("backtrack queens 7 --count --strategy scan --checkpoint c --node-limit 100; true");
  EXPECT_THAT(run("backtrack queens 7 --count --checkpoint c --stats").err,
              HasSubstr("checks     9,297\n"));
  expectRefusal(command + " --strategy markers", "cannot jump back");
}

TEST_F(Classics, CompareEachMixOfOptionsOnOneReadingOfTheInput) {
  const Json rows = Json::parse(
      out("backtrack coloring - --colors 3 --compare --inference none,ac3 "
          "--value-order ascending,lcv --order depth-first,discrepancy --format json <map"));
  std::set<std::string> mixes;
  for (const Json& row : rows) {
    EXPECT_EQ(row["solutions"], 12);
    mixes.insert(row["inference"].dump() + row["value-order"].dump() + row["order"].dump());
  }
  EXPECT_EQ(mixes.size(), 8U);
  expectRefusal("backtrack queens 6 --compare --backtracking conflict,leap", "not 'leap'");
}

TEST_F(Classics, CompareRandomMethodsByTheirMeanAndSpread) {
  const std::string command = "backtrack queens 8 --first --strategy bitmask --order restarts ";
  const auto nodes = [&](const char* seed) {
    return Json::parse(out(command + "--output o --stats-file - --seed " + seed))["nodes"]
        .get<double>();
  };
  const Json row = Json::parse(out(command + "--compare --seed 5 --seeds 2 --format json")).at(0);
  EXPECT_NEAR(row["nodes"].get<double>(), (nodes("5") + nodes("6")) / 2, 0.5);
  EXPECT_NEAR(row["nodesDeviation"].get<double>(), std::abs(nodes("5") - nodes("6")) * 0.7071, 0.1);
  EXPECT_THAT(out("backtrack queens 30 --first --compare --strategy min-conflicts"),
              HasSubstr(" ± "));
}

TEST_F(Classics, GiveEachSeriesOfAPlotItsOwnMarker) {
  out("backtrack queens 4,5 --compare --strategy csp --inference none,forward,arc "
      "--backtracking chronological,backjump,conflict --plot p.svg");
  EXPECT_EQ(
      out(R"(grep -o 'class="marker" d="M[^m]*m[^"]*' p.svg | sed 's/.*M[^m]*//' | sort -u | wc -l)"),
      "9\n");
}

TEST_F(Classics, DrawALongLabelWhole) {
  const std::string start(70, 'x');
  out("backtrack permutations " + start + "one " + start + "two --tree t.svg");
  EXPECT_THAT(read("t.svg"), testing::AllOf(HasSubstr("xone</text>"), HasSubstr("xtwo</text>")));
}

}  // namespace classics_commands_test
