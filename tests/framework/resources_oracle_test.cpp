// Every order, with and without keys and resources, against an oracle that lists every solution.
#include "support/random_errand.hpp"

#include <backtrack/backtrack.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace resources_oracle_test {

using namespace backtrack;
using support::Errand;
using support::ErrandWithResources;
using Moves = std::vector<int>;
using Solutions = std::vector<Moves>;

constexpr std::array orders{Order::depthFirst, Order::restarts,     Order::discrepancy,
                            Order::bestFirst,  Order::breadthFirst, Order::beam};

std::uint64_t trials(std::uint64_t usually) {
  const char* more = std::getenv("BACKTRACK_TRIALS");
  return more != nullptr ? std::stoull(more) : usually;
}

bool canSeekShortest(Order order) { return order == Order::depthFirst || usesQueue(order); }

struct Truth {
  explicit Truth(std::uint64_t seed) {
    std::vector<support::Trip> trips;
    findTrips(Errand(seed), trips);
    for (const auto& [moves, spent] : trips) {
      all.push_back(moves);
      cost = std::min(spent, cost.value_or(spent));
      length = std::min<std::uint64_t>(moves.size(), length.value_or(UINT64_MAX));
    }
    for (const auto& [moves, spent] : trips) {
      if (spent == cost) cheapest.push_back(moves);
      if (moves.size() == length) shortest.push_back(moves);
    }
  }

  Solutions all;

  std::optional<int> cost;
  std::optional<std::uint64_t> length;
  Solutions cheapest;
  Solutions shortest;
};

/// The problem in each of its forms. They are erased, so that the searches are compiled only once.
std::vector<std::unique_ptr<runtime::State>> formsOf(std::uint64_t seed) {
  using runtime::StateOf;
  std::vector<std::unique_ptr<runtime::State>> forms;
  forms.push_back(std::make_unique<StateOf<ErrandWithResources>>(ErrandWithResources(seed)));
  forms.push_back(std::make_unique<StateOf<support::KeyedErrand>>(support::KeyedErrand(seed)));
  if (!Errand(seed).country->statesRepeat)
    forms.push_back(std::make_unique<StateOf<Errand>>(Errand(seed)));
  return forms;
}

Moves movesOf(const Moves& moves) { return moves; }
Moves movesOf(const runtime::AnyValue& moves) { return moves.as<Moves>(); }

Solutions movesOfEach(const auto& solutions) {
  Solutions each;
  for (const auto& solution : solutions) each.push_back(movesOf(solution));
  return each;
}

void expectOneOf(const auto& found, const Solutions& right) {
  ASSERT_EQ(found.has_value(), !right.empty());
  if (!found) return;
  EXPECT_THAT(right, testing::Contains(movesOf(*found)));
}

std::string nameOf(std::uint64_t seed, Order order) {
  return "seed " + std::to_string(seed) + ", order " + std::to_string(static_cast<int>(order));
}

void expectOptimaAndTies(const auto& problem, const Truth& truth, const Options& options) {
  expectOneOf(best(problem, options).value, truth.cheapest);
  EXPECT_EQ(movesOfEach(allBest(problem, options).value), truth.cheapest);
  expectOneOf(first(problem, options).value, truth.all);
  if (!canSeekShortest(options.order)) return;
  expectOneOf(shortest(problem, options).value, truth.shortest);
  EXPECT_EQ(movesOfEach(allShortest(problem, options).value), truth.shortest);
}

TEST(RandomErrands, HaveTheOraclesOptimaAndTiesInEveryOrderAndForm) {
  for (std::uint64_t seed = 0; seed < trials(2000) && !HasFailure(); ++seed) {
    const Truth truth(seed);
    for (const auto& form : formsOf(seed)) {
      expectOneOf(first(*form, {.order = Order::alternating}).value, truth.all);
      for (const Order order : orders) {
        SCOPED_TRACE(nameOf(seed, order));
        expectOptimaAndTies(*form, truth, {.order = order});
      }
    }
  }
}

/// It is too dear to copy, so a queue reaches its nodes by moves.
struct LargeErrand : ErrandWithResources {
  using ErrandWithResources::ErrandWithResources;

  std::vector<int> luggage{};
};

TEST(RandomErrands, HaveThemAtTheFullSpeedOfTheirTypeToo) {
  for (std::uint64_t seed = 0; seed < trials(300) && !HasFailure(); ++seed) {
    const Truth truth(seed);
    for (const Order order : orders) {
      SCOPED_TRACE(nameOf(seed, order));
      expectOptimaAndTies(ErrandWithResources(seed), truth, {.order = order});
      expectOptimaAndTies(ErrandWithResources(seed), truth, {.memo = false, .order = order});
      expectOneOf(best(LargeErrand(seed), {.order = order}).value, truth.cheapest);
    }
  }
}

