// A search that remembers states gets on in short runs.
#include "support/exercises.hpp"

#include <backtrack/calls.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <ranges>
#include <stdexcept>
#include <utility>

namespace subtotals_test {

using namespace backtrack;

/// Takes or leaves each of the numbers 2, 4, 6 and so on, and comes as near to a target as it can.
struct EvenSums {
  int numbers;
  int missing;
  int next = 1;

  static std::array<int, 2> candidates() { return {1, 0}; }
  bool allows(int taken) const { return next <= numbers && 2 * next * taken <= missing; }
  void apply(int taken) { missing -= 2 * next++ * taken; }
  void undo(int taken) { missing += 2 * --next * taken; }
  bool isComplete() const { return next > numbers; }
  int cost() const { return missing; }
  int costSoFar() const { return missing; }
  auto stateKey() const { return std::pair(next, missing); }
};

struct ExactEvenSums : EvenSums {
  bool isComplete() const { return next > numbers && missing == 0; }
};

/// Runs the call whole, and then in runs of a tenth of those nodes, which may take twice as many.
void expectToGetOn(const auto& call, unsigned threads = 1) {
  const auto whole = call(Options{});
  Snapshot saved;
  Options options{.threads = threads,
                  .nodeLimit = whole.statistics.nodes / 10,
                  .onSnapshot = [&saved](const Snapshot& now) { saved = now; }};
  auto result = call(options);
  for (int runs = 1; runs < 20 && isPartial(result.status); ++runs) {
    options.resume = saved;
    result = call(options);
  }
  EXPECT_EQ(result.status, whole.status);
  EXPECT_EQ(result.value, whole.value);
}

TEST(Subtotals, LetACountGetOnInShortRuns) {
  const auto tilings = [](const Options& o) { return count(support::Dominoes{10, 8}, o); };
  expectToGetOn(tilings);
  expectToGetOn(tilings, 3);
  expectToGetOn([](const Options& o) { return count(EvenSums{30, 401}, o); });
}

/// Writes a number as a sum of different parts, in rising order. Each state has many children, and
/// the search asks for nearly all states again and again.
struct Partition {
  int missing;
  int last = 0;

  auto candidates() const { return std::views::iota(last + 1, std::max(last, missing) + 1); }
  int apply(int part) {
    missing -= part;
    return std::exchange(last, part);
  }
  void undo(int part, int before) {
    missing += part;
    last = before;
  }
  bool isComplete() const { return missing == 0; }
  auto stateKey() const { return std::pair(missing, last); }
};

TEST(Subtotals, LetACountGetOnThatNeedsItsWholeTable) {
  ASSERT_EQ(count(Partition{100}).value, 444'793U);
  expectToGetOn([](const Options& o) { return count(Partition{100}, o); });
}

TEST(Subtotals, LetAPickGetOnInShortRuns) {
  const support::Dominoes board{8, 8};
  expectToGetOn([&](const Options& o) { return nth(board, 12'000'000U, o); });
  expectToGetOn([&](const Options& o) { return sample(board, 3, o); });
}

TEST(Subtotals, LetAProofThatThereIsNoSolutionGetOnInShortRuns) {
  expectToGetOn([](const Options& o) { return first(ExactEvenSums{{30, 401}}, o); });
}

TEST(Subtotals, LetTheProofOfAnOptimumGetOnInShortRuns) {
  expectToGetOn([](const Options& o) { return best(EvenSums{30, 401}, o); });
}

Snapshot snapshotOf(const auto& problem, Options options) {
  Snapshot saved;
  options.onSnapshot = [&saved](const Snapshot& now) { saved = now; };
  count(problem, options);
  return saved;
}

TEST(Subtotals, OutliveARunThatStopsBeforeItHasReadThem) {
  const support::Dominoes board{8, 8};
  const Snapshot saved = snapshotOf(board, {.nodeLimit = 1000});
  ASSERT_GT(saved.subtotals.size(), 100U);
  EXPECT_EQ(snapshotOf(board, {.timeLimit = Seconds(0), .resume = saved}).subtotals.size(),
            saved.subtotals.size());
  EXPECT_TRUE(snapshotOf(board, {.resume = saved}).subtotals.empty());
  EXPECT_EQ(count(board, {.resume = saved, .memoryLimit = 50'000}).value, 12'988'816U);
}

TEST(Subtotals, OfAnotherTreeAreRefused) {
  const support::Dominoes board{8, 8};
  Snapshot saved = snapshotOf(board, {.nodeLimit = 1000});
  saved.subtotals.at(0).moves.push_back(7);
  EXPECT_THROW(count(board, {.resume = saved}), std::invalid_argument);
}

struct MoveOnlyKey {
  std::unique_ptr<std::uint64_t> value;
  bool operator==(const MoveOnlyKey& other) const { return *value == *other.value; }
};

}  // namespace subtotals_test

template <>
struct std::hash<subtotals_test::MoveOnlyKey> {
  std::size_t operator()(const subtotals_test::MoveOnlyKey& key) const { return *key.value; }
};

namespace subtotals_test {

TEST(Subtotals, AskNothingMoreOfAKey) {
  struct Tiling : support::Dominoes {
    MoveOnlyKey stateKey() const { return {std::make_unique<std::uint64_t>(Dominoes::stateKey())}; }
  };
  expectToGetOn([](const Options& o) { return count(Tiling{{8, 8}}, o); });
}

TEST(Progress, OfARememberedCountHasNoFraction) {
  const Progress progress = snapshotOf(support::Dominoes{8, 8}, {.nodeLimit = 2000}).progress;
  EXPECT_EQ(progress.nodes, 2000U);
  EXPECT_EQ(progress.fraction, 0);
  EXPECT_FALSE(progress.remaining);
}

}  // namespace subtotals_test
