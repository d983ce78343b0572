#include <backtrack/calls.hpp>
#include <backtrack/problems/queens.hpp>

#include <gtest/gtest.h>

#include <cstdint>
#include <random>
#include <stdexcept>

#include "support/plain_device.hpp"
#include "support/random_board.hpp"
#include "support/split_terms.hpp"

namespace backtrack::detail::split::gpu {
namespace {

void expectTheTermsOfTheCpu(const Plan& plan, const Lists& lists) {
  Counter onCpu;
  Counter onDevice(lists);
  visitTerms(plan, [&](const Term& term) {
    ASSERT_EQ(onDevice.count(term), onCpu.count(term)) << plan.size();
  });
}

void expectTheTermsOfEachRevision(const Device& device, int largestSize) {
  for (int revision = 1; revision <= SplitQueens::latestRevision; ++revision) {
    for (int n = 0; n <= largestSize; ++n) {
      expectTheTermsOfTheCpu(Plan(QueensBoard(n), revision), Lists(device));
    }
  }
  expectTheTermsOfTheCpu(emptyPlan(12, {20, 30, 100, 60, 2}), Lists(device));
  expectTheTermsOfTheCpu(emptyPlan(11), Lists(device, 0));
}

void expectTheCountsOfAPlainSearch(const Device& device, int boards, int largestSize) {
  Random random(8);
  int solvable = 0;
  for (int round = 0; round < boards; ++round) {
    const int n = 1 + round % largestSize;
    QueensBoard board = round % 3 == 0 ? QueensBoard(n) : support::randomBoard(n, random);
    if (round % 3 == 0) board.block({static_cast<int>(random.below(n)), 0});
    const std::uint64_t expected = backtrack::count(QueensOnBoard<BitmaskQueens>(board)).value;
    const Plan plan(board, SplitQueens::latestRevision);
    ASSERT_EQ(sumOfTerms(plan, Lists(device)), expected) << board.identity();
    solvable += expected > 0 ? 1 : 0;
  }
  EXPECT_GT(solvable, boards / 4);
}

TEST(ListsForAGpu, GiveEachTermTheValueThatTheCpuGives) {
  expectTheTermsOfEachRevision(PlainDevice(), 12);
}

TEST(ListsForAGpu, CountBoardsWithGivensAndBlocksLikeAPlainSearch) {
  expectTheCountsOfAPlainSearch(PlainDevice(), 100, 10);
}

class OnAGpu : public testing::Test {
 protected:
  void SetUp() override try { firstDevice(); } catch (const std::invalid_argument& reason) {
    GTEST_SKIP() << reason.what();
  }
};

TEST_F(OnAGpu, EachTermHasTheValueThatTheCpuGives) {
  expectTheTermsOfEachRevision(firstDevice(), 17);
}

TEST_F(OnAGpu, BoardsWithGivensAndBlocksAreCountedLikeAPlainSearch) {
  expectTheCountsOfAPlainSearch(firstDevice(), 260, 13);
}

TEST_F(OnAGpu, TermsOfEveryBalanceOfLargeBoardsHaveTheValueThatTheCpuGives) {
  std::mt19937 random(5);
  for (int n = 20; n <= SplitQueens::maxSize; ++n) {
    const Plan plan = emptyPlan(n);
    std::uint64_t solutions = 0;
    for (int round = 0; round < 3 * plan.children({}); ++round) {
      const Term term = randomTerm(plan, round / 3, random);
      const std::uint64_t expected = Counter().count(term);
      EXPECT_EQ(Counter(Lists(firstDevice())).count(term), expected) << n << ' ' << round;
      solutions += expected;
    }
    EXPECT_GT(solutions, 0U) << n;
  }
}

// OEIS A000170 and A002562.
TEST_F(OnAGpu, ThreadsGiveThePublishedCounts) {
  SplitQueens all(19);
  all.useGpu();
  EXPECT_EQ(backtrack::count(all, {.threads = 8}).value, 4'968'057'848U);
  BurnsideQueens classes(18);
  classes.useGpu();
  EXPECT_EQ(backtrack::count(classes, {.threads = 3}).value / BurnsideQueens::divisor, 83'263'591U);
}

}  // namespace
}  // namespace backtrack::detail::split::gpu