TEST(RandomErrands, HaveThemWithoutOptionsAndAreCountedAndListedWhole) {
  std::uint64_t nodesWithKey = 0;
  std::uint64_t nodesWithResources = 0;
  std::uint64_t withTies = 0;
  for (std::uint64_t seed = 0; seed < trials(2000) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const Truth truth(seed);
    const ErrandWithResources errand(seed);
    ASSERT_EQ(all(errand).value, truth.all);
    ASSERT_EQ(count(errand).value, truth.all.size());
    if (truth.all.empty()) continue;
    // A path that comes back to its key no better off is cut, so another solution may come first.
    const bool mayComeBack = errand.country->hasCycles;
    expectOneOf(first(errand).value, mayComeBack ? truth.all : Solutions{truth.all.front()});
    expectOneOf(best(errand).value,
                mayComeBack ? truth.cheapest : Solutions{truth.cheapest.front()});
    EXPECT_EQ(shortest(errand).value, truth.shortest.front());
    nodesWithKey += best(support::KeyedErrand(seed)).statistics.nodes;
    nodesWithResources += best(errand).statistics.nodes;
    if (truth.cheapest.size() > 1) ++withTies;
  }
  EXPECT_LT(nodesWithResources, nodesWithKey);
  EXPECT_GT(withTies, trials(2000) / 10);
}

TEST(RandomErrands, GiveTheSameSolutionWithAnyMemoryOnAnyThreads) {
  const Snapshot shared{.statistics = {.nodes = 1'000'000'000}};  // so hits are rare
  const std::vector<Options> ways{
      {.memo = false}, {.memoryLimit = 400}, {.threads = 3, .resume = shared, .sliceSteps = 2}};
  for (std::uint64_t seed = 0; seed < trials(300) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const ErrandWithResources errand(seed);
    for (const Options& options : ways) {
      EXPECT_EQ(first(errand, options).value, first(errand).value);
      EXPECT_EQ(best(errand, options).value, best(errand).value);
      EXPECT_EQ(shortest(errand, options).value, shortest(errand).value);
    }
  }
}

/// Stops the search after each node and resumes it. No bound on the way may pass the optimum.
template <class Cost>
auto nodeByNode(Order order, std::optional<Cost> optimum, const auto& call) {
  constexpr std::uint64_t nodesOneByOne = 100;  // depth-first runs forget, and so may take many
  Snapshot saved;
  Options options{.nodeLimit = 1, .order = order};
  options.onSnapshot = [&](const Snapshot& now) {
    saved = now;
    if (!optimum || !now.progress.bound) return;
    EXPECT_LE(now.progress.bound.as<Cost>(), *optimum);
  };
  while (true) {
    const auto result = call(options);
    if (result.status != Status::nodeLimit) return result.value;
    options.resume = saved;
    options.nodeLimit = 1 + saved.statistics.nodes / nodesOneByOne;
  }
}

TEST(RandomErrands, NeverHaveABoundAboveTheOptimumWhereverTheyAreStopped) {
  for (std::uint64_t seed = 0; seed < trials(100) && !HasFailure(); ++seed) {
    const Truth truth(seed);
    for (const auto& form : formsOf(seed)) {
      for (const Order order : orders) {
        SCOPED_TRACE(nameOf(seed, order));
        const auto seekBest = [&](const Options& given) { return best(*form, given); };
        expectOneOf(nodeByNode(order, truth.cost, seekBest), truth.cheapest);
        if (!canSeekShortest(order)) continue;
        const auto seekShortest = [&](const Options& given) { return shortest(*form, given); };
        expectOneOf(nodeByNode(order, truth.length, seekShortest), truth.shortest);
      }
    }
  }
}

TEST(RandomErrands, GiveTheSameSolutionFromAQueueThatIsResumedAtEachNode) {
  for (std::uint64_t seed = 0; seed < trials(200) && !HasFailure(); ++seed) {
    const ErrandWithResources errand(seed);
    const auto seekBest = [&](const Options& given) { return best(errand, given); };
    for (const Order order : {Order::bestFirst, Order::breadthFirst, Order::beam}) {
      SCOPED_TRACE(nameOf(seed, order));
      const auto whole = best(errand, {.order = order});
      EXPECT_EQ(nodeByNode(order, whole.cost, seekBest), whole.value);
    }
  }
}

TEST(RandomErrands, PassTheChecker) {
  for (std::uint64_t seed = 0; seed < trials(200) && !HasFailure(); ++seed) {
    const CheckReport report = check(ErrandWithResources(seed), {.nodeLimit = 500});
    EXPECT_TRUE(report) << seed << ": " << report;
  }
}

}  // namespace resources_oracle_test
