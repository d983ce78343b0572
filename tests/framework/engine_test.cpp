#include "support/random_tree.hpp"

#include <backtrack/backtrack.hpp>

#include <gtest/gtest.h>

#include <memory>
#include <stdexcept>
#include <thread>

namespace engine_test {

using namespace backtrack;
using namespace support;

struct Keeper : Observer {
  Paths& solutions;
  bool found(const auto& /*problem*/, const auto& solution) {
    solutions.push_back(solution());
    return false;
  }
};

template <class P>
class EveryTree : public testing::Test {};
using Trees = testing::Types<RandomTree<Offer::lazyView>, RandomTree<Offer::iota, true>,
                             RandomTree<Offer::setBits>>;
TYPED_TEST_SUITE(EveryTree, Trees, );

TYPED_TEST(EveryTree, MatchesTheOracleOnAnyNumberOfThreads) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const TypeParam tree(seed);
    const Oracle oracle(tree);
    for (const unsigned threads : {1, 2, 8}) {
      for (const std::uint64_t slice : {1, 50}) {
        SCOPED_TRACE(testing::Message() << seed << ' ' << threads << ' ' << slice);
        const Options options{.threads = threads, .sliceSteps = slice};
        const auto counted = count(tree, options);
        EXPECT_EQ(counted.value, oracle.solutions.size());
        EXPECT_EQ(counted.statistics, oracle.counters);
        const auto listed = all(tree, options);
        EXPECT_EQ(listed.value, oracle.solutions);
        EXPECT_EQ(listed.statistics, oracle.counters);
        EXPECT_EQ(listed.status, Status::exhausted);
      }
    }
  }
}

TYPED_TEST(EveryTree, GivesWithoutOptionsWhatTheDefaultOptionsGive) {
  const auto expectSame = [](const auto& plain, const auto& withOptions) {
    EXPECT_TRUE(plain.value == withOptions.value);
    EXPECT_EQ(plain.status, withOptions.status);
    EXPECT_EQ(plain.statistics, withOptions.statistics);
  };
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    const TypeParam tree(seed);
    expectSame(count(tree), count(tree, {}));
    expectSame(all(tree), all(tree, {}));
  }
}

TYPED_TEST(EveryTree, MatchesTheOracleWhenPausedAndSplitAtEveryNode) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const TypeParam tree(seed, 6);
    Paths solutions;
    Statistics counters;
    for (std::vector<Task> tasks{Task{}}; !tasks.empty();) {
      Search search(tree);  // a new one each time: a task must be all that is needed
      search.load(tasks.back());
      tasks.pop_back();
      search.run(1, Keeper{{}, solutions});
      counters += search.statistics();
      if (search.finished()) continue;
      Task rest = search.task();
      if (const auto tail = rest.splitTail()) tasks.push_back(*tail);
      tasks.push_back(rest);
    }
    const Oracle oracle(tree);
    EXPECT_EQ(solutions, oracle.solutions) << seed;
    EXPECT_EQ(counters, oracle.counters) << seed;
  }
}

TYPED_TEST(EveryTree, YieldsTheSameSolutionsLazily) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    auto range = solutions(TypeParam(seed));
    Paths found;
    for (const auto& solution : range) found.push_back(solution);
    const Oracle oracle{TypeParam(seed)};
    EXPECT_EQ(found, oracle.solutions);
    EXPECT_EQ(range.statistics(), oracle.counters);
  }
}

TYPED_TEST(EveryTree, HasShardsThatAddUpToTheWhole) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const TypeParam tree(seed);
    for (const unsigned shards : {2, 7}) {
      Statistics sum;
      for (unsigned index = 1; index <= shards; ++index) {
        sum += count(tree, {.shard = {index, shards}}).statistics;
      }
      EXPECT_EQ(sum, Oracle(tree).counters) << seed << ' ' << shards;
    }
  }
}

