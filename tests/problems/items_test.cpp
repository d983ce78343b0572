#include <backtrack/backtrack.hpp>
#include <backtrack/problems/formulas.hpp>
#include <backtrack/problems/permutations.hpp>
#include <backtrack/problems/subsets.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <set>

namespace items_test {

using namespace backtrack;
using Items = std::vector<int>;
using Lists = std::vector<Items>;

Items upTo(int n) {
  Items items(n);
  std::iota(items.begin(), items.end(), 1);
  return items;
}

/// Every distinct prefix of every arrangement; sorted, for subsets.
Lists bruteForce(Items items, std::size_t shortest, std::size_t longest, bool sorts) {
  std::set<Items> found;
  std::ranges::sort(items);
  do {
    for (std::size_t size = shortest; size <= std::min(longest, items.size()); ++size) {
      Items prefix(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(size));
      if (sorts) std::ranges::sort(prefix);
      found.insert(prefix);
    }
  } while (std::ranges::next_permutation(items).found);
  return {found.begin(), found.end()};
}

template <class P>
Lists sortedSolutions(const P& problem, bool sortsEach) {
  EXPECT_TRUE(check(problem, {.nodeLimit = 100})) << check(problem);
  Lists lists = all(problem, {.threads = 2, .sliceSteps = 5}).value;
  if (sortsEach) std::ranges::for_each(lists, std::ranges::sort);
  std::ranges::sort(lists);
  return lists;
}

TEST(Items, EveryStrategyAgreesWithBruteForceOnRepeatedItems) {
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    Items items(random.below(7));
    for (int& item : items) item = static_cast<int>(random.below(4));
    std::optional<std::size_t> size;
    if (round % 3 > 0) size = random.below(items.size() + 2);
    SCOPED_TRACE(toText(items) + " size " + (size ? toText(*size) : "any"));
    const auto counts = ItemGroups(items).counts;

    const std::size_t length = size.value_or(items.size());
    const Lists orders = bruteForce(items, length, length, false);
    EXPECT_EQ(sortedSolutions(Permutations(items, size), false), orders);
    EXPECT_EQ(sortedSolutions(SwapPermutations(items, size), false), orders);
    EXPECT_EQ(countPermutations(counts, size), orders.size());

    const Lists subsets = bruteForce(items, size.value_or(0), length, true);
    EXPECT_EQ(sortedSolutions(Subsets(items, size), true), subsets);
    EXPECT_EQ(sortedSolutions(BinarySubsets(items, size), true), subsets);
    EXPECT_EQ(countSubsets(counts, size), subsets.size());
  }
}

TEST(Items, PermutationsAreLexicographicByFirstAppearance) {
  EXPECT_EQ(all(Permutations(Items{2, 1, 2})).value, (Lists{{2, 2, 1}, {2, 1, 2}, {1, 2, 2}}));
}

TEST(Items, NineEqualItemsTakeTenNodes) {
  for (const auto& result : {all(Permutations(Items(9, 1))), all(SwapPermutations(Items(9, 1)))}) {
    EXPECT_EQ(result.value.size(), 1U);
    EXPECT_EQ(result.statistics.nodes, 10U);
  }
}

TEST(Items, ASizeSkipsTheRestOfTheTree) {
  EXPECT_EQ(all(BinarySubsets(upTo(33), 2)).value.size(), 528U);
  const auto pairs = all(Subsets(upTo(500), 2));
  EXPECT_EQ(pairs.value.size(), 124'750U);
  EXPECT_EQ(pairs.statistics.nodes, 1U + 499 + 124'750);
  EXPECT_EQ(all(Subsets(upTo(100), 99)).statistics.deadEnds, 0U);
  EXPECT_EQ(all(BinarySubsets(upTo(100), 99)).statistics.deadEnds, 0U);
  EXPECT_EQ(all(Permutations(upTo(100), 101)).statistics.nodes, 1U);
}

TEST(Items, TheFirstPermutationOfManyTakesLinearWork) {
  const auto result = first(Permutations(upTo(100'000)));
  EXPECT_EQ(result.value, upTo(100'000));
  EXPECT_EQ(result.statistics.tried, 100'000U);
}

TEST(Items, TheLopsidedTreeOfSubsetsIsEstimatedWell) {
  EXPECT_NEAR(estimate(Subsets(upTo(40)), {.probes = 5000}).value.nodes / 0x1p40, 1, 0.2);
}

struct Unordered {
  char name;
  bool operator==(const Unordered&) const = default;
};

TEST(Items, NeedOnlyEquality) {
  EXPECT_EQ(count(Subsets(std::vector<Unordered>{{'a'}, {'b'}, {'a'}})).value, 6U);
}

TEST(Items, FormulasAreExactPastSixtyFourBits) {
  const std::vector<std::size_t> distinct(100, 1);
  EXPECT_EQ(countSubsets(distinct).str(), "1267650600228229401496703205376");
  EXPECT_EQ(countSubsets(distinct, 50).str(), "100891344545564193334812497256");
  EXPECT_EQ(countPermutations(std::vector<std::size_t>(25, 1)).str(), "15511210043330985984000000");
  EXPECT_EQ(countPermutations({1, 4, 4, 2}), 34'650);  // MISSISSIPPI
}

}  // namespace items_test
