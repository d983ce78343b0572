// Every call on random graphs, with and without cycles, against an oracle that remembers nothing.
#include "support/random_graph.hpp"

#include <backtrack/backtrack.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <string>
#include <vector>

namespace memory_oracle_test {

/// An even seed makes no cycle.
struct AcyclicWalk : support::GraphWalk<true> {
  static constexpr bool neverCycles = true;
  explicit AcyclicWalk(std::uint64_t seed) : GraphWalk(2 * seed) {}
};

}  // namespace memory_oracle_test

/// Its key is put aside and taken up again every few steps.
template <>
inline constexpr backtrack::detail::KeyTrial
    backtrack::detail::keyTrialOf<memory_oracle_test::AcyclicWalk>{2, 1};

namespace memory_oracle_test {

using namespace backtrack;
using Moves = std::vector<int>;
using Solutions = std::vector<Moves>;
using support::Route;

struct Truth {
  template <class P>
  explicit Truth(const P& problem) {
    findRoutes(problem, routes);
    for (const Route& route : routes) all.push_back(route.moves);
    if (routes.empty()) return;
    first = all.front();
    shortest = *std::ranges::min_element(all, {}, &Moves::size);
    const Route cheapest = *std::ranges::min_element(routes, {}, &Route::cost);
    best = cheapest.moves;
    cost = cheapest.cost;
  }

  std::optional<int> costOf(const std::optional<Moves>& moves) const {
    const auto route = std::ranges::find(routes, moves, &Route::moves);
    return route == routes.end() ? std::nullopt : std::optional(route->cost);
  }

  std::vector<Route> routes;
  Solutions all;
  std::optional<Moves> first, shortest, best;
  std::optional<int> cost;
};

/// Under a node limit, each run resumes the snapshot of the one before.
struct Way {
  std::string name;
  Options options;

