// --trace, --tree, --explore and --compare. tests/explorer drives the page itself.
#include "support/shell.hpp"

#include <backtrack/cli/command.hpp>
#include <backtrack/cli/escape.hpp>

#include <nlohmann/json.hpp>

#include <array>
#include <cstdlib>
#include <map>
#include <sstream>

namespace backtrack::cli {
namespace {

using nlohmann::json;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

class Coursework : public support::Shell {
 protected:
  /// How often each kind of event occurs in the command's trace.
  std::map<std::string, int> eventsOf(const std::string& command) const {
    std::map<std::string, int> counts;
    std::istringstream lines(out(command + " --trace --format jsonl"));
    for (std::string line; std::getline(lines, line);) ++counts[json::parse(line).at("event")];
    return counts;
  }

  int occurrences(const std::string& file, const std::string& piece) const {
    const std::string text = read(file);
    int count = 0;
    for (auto at = text.find(piece); at != std::string::npos; at = text.find(piece, at + 1))
      ++count;
    return count;
  }

  /// Taking items 2 and 3 is best, and is not the first packing found.
  void writeKnapsack() const { write("items.txt", "4 50\n60 10\n100 20\n120 30\n20 20\n"); }
};

const std::string markupItems = R"('["</script>", "<b>", "\"", "a&b", "=1+1", "皇后", "\\N"]')";

TEST_F(Coursework, FourQueensTakes26Tries8PlacementsAnd4UndosToItsFirstSolution) {
  const std::map<std::string, int> expected{
      {"apply", 8}, {"reject", 18}, {"undo", 4}, {"dead-end", 2}, {"solution", 1}};
  EXPECT_EQ(eventsOf("backtrack queens 4 --first"), expected);
  const std::string trace = out("backtrack queens 4 --first --trace");
  EXPECT_THAT(
      trace,
      HasSubstr("     6      reject row 3, column 2: attacked by the queen at row 2, column 3\n"));
  EXPECT_THAT(trace, EndsWith("solution: 2 4 1 3\n"));
}

TEST_F(Coursework, ATraceOverManySlicesLosesNoEvent) {
  const std::map<std::string, int> expected{{"apply", 2056},
                                            {"reject", 15720 - 2056},
                                            {"undo", 2056},
                                            {"dead-end", 644},
                                            {"solution", 92}};
  EXPECT_EQ(eventsOf("backtrack queens 8"), expected);
}

TEST_F(Coursework, ATraceOfAnOptimumPrunesAsTheSearchDoes) {
  writeKnapsack();
  out("backtrack knapsack items.txt --threads 1 --stats-file plain.json");
  const auto events = eventsOf("backtrack knapsack items.txt");
  EXPECT_EQ(events.at("apply") + 1, json::parse(read("plain.json")).at("nodes"));
  EXPECT_GT(events.at("prune"), 0);
  EXPECT_THAT(out("backtrack knapsack items.txt --trace"),
              HasSubstr("2 3 (value 220, the best so far)"));
  EXPECT_EQ(eventsOf("backtrack knapsack items.txt --limit 100").count("prune"), 0);
}

// The example of Neapolitan and Naimipour, Foundations of Algorithms, chapter 6.
TEST_F(Coursework, BestFirstSearchIsOneTreeWithItsBoundsAndItsOrderOfExpansion) {
  write("bag", "4 16\n40 2\n30 5\n50 10\n10 5\n");
  out("backtrack knapsack bag --order best-first --tree tree.txt");
  EXPECT_EQ(out("sed -e 1d -e 's/: .*//' tree.txt"),
            "start  (bound 115)  [expanded 1st]\n"
            "├─ take item 1  (bound 115)  [expanded 2nd]\n"
            "│  ├─ take item 2  (bound 115)  [expanded 3rd]\n"
            "│  │  ├─ take item 3  ✗ rejected\n"
            "│  │  └─ leave item 3  (bound 80)  ⌫ discarded\n"
            "│  └─ leave item 2  (bound 98)  [expanded 4th]\n"
            "│     ├─ take item 3  (bound 98)  [expanded 5th]\n"
            "│     │  ├─ take item 4  ✗ rejected\n"
            "│     │  └─ leave item 4  ★ solution\n"
            "│     └─ leave item 3  (bound 50)  ⌫ discarded\n"
            "└─ leave item 1  (bound 82)  ⌫ discarded\n");
}

TEST_F(Coursework, ADeepTraceStopsIndenting) {
  EXPECT_LT(std::stoi(out("backtrack subsets 1..300 --size 300 --trace | grep apply | wc -L")),
            130);
}

TEST_F(Coursework, TheTreeOfFourQueensHas27BoxesInEveryFormat) {
  for (const std::string file : {"t.svg", "t.dot", "T.TXT"}) {
    EXPECT_EQ(out("backtrack queens 4 --first --format compact --tree-nodes 27 --tree " + file),
              "2 4 1 3\n");
    EXPECT_THAT(read(file), Not(HasSubstr("Cut")));
  }
  EXPECT_EQ(occurrences("t.svg", "class=\"box "), 27);
  EXPECT_EQ(occurrences("t.svg", "class=\"box rejected"), 18);
  EXPECT_EQ(occurrences("t.svg", "class=\"box dead-end"), 2);
  EXPECT_EQ(occurrences("t.svg", "class=\"box solution"), 1);
  EXPECT_EQ(occurrences("t.dot", " -> "), 26);
  EXPECT_EQ(occurrences("T.TXT", "─ "), 26);
}

TEST_F(Coursework, ATrimmedTreeSaysWhatItLeavesOut) {
  EXPECT_EQ(out("backtrack queens 8 --count --tree t.svg"), "92\n");
  EXPECT_EQ(occurrences("t.svg", "class=\"box "), 500);
  EXPECT_THAT(read("t.svg"), HasSubstr("Cut after 500"));

  out("backtrack queens 4 --tree t.dot --hide-rejected");
  EXPECT_EQ(occurrences("t.dot", " -> "), 17 - 1);
  EXPECT_THAT(read("t.dot"), HasSubstr("Rejected tries are hidden"));

  out("backtrack queens 8 --count --tree t.txt --tree-depth 0");
  EXPECT_THAT(read("t.txt"),
              EndsWith("start  (below: 2,056 nodes, 92 solutions)\nCut below depth 0.\n"));

  EXPECT_EQ(run("backtrack queens 8 --tree t.txt --node-limit 5").exitCode, 3);
  EXPECT_THAT(read("t.txt"), HasSubstr("the node limit"));
}

TEST_F(Coursework, APageThatALimitCutsSaysHowMuchItHolds) {
  EXPECT_EQ(run("backtrack queens 8 --explore e.html --node-limit 5").exitCode, 3);
  EXPECT_THAT(read("e.html"), HasSubstr("The page holds the first 14 tries."));
}

TEST_F(Coursework, AShallowTreeHoldsOnlyWhatTheSearchVisited) {
  out("backtrack queens 4 --first --tree t.txt --tree-depth 1");
  EXPECT_EQ(read("t.txt"),
            "queens 4 (markers)\nstart\n"
            "├─ row 1, column 1  (below: 3 nodes, 0 solutions)\n"
            "└─ row 1, column 2  (below: 3 nodes, 1 solution)\nCut below depth 1.\n");
}

TEST_F(Coursework, TheTreeOfAnEndlessSearchIsWrittenBeforeTheSearchEnds) {
  out("backtrack queens 20 --count --tree t.txt & "
      "for i in $(seq 300); do [ -s t.txt ] && break; sleep 0.1; done; kill -9 $!");
  EXPECT_THAT(read("t.txt"), HasSubstr("row 1, column 1"));
}

TEST_F(Coursework, ItemsStayPlainTextInEveryFormat) {
  const std::string command = "backtrack permutations " + markupItems + " --first";
  out(command + " --tree t.svg --explore e.html");
  for (const char* text : {">&lt;/script&gt;<", ">&lt;b&gt;<", ">&quot;<", ">a&amp;b<", ">皇后<"}) {
    EXPECT_THAT(read("t.svg"), HasSubstr(text));
  }
  EXPECT_EQ(occurrences("e.html", "</script>"), 2);
  out(command + " --tree t.dot");
  for (const char* text : {R"(label="\"\n)", R"(label="a&amp;b\n)", R"(label="\\N\n)"}) {
    EXPECT_THAT(read("t.dot"), HasSubstr(text));
  }
  EXPECT_EQ(eventsOf(command).at("apply"), 7);
  EXPECT_THAT(out("backtrack subsets =1+1 '\"' 皇后 --compare --format csv"),
              HasSubstr("\n\"'=1+1 \"\" 皇后\",extend,8,"));
  EXPECT_EQ(json::parse(out("backtrack subsets '<b>' '\"' --compare --format json"))[0]["size"],
            "<b> \"");
  EXPECT_THAT(out("backtrack subsets '<b>' 'a|b' --compare --format markdown"),
              HasSubstr(R"(| \<b\> a\|b |)"));
}

TEST(Escapers, ReplaceWhatTheFormatCannotHold) {
  EXPECT_EQ(xmlText("a\x01\xFF\xEF\xBF\xBF'"), "a\uFFFD\uFFFD\uFFFD&#39;");
  EXPECT_EQ(csvField("-3"), "-3");
  EXPECT_EQ(csvField("-3+A1"), "'-3+A1");
  EXPECT_EQ(csvField("a\nb"), "\"a\nb\"");
  EXPECT_EQ(plainLine("a\x1B[2J\n"), "a [2J ");
  EXPECT_EQ(plainLine("皇后", 4), "皇…");
  EXPECT_EQ(displayWidth("µ皇后"), 5);
}

TEST_F(Coursework, AProblemWithoutWordsOrAViewGetsEveryTool) {
  EXPECT_THAT(out("prime_ring 6 --trace --tree t.svg --explore e.html"),
              HasSubstr("reject 3: not allowed"));
  EXPECT_EQ(occurrences("t.svg", "class=\"box solution"), 2);
  EXPECT_THAT(read("e.html"), HasSubstr("1 4 3 2 5 6"));
  const json rows = json::parse(out("prime_ring 6,8 --compare --format json --plot p.svg"));
  EXPECT_EQ(rows.at(0).at("solutions"), 2);
  EXPECT_EQ(rows.at(1).at("solutions"), 4);
  EXPECT_EQ(occurrences("p.svg", "class=\"series"), 2);
}

TEST_F(Coursework, APlotOfInferencesHasTheirChecks) {
  const json rows = json::parse(
      out("backtrack queens 6 --compare --inference none,forward --format json --plot p.svg"));
  EXPECT_THAT(read("p.svg"), HasSubstr("Checks (log scale)"));
  EXPECT_THAT(read("p.svg"), HasSubstr('>' + rows.at(0).at("nodes").dump() + '<'));
}

TEST_F(Coursework, AComparisonHasThePublishedCountersAndNoZeroTime) {
  const json rows =
      json::parse(out("backtrack queens 4..8 --compare --strategy permute,markers --format json"));
  ASSERT_EQ(rows.size(), 10);
  for (const json& row : rows) EXPECT_GT(row.at("seconds"), 0);
  EXPECT_EQ(rows[0].at("nodes"), 65);
  EXPECT_EQ(rows[8].at("nodes"), 109'601);
  json last = rows[9];
  last.erase("seconds");
  EXPECT_EQ(last, R"({"size":8,"strategy":"markers","solutions":92,"nodes":2057,"tried":15720,
                      "status":"finished"})"_json);
  EXPECT_THAT(out("backtrack queens 8 --first --compare --strategy markers --format csv"),
              HasSubstr("\n8,markers,1,114,876,"));
}

TEST_F(Coursework, ARunPastTheTimeLimitIsMarkedAndItsLargerSizesAreSkipped) {
  const std::string command = "backtrack queens 4,20,21 --compare --strategy scan --time-limit 0.3";
  const json rows = json::parse(out(command + " --format json"));
  ASSERT_EQ(rows.size(), 2);
  EXPECT_EQ(rows[1].at("status"), "time-limit");
  EXPECT_EQ(rows[1].at("solutions"), nullptr);
  EXPECT_THAT(out(command), EndsWith("over 300 ms\n"));
}

TEST_F(Coursework, AComparisonOfAnOptimumShowsItsCost) {
  writeKnapsack();
  EXPECT_EQ(json::parse(out("backtrack knapsack items.txt --compare --format json"))[0]["cost"],
            -220);
}

TEST_F(Coursework, WhatCannotBeDoneIsRefused) {
  expectRefusal("backtrack queens 4 --tree t.png", ".svg");
  expectRefusal("backtrack queens 4 --tree t.svg --explore notes.txt", ".html");
  expectRefusal("backtrack queens 4 --tree -", "--output");
  expectRefusal("backtrack queens 4 --tree t.svg --tree-nodes 0", "--tree-nodes");
  expectRefusal("backtrack queens 4 --compare --plot p.png", ".svg");
  expectRefusal("backtrack queens 1..2000 --compare", "at most 1,000 sizes");
  expectRefusal("backtrack queens 8..4 --compare", "must ascend");
  expectRefusal("backtrack queens four --compare", "'four'");
  expectRefusal("backtrack queens 40 --compare --strategy bitmask", "32");
  expectRefusal("backtrack subsets 1 2 --compare --strategy formula", "no search tree");
  EXPECT_FALSE(std::filesystem::exists(folder / "t.svg"));
}

struct CoinTosses {
  struct Toss {};  // cannot be printed

