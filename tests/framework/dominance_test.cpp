// `best` skips a way to a state only if another way there is proved to be as good.
#include "support/random_graph.hpp"

#include <backtrack/backtrack.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>
#include <utility>
#include <vector>

namespace dominance_test {

using namespace backtrack;
using testing::HasSubstr;

/// Two of three items fit, and the best two are worth 13.
struct Knapsack {
  static constexpr std::array values{1, 9, 4};
  int next = 0;
  int room = 10;
  int value = 0;

  static std::array<int, 2> candidates() { return {1, 0}; }
  bool allows(int taken) const { return 5 * taken <= room; }
  void apply(int taken) {
    room -= 5 * taken;
    value += taken * values.at(next++);
  }
  void undo(int taken) {
    room += 5 * taken;
    value -= taken * values.at(--next);
  }
  bool isComplete() const { return next == 3; }
  int cost() const { return -value; }
  auto stateKey() const { return std::pair(next, room); }
};

struct AcyclicKnapsack : Knapsack {
  static constexpr bool neverCycles = true;
};

TEST(Dominance, AKeyWithoutCostSoFarLosesNoOptimum) {
  EXPECT_EQ(best(Knapsack{}).cost, -13);
  EXPECT_EQ(best(AcyclicKnapsack{}).cost, -13);
  EXPECT_EQ(best(AcyclicKnapsack{}, {.threads = 2}).cost, -13);
  for (const Order order : {Order::depthFirst, Order::discrepancy, Order::breadthFirst})
    EXPECT_EQ(best(Knapsack{}, {.order = order}).cost, -13);
}

TEST(Dominance, AMissingCostSoFarIsAWarningAndNoFault) {
  const CheckReport report = check(Knapsack{});
  EXPECT_TRUE(report) << report;
  EXPECT_THAT(report.warnings, testing::ElementsAre(HasSubstr("costSoFar()")));
}

/// One is less than another if it is no more in either part, and less in one.
struct Outlay {
  int money;
  int time;

  bool operator<(Outlay other) const {
    return money <= other.money && time <= other.time && money + time < other.money + other.time;
  }
};

struct EquatableOutlay : Outlay {
  bool operator==(EquatableOutlay other) const {
    return money == other.money && time == other.time;
  }
};

/// Each edge also takes time, which some give back. The cost grows with money and with time.
struct Trip : support::GraphWalk<true> {
  using GraphWalk::GraphWalk;
  int time = 0;

  int timeOf(int edge) const { return (5 * at + 7 * edge) % 4 - (graph->hasGains ? 1 : 0); }
  int apply(int edge) {
    time += timeOf(edge);
    return GraphWalk::apply(edge);
  }
  void undo(int edge, int from) {
    GraphWalk::undo(edge, from);
    time -= timeOf(edge);
  }
  int cost() const { return spent + time + 3 * std::max(0, time - 2 * graph->toll[at]); }
  static int bound() { return -1000; }
};

template <class Cost>
struct TripWith : Trip {
  using Trip::Trip;
  Cost costSoFar() const { return Cost{Outlay{spent, time}}; }
};

template <class P>
class PartlyOrderedCosts : public testing::Test {};

// An array declares an `==` that does not compile.
using Trips =
    testing::Types<TripWith<Outlay>, TripWith<EquatableOutlay>, TripWith<std::array<Outlay, 1>>>;
TYPED_TEST_SUITE(PartlyOrderedCosts, Trips);

TYPED_TEST(PartlyOrderedCosts, LoseNoOptimum) {
  std::uint64_t hits = 0;
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    SCOPED_TRACE(seed);
    const TypeParam trip(seed);
    std::vector<support::Route> routes;
    support::findRoutes(trip, routes);
    if (routes.empty()) continue;
    const support::Route cheapest = std::ranges::min(routes, {}, &support::Route::cost);
    hits += best(trip).statistics.hits;
    ASSERT_EQ(best(trip).value, cheapest.moves);
    ASSERT_EQ(best(trip, {.sliceSteps = 3}).value, cheapest.moves);
    try {
      ASSERT_EQ(best(trip, {.order = Order::breadthFirst}).cost, cheapest.cost);
    } catch (const std::invalid_argument& refusal) {
      ASSERT_TRUE(trip.graph->hasCycles);
      ASSERT_THAT(refusal.what(), HasSubstr("must be depth-first"));
    }
  }
  EXPECT_GT(hits, 500U);
}

TYPED_TEST(PartlyOrderedCosts, PassTheCheck) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const CheckReport report = check(TypeParam(seed), {.nodeLimit = 400});
    ASSERT_TRUE(report) << seed << ": " << report;
  }
}

TEST(Dominance, TheCheckFindsACostSoFarThatMisleads) {
  struct Indifferent : Knapsack {
    static int costSoFar() { return 0; }
  };
  const CheckReport report = check(Indifferent{});
  ASSERT_FALSE(report);
  EXPECT_THAT(report.faults[0].explanation, HasSubstr("costSoFar() did not foretell"));
}

}  // namespace dominance_test
