#include "support/shell.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace {

class ConstraintCommands : public support::Shell {
 protected:
  ConstraintCommands() {
    write("australia.txt", "WA NT\nWA SA\nNT SA\nNT Q\nSA Q\nSA NSW\nSA V\nQ NSW\nNSW V\nT\n");
  }
};

TEST_F(ConstraintCommands, EightQueensByPairsTakeTheTextbooksNodeCounts) {
  for (const auto& [inference, order, nodes] : {std::tuple{"none", "input", 2057},
                                                {"forward", "input", 1725},
                                                {"arc", "input", 769},
                                                {"none", "mrv", 1361},
                                                {"forward", "mrv", 1361},
                                                {"arc", "mrv", 739}}) {
    EXPECT_EQ(out(fmt::format("backtrack queens 8 --count --strategy csp-pairs --inference {} "
                              "--variable-order {} --stats-file stats.json",
                              inference, order)),
              "92\n");
    EXPECT_EQ(nlohmann::json::parse(read("stats.json"))["nodes"], nodes)
        << inference << ' ' << order;
  }
}

TEST_F(ConstraintCommands, TenQueensHave724SolutionsByAllDifferent) {
  EXPECT_EQ(out("backtrack queens 10 --count --strategy csp"), "724\n");
}

TEST_F(ConstraintCommands, SendMoreMoneyHasOneSolution) {
  EXPECT_EQ(out("backtrack cryptarithm SEND+MORE=MONEY"), "9567+1085=10652\n");
  EXPECT_EQ(out("backtrack cryptarithm money - more == send"), "10652-1085=9567\n");
  EXPECT_EQ(out("backtrack cryptarithm SEND+MORE=MONEY --format jsonl"),
            R"({"D":7,"E":5,"M":1,"N":6,"O":0,"R":8,"S":9,"Y":2})"
            "\n");
}

TEST_F(ConstraintCommands, TwoAndTwoAreFourInSevenWaysUnderEveryInference) {
  for (const std::string options :
       {"", "--inference none --variable-order input",
        "--inference forward --variable-order mrv-degree --value-order lcv"}) {
    EXPECT_EQ(out("backtrack cryptarithm TWO+TWO=FOUR --count " + options), "7\n") << options;
  }
}

TEST_F(ConstraintCommands, WordsMayBeLongerThanAMachineWord) {
  const std::string a(40, 'A');
  const std::string b(40, 'B');
  EXPECT_EQ(out(fmt::format("backtrack cryptarithm {0}+{0}={1} --count", a, b)),
            "4\n");  // A = 1 to 4
}

TEST_F(ConstraintCommands, OnlyAWordOfOneLetterMayStartWithZero) {
  EXPECT_EQ(out("backtrack cryptarithm A+B=A --count"), "9\n");
  EXPECT_EQ(out("backtrack cryptarithm A+BB=A --count"), "0\n");
}

TEST_F(ConstraintCommands, LeetCodesCryptarithmIsSolvedAsPasted) {
  for (const std::string pasted :
       {R"('words = ["SEND","MORE"], result = "MONEY"')",
        R"(words = ["SEND","MORE"], result = "MONEY")", R"('["SEND", "MORE"]' '"MONEY"')"}) {
    EXPECT_EQ(out("backtrack cryptarithm " + pasted), "9567+1085=10652\n") << pasted;
  }
}

/// The totals are those of trying every assignment of digits.
TEST_F(ConstraintCommands, WordsMayBeMultiplied) {
  EXPECT_EQ(out("backtrack cryptarithm 'AB*CD=EFGH' --count"), "52\n");
  EXPECT_EQ(out("backtrack cryptarithm 'ABCD × E = DCBA'"), "2178*4=8712\n");
  EXPECT_EQ(out("backtrack cryptarithm 'AB*AB*AB=CDEFG' | sort"), "27*27*27=19683\n");
  for (const std::string options : {"", "--inference none", "--inference forward"}) {
    EXPECT_EQ(out("backtrack cryptarithm 'A*A+B*B=C*C' " + options + " | sort"),
              "3*3+4*4=5*5\n4*4+3*3=5*5\n");
    EXPECT_EQ(out("backtrack cryptarithm 'AB-C*D=A*B' --count " + options), "50\n");
  }
}