TYPED_TEST(EveryTree, ResumesFromAnySnapshotOnOtherThreads) {
  for (std::uint64_t seed = 0; seed < 15; ++seed) {
    const TypeParam tree(seed, 6);
    const Oracle oracle(tree);
    std::vector<Snapshot> snapshots;
    const Options saving{.threads = 1 + static_cast<unsigned>(seed % 3),
                         .onSnapshot = [&](const Snapshot& now) { snapshots.push_back(now); },
                         .snapshotEvery = Seconds(0),
                         .sliceSteps = 40};
    count(tree, saving);
    for (const Snapshot& snapshot : std::exchange(snapshots, {})) {
      EXPECT_EQ(count(tree, {.threads = 2, .resume = snapshot}).statistics, oracle.counters);
    }
    all(tree, saving);
    for (const Snapshot& snapshot : snapshots) {
      const auto rest = all(tree, {.threads = 2, .resume = snapshot});
      const auto done = static_cast<std::ptrdiff_t>(snapshot.statistics.solutions);
      EXPECT_EQ(rest.value, Paths(oracle.solutions.begin() + done, oracle.solutions.end()));
      EXPECT_EQ(rest.statistics, oracle.counters);
    }
  }
}

/// One path, which ends in a solution or in a dead end.
struct Chain {
  int length;
  bool endsWell = true;
  int depth = 0;

  auto candidates() const { return std::views::iota(0, depth < length ? 1 : 0); }
  void apply(int /*move*/) { ++depth; }
  void undo(int /*move*/) { --depth; }
  bool isComplete() const { return endsWell && depth == length; }
};

TEST(Engine, CountsARootThatIsASolution) {
  for (const unsigned threads : {1, 2, 8}) {
    const auto result = all(Chain{0}, {.threads = threads});
    EXPECT_EQ(result.value, Paths(1));
    EXPECT_EQ(result.statistics, (Statistics{1, 1, 0, 0, {1}}));
  }
}

TEST(Engine, CountsARootThatIsADeadEnd) {
  for (const unsigned threads : {1, 2, 8}) {
    const auto result = first(Chain{0, false}, {.threads = threads});
    EXPECT_FALSE(result.value);
    EXPECT_EQ(result.statistics, (Statistics{0, 1, 0, 1, {1}}));
  }
}

TEST(Engine, GoesAMillionMovesDeep) {
  for (const unsigned threads : {1, 2, 8}) {
    const auto result = all(Chain{1'000'000}, {.threads = threads});
    ASSERT_EQ(result.value.size(), 1U);
    EXPECT_EQ(result.value[0].size(), 1'000'000U);
    EXPECT_EQ(result.statistics.nodes, 1'000'001U);
  }
}

TEST(First, GivesWithoutOptionsWhatTheDefaultOptionsGive) {
  for (const Chain chain : {Chain{0}, Chain{0, false}, Chain{3}, Chain{3, false}}) {
    const auto plain = first(chain);
    const auto withOptions = first(chain, {});
    EXPECT_EQ(plain.value.has_value(), chain.endsWell);
    EXPECT_EQ(plain.value, withOptions.value);
    EXPECT_EQ(plain.status, withOptions.status);
    EXPECT_EQ(plain.statistics, withOptions.statistics);
  }
}

/// Keeps its state outside itself, as a first problem often does.
struct Shared {
  int* depth;

  static auto candidates() { return std::views::iota(0, 2); }
  void apply(int /*move*/) const { ++*depth; }
  void undo(int /*move*/) const { --*depth; }
  bool isComplete() const { return *depth == 5; }
};

TEST(ForEach, UndoesItsMovesWhenToldToStop) {
  int depth = 0;
  int calls = 0;
  const auto result = forEach(Shared{&depth}, [&](const auto& /*moves*/) { return ++calls < 7; });
  EXPECT_EQ(result.value, 7U);
  EXPECT_EQ(result.status, Status::solutionLimit);
  EXPECT_EQ(depth, 0);
}

/// GCC 12 crashes on this for some ways to write a member's default.
template <class Unused>
Snapshot start(Unused /*unused*/) {
  return {};
}

TEST(Snapshot, HoldsTheWholeTreeByDefaultAlsoInATemplate) {
  EXPECT_EQ(start(0).tasks, std::vector<Task>(1));
}

TEST(Engine, RefusesATaskFromAnotherTree) {
  EXPECT_THROW(Search(Bits{2}).load(Task::subtree({5, 0})), std::invalid_argument);
  EXPECT_THROW(Search(Bits{2}).load(Task::subtree({0, 0, 0, 0})), std::invalid_argument);
}

