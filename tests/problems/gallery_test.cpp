#include "support/files.hpp"

#include <backtrack/backtrack.hpp>
#include <backtrack/problems/combination_sum.hpp>
#include <backtrack/problems/knapsack.hpp>
#include <backtrack/problems/knights_tour.hpp>
#include <backtrack/problems/parentheses.hpp>

#include <cstdlib>
#include <numeric>
#include <set>
#include <sstream>

namespace backtrack {
namespace {

using testing::ElementsAre;
using Sums = std::vector<std::vector<std::int64_t>>;

TEST(Gallery, EveryProblemObeysTheLaws) {
  const Options brief{.nodeLimit = 1000};
  for (const CheckReport& report :
       {check(Parentheses(5), brief), check(CombinationSum({-2, -1, 0, 1, 1, 2, 5}, 3), brief),
        check(CombinationSum({2, 3, 7}, 20, true), brief), check(KnightsTour(5), brief),
        check(KnightsTour(5, 0, KnightsTour::Order::plain), brief),
        check(Knapsack({{6, 3}, {8, 2}, {5, 2}, {0, 0}, {4, 0}, {0, 1}, {9, 7}}, 8), brief)}) {
    EXPECT_TRUE(report) << report;
  }
}

TEST(Parentheses, AreCountedByTheCatalanNumbers) {
  std::size_t pairs = 0;
  for (const std::uint64_t catalan : {1, 1, 2, 5, 14, 42, 132, 429, 1430}) {
    EXPECT_EQ(count(Parentheses(pairs++)).value, catalan);
  }
}

TEST(CombinationSum, GivesTheKnownAnswers) {
  EXPECT_EQ(all(CombinationSum({2, 3, 6, 7}, 7, true)).value, (Sums{{2, 2, 3}, {7}}));
  EXPECT_EQ(all(CombinationSum({10, 1, 2, 7, 6, 1, 5}, 8)).value,
            (Sums{{1, 1, 6}, {1, 2, 5}, {1, 7}, {2, 6}}));
  EXPECT_EQ(count(CombinationSum({-1, -2, -3, 10, 1, 2, 7, 6, 1, 5}, 8)).value, 31U);
}

TEST(CombinationSum, TakesThirtyOfAHundredOnesAlongOnePath) {
  const auto result = count(CombinationSum(std::vector<std::int64_t>(100, 1), 30));
  EXPECT_EQ(result.value, 1U);
  EXPECT_EQ(result.statistics.nodes, 31U);
}

TEST(CombinationSum, SeesAtTheRootThatATargetIsOutOfReach) {
  std::vector<std::int64_t> items(60);
  std::iota(items.begin(), items.end(), -30);
  EXPECT_EQ(count(CombinationSum(items, 436)).statistics.nodes, 1U);
  EXPECT_EQ(count(CombinationSum(items, -466)).statistics.nodes, 1U);
}

TEST(CombinationSum, AgreesWithEverySubsetOfRandomItems) {
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    std::vector<std::int64_t> items(random.below(9));
    for (auto& item : items) item = static_cast<std::int64_t>(random.below(9)) - 3;
    const auto target = static_cast<std::int64_t>(random.below(11)) - 4;
    std::set<std::vector<std::int64_t>> expected;
    for (unsigned mask = 0; mask < 1U << items.size(); ++mask) {
      std::multiset<std::int64_t> chosen;
      for (const int i : SetBits(mask)) chosen.insert(items[i]);
      if (std::reduce(chosen.begin(), chosen.end()) == target) {
        expected.emplace(chosen.begin(), chosen.end());
      }
    }
    ASSERT_EQ(all(CombinationSum(items, target)).value, Sums(expected.begin(), expected.end()))
        << toText(items) << " to " << target;
  }
}

TEST(CombinationSum, WithReuseCountsTheWaysToChangeADollar) {
  EXPECT_EQ(count(CombinationSum({1, 5, 10, 25, 25, 50}, 100, true)).value, 292U);
  EXPECT_EQ(count(CombinationSum({1, 5}, -3, true)).value, 0U);
}

TEST(CombinationSum, RefusesSumsWithoutEndOrPastTheLimits) {
  EXPECT_THROW(CombinationSum({0, 1}, 3, true), std::invalid_argument);
  EXPECT_THROW(CombinationSum({1}, maxSummands + 1, true), std::invalid_argument);
  EXPECT_THROW(CombinationSum({maxSummand + 1}, 3), std::invalid_argument);
}

TEST(KnightsTour, FiveByFiveHas1728DirectedTours) {
  EXPECT_EQ(count(KnightsTour(5), {.threads = 2}).value, 1728U);
}

TEST(KnightsTour, BothOrdersFind304ToursFromACorner) {
  EXPECT_EQ(count(KnightsTour(5, 0)).value, 304U);
  EXPECT_EQ(count(KnightsTour(5, 0, KnightsTour::Order::plain)).value, 304U);
}

TEST(KnightsTour, OfTheSmallestBoardsOnlyOneSquareHasATour) {
  for (int n = 1; n <= 4; ++n) EXPECT_EQ(count(KnightsTour(n)).value, n == 1 ? 1U : 0U);
}

TEST(KnightsTour, WarnsdorffToursAHundredByAHundredWithoutBacktracking) {
  const auto result = first(KnightsTour(100));
  ASSERT_TRUE(result.value);
  const std::vector<int>& path = *result.value;
  EXPECT_EQ(result.statistics.nodes, 10'001U);
  EXPECT_EQ(std::set(path.begin(), path.end()).size(), 10'000U);
  for (std::size_t i = 1; i < path.size(); ++i) {
    ASSERT_EQ(std::abs((path[i] / 100 - path[i - 1] / 100) * (path[i] % 100 - path[i - 1] % 100)),
              2);
  }
}

TEST(KnightsTour, AStartOnTheMinorityColorIsRejectedAtTheRoot) {
  const auto result = count(KnightsTour(99, 1));
  EXPECT_EQ(result.value, 0U);
  EXPECT_EQ(result.statistics.nodes, 1U);
}

KnapsackItem totalOf(const std::vector<KnapsackItem>& items, const auto& indices) {
  KnapsackItem total;
  for (const auto index : indices) {
    total.value += items[index].value;
    total.weight += items[index].weight;
  }
  return total;
}

TEST(Knapsack, BestAgreesWithBruteForceOnAnyNumberOfThreads) {
  Random random(2);
  const auto below = [&](std::size_t end) { return static_cast<std::int64_t>(random.below(end)); };
  for (int round = 0; round < 60; ++round) {
    std::vector<KnapsackItem> items(random.below(14));
    for (KnapsackItem& item : items) {
      item.weight = below(12);
      item.value = round % 2 == 0 ? below(12) : item.weight + 3;  // the latter bounds weakly
    }
    const std::int64_t capacity = below(50);
    std::int64_t optimum = 0;
    for (unsigned mask = 0; mask < 1U << items.size(); ++mask) {
      const KnapsackItem total = totalOf(items, SetBits(mask));
      if (total.weight <= capacity) optimum = std::max(optimum, total.value);
    }
    const auto alone = best(Knapsack(items, capacity)).value;
    ASSERT_TRUE(alone);
    EXPECT_EQ(totalOf(items, *alone).value, optimum);
    EXPECT_LE(totalOf(items, *alone).weight, capacity);
    for (const unsigned threads : {2, 8}) {
      EXPECT_EQ(best(Knapsack(items, capacity), {.threads = threads, .sliceSteps = 3}).value,
                alone);
    }
  }
}

TEST(Knapsack, TheBoundIsExactForNumbersWhoseProductsPass64Bits) {
  constexpr std::int64_t large = maxKnapsackTotal / 4;
  EXPECT_EQ(Shelf({{large, 2 * large}, {3 * large, large}}).mostValue(0, 2 * large),
            3 * large + large / 2);
  EXPECT_THROW(Shelf({{3 * large, 1}, {2 * large, 1}}), std::invalid_argument);
}

}  // namespace
}  // namespace backtrack