TEST_F(ConstraintCommands, BadPuzzlesAndOptionsAreRefused) {
  expectRefusal("backtrack cryptarithm", "expected a word");
  expectRefusal("backtrack cryptarithm SEND+MORE", "expected +, -, * or = at the end");
  expectRefusal("backtrack cryptarithm SEND MORE=MONEY", "at 'MORE=MONEY'");
  expectRefusal("backtrack cryptarithm 'A/B=C'", "at '/B=C'");
  expectRefusal("backtrack cryptarithm A=B=C", "expected +, - or *");
  expectRefusal("backtrack cryptarithm 'A*A*A*A*A=B'", "limit of 4 words");
  expectRefusal("backtrack cryptarithm 'words = [A, B'", "expected a list");
  expectRefusal("backtrack cryptarithm ABCDEF+GHIJK=A", "11 different letters");
  expectRefusal("backtrack cryptarithm A=" + std::string(10'000, 'A'), "limit of 10000 bytes");
  expectRefusal("backtrack cryptarithm A=A --inference full", "one of none, forward, arc");
}

TEST_F(ConstraintCommands, AustraliaHasItsKnownColorings) {
  for (const auto& [colors, total] : {std::pair{2, "0\n"}, {3, "18\n"}, {4, "768\n"}}) {
    const std::string command =
        fmt::format("backtrack coloring australia.txt --colors {} ", colors);
    EXPECT_EQ(out(command + "--count"), total);
    EXPECT_EQ(out(command + "--format compact | sort -u | wc -l"), total);
  }
  EXPECT_THAT(out("backtrack coloring australia.txt"), testing::StartsWith("3 colors\nWA: "));
}

TEST_F(ConstraintCommands, VertexNamesStayTextInJson) {
  write("odd.txt", "a\\b </c>\n");
  const auto result = nlohmann::json::parse(out("backtrack coloring odd.txt --format json"));
  EXPECT_EQ(result["colors"], 2);
  EXPECT_NE(result["coloring"].at("a\\b"), result["coloring"].at("</c>"));
}

TEST_F(ConstraintCommands, ColoringRefusesWhatCannotApply) {
  expectRefusal("backtrack coloring australia.txt --count", "--colors K");
  expectRefusal("backtrack coloring australia.txt --limit 2", "--colors K");
  expectRefusal("backtrack coloring australia.txt --strategy classes", "--colors K");
  expectRefusal("echo 'p edge 2000000000 1' | backtrack coloring -", "from 0 to 4000000");
}

TEST_F(ConstraintCommands, AStoppedColoringPrintsAColoringAndAProvedBound) {
  // Mycielski's graph on 47 vertices needs 6 colors, and has no triangle.
  std::vector<std::pair<int, int>> edges{{0, 1}};
  for (int n = 2; n < 47; n = 2 * n + 1) {
    for (const auto& [a, b] : std::vector(edges))
      edges.insert(edges.end(), {{a, n + b}, {n + a, b}});
    for (int vertex = 0; vertex < n; ++vertex) edges.emplace_back(n + vertex, 2 * n);
  }
  std::string text;
  for (const auto& [a, b] : edges) text += fmt::format("v{} v{}\n", a, b);
  write("g", text);

  const auto boundAfter = [&](const std::string& options) {
    const support::Ran ran = run("backtrack coloring g --format json " + options);
    EXPECT_EQ(ran.exitCode, 3);
    const auto result = nlohmann::json::parse(ran.out);
    EXPECT_EQ(result.at("colors"), 6);
    for (const auto& [a, b] : edges) {
      EXPECT_NE(result.at("coloring").at(fmt::format("v{}", a)),
                result.at("coloring").at(fmt::format("v{}", b)));
    }
    const int bound = result.at("lowerBound");
    EXPECT_THAT(ran.err, testing::HasSubstr(fmt::format("the bound is {},", bound)));
    return bound;
  };
  EXPECT_EQ(boundAfter("--threads 1 --node-limit 2"), 3);
  EXPECT_EQ(boundAfter("--threads 1 --node-limit 5000 --checkpoint c"), 5);
  EXPECT_EQ(boundAfter("--threads 1 --node-limit 2 --checkpoint c"), 5);
  EXPECT_THAT(boundAfter("--threads 4 --node-limit 5000"), testing::AnyOf(3, 4, 5));
}

TEST_F(ConstraintCommands, PublicGraphsGetTheirPublishedChromaticNumbers) {
  const auto data = support::dataDir();
  if (!data) GTEST_SKIP() << "BACKTRACK_DATA is not set";
  // queen8_8 takes seconds, and is left to the benchmarks.
  for (const auto& [name, colors] :
       std::vector<std::pair<std::string, std::size_t>>{{"myciel3", 4},
                                                        {"myciel4", 5},
                                                        {"myciel5g", 6},
                                                        {"queen5_5", 5},
                                                        {"queen6_6", 7},
                                                        {"queen7_7", 7},
                                                        {"anna", 11},
                                                        {"jean", 10},
                                                        {"homer", 13},
                                                        {"le450_5a", 5},
                                                        {"le450_5c", 5},
                                                        {"DSJC125.1", 5},
                                                        {"school1", 14},
                                                        {"1-FullIns_3", 4}}) {
    SCOPED_TRACE(name);
    const std::string path = *data / "coloring" / (name + ".col");
    const std::string command = "backtrack coloring '" + path + "' --format json --threads ";
    const std::string printed = out(command + "1");
    EXPECT_EQ(out(command + "3"), printed);
    const auto result = nlohmann::json::parse(printed);
    EXPECT_EQ(result["colors"], colors);
    const auto colorOf = result["coloring"].get<std::map<std::string, std::size_t>>();
    std::ifstream file(path);
    for (std::string line, kind, from, to; std::getline(file, line);) {
      if (!(std::istringstream(line) >> kind >> from >> to) || kind != "e" || from == to) continue;
      ASSERT_NE(colorOf.at(from), colorOf.at(to));
      ASSERT_LE(std::max(colorOf.at(from), colorOf.at(to)), colors);
    }
  }
  expectRefusal("backtrack coloring '" + (*data / "coloring/GEOM20.col").string() + "'",
                "'p band'");
}

}  // namespace
