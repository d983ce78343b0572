// Bounds and ties on random graphs, with and without cycles and keys, against an oracle that lists
// every route.
#include "support/random_graph.hpp"

#include <backtrack/backtrack.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace optimum_oracle_test {

using namespace backtrack;
using Moves = std::vector<int>;
using Solutions = std::vector<Moves>;
using support::GraphWalk;
using support::Route;

std::uint64_t trials(std::uint64_t usually) {
  const char* more = std::getenv("BACKTRACK_TRIALS");
  return more != nullptr ? std::stoull(more) : usually;
}

/// It has no key, so its graph must have no cycle. Its bound is the cheapest way on, less a slack
/// that differs from vertex to vertex, so the bounds along a path both rise and fall.
struct SharpWalk {
  static constexpr bool extendsComplete = true;

  explicit SharpWalk(std::uint64_t seed) : walk(2 * seed) {}

  auto candidates() const { return walk.candidates(); }
  bool allows(int edge) const { return walk.allows(edge); }
  int apply(int edge) { return walk.apply(edge); }
  void undo(int edge, int from) { walk.undo(edge, from); }
  bool isComplete() const { return walk.isComplete(); }
  int cost() const { return walk.cost(); }
  int movesLeft() const { return walk.movesLeft(); }

  int bound() const {
    std::vector<Route> routes;
    findRoutes(walk, routes);
    int least = 100;
    for (const Route& route : routes) {
      if (!route.moves.empty()) least = std::min(least, route.cost);
    }
    return least - (walk.at + 2) % 3;
  }

  GraphWalk<true> walk;
};

/// After each improvement, it refuses the moves that lead to nothing better.
struct TighteningWalk : SharpWalk {
  using SharpWalk::SharpWalk;

  void requireBetterThan(int cost) { toBeat = cost; }
  bool allows(int edge) const {
    if (!walk.allows(edge)) return false;
    SharpWalk next = *this;
    next.apply(edge);
    return next.bound() < toBeat || (next.isComplete() && next.cost() < toBeat);
  }

  int toBeat = 1000;
};

struct Truth {
  explicit Truth(const SharpWalk& problem) : Truth(problem.walk) {}

  template <bool Extends>
  explicit Truth(const GraphWalk<Extends>& problem)
      : hasGainingCycles(problem.graph->hasCycles && problem.graph->hasGains) {
    std::vector<Route> routes;
    findRoutes(problem, routes);
    for (const Route& route : routes) {
      cost = std::min(route.cost, cost.value_or(route.cost));
      length = std::min<std::uint64_t>(route.moves.size(), length.value_or(UINT64_MAX));
    }
    for (const Route& route : routes) {
      if (route.cost == cost) cheapest.push_back(route.moves);
      if (route.moves.size() == length) shortest.push_back(route.moves);
    }
  }

  bool canSeekBest(Order order) const { return !usesQueue(order) || !hasGainingCycles; }
  static bool canSeekShortest(Order order) {
    return order == Order::depthFirst || usesQueue(order);
  }

  bool hasGainingCycles;
  std::optional<int> cost;
  std::optional<std::uint64_t> length;
  Solutions cheapest;
  Solutions shortest;
};

const std::vector<Order> orders{Order::depthFirst, Order::restarts,     Order::discrepancy,
                                Order::bestFirst,  Order::breadthFirst, Order::beam};

/// The problems are erased, so that the searches are not compiled again for each.
struct Trial {
  template <class P>
  explicit Trial(const P& problem)
      : state(std::make_unique<runtime::StateOf<P>>(problem)), truth(problem) {}

  static Trial of(std::uint64_t number) {
    const std::uint64_t seed = number / 4;
    if (number % 4 == 0) return Trial(GraphWalk<false>(seed));
    if (number % 4 == 1) return Trial(GraphWalk<true>(seed));
    return number % 4 == 2 ? Trial(SharpWalk(seed)) : Trial(TighteningWalk(seed));
  }

  std::unique_ptr<runtime::State> state;
  Truth truth;
};

/// Gathers the ties of all runs, each of which resumes the one before.
Solutions tiesInRuns(Options options, const auto& call) {
  Solutions ties;
  Snapshot saved;
  if (options.nodeLimit) options.onSnapshot = [&saved](const Snapshot& now) { saved = now; };
  while (true) {
    const auto result = call(options);
    for (const runtime::AnyValue& tie : result.value) ties.push_back(tie.as<Moves>());
    if (result.status != Status::nodeLimit) return ties;
    options.resume = saved;
    options.nodeLimit = std::max(*options.nodeLimit, saved.statistics.nodes / 4);
  }
}

void expectTies(const Trial& trial, const Options& options) {
  const runtime::State& state = *trial.state;
  if (trial.truth.canSeekBest(options.order)) {
    EXPECT_EQ(tiesInRuns(options, [&](const Options& given) { return allBest(state, given); }),
              trial.truth.cheapest);
  }
  if (Truth::canSeekShortest(options.order)) {
    EXPECT_EQ(tiesInRuns(options, [&](const Options& given) { return allShortest(state, given); }),
              trial.truth.shortest);
  }
}

