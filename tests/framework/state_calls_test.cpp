// The calls on a State, and jobs that are no tree.
#include <backtrack/backtrack.hpp>
#include <backtrack/runtime/job.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <vector>

namespace state_calls_test {

using namespace backtrack;
using runtime::AnyValue;
using Moves = std::vector<int>;

/// The ways up a stair by one or three steps. A move costs the square of its steps.
struct Stairs {
  int left;
  int paid = 0;
  std::atomic<std::uint64_t>* applied = nullptr;

  static Moves candidates() { return {3, 1}; }
  bool allows(int steps) const { return steps <= left; }
  void apply(int steps) {
    left -= steps;
    paid += steps * steps;
    if (applied != nullptr) ++*applied;
  }
  void undo(int steps) {
    left += steps;
    paid -= steps * steps;
  }
  bool isComplete() const { return left == 0; }
  int cost() const { return paid; }
};

std::vector<Moves> movesOf(const std::vector<AnyValue>& solutions) {
  std::vector<Moves> moves;
  moves.reserve(solutions.size());
  for (const AnyValue& solution : solutions) moves.push_back(solution.as<Moves>());
  return moves;
}

TEST(CallsOnAState, GiveTheAnswersOfTheTypedProblem) {
  const Stairs stairs{10};
  const runtime::DescribedStateOf<Stairs> described(stairs);
  const runtime::State& state = described;
  for (const unsigned threads : {1U, 3U}) {
    const Options options{.threads = threads, .sliceSteps = 5};
    EXPECT_EQ(count(state, options).value, 28U);  // Narayana's cows
    EXPECT_EQ(countAs<double>(state, options).value, 28.0);
    EXPECT_EQ(movesOf(all(state, options).value), all(stairs).value);
    EXPECT_EQ(first(state, options).value->as<Moves>(), (Moves{3, 3, 3, 1}));
    EXPECT_EQ(best(state, options).value->as<Moves>(), Moves(10, 1));
    EXPECT_EQ(best(state, options).cost->as<int>(), 10);
    EXPECT_EQ(shortest(state, options).value->as<Moves>(), (Moves{3, 3, 3, 1}));
    EXPECT_EQ(nth(state, 28, options).value->as<Moves>(), Moves(10, 1));
    EXPECT_EQ(movesOf(sample(state, 5, options).value), sample(stairs, 5).value);
  }
  std::vector<AnyValue> lazily;
  for (const AnyValue& solution : solutions(state)) lazily.push_back(solution);
  EXPECT_EQ(movesOf(lazily), all(stairs).value);
  EXPECT_EQ(estimate(state, {.probes = 50}).value.nodes,
            estimate(stairs, {.probes = 50}).value.nodes);
  EXPECT_TRUE(check(described).coversWholeTree);
}

TEST(CallsOnAState, StopAVisitorThatHasHadEnough) {
  int seen = 0;
  const auto run =
      forEach(runtime::StateOf<Stairs>({10}), [&](const AnyValue&) { return ++seen < 3; });
  EXPECT_EQ(seen, 3);
  EXPECT_EQ(run.value, 3U);
  EXPECT_EQ(run.status, Status::solutionLimit);
}

struct Pairs {
  static Moves candidates() { return {}; }
  static void apply(int /*move*/) {}
  static void undo(int /*move*/) {}
  static bool isComplete() { return true; }
  static int multiplicity() { return 2; }
};

TEST(CallsOnAState, RefuseWhatTheProblemCannotGive) {
  using testing::HasSubstr;
  using testing::ThrowsMessage;
  const runtime::StateOf<Pairs> state(Pairs{});
  EXPECT_EQ(count(state).value, 2U);
  EXPECT_THAT([&] { all(state); }, ThrowsMessage<std::invalid_argument>(HasSubstr("not listed")));
  EXPECT_THAT([&] { best(state); }, ThrowsMessage<std::invalid_argument>(HasSubstr("cost()")));
}

TEST(CallsOnAState, RefuseToReadAValueAsAnotherType) {
  const auto found = best(runtime::StateOf<Stairs>({4}));
  EXPECT_THROW(found.cost->as<double>(), std::invalid_argument);
  EXPECT_THROW(found.value->as<std::vector<long>>(), std::invalid_argument);
}

template <bool IsKeyed>
struct StairsWithFlag : Stairs {
  int stateKey() const
    requires IsKeyed
  {
    return left;
  }
};

TEST(AnOptionalMember, MayBeSwitchedOffByAFlag) {
  EXPECT_EQ(count(StairsWithFlag<false>{{10}}).statistics.hits, 0U);
  EXPECT_GT(count(StairsWithFlag<true>{{10}}).statistics.hits, 0U);
}

TEST(ASolution, IsReadWhereItIsFoundWithoutAReplay) {
  std::atomic<std::uint64_t> applied = 0;
  const Stairs stairs{.left = 12, .applied = &applied};
  const Options alone{.threads = 1};
  const auto expectNoReplay = [&applied](const Statistics& statistics) {
    EXPECT_EQ(applied.exchange(0), statistics.nodes - 1);
  };
  expectNoReplay(best(stairs, alone).statistics);
  expectNoReplay(nth(stairs, 40, alone).statistics);
  expectNoReplay(best(runtime::StateOf<Stairs>(stairs)).statistics);
  expectNoReplay(all(runtime::StateOf<Stairs>(stairs)).statistics);
}

/// Adds up the numbers from 1 to 100, one in each slice.
struct Sum final : runtime::Job {
  runtime::Work work(runtime::Turn& /*turn*/) override {
    ++last;
    sum += last;
    if (last == stopAt) stop.request_stop();
    return runtime::Work::done;
  }
  std::optional<Status> ending() const override {
    return last == 100 ? std::optional(Status::exhausted) : std::nullopt;
  }
  Snapshot snapshot(runtime::Lock& /*lock*/, const runtime::Occasion& /*occasion*/) override {
    return {.statistics = {.nodes = last}, .jobState = {last, sum}};
  }

  std::uint64_t last = 0;
  std::uint64_t sum = 0;
  std::uint64_t stopAt = 0;
  StopSource stop;
};

TEST(AJobThatIsNoTree, GetsTheStopTokenProgressAndSnapshots) {
  Sum stopped;
  stopped.stopAt = 40;
  Snapshot saved;
  std::uint64_t shown = 0;
  Options options{.stopToken = stopped.stop.get_token(),
                  .onProgress = [&shown](const Progress& progress) { shown = progress.nodes; },
                  .progressEvery = Seconds(0),
                  .onSnapshot = [&saved](const Snapshot& snapshot) { saved = snapshot; }};
  EXPECT_EQ(runtime::runJob(stopped, options, runtime::Deadline(options)), Status::canceled);
  EXPECT_EQ(shown, 39U);
  EXPECT_FALSE(saved.isFinished());

  Sum resumed;
  resumed.last = saved.jobState.at(0);
  resumed.sum = saved.jobState.at(1);
  options.stopToken = {};
  EXPECT_EQ(runtime::runJob(resumed, options, runtime::Deadline(options)), Status::exhausted);
  EXPECT_EQ(resumed.sum, 5050U);
  EXPECT_TRUE(saved.isFinished());
  EXPECT_EQ(saved.progress.fraction, 1);
}

}  // namespace state_calls_test
