// The clause learner and the portfolio, against the tree alone, on threads and across snapshots.
#include <backtrack/backtrack.hpp>
#include <backtrack/constraints.hpp>
#include <backtrack/constraints/learning/learner.hpp>
#include <backtrack/constraints/search/cycle_watch.hpp>

#include <gtest/gtest.h>

#include <array>
#include <chrono>
#include <numeric>
#include <optional>
#include <string_view>
#include <vector>

namespace learner_test {

using namespace backtrack::csp;
using backtrack::Options;
using backtrack::Random;
using backtrack::Snapshot;
using backtrack::Status;

int between(Random& random, int least, int most) {
  return least + static_cast<int>(random.below(most - least + 1));
}

std::vector<int> numbers(Random& random, int count, int least, int most) {
  std::vector<int> list(count);
  for (int& number : list) number = between(random, least, most);
  return list;
}

Model openShop(Random& random, int size) {
  Model model;
  const Variable makespan = model.variable("makespan", 0, 20 * size * size);
  const auto starts = model.variables("start", size * size, 0, 20 * size * size);
  const auto durations = numbers(random, size * size, 1, 20);
  for (int i = 0; i < size * size; ++i) model.require(starts[i] + durations[i] <= makespan);
  for (int line = 0; line < 2 * size; ++line) {
    std::vector<Variable> own;
    std::vector<int> lengths;
    for (int i = 0; i < size * size; ++i) {
      if (i / size != line && size + i % size != line) continue;
      own.push_back(starts[i]);
      lengths.push_back(durations[i]);
    }
    model.require(NoOverlap(own, lengths));
  }
  model.minimize(makespan);
  return model;
}

Model project(Random& random, int tasks) {
  Model model;
  const Variable makespan = model.variable("makespan", 0, 9 * tasks);
  const auto starts = model.variables("start", tasks, 0, 9 * tasks);
  const auto durations = numbers(random, tasks, 1, 9);
  for (int i = 0; i < tasks; ++i) {
    model.require(starts[i] + durations[i] <= makespan);
    if (i > 0 && random.below(2) == 0) {
      const int earlier = between(random, 0, i - 1);
      model.require(starts[earlier] + durations[earlier] <= starts[i]);
    }
  }
  model.require(Cumulative(starts, durations, numbers(random, tasks, 0, 5), 7));
  model.require(Cumulative(starts, durations, numbers(random, tasks, 0, 5), 8));
  model.branchOn(starts);
  model.minimize(makespan);
  return model;
}

Model tour(Random& random, int cities) {
  Model model;
  const auto next = model.variables("next", cities, 0, cities - 1);
  model.require(Circuit(next));
  Sum length;
  for (const Variable x : next) {
    const auto roads = numbers(random, cities, 1, 300);
    length += element(std::vector<Sum>(roads.begin(), roads.end()), x);
  }
  model.minimize(length);
  return model;
}

/// It has no explanations of its own.
Model assignment(Random& random, int size) {
  Model model;
  const auto places = model.variables("place", size, 0, size - 1);
  model.require(AllDifferent(places, Strength::matching));
  Sum gain;
  for (int i = 1; i < size; ++i) {
    const int barred = between(random, 1, 3);
    model.require(Predicate({places[i - 1], places[i]}, [barred](std::span<const Value> v) {
      return std::abs(v[0] - v[1]) != barred;
    }));
    gain += between(random, 1, 9) * abs(places[i] - places[between(random, 0, i - 1)]);
  }
  model.branchOn(places);
  model.maximize(gain);
  return model;
}

Model anyModel(unsigned seed, int growth = 0) {
  Random random(seed);
  const unsigned kind = seed % 4;
  if (kind == 0) return openShop(random, 3 + growth / 2);
  if (kind == 1) return project(random, 7 + 3 * growth);
  if (kind == 2) return tour(random, 8 + 2 * growth);
  return assignment(random, 6 + growth);
}

bool isSolution(const Model& model, const Solution& solution) {
  for (std::size_t number = 0; number < model.constraintCount(); ++number) {
    std::vector<Value> values;
    for (const Variable x : model.constraint(number).scope()) values.push_back(solution[x]);
    if (!model.constraint(number).holds(values)) return false;
  }
  return true;
}

TEST(TheLearner, FindsTheOptimumOfTheTree) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    const Model model = anyModel(seed);
    const auto expected = backtrack::best(Solver(model, {.searchers = Searchers::tree})).cost;
    for (const Searchers searchers : {Searchers::learner, Searchers::both}) {
      const auto found =
          backtrack::best(Solver(model, {.searchesFreely = seed % 8 < 4, .searchers = searchers}));
      ASSERT_EQ(found.cost, expected);
      ASSERT_EQ(found.bound, expected);
      ASSERT_TRUE(isSolution(model, found.value.value()));
    }
  }
}

