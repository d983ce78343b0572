// Thousands of tiny searches on threads. A lost wake-up leaves one of them waiting for ever, which
// its time limit turns into a failure.
#include "support/random_graph.hpp"

#include <backtrack/calls.hpp>
#include <backtrack/values/random.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <thread>
#include <vector>

namespace runner_test {

using namespace backtrack;
using Moves = std::vector<int>;

/// Lets the other threads run in the middle of a slice, also where there are few cores.
struct Walk : support::GraphWalk<true> {
  using GraphWalk::GraphWalk;

  int apply(int edge) {
    if ((at + edge) % 3 == 0) std::this_thread::yield();
    return GraphWalk::apply(edge);
  }
};

/// Each improvement begins a round.
struct TighteningWalk : Walk {
  using Walk::Walk;
  static void requireBetterThan(int /*cost*/) {}
};

/// Its rounds have budgets, near whose start and end the first worker works alone.
struct LearningWalk {
  static constexpr int length = 10;
  std::uint64_t seed;
  std::uint64_t budget = 100 + seed % 1500;
  std::uint64_t bits = 1;

  static auto candidates() { return std::views::iota(0U, 2U); }
  void apply(unsigned bit) { bits = 2 * bits + bit; }
  void undo(unsigned /*bit*/) { bits /= 2; }
  bool isComplete() const { return bits >> length == 1; }
  std::uint64_t cost() const { return bits == (1U << length) + seed % (1U << length) ? 0 : 1; }

  static void requireBetterThan(std::uint64_t /*cost*/) {}
  Lesson lessonLearned() const { return {.budget = budget}; }
  void takeLesson(const Lesson& lesson) { budget = lesson.budget.value() + 500; }
  static std::optional<std::size_t> culprit() { return std::nullopt; }
};

Options optionsFrom(std::uint64_t seed) {
  Random random(seed);
  Options options{.threads = 2 + static_cast<unsigned>(random.below(4)), .timeLimit = Seconds(20)};
  if (random.below(2) == 0) options.sliceSteps = 1 + random.below(8);
  options.memo = random.below(8) != 0;
  // Threads with tables share their work after 10,000 nodes, while hits are rare. A search that
  // starts near that line crosses it back and forth.
  options.resume = Snapshot{.statistics = {.nodes = 9'990 + random.below(200)}};
  if (random.below(4) == 0) {
    options.onSnapshot = [](const Snapshot& /*now*/) {};
    options.snapshotEvery = Seconds(0);
  }
  return options;
}

std::uint64_t seeds(std::uint64_t usually) {
  const char* more = std::getenv("BACKTRACK_GRAPHS");
  return more != nullptr ? std::stoull(more) : usually;
}

std::vector<support::Route> routesOf(const Walk& walk) {
  std::vector<support::Route> routes;
  support::findRoutes(walk, routes);
  return routes;
}

template <class Run, class Value>
testing::AssertionResult endsWith(const Run& run, const Value& expected) {
  if (isPartial(run.status)) return testing::AssertionFailure() << "it hangs";
  return run.value == expected ? testing::AssertionSuccess()
                               : testing::AssertionFailure() << "its answer is wrong";
}

TEST(RunnerStress, EveryCountEnds) {
  for (std::uint64_t seed = 0; seed < seeds(2000); ++seed) {
    const Walk walk(seed);
    ASSERT_TRUE(endsWith(count(walk, optionsFrom(seed)), routesOf(walk).size())) << seed;
  }
}

TEST(RunnerStress, EveryListingEnds) {
  for (std::uint64_t seed = 0; seed < seeds(2000); ++seed) {
    const Walk walk(seed);
    std::vector<Moves> expected;
    for (const support::Route& route : routesOf(walk)) expected.push_back(route.moves);
    ASSERT_TRUE(endsWith(all(walk, optionsFrom(seed)), expected)) << seed;
  }
}

TEST(RunnerStress, EverySearchInRoundsEnds) {
  for (std::uint64_t seed = 0; seed < seeds(1000); ++seed) {
    const Walk walk(seed);
    const std::vector<support::Route> routes = routesOf(walk);
    if (routes.empty()) continue;
    const auto length = [](const support::Route& route) { return route.moves.size(); };
    const Moves cheapest = std::ranges::min(routes, {}, &support::Route::cost).moves;
    const Moves nearest = std::ranges::min(routes, {}, length).moves;
    const Options options = optionsFrom(seed);
    ASSERT_TRUE(endsWith(best(walk, options), cheapest)) << seed;
    ASSERT_TRUE(endsWith(best(TighteningWalk(seed), options), cheapest)) << seed;
    ASSERT_TRUE(endsWith(shortest(walk, options), nearest)) << seed;
    ASSERT_TRUE(endsWith(nth(walk, routes.size(), options), routes.back().moves)) << seed;
  }
}

TEST(RunnerStress, EverySearchThatLearnsEnds) {
  static_assert(Learns<LearningWalk>);
  for (std::uint64_t seed = 0; seed < seeds(100); ++seed) {
    const auto found = best(LearningWalk{Random(seed).next()}, optionsFrom(seed));
    ASSERT_EQ(found.status, Status::exhausted) << seed;
    ASSERT_EQ(found.cost, 0U) << seed;
  }
}

}  // namespace runner_test