TEST(Ties, AreThoseOfTheOracle) {
  std::uint64_t withSeveral = 0;
  for (std::uint64_t number = 0; number < 4 * trials(250) && !HasFailure(); ++number) {
    SCOPED_TRACE(number);
    const Trial trial = Trial::of(number);
    expectTies(trial, {});
    if (trial.truth.cheapest.size() > 1) ++withSeveral;
  }
  EXPECT_GT(withSeveral, trials(250) / 2);
}

TEST(Ties, AreTheSameInEveryOrderHoweverTheyAreRun) {
  const Snapshot shared{.statistics = {.nodes = 1'000'000'000}};  // so hits are rare
  for (std::uint64_t number = 0; number < trials(32) && !HasFailure(); ++number) {
    const Trial trial = Trial::of(number);
    for (const Order order : orders) {
      SCOPED_TRACE(std::to_string(number) + ", order " + std::to_string(static_cast<int>(order)));
      expectTies(trial, {.order = order});
      expectTies(trial, {.memo = false, .order = order});
      expectTies(trial, {.nodeLimit = 1 + number % 7, .order = order});
    }
    SCOPED_TRACE(number);
    expectTies(trial, {.memoryLimit = 800});
    expectTies(trial, {.threads = 3, .resume = shared, .sliceSteps = 1 + number % 3});
  }
}

/// Right and down across a square of crossings. Every road costs 1, but for those along the top and
/// the right side if they are free.
struct CityBlocks {
  std::vector<int> candidates() const { return {0, 1}; }
  bool allows(int move) const { return (move == 0 ? down : right) < side; }
  void apply(int move) {
    spent += toll(move);
    ++(move == 0 ? down : right);
  }
  void undo(int move) {
    --(move == 0 ? down : right);
    spent -= toll(move);
  }
  int toll(int move) const { return hasFreeRim && (move == 0 ? right == side : down == 0) ? 0 : 1; }

  bool isComplete() const { return down == side && right == side; }
  auto stateKey() const { return std::pair(down, right); }
  int costSoFar() const { return spent; }
  int cost() const { return spent; }

  int side;
  bool hasFreeRim = false;
  int down = 0;
  int right = 0;
  int spent = 0;
};

TEST(Ties, AcrossASquareAreABinomialCoefficient) {
  const auto cheapest = allBest(CityBlocks{5});
  EXPECT_EQ(cheapest.value, all(CityBlocks{5}).value);
  EXPECT_EQ(cheapest.value.size(), 252U);
  EXPECT_EQ(cheapest.statistics.solutions, 252U);
  EXPECT_EQ(cheapest.cost, 10);
  EXPECT_EQ(cheapest.bound, 10);
  EXPECT_EQ(allShortest(CityBlocks{5}).value, cheapest.value);
  EXPECT_EQ(allShortest(CityBlocks{5}).cost, 10U);

  const auto few = allBest(CityBlocks{5}, {.solutionLimit = 3});
  EXPECT_EQ(few.value, Solutions(cheapest.value.begin(), cheapest.value.begin() + 3));
  EXPECT_EQ(few.status, Status::solutionLimit);
}

/// Orders of three tenths. Their sums differ in the last digit, and the bound is one of them.
template <class Number>
struct Tenths {
  std::vector<int> taken{};
  Number excess = 0;

  static std::array<int, 3> candidates() { return {1, 2, 3}; }
  bool allows(int tenths) const { return std::ranges::count(taken, tenths) == 0; }
  void apply(int tenths) { taken.push_back(tenths); }
  void undo(int /*tenths*/) { taken.pop_back(); }
  bool isComplete() const { return taken.size() == 3; }
  Number bound() const {
    return taken.empty() ? 0 : Number(0.1) + Number(0.2) + Number(0.3) + excess;
  }
  Number cost() const {
    Number sum = 0;
    for (const int tenths : taken) sum += static_cast<Number>(tenths) / 10;
    return sum;
  }
};

TEST(Ties, AreNotLostToRounding) {
  EXPECT_EQ(allBest(Tenths<double>{}).value.size(), 6U);
  EXPECT_EQ(allBest(Tenths<float>{}).value.size(), 6U);
  EXPECT_LT(runtime::withRoundingError(1e15), 1e15 + 1);
  EXPECT_LT(runtime::withRoundingError(1e9), 1e9 + 0.01);
  EXPECT_LT(runtime::withRoundingError(1e-20), 1.001e-20);
  EXPECT_THROW(allBest(Tenths<double>{.excess = 1}), std::invalid_argument);
}

TEST(Ties, SpareTheEqualWaysThatLeadToNone) {
  const auto found = allBest(CityBlocks{20, true}, {.nodeLimit = 100'000});  // of 10^11 ways
  EXPECT_EQ(found.status, Status::exhausted);
  EXPECT_EQ(found.value.size(), 1U);
  EXPECT_EQ(found.cost, 0);
}

TEST(Ties, AreNotListedBeforeTheOptimumIsProved) {
  const auto found = allBest(CityBlocks{5}, {.nodeLimit = 15});
  EXPECT_EQ(found.status, Status::nodeLimit);
  EXPECT_THAT(found.value, testing::IsEmpty());
  EXPECT_EQ(found.cost, 10);
  EXPECT_EQ(found.bound, std::nullopt);  // the problem has none
}

/// Stops the search after each node in turn, or after every few in a large tree, and returns the
/// bound at each stop.
template <class Cost>
std::vector<Cost> boundsAtEachNode(Options options, const auto& call) {
  std::vector<Cost> bounds;
  Snapshot saved;
  options.onSnapshot = [&](const Snapshot& now) {
    saved = now;
    if (now.progress.bound) bounds.push_back(now.progress.bound.as<Cost>());
  };
  options.nodeLimit = 1;
  while (call(options) == Status::nodeLimit) {
    options.resume = saved;
    options.nodeLimit = 1 + saved.statistics.nodes / 32;
  }
  return bounds;
}

template <class Cost>
void expectUpTo(const std::vector<Cost>& bounds, std::optional<Cost> optimum) {
  if (!optimum) return;
  ASSERT_FALSE(bounds.empty());
  EXPECT_LE(std::ranges::max(bounds), *optimum);
  EXPECT_EQ(bounds.back(), *optimum);
}

TEST(TheBound, NeverPassesTheOptimumWhereverASearchIsStopped) {
  for (std::uint64_t number = 0; number < trials(32) && !HasFailure(); ++number) {
    const Trial trial = Trial::of(number);
    const auto seekBest = [&](const Options& given) { return best(*trial.state, given).status; };
    const auto seekShortest = [&](const Options& given) {
      return shortest(*trial.state, given).status;
    };
    for (const Order order : orders) {
      SCOPED_TRACE(std::to_string(number) + ", order " + std::to_string(static_cast<int>(order)));
      if (trial.truth.canSeekBest(order))
        expectUpTo(boundsAtEachNode<int>({.order = order}, seekBest), trial.truth.cost);
      if (Truth::canSeekShortest(order)) {
        expectUpTo(boundsAtEachNode<std::uint64_t>({.order = order}, seekShortest),
                   trial.truth.length);
      }
    }
  }
}

TEST(TheBound, NeverPassesTheOptimumOnThreadsOrWithAFullTable) {
  const Snapshot shared{.statistics = {.nodes = 1'000'000'000}};
  for (std::uint64_t number = 0; number < trials(60) && !HasFailure(); ++number) {
    const Trial trial = Trial::of(number);
    if (!trial.truth.cost) continue;
    const std::uint64_t nodes = best(*trial.state).statistics.nodes;
    for (std::uint64_t limit = 0; limit < nodes; limit += 1 + limit / 8) {
      SCOPED_TRACE(std::to_string(number) + " after " + std::to_string(limit));
      const unsigned threads = limit % 2 == 0 ? 1 : 3;
      const auto found =
          best(*trial.state,
               {.threads = threads, .nodeLimit = limit, .resume = shared, .sliceSteps = 1});
      ASSERT_TRUE(found.bound);
      EXPECT_LE(found.bound->as<int>(), *trial.truth.cost);
    }
  }
}

/// One choice among three, each followed by one more move. The bound below the root is exact.
struct ThreeDoors {
  std::vector<int> candidates() const {
    return door == 0 ? std::vector{30, 10, 20} : std::vector{0};
  }
  void apply(int move) {
    door += move;
    ++depth;
  }
  void undo(int move) {
    door -= move;
    --depth;
  }
  bool isComplete() const { return depth == 2; }
  int cost() const { return door; }
  int bound() const { return door; }

  int door = 0;
  int depth = 0;
};

TEST(TheBound, IsTheLeastOfWhatIsOpenAndAtTheEndTheCost) {
  const auto stopped = best(ThreeDoors{}, {.nodeLimit = 3});
  EXPECT_EQ(stopped.cost, 30);
  EXPECT_EQ(stopped.bound, 10);
  EXPECT_EQ(best(ThreeDoors{}, {.nodeLimit = 1}).bound, 10);
  EXPECT_EQ(best(ThreeDoors{}, {.nodeLimit = 4, .order = Order::bestFirst}).bound, 10);
  EXPECT_EQ(best(ThreeDoors{}).bound, 10);
  EXPECT_EQ(best(ThreeDoors{}, {.threads = 2}).bound, 10);
  EXPECT_EQ(best(ThreeDoors{}, {}, {.betterThan = 7}).bound, 7);
}

TEST(TheBound, ComesWithTheProgress) {
  std::vector<int> bounds;
  const auto note = [&bounds](const Progress& now) {
    if (now.bound) bounds.push_back(now.bound.as<int>());
  };
  best(ThreeDoors{}, {.onProgress = note, .progressEvery = Seconds(0), .sliceSteps = 1});
  EXPECT_THAT(bounds, testing::AllOf(testing::Not(testing::IsEmpty()), testing::Each(10)));
}

}  // namespace optimum_oracle_test