/// The last four pigeons do not fit in three holes, whatever the earlier variables are.
Model hopelessAtTheEnd() {
  Model model;
  const auto idle = model.variables("idle", 60, 0, 1);
  const auto pigeons = model.variables("pigeon", 4, 1, 3);
  model.require(AllDifferent(pigeons));
  model.branchOn(idle);
  model.branchOn(pigeons);
  return model;
}

TEST(TheLearner, IsTheDefaultAndSkipsWhatHasNoPartInAConflict) {
  EXPECT_EQ(backtrack::first(Solver(hopelessAtTheEnd())).status, Status::exhausted);
  const Solver tree(hopelessAtTheEnd(), {.searchers = Searchers::tree});
  EXPECT_EQ(backtrack::first(tree, {.nodeLimit = 100'000}).status, Status::nodeLimit);
}

TEST(ThePortfolio, AModelWithoutVariablesHasItsOneSolution) {
  EXPECT_TRUE(backtrack::first(Solver(Model())).value);
  EXPECT_TRUE(backtrack::best(Solver(Model())).value);
}

struct Course {
  std::vector<Solution> improvements;
  std::optional<Solution> best;

  bool operator==(const Course&) const = default;
};

Status follow(const Solver& solver, const Options& options, Course& course) {
  const auto note = [&](const Solution& solution, std::int64_t /*cost*/) {
    course.improvements.push_back(solution);
  };
  const auto result = backtrack::best(solver, options, {.onImprovement = note});
  course.best = result.value;
  return result.status;
}

TEST(ThePortfolio, ShowsTheSameSolutionsOnAnyNumberOfThreads) {
  for (unsigned seed = 0; seed < 8; ++seed) {
    const Solver solver(anyModel(seed, 2), {.searchesFreely = seed < 4});
    std::array<Course, 3> courses;
    for (unsigned i = 0; i < courses.size(); ++i) follow(solver, {.threads = 1U << i}, courses[i]);
    EXPECT_TRUE(courses[0] == courses[1] && courses[0] == courses[2]) << seed;
  }
}

TEST(ThePortfolio, EndsWithTheSameSolutionAfterAnyStops) {
  int stops = 0;
  for (unsigned seed = 0; seed < 8; ++seed) {
    SCOPED_TRACE(seed);
    const Solver solver(anyModel(seed, 2), {.searchesFreely = seed < 4});
    const auto whole = backtrack::best(solver);
    Options options{.nodeLimit = whole.statistics.nodes / 5 + 1};
    Snapshot saved;
    options.onSnapshot = [&](const Snapshot& snapshot) { saved = snapshot; };
    auto part = backtrack::best(solver, options);
    for (; part.status == Status::nodeLimit; ++stops) {
      ASSERT_LE(part.bound.value(), whole.cost.value());
      options.resume = saved;
      part = backtrack::best(solver, options);
    }
    EXPECT_EQ(part.value, whole.value);
    EXPECT_EQ(part.statistics.nodes, whole.statistics.nodes);
  }
  EXPECT_GE(stops, 8 * 4);
}

TEST(ThePortfolio, RefusesASnapshotThatIsCutShort) {
  const Solver solver(anyModel(2, 2));
  Snapshot saved;
  backtrack::best(solver,
                  {.nodeLimit = 500, .onSnapshot = [&](const Snapshot& now) { saved = now; }});
  saved.jobState.pop_back();
  EXPECT_THROW(backtrack::best(solver, {.resume = saved}), std::invalid_argument);
}

/// The model's own order takes an age to prove what a free search proves at once.
TEST(ThePortfolio, LetsASpareThreadProveWhatTheLanesCannot) {
  Model model;
  const auto hard = model.variables("hard", 20, 1, 19);
  for (std::size_t i = 0; i < hard.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) model.require(hard[i] != hard[j]);
  }
  const auto easy = model.variables("easy", 3, 1, 2);
  model.require(easy[0] != easy[1] && easy[1] != easy[2] && easy[0] != easy[2]);
  model.branchOn(hard);
  model.branchOn(easy);
  EXPECT_EQ(backtrack::first(Solver(model), {.nodeLimit = 20'000}).status, Status::nodeLimit);
  EXPECT_EQ(
      backtrack::first(Solver(model), {.threads = 3, .timeLimit = std::chrono::minutes(5)}).status,
      Status::exhausted);
}

TEST(ThePortfolio, ProvesAShortageByCounting) {
  constexpr int nurses = 16;
  constexpr int nights = 28;
  Model model;
  const auto works = model.variables("works", nurses * nights, 0, 1);
  std::vector<Sum> ofNurse(nurses);
  std::vector<Sum> ofNight(nights);
  for (int i = 0; i < nurses * nights; ++i) {
    ofNurse[i / nights] += works[i];
    ofNight[i % nights] += works[i];
  }
  for (const Sum& load : ofNurse) model.require(load <= 5);
  for (const Sum& staff : ofNight) model.require(staff >= 3);
  EXPECT_EQ(backtrack::first(Solver(model), {.nodeLimit = 20'000'000}).status, Status::exhausted);
}

TEST(TheRoot, SeesThatTasksWaitForEachOtherInACircle) {
  for (const int slack : {0, 1}) {
    Model model;
    const auto starts = model.variables("start", 3, 1'700'000'000'000, 1'800'000'000'000);
    const Variable pause = model.variable("pause", 2, 9);
    model.require(starts[0] + pause <= starts[1]);
    model.require(starts[1] + 5 == starts[2]);
    model.require(starts[2] - 6 - slack <= starts[0]);
    EXPECT_EQ(backtrack::first(Solver(model)).value.has_value(), slack == 1);
  }
}

TEST(TheRoot, TakesNoLongChainForACircle) {
  constexpr int length = 2000;
  Model model;
  const auto starts = model.variables("start", length, 0, length);
  for (int i = 1; i < length; ++i) model.require(starts[i - 1] < starts[i]);
  model.require(starts.back() - length <= starts.front());
  const Solver root(model);
  const CycleWatch watch(model.network(), model.domains(), nullptr);
  for (int poll = 0; poll < 10'000; ++poll) ASSERT_FALSE(watch.isDue());
  EXPECT_FALSE(root.candidates().empty());
}

TEST(TheLearner, LeavesAnEndlessPropagationToTheTree) {
  constexpr Value most = 3'000'000;
  Model model;
  const Variable choice = model.variable("choice", 0, 1);
  const Variable x = model.variable("x", 0, most);
  const Variable y = model.variable("y", 0, most);
  model.require(x < y + choice);
  model.require(y <= x);
  model.branchOn({choice, x, y});
  const auto found = backtrack::first(Solver(model, {.searchers = Searchers::learner})).value;
  EXPECT_EQ(found.value()[choice], 1);
}

TEST(TheLearner, ForgetsWhatItKnewOfTheBooleansOfAnotherEncoding) {
  Random random(1);
  const Solver root(openShop(random, 3));
  const Encoding encoding(root.model().network(), root.domains());
  const Variable order{static_cast<std::uint32_t>(root.domains().variableCount())};
  for (const bool isSame : {true, false}) {
    const Knowledge knowledge{.encoding = isSame ? encoding.fingerprint() : 1,
                              .facts = {atLeast(order, 1), atLeast({1}, 5)}};
    Propagation state(encoding);
    Activities activities;
    state.reset();
    recall(knowledge, encoding, state, activities);
    EXPECT_EQ(state.domains().isFixed(order), isSame);
    EXPECT_EQ(state.domains().min({1}), 5);
  }
}

/// x < y
class Before : public Propagator {
 public:
  Before(Variable x, Variable y) : Propagator({x, y}), x_(x), y_(y) {}

  std::string_view kind() const override { return "the order"; }
  bool isMetBy(const Valuation& value) const override { return value[x_] < value[y_]; }
  void attach(Wiring& wiring) override { wiring.wakeOn(scope(), Event::bounds); }

  bool narrow(Domains& domains) const override {
    return domains.removeAbove(x_, domains.max(y_) - 1) &&
           domains.removeBelow(y_, domains.min(x_) + 1);
  }

  bool explainFailure(Reason& reason) const override {
    if (reason.min(x_) < reason.max(y_)) return false;
    reason.addMin(x_);
    reason.addMax(y_);
    return true;
  }

 private:
  Variable x_;
  Variable y_;
};

struct CountedBefore : Before {
  CountedBefore(Variable x, Variable y, int* counter) : Before(x, y), calls(counter) {}

  bool explainFailure(Reason& reason) const override {
    ++*calls;
    return Before::explainFailure(reason);
  }

  int* calls;
};

TEST(TheLearner, AsksAPropagatorOfOnesOwnForItsExplanations) {
  Model model;
  int calls = 0;
  const auto x = model.variables("x", 6, 1, 12);
  for (int i = 1; i < 6; ++i) model.require(CountedBefore(x[i - 1], x[i], &calls));
  model.require(x[0] * x[5] + x[1] * x[4] == x[2] * x[3] + 41);
  model.minimize(sum(x));
  const auto expected = backtrack::best(Solver(model, {.searchers = Searchers::tree})).cost;
  EXPECT_EQ(backtrack::best(Solver(model, {.searchers = Searchers::learner})).cost, expected);
  EXPECT_GT(calls, 0);
}

}  // namespace learner_test
