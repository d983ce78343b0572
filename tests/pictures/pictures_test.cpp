// The pictures as a library. This program links neither the problems nor the command line.
#include <backtrack/pictures.hpp>
#include <backtrack/pictures/numbers.hpp>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <cstdlib>
#include <map>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

namespace backtrack::pictures_test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Queens {
  int n;
  std::vector<int> columns{};

  std::vector<int> candidates() const {
    std::vector<int> all(n);
    std::iota(all.begin(), all.end(), 1);
    return all;
  }
  bool allows(int column) const {
    for (int row = 0; row < depth(); ++row) {
      if (columns[row] == column || std::abs(columns[row] - column) == depth() - row) return false;
    }
    return true;
  }
  void apply(int column) { columns.push_back(column); }
  void undo(int /*column*/) { columns.pop_back(); }
  bool isComplete() const { return depth() == n; }
  std::string describe(int column) const {
    return "row " + std::to_string(depth() + 1) + ", column " + std::to_string(column);
  }
  int depth() const { return static_cast<int>(columns.size()); }
};

/// Takes one of two prizes, and shows a board with boxes of two rows and three columns.
struct Prize {
  static constexpr bool maximizesValue = true;

  int taken = 0;

  static std::vector<int> candidates() { return {3, 7}; }
  void apply(int prize) { taken = prize; }
  void undo(int /*prize*/) { taken = 0; }
  bool isComplete() const { return taken != 0; }
  int cost() const { return -taken; }
  static Grid view() {
    Grid grid(6, 6);
    grid.boxSize = 3;
    grid.boxRows = 2;
    return grid;
  }
};

int occurrences(const std::string& text, const std::string& piece) {
  int count = 0;
  for (auto at = text.find(piece); at != std::string::npos; at = text.find(piece, at + 1)) ++count;
  return count;
}

TEST(Pictures, TheManualsCallsShowFourQueens) {
  namespace pictures = backtrack::pictures;
  const Queens queens{4};
  const std::string lines = pictures::trace(queens).text;
  const std::string svg = pictures::tree(queens, pictures::TreeFormat::svg).text;
  const auto [html, notes] =
      pictures::explore(queens, {.heading = "Four queens"}, {.solutionLimit = 1});

  EXPECT_THAT(lines, HasSubstr("     2    reject row 2, column 1: not allowed\n"));
  EXPECT_THAT(lines, HasSubstr("solution: [2 4 1 3]\n"));
  EXPECT_EQ(occurrences(svg, "class=\"box "), 61);  // the root and 60 tries
  EXPECT_EQ(occurrences(svg, "class=\"box solution"), 2);
  EXPECT_THAT(html, HasSubstr(R"("title":"Four queens")"));
  EXPECT_THAT(html, HasSubstr(R"("undos":4,)"));
  EXPECT_THAT(notes, IsEmpty());
}

TEST(Pictures, ASinkGetsEachEventOfAStateWhoseTypeIsErased) {
  const runtime::DescribedStateOf<Queens> typed(Queens{4});
  const runtime::DescribedState& root = typed;
  std::map<std::string, int> events;
  const auto count = [&](std::string_view line) {
    ++events[nlohmann::json::parse(line).at("event").get<std::string>()];
  };
  const auto [result, tally] =
      pictures::traceTo(count, root, pictures::TraceFormat::jsonl, {}, {.solutionLimit = 1});
  const std::map<std::string, int> expected{
      {"apply", 8}, {"reject", 18}, {"undo", 4}, {"dead-end", 2}, {"solution", 1}};
  EXPECT_EQ(events, expected);
  EXPECT_EQ(tally.tried(), 26U);
  EXPECT_EQ(result.status, Status::solutionLimit);
  EXPECT_EQ(root.depth(), 0U);
}

TEST(Pictures, AnExceptionOfTheSinkReachesTheCaller) {
  const auto fail = [](std::string_view /*line*/) { throw std::range_error("the disk is full"); };
  EXPECT_THROW(pictures::traceTo(fail, Queens{4}), std::range_error);
}

