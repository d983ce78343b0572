// Keys, rounds and orders on exercises with known answers.
#include "support/exercises.hpp"

#include <backtrack/backtrack.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <boost/multiprecision/cpp_int.hpp>

#include <bit>
#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <vector>

namespace memory_test {

using namespace backtrack;
using support::Dominoes;
using support::Golomb;
using support::Jugs;
using support::Maze;
using testing::HasSubstr;

struct Residue {
  Residue(std::uint64_t number) : value(number % 1'000'003) {}  // NOLINT(*-explicit-*)
  void operator+=(Residue other) { value = (value + other.value) % 1'000'003; }
  std::uint64_t value;
};

TEST(Key, MakesAHopelessCountInstant) {
  const auto counted = count(Dominoes{12, 12});
  EXPECT_EQ(counted.value, 53'060'477'521'960'000U);
  EXPECT_LT(counted.statistics.nodes, 200'000U);
  EXPECT_GT(counted.statistics.hits, 0U);
  EXPECT_GT(counted.statistics.states, 0U);
}

TEST(Key, ChangesNoAnswerWithLittleMemoryOrNone) {
  const auto roomy = count(Dominoes{6, 6}, {});
  const auto cramped = count(Dominoes{6, 6}, {.memoryLimit = 1000});
  const auto without = count(Dominoes{6, 6}, {.memo = false});
  EXPECT_THAT((std::vector{roomy.value, cramped.value, without.value}), testing::Each(6728U));
  EXPECT_LT(roomy.statistics.nodes, cramped.statistics.nodes);
  EXPECT_LT(cramped.statistics.nodes, without.statistics.nodes);
  EXPECT_EQ(without.statistics.hits, 0U);
}

/// Strings of bits, whose key is their length or, to no avail, the whole string.
struct Acyclic {
  static constexpr bool neverCycles = true;
  int length;
  bool isKeyWhole;
  std::uint64_t bits = 1;

  static auto candidates() { return std::views::iota(0U, 2U); }
  void apply(unsigned bit) { bits = 2 * bits + bit; }
  void undo(unsigned /*bit*/) { bits /= 2; }
  bool isComplete() const { return bits >> length == 1; }
  std::uint64_t stateKey() const { return isKeyWhole ? bits : std::bit_floor(bits); }
};

TEST(Key, IsPutAsideWhileItSparesNothingIfThereAreNoCycles) {
  const Acyclic problem{21, true};
  const auto counted = count(problem);
  EXPECT_EQ(counted.value, 1U << 21);
  EXPECT_GT(counted.statistics.states, 4096U);  // it is tried again and again
  EXPECT_LT(counted.statistics.states, counted.value / 100);
  EXPECT_EQ(count(problem, {.sliceSteps = 1000}).statistics, counted.statistics);
  EXPECT_EQ(count(Acyclic{60, false}).statistics.nodes, 121U);
}

TEST(CountAs, TakesAnyTypeThatAdds) {
  using boost::multiprecision::cpp_int;
  const Dominoes strip{200, 2};  // Fibonacci number 201
  const cpp_int exact("453973694165307953197296969697410619233826");
  EXPECT_EQ(countAs<cpp_int>(strip).value, exact);
  const Snapshot shared{.statistics = {.nodes = 1'000'000'000}};  // so hits are rare
  EXPECT_EQ(countAs<cpp_int>(strip, {.threads = 3, .resume = shared, .sliceSteps = 7}).value,
            exact);
  EXPECT_EQ(countAs<Residue>(strip).value.value, exact % 1'000'003);
  EXPECT_EQ(countAs<Residue>(strip, {}).value.value, exact % 1'000'003);
  EXPECT_THROW(count(strip), std::overflow_error);
  EXPECT_THROW(count(strip, {}), std::overflow_error);
}

TEST(Shortest, MeasuresFourLitersInSixMoves) {
  EXPECT_EQ(shortest(Jugs{}).value, (std::vector{1, 5, 2, 5, 1, 5}));
  EXPECT_EQ(shortest(Jugs{}, {.order = Order::breadthFirst}).value, shortest(Jugs{}).value);
}

TEST(Shortest, NeedsNoEstimateInAMaze) {
  const auto open = shortest(Maze{30});
  EXPECT_EQ(open.value.value().size(), 58U);
  const auto winding = shortest(Maze{61, true});
  EXPECT_EQ(winding.value.value().size(), 31U * 60 + 60);
  EXPECT_LT(winding.statistics.nodes, 500'000U);  // a round for each length would take 3 million
}

TEST(Best, NarrowsAndReportsEachImprovement) {
  std::vector<int> lengths;
  const auto note = [&](const std::vector<int>& marks, int length) {
    EXPECT_EQ(marks.back(), length);
    lengths.push_back(length);
  };
  const auto found = best(Golomb{7}, {.threads = 2}, {.onImprovement = note});
  EXPECT_EQ(found.value, (std::vector{1, 4, 10, 18, 23, 25}));
  EXPECT_EQ(found.cost, 25);
  EXPECT_THAT(lengths, testing::ElementsAre(30, 28, 27, 25));
  EXPECT_EQ(best(Golomb{7}).value, found.value);
}

TEST(Best, StartsFromABound) {
  EXPECT_EQ(best(Golomb{7}, {}, {.betterThan = 26}).cost, 25);
  const auto none = best(Golomb{7}, {}, {.betterThan = 25});
  EXPECT_EQ(none.value, std::nullopt);
  EXPECT_EQ(none.status, Status::exhausted);
}

TEST(Nth, CountsSubtreesInsteadOfListingThem) {
  const auto last = nth(Dominoes{80, 2}, 37'889'062'373'143'906U);  // Fibonacci number 81
  EXPECT_EQ(last.value, std::vector(80, 2));
  EXPECT_LT(last.statistics.nodes, 1000U);
}

TEST(Sample, DrawsEachSolutionEquallyOften) {
  std::map<std::vector<int>, int> draws;
  for (const auto& tiling : sample(Dominoes{4, 3}, 11'000, {.seed = 5}).value) ++draws[tiling];
  EXPECT_EQ(draws.size(), 11U);
  for (const auto& [tiling, times] : draws) EXPECT_NEAR(times, 1000, 120);
  EXPECT_NE(sample(Dominoes{8, 8}, 1, {.seed = 1}).value,
            sample(Dominoes{8, 8}, 1, {.seed = 2}).value);
}

/// Solutions lie below the root's last candidate alone, behind 2^40 dead ends.
struct BadStart {
  int depth = 0;
  int start = 0;

  static auto candidates() { return std::views::iota(0, 2); }
  bool allows(int /*move*/) const { return depth < 41; }
  void apply(int move) { start = depth++ == 0 ? move : start; }
  void undo(int /*move*/) { start = --depth == 0 ? 0 : start; }
  bool isComplete() const { return depth == 41 && start == 1; }
};

TEST(Orders, EscapeABadFirstChoice) {
  EXPECT_EQ(first(BadStart{}, {.nodeLimit = 100'000}).status, Status::nodeLimit);
  for (const Order order : {Order::restarts, Order::discrepancy})
    EXPECT_TRUE(first(BadStart{}, {.nodeLimit = 100'000, .order = order}).value);
}

TEST(Orders, RestartsProveThatThereIsNoSolution) {
  const auto none = first(Dominoes{5, 5}, {.order = Order::restarts});
  EXPECT_EQ(none.value, std::nullopt);
  EXPECT_EQ(none.status, Status::exhausted);
}

TEST(Orders, AlternatingTurnsToRestartsAlikeOnThreadsAndWhenResumed) {
  const auto alone = first(BadStart{}, {.nodeLimit = 200'000, .order = Order::alternating});
  ASSERT_TRUE(alone.value);
  EXPECT_GT(alone.statistics.nodes, 100'000U);
  EXPECT_EQ(first(BadStart{}, {.threads = 3, .order = Order::alternating}).value, alone.value);

  Options options{.nodeLimit = 50'010, .order = Order::alternating};
  Snapshot last;
  options.onSnapshot = [&last](const Snapshot& snapshot) { last = snapshot; };
  auto resumed = first(BadStart{}, options);
  while (isPartial(resumed.status)) {
    options.resume = last;
    resumed = first(BadStart{}, options);
  }
  EXPECT_EQ(resumed.value, alone.value);
}

/// A full binary tree without a solution.
struct Barren {
  int levelsLeft;

  auto candidates() const { return std::views::iota(0, levelsLeft > 0 ? 2 : 0); }
  void apply(int /*move*/) { --levelsLeft; }
  void undo(int /*move*/) { ++levelsLeft; }
  bool isComplete() const { return false; }
};

TEST(Orders, AlternatingProvesThatThereIsNoSolutionInFewMoreNodes) {
  const std::uint64_t plain = first(Barren{18}).statistics.nodes;
  const auto none = first(Barren{18}, {.order = Order::alternating});
  EXPECT_EQ(none.status, Status::exhausted);
  EXPECT_GT(none.statistics.nodes, plain);
  EXPECT_LT(none.statistics.nodes, 4 * plain);
}

TEST(Orders, AQueueStopsAtTheMemoryLimit) {
  const auto stopped = first(BadStart{}, {.memoryLimit = 20'000, .order = Order::breadthFirst});
  EXPECT_EQ(stopped.status, Status::memoryLimit);
  EXPECT_TRUE(isPartial(stopped.status));
}

TEST(Orders, RefuseWhatMakesNoSense) {
  EXPECT_THROW(count(Jugs{}, {.order = Order::restarts}), std::invalid_argument);
  EXPECT_THROW(count(Jugs{}, {.order = Order::alternating}), std::invalid_argument);
  EXPECT_THROW(shortest(Jugs{}, {.order = Order::discrepancy}), std::invalid_argument);
}

template <class P>
void expectFault(P problem, Fault::Kind kind, const char* words) {
  const CheckReport report = check(problem, {.nodeLimit = 3000});
  ASSERT_FALSE(report);
  EXPECT_EQ(report.faults[0].kind, kind) << report;
  EXPECT_THAT(report.faults[0].explanation, HasSubstr(words));
}

TEST(CheckOfMembers, PassesRightOnes) {
  EXPECT_TRUE(check(Jugs{}));
  EXPECT_TRUE(check(Dominoes{4, 4}));
  EXPECT_TRUE(check(Golomb{4, 15}));
}

TEST(CheckOfMembers, FindsAKeyThatJoinsDifferentStates) {
  struct Forgetful : Dominoes {
    int stateKey() const { return square; }
  };
  expectFault(Forgetful{{4, 4}}, Fault::Kind::stateKey, "stateKey");
}

struct BoastfulJugs : Jugs {
  static constexpr bool neverCycles = true;
};

TEST(CheckOfMembers, FindsACycleThatWasDenied) {
  expectFault(BoastfulJugs{}, Fault::Kind::stateKey, "neverCycles");
}

TEST(CheckOfMembers, FindsTooManyMovesLeft) {
  struct Hasty : Dominoes {
    int movesLeft() const { return rows * columns - square; }
  };
  expectFault(Hasty{{4, 4}}, Fault::Kind::movesLeft, "movesLeft");
}

TEST(CheckOfMembers, FindsABoundThatLosesABetterSolution) {
  struct Greedy : Golomb {
    void requireBetterThan(int length) { longest = length - 2; }
  };
  expectFault(Greedy{{4, 15}}, Fault::Kind::requireBetterThan, "requireBetterThan");
}

TEST(CheckOfMembers, SuggestsAKeyForAPathThatReturns) {
  struct Pacing {
    int place = 0;
    static auto candidates() { return std::views::iota(0, 1); }
    void apply(int /*move*/) { place = 1 - place; }
    void undo(int /*move*/) { place = 1 - place; }
    static bool isComplete() { return false; }
    bool operator==(const Pacing&) const = default;
  };
  expectFault(Pacing{}, Fault::Kind::endlessPath, "stateKey");
}

TEST(WideCounts, BorrowAcrossWords) {
  WideCount count = UINT64_MAX;
  count += 5;
  EXPECT_FALSE(count.fits64Bits());
  count -= 6;
  EXPECT_EQ(count, WideCount(UINT64_MAX - 1));
}

}  // namespace memory_test