  auto operator()(Order order, const auto& call) const {
    Options next = options;
    next.order = order;
    Snapshot saved;
    if (next.nodeLimit) next.onSnapshot = [&saved](const Snapshot& now) { saved = now; };
    while (true) {
      auto result = call(next);
      if (result.status != Status::nodeLimit) return result.value;
      next.resume = saved;
    }
  }
};

constexpr std::size_t fewEntries = 400;

std::vector<Way> ways(Order order, std::uint64_t seed) {
  const std::size_t little = usesQueue(order) ? defaultMemoryLimit : fewEntries;
  const auto threads = static_cast<unsigned>(2 + seed % 3);
  const Snapshot shared{.statistics = {.nodes = 1'000'000'000}};  // so hits are rare
  return {{"plain", {}},
          {"no memo", {.memo = false}},
          {"a small table", {.memoryLimit = little}},
          {"rewound after each node",
           {.onProgress = [](const Progress&) {}, .progressEvery = Seconds(0), .sliceSteps = 1}},
          {"threads", {.threads = threads, .resume = shared, .sliceSteps = 1 + seed % 4}},
          {"threads and small tables",
           {.threads = 2, .resume = shared, .sliceSteps = 2, .memoryLimit = 2 * little}},
          {"resumed at each node", {.threads = 1 + threads % 2, .nodeLimit = 1}},
          {"resumed with subtotals", {.nodeLimit = 4 + seed % 9}},
          {"resumed with subtotals on threads",
           {.threads = threads, .nodeLimit = 8 + seed % 9, .resume = shared, .sliceSteps = 3}}};
}

std::uint64_t graphs(std::uint64_t usually) {
  const char* more = std::getenv("BACKTRACK_GRAPHS");
  return more != nullptr ? std::stoull(more) : usually;
}

template <class P>
class RandomGraphs : public testing::Test {};

using Walks = testing::Types<support::GraphWalk<false>, support::GraphWalk<true>, AcyclicWalk>;
TYPED_TEST_SUITE(RandomGraphs, Walks);

TYPED_TEST(RandomGraphs, AgreeInTheCallsWithoutOptions) {
  std::uint64_t hits = 0;
  for (std::uint64_t seed = 0; seed < 10 * graphs(40); ++seed) {
    SCOPED_TRACE(seed);
    const TypeParam problem(seed);
    const Truth truth(problem);
    hits += count(problem).statistics.hits;
    ASSERT_EQ(count(problem).value, truth.all.size());
    ASSERT_EQ(countAs<double>(problem).value, truth.all.size());
    ASSERT_EQ(all(problem).value, truth.all);
    ASSERT_EQ(first(problem).value, truth.first);
    ASSERT_EQ(best(problem).value, truth.best);
    ASSERT_EQ(best(problem).cost, truth.cost);
    ASSERT_EQ(shortest(problem).value, truth.shortest);
    Solutions lazy;
    for (const Moves& moves : solutions(problem)) lazy.push_back(moves);
    ASSERT_EQ(lazy, truth.all);
    Search search(problem);
    while (!search.finished()) search.run(2);
    ASSERT_EQ(search.statistics().solutions, truth.all.size());
    for (std::size_t k = 1; k <= truth.all.size(); k += 1 + k / 4)
      ASSERT_EQ(nth(problem, k).value, truth.all[k - 1]);
    ASSERT_EQ(nth(problem, truth.all.size() + 1).value, std::nullopt);
  }
  EXPECT_GT(hits, 500U);
}

TYPED_TEST(RandomGraphs, AgreeDepthFirstHoweverTheyAreRun) {
  constexpr Order order = Order::depthFirst;
  for (std::uint64_t seed = 0; seed < graphs(40); ++seed) {
    const TypeParam p(seed);
    const Truth truth(p);
    for (const Way& run : ways(order, seed)) {
      SCOPED_TRACE(std::to_string(seed) + ", " + run.name);
      Solutions listed;
      const auto keep = [&listed](const Moves& moves) { listed.push_back(moves); };
      run(order, [&](const Options& o) { return forEach(p, keep, o); });
      ASSERT_EQ(listed, truth.all);
      ASSERT_EQ(run(order, [&](const Options& o) { return count(p, o); }), truth.all.size());
      ASSERT_EQ(run(order, [&](const Options& o) { return first(p, o); }), truth.first);
      ASSERT_EQ(run(order, [&](const Options& o) { return best(p, o); }), truth.best);
      ASSERT_EQ(run(order, [&](const Options& o) { return shortest(p, o); }), truth.shortest);
      ASSERT_EQ(run(order, [&](const Options& o) { return sample(p, 5, o); }), sample(p, 5).value);
      const std::size_t k = 1 + seed % (truth.all.size() + 1);
      ASSERT_EQ(run(order, [&](const Options& o) { return nth(p, k, o); }),
                k <= truth.all.size() ? std::optional(truth.all[k - 1]) : std::nullopt);
    }
    std::uint64_t total = 0;
    for (unsigned index = 1; index <= 3; ++index) total += count(p, {.shard = {index, 3}}).value;
    ASSERT_EQ(total, truth.all.size()) << seed;
  }
}

/// An order decides which solution comes first, and the way of running it does not.
TYPED_TEST(RandomGraphs, AgreeInEveryOrder) {
  using enum Order;
  for (std::uint64_t seed = 0; seed < graphs(16); ++seed) {
    const TypeParam p(seed);
    const Truth truth(p);
    for (const Order order : {restarts, discrepancy, bestFirst, breadthFirst, beam}) {
      const Options plain{.memo = false, .order = order};
      const bool canOptimize = !usesQueue(order) || !p.graph->hasCycles || !p.graph->hasGains;
      const auto found = first(p, plain).value;
      const auto cheapest = canOptimize ? best(p, plain).value : truth.best;
      const auto nearest = usesQueue(order) ? shortest(p, plain).value : truth.shortest;
      const bool lists = order != restarts && order != beam;
      const Solutions inOrder = lists ? all(p, plain).value : truth.all;
      SCOPED_TRACE(std::to_string(seed) + ", order " + std::to_string(static_cast<int>(order)));
      ASSERT_EQ(truth.costOf(found).has_value(), !truth.all.empty());
      ASSERT_EQ(truth.costOf(cheapest), truth.cost);
      ASSERT_EQ(truth.costOf(nearest).has_value(), !truth.all.empty());
      ASSERT_EQ(nearest.value_or(Moves{}).size(), truth.shortest.value_or(Moves{}).size());
      ASSERT_THAT(inOrder, testing::UnorderedElementsAreArray(truth.all));
      if (order == breadthFirst) {
        ASSERT_TRUE(std::ranges::is_sorted(inOrder, {}, &Moves::size));
      }

      for (const Way& run : ways(order, seed)) {
        SCOPED_TRACE(run.name);
        ASSERT_EQ(run(order, [&](const Options& o) { return first(p, o); }), found);
        if (canOptimize) {
          ASSERT_EQ(run(order, [&](const Options& o) { return best(p, o); }), cheapest);
        }
        if (usesQueue(order)) {
          ASSERT_EQ(run(order, [&](const Options& o) { return shortest(p, o); }), nearest);
        }
        if (!lists) continue;
        Solutions listed;
        const auto keep = [&listed](const Moves& moves) { listed.push_back(moves); };
        run(order, [&](const Options& o) { return forEach(p, keep, o); });
        ASSERT_EQ(listed, inOrder);
        ASSERT_EQ(run(order, [&](const Options& o) { return count(p, o); }), truth.all.size());
      }
    }
  }
}

TYPED_TEST(RandomGraphs, PassTheCheck) {
  for (std::uint64_t seed = 0; seed < graphs(12); ++seed) {
    const CheckReport report = check(TypeParam(seed), {.nodeLimit = 400});
    ASSERT_TRUE(report) << seed << ": " << report;
  }
}

}  // namespace memory_oracle_test
