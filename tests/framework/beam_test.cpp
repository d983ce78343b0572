// The beam and the queues on problems of some size, and what the checker says of resources.
#include "../../apps/examples/time_windows.hpp"
#include "support/files.hpp"
#include "support/toll_grid.hpp"

#include <backtrack/backtrack.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <fstream>
#include <ranges>
#include <stdexcept>
#include <string>
#include <vector>

namespace beam_test {

using namespace backtrack;
using testing::HasSubstr;

Cities citiesOf(const std::string& name) {
  std::ifstream file(support::sourceDir() / "tests/fixtures/time-windows" / name);
  return Cities(file);
}

TEST(ATimedTour, HasItsKnownLengthInEveryOrderThatComparesResources) {
  const Cities cities = citiesOf("20-cities.txt");
  for (const Order order :
       {Order::depthFirst, Order::bestFirst, Order::breadthFirst, Order::beam}) {
    EXPECT_EQ(best(TimedTour(cities), {.order = order}).cost, 288);
  }
  EXPECT_TRUE(check(TimedTour(cities), {.nodeLimit = 2000}));
}

TEST(ABeam, GivesTheSameToursOnAnyNumberOfThreads) {
  const Cities cities = citiesOf("40-cities.txt");
  const auto improvementsOn = [&cities](unsigned threads) {
    std::vector<std::vector<int>> tours;
    const auto keep = [&tours](const std::vector<int>& tour, int) { tours.push_back(tour); };
    const auto found = best(TimedTour(cities), {.threads = threads, .order = Order::beam},
                            {.onImprovement = keep});
    EXPECT_EQ(found.cost, 541);
    EXPECT_EQ(found.bound, 541);
    return tours;
  };
  const auto alone = improvementsOn(1);
  EXPECT_EQ(improvementsOn(2), alone);
  EXPECT_EQ(improvementsOn(5), alone);
}

TEST(ABeam, StopsAtTheMemoryLimitWithATourAndABound) {
  const Cities cities = citiesOf("40-cities-wide.txt");
  const auto found = best(TimedTour(cities), {.memoryLimit = 300'000, .order = Order::beam});
  EXPECT_EQ(found.status, Status::memoryLimit);
  EXPECT_THAT(found.cost, testing::Optional(testing::Ge(473)));
  EXPECT_THAT(found.bound, testing::Optional(testing::Le(473)));
}

TEST(ABeam, RefusesToCountAndToTakeTheSnapshotOfAQueue) {
  const Cities cities = citiesOf("20-cities.txt");
  const TimedTour tour(cities);
  EXPECT_THAT([&] { count(tour, {.order = Order::beam}); },
              testing::ThrowsMessage<std::invalid_argument>(HasSubstr("more than once")));
  Snapshot saved;
  const auto save = [&saved](const Snapshot& now) { saved = now; };
  best(tour, {.nodeLimit = 20, .onSnapshot = save, .order = Order::bestFirst});
  const Options asBeam{.resume = saved, .order = Order::beam};
  EXPECT_THAT([&] { best(tour, asBeam); },
              testing::ThrowsMessage<std::invalid_argument>(HasSubstr("another call or order")));
}

struct CountingGrid : support::TollGrid {
  void apply(int way) {
    ++*moves;
    TollGrid::apply(way);
  }

  std::uint64_t* moves;
};

TEST(AQueue, ReplaysNoPathButThoseOfItsSolutions) {
  constexpr int side = 60;
  const std::vector<int> tolls = support::randomTolls(side);
  std::uint64_t moves = 0;
  const auto found = best(CountingGrid{{&tolls, side}, &moves}, {.order = Order::bestFirst});
  EXPECT_EQ(found.status, Status::exhausted);
  EXPECT_LT(moves, 5U * side * side);
}

TEST(AQueue, EntersNoNodeAgainWhenItIsResumed) {
  constexpr int side = 20;
  const std::vector<int> tolls = support::randomTolls(side);
  std::uint64_t moves = 0;
  const CountingGrid grid{{&tolls, side}, &moves};
  for (const Order order : {Order::bestFirst, Order::breadthFirst}) {
    Snapshot saved;
    Options options{.nodeLimit = 50, .order = order};
    options.onSnapshot = [&saved](const Snapshot& now) { saved = now; };
    while (best(grid, options).status == Status::nodeLimit) options.resume = saved;
    EXPECT_EQ(saved.statistics.nodes, best(grid, {.order = order}).statistics.nodes);
  }
}

/// It keeps its place in a global, which a copy does not hold.
struct GridInAGlobal {
  static inline const std::vector<int> tolls = support::randomTolls(8);
  static inline support::TollGrid grid{&tolls, 8};

  static auto candidates() { return std::views::iota(0, 4); }
  static bool allows(int way) { return grid.allows(way); }
  static void apply(int way) { grid.apply(way); }
  static void undo(int way) { grid.undo(way); }
  static bool isComplete() { return grid.isComplete(); }
  static int stateKey() { return grid.stateKey(); }
};

TEST(AQueue, ServesAProblemThatKeepsItsStateInGlobals) {
  EXPECT_THAT(shortest(GridInAGlobal{}, {.order = Order::breadthFirst}).value,
              testing::Optional(testing::SizeIs(14)));
  EXPECT_EQ(GridInAGlobal::stateKey(), 0);
}

/// Two roads lead to the middle town, the first in 1 hour and the second in 3. One road goes on.
struct TwoRoads {
  enum class Bug : std::uint8_t { none, tooEarlyIsRefused, waitingCosts, fuelIsForgotten };

  std::vector<int> candidates() const { return town == 0 ? std::vector{1, 3} : std::vector{0}; }
  bool allows(int /*hours*/) const {
    if (town == 0) return true;
    if (bug == Bug::fuelIsForgotten) return time == 1;
    return bug != Bug::tooEarlyIsRefused || time > 2;
  }
  void apply(int hours) {
    ++town;
    time += hours;
  }
  void undo(int hours) {
    --town;
    time -= hours;
  }
  bool isComplete() const { return town == 2; }
  int cost() const { return bug == Bug::waitingCosts ? 5 - time : 0; }
  int stateKey() const { return town; }
  static int costSoFar() { return 0; }
  auto resources() const { return std::array{bug == Bug::fuelIsForgotten ? 0 : time}; }

  Bug bug;
  int town = 0;
  int time = 0;
};

TEST(TheChecker, FindsResourcesThatAreNotWhatTheyClaim) {
  using enum TwoRoads::Bug;
  EXPECT_TRUE(check(TwoRoads{none}));

  const Fault refused = check(TwoRoads{tooEarlyIsRefused}).faults.at(0);
  EXPECT_EQ(refused.kind, Fault::Kind::resources);
  EXPECT_THAT(refused.explanation, HasSubstr("only the other allows the move 0"));

  const Fault dearer = check(TwoRoads{waitingCosts}).faults.at(0);
  EXPECT_EQ(dearer.kind, Fault::Kind::resources);
  EXPECT_THAT(dearer.explanation, HasSubstr("it costs 4 and the other only 2"));

  EXPECT_THAT(check(TwoRoads{fuelIsForgotten}).faults.at(0).explanation,
              HasSubstr("stateKey() and resources() join"));
}

}  // namespace beam_test