  int left;

  static std::array<Toss, 2> candidates() { return {}; }
  void apply(Toss /*toss*/) { --left; }
  void undo(Toss /*toss*/) { ++left; }
  bool isComplete() const { return left == 0; }
};

/// Its second strategy is off by one.
[[noreturn]] void runCoinTosses(std::vector<std::string> words) {
  const Definition<int> command{
      .about = {.name = "tosses", .takesSize = true},
      .read = [](const Request& request) { return request.size("N", 0, 9); },
      .strategies = {{{"right"}, [](int n, const Request&) { return search(CoinTosses{n}); }},
                     {{"wrong"}, [](int n, const Request&) { return search(CoinTosses{n + 1}); }}}};
  std::vector<char*> arguments;
  arguments.reserve(words.size());
  for (std::string& word : words) arguments.push_back(word.data());
  std::_Exit(main(static_cast<int>(arguments.size()), arguments.data(), command));
}

TEST_F(Coursework, StrategiesThatDisagreeAreAnError) {
  EXPECT_EXIT(runCoinTosses({"tosses", "3", "--compare", "--output", folder / "out"}),
              testing::ExitedWithCode(1), "right finds 8 solutions, but wrong finds 16");
}

TEST_F(Coursework, MovesThatCannotBePrintedAreNumbered) {
  EXPECT_EXIT(runCoinTosses({"tosses", "1", "--trace", "--output", folder / "out"}),
              testing::ExitedWithCode(0), "2 tried");
  EXPECT_THAT(read("out"), HasSubstr("apply move 2\n"));
}

}  // namespace
}  // namespace backtrack::cli