TEST(Pictures, AProblemWithACostIsSearchedForItsBestInItsOwnMeasure) {
  EXPECT_THAT(pictures::trace(Prize{}).text, HasSubstr("[7] (value 7, the best so far)"));
  EXPECT_THAT(pictures::trace(Prize{}, pictures::TraceFormat::jsonl).text,
              HasSubstr(R"("solution":"[7]","cost":-7,"best":true,"value":7})"));

  pictures::Question question{.betterThan = runtime::AnyValue::ordered(-5)};
  question.wording.solution = [](const runtime::DescribedState&) { return "a prize"; };
  question.wording.measure = "worth";
  const std::string text = pictures::trace(Prize{}, pictures::TraceFormat::text, question).text;
  EXPECT_THAT(text, HasSubstr("solution: a prize (worth 3)\n"));
  EXPECT_THAT(text, HasSubstr("solution: a prize (worth 7, the best so far)\n"));
}

TEST(Pictures, WhatIsLeftOutIsNoted) {
  using enum pictures::TreeFormat;
  const pictures::Picture shallow = pictures::tree(Queens{6}, text, {.maxDepth = 0});
  EXPECT_THAT(shallow.text, HasSubstr("start  (below: 152 nodes, 4 solutions)\n"));
  EXPECT_THAT(shallow.notes, ElementsAre("Cut below depth 0."));

  const pictures::Picture few = pictures::tree(Queens{30}, dot, {.maxBoxes = 10});
  EXPECT_EQ(occurrences(few.text, " -> "), 9);
  EXPECT_THAT(few.notes, ElementsAre(HasSubstr("Cut after 10")));

  EXPECT_THAT(pictures::explore(Queens{30}, {}, {.nodeLimit = 5}).notes,
              ElementsAre(HasSubstr("the node limit")));
}

TEST(Pictures, TheTraceOfAnEndlessSearchEnds) {
  const pictures::Picture endless =
      pictures::trace(Queens{30}, pictures::TraceFormat::text, {}, {.timeLimit = Seconds(500)});
  EXPECT_THAT(endless.notes, ElementsAre("Cut: the trace holds the first 100,000 tries."));
  EXPECT_EQ(occurrences(endless.text, " apply ") + occurrences(endless.text, " reject "), 100'000);
}

TEST(Pictures, WhatCannotBeWatchedIsRefused) {
  const auto refusalOf = [](const pictures::Question& question, const Options& options) {
    try {
      return pictures::explore(Queens{4}, question, options).text.substr(0, 20);
    } catch (const std::invalid_argument& error) {
      return std::string(error.what());
    }
  };
  EXPECT_THAT(refusalOf({}, {.threads = 2}), HasSubstr("one thread"));
  EXPECT_THAT(refusalOf({}, {.resume = Snapshot{}}), HasSubstr("no snapshot"));
  EXPECT_THAT(refusalOf({.goal = pictures::Goal::best}, {}), HasSubstr("cost()"));
  EXPECT_THAT(refusalOf({.goal = pictures::Goal::nth}, {}), HasSubstr("Question::k"));
  EXPECT_THAT(refusalOf({.maxBoxes = 0}, {}), HasSubstr("maxBoxes"));
}

TEST(Pictures, WithoutMoveFactsTheCellIsReadFromTheLabel) {
  EXPECT_THAT(pictures::explore(Queens{4}).text,
              HasSubstr(R"({"besideCell":"","cell":[1,2],"label":"row 2, column 3"})"));
}

TEST(Pictures, BoxesMayBeWiderThanHigh) {
  // Heavy rules run along 4 of the 7 lines across, and 3 of the 7 lines down.
  const std::string svg = pictures::tree(Prize{}, pictures::TreeFormat::svg, {.maxBoxes = 1}).text;
  EXPECT_EQ(occurrences(svg, R"(stroke-width="0.9")"), 4 + 3);
  EXPECT_THAT(pictures::explore(Prize{}).text, HasSubstr(R"("boxHeight":2,"boxWidth":3)"));
}

TEST(Numbers, ACountOfAnySizeHasItsDigits) {
  const WideCount twoToThe128(WideCount::Words{0, 0, 1});
  EXPECT_EQ(pictures::digitsOf(0), "0");
  EXPECT_EQ(pictures::digitsOf(UINT64_MAX), "18446744073709551615");
  EXPECT_EQ(pictures::digitsOf(twoToThe128), "340282366920938463463374607431768211456");
  EXPECT_EQ(pictures::digitsOf(twoToThe128, 8), "42535295865117307932921825928971026432");
  const WideCount tenToThe20(WideCount::Words{0x6BC75E2D63100000, 5});
  EXPECT_EQ(pictures::solutionsInWords(tenToThe20), "100,000,000,000,000,000,000 solutions");
}

}  // namespace backtrack::pictures_test