TEST(ForEach, VisitsOnTheCallingThreadUntilToldToStop) {
  for (const unsigned threads : {1, 2, 8}) {
    int calls = 0;
    const auto caller = std::this_thread::get_id();
    const auto visit = [&](const std::vector<int>& /*bits*/) {
      EXPECT_EQ(std::this_thread::get_id(), caller);
      return ++calls < 5000;
    };
    const auto result = forEach(Bits{60}, visit, {.threads = threads});
    EXPECT_EQ(calls, 5000);
    EXPECT_EQ(result.value, 5000U);
    EXPECT_EQ(result.status, Status::solutionLimit);
  }
}

TEST(ForEach, RethrowsWhatTheVisitorThrows) {
  for (const unsigned threads : {1, 2, 8}) {
    const auto visit = [](const std::vector<int>& /*bits*/) { throw std::domain_error("no"); };
    EXPECT_THROW(forEach(Bits{60}, visit, {.threads = threads}), std::domain_error);
  }
}

struct Weighted : Bits {
  std::uint64_t weight;
  std::uint64_t multiplicity() const {
    if (weight == 0 && bits[n - 12] == 1) throw std::domain_error("no");
    return weight;
  }
};

TEST(Count, RethrowsWhatAWorkerThrows) {
  for (const unsigned threads : {1, 2, 8}) {
    EXPECT_THROW(count(Weighted{{60}, 0}, {.threads = threads}), std::domain_error);
  }
}

TEST(Count, AddsMultiplicitiesAndThrowsOnOverflow) {
  for (const unsigned threads : {1, 2}) {
    const Options options{.threads = threads, .sliceSteps = 1};
    EXPECT_EQ(count(Weighted{{3}, 1ULL << 60}, options).value, 1ULL << 63);
    EXPECT_THROW(count(Weighted{{4}, 1ULL << 60}, options), std::overflow_error);
  }
  EXPECT_THROW(count(Weighted{{1}, 1ULL << 63}), std::overflow_error);
}

TEST(Count, RefusesZeroThreads) {
  EXPECT_THROW(count(Bits{1}, {.threads = 0}), std::invalid_argument);
}

struct MoveOnly : Bits {
  std::unique_ptr<int> resource = std::make_unique<int>();
};

TEST(Solutions, ComposesWithViewsAndSearchesNoFurtherThanItIsRead) {
  auto range = solutions(MoveOnly{{60}});
  static_assert(std::ranges::input_range<decltype(range)>);
  std::vector<int> lastBits;
  const auto last = [](const std::vector<int>& bits) { return bits.back(); };
  for (const int bit : range | std::views::transform(last) | std::views::take(3)) {
    lastBits.push_back(bit);
  }
  EXPECT_EQ(lastBits, (std::vector{0, 1, 0}));
  EXPECT_EQ(range.statistics().solutions, 3U);
  EXPECT_EQ(std::ranges::distance(solutions(Bits{4}) | std::views::drop(6)), 10);
}

/// Moves that have no default constructor and cannot be assigned, and data named like members.
struct Awkward {
  struct Step {
    const std::string name;
  };

  std::vector<Step> candidates() const { return {{"left"}, {"right"}}; }
  void apply(const Step& step) { solution += step.name[0]; }
  void undo(const Step& /*step*/) { solution.pop_back(); }
  bool isComplete() const { return solution.size() == 3; }

  std::string solution{};
  int cost = 0;
  std::function<bool(const Step&)> allows = [](const Step&) { return false; };
};

TEST(Problem, MayHaveAwkwardMovesAndDataMembersOfAnyName) {
  static_assert(Problem<Awkward> && !Problem<int>);
  EXPECT_EQ(all(Awkward{}, {.threads = 2}).value.at(3).at(1).name, "right");
}

TEST(Trail, UndoesOneGroupAtATimeAlsoInACopy) {
  std::vector cells{1, 2, 3};
  Trail<int> trail;
  trail.begin();
  trail.set(cells, 0, 7);
  trail.begin();
  trail.set(cells, 1, 8);
  trail.set(cells, 1, 9);
  auto copies = cells;
  Trail<int>(trail).undo(copies);
  EXPECT_EQ(copies, (std::vector{7, 2, 3}));
  EXPECT_EQ(cells, (std::vector{7, 9, 3}));
  trail.undo(cells);
  trail.undo(cells);
  EXPECT_EQ(cells, (std::vector{1, 2, 3}));
}

}  // namespace engine_test
