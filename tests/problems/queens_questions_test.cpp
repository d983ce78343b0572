#include <backtrack/calls.hpp>
#include <backtrack/problems/queens.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <vector>

#include "queens/split/halves.hpp"
#include "support/random_board.hpp"
#include "support/split_terms.hpp"

namespace queens_questions_test {

using namespace backtrack;

std::vector<Placement> listOf(const QueensBoard& board) {
  return all(QueensOnBoard<BitmaskQueens>(board)).value;
}

HeatMap heatOf(const std::vector<Placement>& solutions, int n) {
  HeatMap heat(n, std::vector<std::uint64_t>(n));
  for (const Placement& queens : solutions) {
    for (int row = 0; row < n; ++row) ++heat[row][queens[row]];
  }
  return heat;
}

QueensBoard withBlockedCorner(int n) {
  QueensBoard board(n);
  board.block({0, 0});
  return board;
}

/// Large enough for the color split to answer, and small enough to list.
std::vector<QueensBoard> boardsForTheSplit() {
  QueensBoard withGiven(14);
  withGiven.place({13, 4});
  return {QueensBoard(13), withBlockedCorner(13), withGiven};
}

TEST(QueensQuestions, TheFastestCounterDependsOnTheMarks) {
  for (const QueensBoard& board : boardsForTheSplit()) {
    EXPECT_EQ(fastestCounter(board), QueensCounter::split) << board.identity();
  }
  EXPECT_EQ(fastestCounter(withBlockedCorner(8)), QueensCounter::bitmask);
  EXPECT_EQ(fastestCounter(withBlockedCorner(33)), QueensCounter::mrv);
  QueensBoard nearlyFull(26);
  const Placement queens = constructQueens(26).value();
  for (int row = 0; row < 16; ++row) nearlyFull.place({row, queens[row]});
  EXPECT_NE(fastestCounter(nearlyFull), QueensCounter::split);
}

TEST(QueensQuestions, SmallBoardsAgreeWithTheirLists) {
  Random random(1);
  for (int round = 0; round < 60; ++round) {
    const int n = round % 10;
    const QueensBoard board =
        round < 10 || n == 0 ? QueensBoard(n) : support::randomBoard(n, random);
    SCOPED_TRACE(board.identity());
    const std::vector<Placement> list = listOf(board);
    EXPECT_EQ(queensHeatMap(board).value, heatOf(list, n));
    for (std::size_t index = 0; index < list.size(); index += 1 + list.size() / 8) {
      EXPECT_EQ(nthQueens(board, index + 1).value, list[index]);
    }
    const auto past = nthQueens(board, list.size() + 1);
    EXPECT_FALSE(past.value);
    EXPECT_EQ(past.statistics.solutions, list.size());
    EXPECT_EQ(sampleQueens(board, 3).value.size(), list.empty() ? 0U : 3U);
  }
}

TEST(QueensQuestions, TheSplitAgreesWithTheList) {
  for (const QueensBoard& board : boardsForTheSplit()) {
    SCOPED_TRACE(board.identity());
    const std::vector<Placement> list = listOf(board);
    const auto heat = queensHeatMap(board, {.threads = 2});
    EXPECT_EQ(heat.value, heatOf(list, board.size()));
    EXPECT_EQ(heat.statistics.solutions, list.size());
    for (const std::size_t number : {std::size_t{1}, list.size() / 2, list.size()}) {
      EXPECT_EQ(nthQueens(board, number, {.threads = 2}).value, list[number - 1]);
    }
  }
}

TEST(QueensQuestions, KnownAnswersForSixteenQueens) {
  EXPECT_EQ(nthQueens(QueensBoard(16), 1'000'000).value,
            (Placement{1, 15, 10, 0, 4, 9, 12, 3, 7, 2, 13, 6, 14, 11, 8, 5}));
  EXPECT_EQ(queensHeatMap(QueensBoard(16), {.threads = 2}).value[0][0], 14'772'512U - 14'336'284U);
}

TEST(QueensQuestions, AnEarlySolutionOfALargeBoardNeedsNoWholeCount) {
  EXPECT_EQ(nthQueens(QueensBoard(25), 2).value,
            all(BitmaskQueens(25), {.solutionLimit = 2}).value.back());
}

// So uniform positions give uniform solutions.
TEST(QueensQuestions, ThePositionsInTheTermsAreEachSolutionOnce) {
  const QueensBoard board = withBlockedCorner(10);
  for (const auto& kernel : detail::split::availableKernels()) {
    detail::split::Counter counter{detail::split::Lists(kernel)};
    std::vector<Placement> spelled;
    visitTerms(detail::split::Plan(board, 1), [&](const detail::split::Term& term) {
      std::vector<std::uint64_t> positions(counter.count(term));
      for (std::size_t index = 0; index < positions.size(); ++index) positions[index] = index;
      for (Placement& queens :
           detail::split::Halves(term, counter.lists()).solutionsAt(positions)) {
        spelled.push_back(std::move(queens));
      }
    });
    std::ranges::sort(spelled);
    EXPECT_EQ(spelled, listOf(board)) << kernel.name;
  }
}

// Solutions that are drawn uniformly fall evenly into equal parts of the list.
TEST(QueensQuestions, SamplesAreUniformAndTheSameOnAnyThreads) {
  constexpr std::size_t draws = 20'000;
  constexpr std::size_t parts = 200;
  for (const QueensBoard& board : boardsForTheSplit()) {
    const std::vector<Placement> list = listOf(board);
    const std::vector<Placement> drawn = sampleQueens(board, draws, {.seed = 7}).value;
    ASSERT_EQ(drawn.size(), draws);
    EXPECT_EQ(sampleQueens(board, draws, {.threads = 3, .seed = 7}).value, drawn);
    EXPECT_NE(sampleQueens(board, 2, {.seed = 8}).value, sampleQueens(board, 2, {.seed = 9}).value);
    std::vector<double> inPart(parts);
    for (const Placement& queens : drawn) {
      const auto place = std::ranges::lower_bound(list, queens);
      ASSERT_TRUE(place != list.end() && *place == queens);
      ++inPart[(place - list.begin()) * parts / list.size()];
    }
    constexpr double mean = 1.0 * draws / parts;
    double chiSquared = 0;
    for (const double found : inPart) chiSquared += std::pow(found - mean, 2) / mean;
    EXPECT_LT(chiSquared, 280) << board.identity();  // four standard deviations
  }
}

TEST(QueensQuestions, ALimitOrAStopLeavesNoValue) {
  const QueensBoard board(20);
  const auto heat = queensHeatMap(board, {.nodeLimit = 8});
  EXPECT_EQ(heat.status, Status::nodeLimit);
  EXPECT_TRUE(heat.value.empty());
  const auto queens = nthQueens(board, 30'000'000'000, {.nodeLimit = 20});
  EXPECT_EQ(queens.status, Status::nodeLimit);
  EXPECT_FALSE(queens.value);
  backtrack::StopSource
      stop;  // NOLINT(misc-const-correctness): request_stop is not const in the standard
  stop.request_stop();
  const auto drawn = sampleQueens(board, 1, {.stopToken = stop.get_token()});
  EXPECT_EQ(drawn.status, Status::canceled);
  EXPECT_TRUE(drawn.value.empty());
}

TEST(QueensQuestions, RefuseWhatHasNoMeaning) {
  EXPECT_THROW(nthQueens(QueensBoard(8), 0), std::invalid_argument);
  EXPECT_THROW(queensHeatMap(QueensBoard(8), {.shard = {1, 2}}), std::invalid_argument);
  EXPECT_THROW(sampleQueens(QueensBoard(8), 1, {.solutionLimit = 1}), std::invalid_argument);
}

}  // namespace queens_questions_test
