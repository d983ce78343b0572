// Problems that are lawful, but unlike those that the engine is tuned for.
#include "support/random_tree.hpp"

#include <backtrack/backtrack.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <string_view>

namespace pitfalls_test {

using namespace backtrack;
using testing::ElementsAre;
using testing::HasSubstr;

struct ViewsIntoItself {
  std::array<char, 4> letters{'a', 'b', 'c', 'd'};
  int depth = 0;

  std::array<std::string_view, 2> candidates() const {
    return {{{letters.data(), 2}, {&letters[2], 2}}};
  }
  void apply(std::string_view /*move*/) { ++depth; }
  void undo(std::string_view /*move*/) { --depth; }
  bool isComplete() const { return depth == 2; }
};

TEST(Pitfalls, MovesMayPointIntoASmallProblem) {
  std::string text;
  for (const auto& moves : solutions(ViewsIntoItself{})) text += toText(moves) + ',';
  EXPECT_EQ(text, "ab ab,ab cd,cd ab,cd cd,");
}

struct Point {
  double x;
  friend std::ostream& operator<<(std::ostream& out, Point point) { return out << point.x; }
};

template <class Move>
struct CloseNumbers {
  bool done = false;

  std::vector<Move> candidates() const { return {Move{1.0000001}, Move{1.0000002}}; }
  void apply(Move /*move*/) { done = true; }
  void undo(Move /*move*/) { done = false; }
  bool isComplete() const { return done; }
};

TEST(Pitfalls, ADoubleKeepsItsDigits) {
  EXPECT_EQ(toText(std::vector{1.0000001, 0.1, 100000.0, 1e6, 1234567.0, 0.1 + 0.2}),
            "1.0000001 0.1 100000 1e+06 1234567 0.30000000000000004");
  EXPECT_EQ(toText(0.1F), "0.1");
  EXPECT_TRUE(check(CloseNumbers<double>{}));
  EXPECT_TRUE(check(CloseNumbers<Point>{}));
}

struct Endless {
  int chosen = -1;

  static auto candidates() { return std::views::iota(0); }
  void apply(int move) { chosen = move; }
  void undo(int /*move*/) { chosen = -1; }
  bool isComplete() const { return chosen >= 0; }
};

TEST(Pitfalls, CandidatesMayBeEndless) {
  for (const unsigned threads : {1, 2}) {
    const Options options{.threads = threads,
                          .solutionLimit = 500,
                          .onProgress = [](const Progress&) {},
                          .progressEvery = Seconds(0),
                          .sliceSteps = 50};
    EXPECT_EQ(all(Endless{}, options).value.back(), std::vector{499});
    EXPECT_EQ(count(Endless{}, options).value, 500U);
  }
  EXPECT_TRUE(std::isinf(estimate(Endless{}).value.nodes));
  EXPECT_FALSE(check(Endless{}, {.timeLimit = Seconds(0.05)}).coversWholeTree);
  EXPECT_THROW(count(Endless{}, {.shard = {1, 2}}), std::invalid_argument);
}

struct Outside {
  int* depth;

  static auto candidates() { return std::views::iota(0, 2); }
  void apply(int /*move*/) const { ++*depth; }
  void undo(int /*move*/) const { --*depth; }
  bool isComplete() const { return *depth == 5; }
};

TEST(Pitfalls, LeavingALazyRangeEarlyUndoesItsMoves) {
  int depth = 0;
  for (const auto& moves : solutions(Outside{&depth})) {
    if (moves.back() == 1) break;
  }
  EXPECT_EQ(depth, 0);
}

TEST(Pitfalls, DealingShardsHeedsTheStopToken) {
  backtrack::StopSource source;
  source.request_stop();
  const auto result =
      count(support::Bits{60}, {.stopToken = source.get_token(), .shard = {1, maxShards}});
  EXPECT_EQ(result.status, Status::canceled);
  EXPECT_EQ(result.statistics.nodes, 0U);
}

struct Trapped : support::Bits {
  bool apply(int bit) {
    Bits::apply(bit);
    return bit == 0;
  }
  static bool allow(int bit) { return bit == 0; }
  int bounds = 0;
};

TEST(Pitfalls, CheckPointsOutLikelyMistakes) {
  const CheckReport report = check(Trapped{{2}});
  EXPECT_TRUE(report);
  EXPECT_THAT(report.warnings,
              ElementsAre(HasSubstr("apply() returns a bool"), HasSubstr("`allow` is never used")));
  EXPECT_THAT(toText(report), HasSubstr("Warning: "));
}

}  // namespace pitfalls_test
