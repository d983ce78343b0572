#include "support/random_tree.hpp"

#include <backtrack/backtrack.hpp>

#include <gtest/gtest.h>

#include <array>
#include <chrono>
#include <cmath>
#include <thread>

namespace long_runs_test {

using namespace backtrack;
using namespace support;
using namespace std::chrono_literals;

TEST(Limits, ANodeLimitIsExactAndHoldsForAllThreadsTogether) {
  for (const unsigned threads : {1, 2, 8}) {
    const auto counted = count(Bits{60}, {.threads = threads, .nodeLimit = 100'000});
    EXPECT_EQ(counted.status, Status::nodeLimit);
    EXPECT_EQ(counted.statistics.nodes, 100'000U);
    EXPECT_EQ(all(Bits{60}, {.threads = threads, .nodeLimit = 62}).value.size(), 2U);
  }
}

TEST(Limits, ANodeLimitThatIsJustEnoughFinishesTheSearch) {
  for (const unsigned threads : {1, 2, 8}) {
    EXPECT_EQ(count(Bits{10}, {.threads = threads, .nodeLimit = 2047}).status, Status::exhausted);
    EXPECT_EQ(count(Bits{10}, {.threads = threads, .nodeLimit = 2046}).status, Status::nodeLimit);
  }
}

TEST(Limits, ASolutionLimitGivesTheFirstSolutions) {
  const Paths expected{{0, 0, 0}, {0, 0, 1}, {0, 1, 0}};
  for (const unsigned threads : {1, 2, 8}) {
    const Options options{.threads = threads, .solutionLimit = 3};
    EXPECT_EQ(all(Bits{3}, options).value, expected);
    EXPECT_EQ(first(Bits{3}, options).value, expected[0]);
    const auto counted = count(Bits{60}, options);
    EXPECT_EQ(counted.value, 3U);
    EXPECT_EQ(counted.status, Status::solutionLimit);
    EXPECT_EQ(all(Bits{3}, {.threads = threads, .solutionLimit = 0}).value, Paths{});
  }
}

TEST(Limits, ATimeLimitEndsAnEndlessSearch) {
  for (const unsigned threads : {1, 2}) {
    EXPECT_EQ(count(Bits{200}, {.threads = threads, .timeLimit = 20ms}).status, Status::timeLimit);
  }
}

TEST(Limits, EndALazyRangeToo) {
  auto limited = solutions(Bits{60}, {.nodeLimit = 62});
  EXPECT_EQ(std::ranges::distance(limited), 2);
  EXPECT_EQ(limited.status(), Status::nodeLimit);
  EXPECT_EQ(std::ranges::distance(solutions(Bits{60}, {.solutionLimit = 5})), 5);
  EXPECT_THROW(solutions(Bits{1}, {.threads = 2}), std::invalid_argument);
}

/// Cheap leaves come first; then each leaf asks to stop, and is slow.
struct SlowsDown {
  backtrack::StopSource* source;
  int* slowLeaves;
  int leaf = -1;

  auto candidates() const { return std::views::iota(0, 1'000'000'000); }
  void apply(int move) { leaf = move; }
  void undo(int /*move*/) { leaf = -1; }
  bool isComplete() const { return leaf >= 0; }
  std::uint64_t multiplicity() const {
    if (leaf > 1000) {
      source->request_stop();
      ++*slowLeaves;
      std::this_thread::sleep_for(10ms);
    }
    return 1;
  }
};

TEST(Limits, AStopTokenIsHeardBetweenSlowLeaves) {
  backtrack::StopSource source;
  int slowLeaves = 0;
  const auto result =
      count(SlowsDown{&source, &slowLeaves}, {.stopToken = source.get_token(), .sliceSteps = 5000});
  EXPECT_EQ(result.status, Status::canceled);
  EXPECT_GT(result.value, 1000U);
  EXPECT_LT(slowLeaves, 1000);
}

/// Counts its moves, and asks to stop at one of them.
struct StopsAtAMove : Bits {
  StopSource* source;
  int stopAt;
  int* moves;

  void apply(int bit) {
    if (++*moves == stopAt) source->request_stop();
    Bits::apply(bit);
  }
};

TEST(Limits, AStopIsHeardAfterTheFirstMoveAndAfterEachThatIsReplayed) {
  Snapshot deep;
  count(Bits{200}, {.nodeLimit = 150, .onSnapshot = [&](const Snapshot& now) { deep = now; }});
  for (const Snapshot& start : {Snapshot{}, deep}) {
    StopSource source;
    int moves = 0;
    const StopsAtAMove problem{{200}, &source, 1, &moves};
    EXPECT_EQ(count(problem, {.stopToken = source.get_token(), .resume = start}).status,
              Status::canceled);
    EXPECT_LE(moves, 5);
  }
}

struct CountsUndoing : Bits {
  int* undone;

  void undo(int bit) {
    ++*undone;
    Bits::undo(bit);
  }
};

struct CountsUndoingWithoutGlobals : CountsUndoing {};

}  // namespace long_runs_test

template <>
inline constexpr bool
    backtrack::detail::mayShareState<long_runs_test::CountsUndoingWithoutGlobals> = false;

namespace long_runs_test {

TEST(Limits, OnlyAProblemThatMayHaveGlobalsIsRewoundAtTheEnd) {
  int undone = 0;
  first(CountsUndoingWithoutGlobals{{{200}, &undone}}, {.nodeLimit = 100});
  EXPECT_EQ(undone, 0);
  first(CountsUndoing{{200}, &undone}, {.nodeLimit = 100});
  EXPECT_EQ(undone, 99);
}

/// The first child of the root is a leaf; the second holds all the other nodes.
struct Lopsided : Bits {
  bool isComplete() const { return bits.size() == n || bits == std::vector{0}; }
};

TEST(Progress, FollowsTheWorkDoneInALopsidedTree) {
  double error = 0;
  int reports = 0;
  // Probes get a share of the time, so the pauses buy enough of them on any machine.
  const auto note = [&](const Progress& progress) {
    std::this_thread::sleep_for(20ms);
    EXPECT_LT(progress.fraction, 1);
    error += std::abs(progress.fraction - static_cast<double>(progress.nodes) / 4097);
    ++reports;
  };
  count(Lopsided{{12}}, {.onProgress = note, .progressEvery = 0s, .sliceSteps = 128});
  EXPECT_GE(reports, 32);
  EXPECT_LT(error / reports, 0.2);  // by finished children of the root, it would be 0.25
}

/// Keeps its state as a beginner might.
struct GlobalPermutations {
  static inline std::array<bool, 7> used{};
  int depth = 0;

  auto candidates() const { return std::views::iota(0, 7); }
  bool allows(int item) const { return !used.at(item); }
  void apply(int item) {
    used.at(item) = true;
    ++depth;
  }
  void undo(int item) {
    used.at(item) = false;
    --depth;
  }
  bool isComplete() const { return depth == 7; }
};

TEST(Progress, DoesNotDisturbAProblemWithGlobalsOnOneThread) {
  const Options options{
      .onProgress = [](const Progress&) {}, .progressEvery = 0s, .sliceSteps = 10};
  EXPECT_EQ(count(GlobalPermutations{}, options).value, 5040U);
  EXPECT_TRUE(first(GlobalPermutations{}).value);
  EXPECT_NEAR(estimate(GlobalPermutations{}, {.probes = 2000}).value.solutions, 5040, 200);
}

TEST(Estimate, IsWithinItsStandardErrorsAndTheSameForOneSeed) {
  const RandomTree<Offer::iota> tree = support::bushyTree<RandomTree<Offer::iota>>();
  const Statistics exact = Oracle(tree).counters;
  const Estimate guess = estimate(tree, {.seed = 5, .probes = 20'000}).value;
  EXPECT_NEAR(guess.nodes, static_cast<double>(exact.nodes), 4 * guess.nodesError);
  EXPECT_NEAR(guess.solutions, static_cast<double>(exact.solutions), 4 * guess.solutionsError);
  EXPECT_LT(guess.nodesError, guess.nodes / 20);
  EXPECT_GT(guess.seconds, 0);
  EXPECT_EQ(estimate(tree, {.seed = 5, .probes = 20'000}).value.nodes, guess.nodes);
  EXPECT_NE(estimate(tree, {.seed = 6, .probes = 20'000}).value.nodes, guess.nodes);
}

TEST(Estimate, IsInfiniteForATreePastTheRangeOfADouble) {
  EXPECT_TRUE(std::isinf(estimate(Bits{5000}).value.nodes));
}

/// Few different costs, so that ties are common.
template <bool Extends>
struct Costly : RandomTree<Offer::iota, Extends> {
  using RandomTree<Offer::iota, Extends>::RandomTree;

  int bound() const {
    int sum = 0;
    for (const std::uint64_t hash : this->hashes) sum += hash / 100 % 3 == 0 ? 1 : 0;
    return sum;
  }
  int cost() const { return bound() + (this->hashes.size() < 6 ? 3 : 0); }
};

template <class P>
void expectFirstOfTheCheapest(const P& tree) {
  std::optional<std::vector<int>> expected;
  int least = 1000;
  for (const std::vector<int>& path : Oracle(tree).solutions) {
    P node = tree;
    for (const int move : path) node.apply(move);
    if (node.cost() < least) std::tie(least, expected) = std::pair(node.cost(), path);
  }
  for (const unsigned threads : {1, 2, 8}) {
    EXPECT_EQ(best(tree, {.threads = threads, .sliceSteps = 2}).value, expected);
  }
  Snapshot saved;
  Options options{
      .threads = 2, .nodeLimit = 20, .onSnapshot = [&](const Snapshot& now) { saved = now; }};
  while (isPartial(best(tree, options).status)) options.resume = saved;
  EXPECT_EQ(best(tree, {.resume = saved}).value, expected);
}

TEST(Best, IsTheFirstOfTheCheapestOnAnyThreadsAndAcrossSnapshots) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    expectFirstOfTheCheapest(Costly<false>(seed));
    expectFirstOfTheCheapest(Costly<true>(seed));
  }
}

TEST(Best, PrunesByItsBoundAndKeepsTheBestSoFarAtALimit) {
  const auto tree = support::bushyTree<Costly<false>>();
  const auto whole = best(tree);
  EXPECT_LT(whole.statistics.nodes, Oracle(tree).counters.nodes / 2);
  const auto partial = best(tree, {.nodeLimit = whole.statistics.nodes - 1});
  EXPECT_EQ(partial.status, Status::nodeLimit);
  EXPECT_TRUE(partial.value);
}

}  // namespace long_runs_test
