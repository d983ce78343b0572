// The Solver: the manual's models, its rounds, and its sizes.
#include <backtrack/backtrack.hpp>
#include <backtrack/constraints.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <optional>
#include <string_view>
#include <vector>

namespace solver_test {

using namespace backtrack::csp;
using testing::ElementsAre;

Model golombRuler(int n) {
  Model model;
  const auto marks = model.variables("mark", n, 0, n * n);
  std::vector<Variable> gaps;
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < i; ++j) gaps.push_back(model.define(marks[i] - marks[j]));
  for (int i = 1; i < n; ++i) model.require(marks[i - 1] < marks[i]);
  model.require(AllDifferent(gaps));
  model.branchOn(marks);
  model.minimize(marks.back());
  return model;
}

struct Step {
  int machine;
  int duration;
};

Model jobShop(const std::vector<std::vector<Step>>& jobs, int machines, int horizon) {
  Model model;
  const Variable makespan = model.variable("makespan", 0, horizon);
  std::vector<std::vector<Variable>> starts(machines);
  std::vector<std::vector<int>> durations(machines);
  for (const std::vector<Step>& job : jobs) {
    Sum ready = 0;
    for (const auto [machine, duration] : job) {
      const Variable start = model.variable("start", 0, horizon);
      model.require(start >= ready);
      ready = start + duration;
      starts[machine].push_back(start);
      durations[machine].push_back(duration);
    }
    model.require(makespan >= ready);
  }
  for (int m = 0; m < machines; ++m) model.require(NoOverlap(starts[m], durations[m]));
  model.minimize(makespan);
  return model;
}

/// Fisher and Thompson's six jobs on six machines, of 1963.
Model sixBySix() {
  return jobShop({{{2, 1}, {0, 3}, {1, 6}, {3, 7}, {5, 3}, {4, 6}},
                  {{1, 8}, {2, 5}, {4, 10}, {5, 10}, {0, 10}, {3, 4}},
                  {{2, 5}, {3, 4}, {5, 8}, {0, 9}, {1, 1}, {4, 7}},
                  {{1, 5}, {0, 5}, {2, 5}, {3, 3}, {4, 8}, {5, 9}},
                  {{2, 9}, {1, 3}, {4, 5}, {5, 4}, {0, 3}, {3, 1}},
                  {{1, 3}, {3, 3}, {5, 9}, {0, 10}, {4, 4}, {2, 1}}},
                 6, 197);
}

/// The variables never fall, from one to the next.
class Ascending : public Propagator {
 public:
  explicit Ascending(const std::vector<Variable>& x) : Propagator(x), x_(x) {}

  std::string_view kind() const override { return "the order"; }

  bool isMetBy(const Valuation& value) const override {
    return std::ranges::is_sorted(x_, {}, [&](Variable x) { return value[x]; });
  }

  void attach(Wiring& wiring) override {
    settled_ = wiring.addSlots(1);
    wiring.wakeOn(x_, Event::bounds);
  }

  bool narrow(Domains& domains) const override {
    std::int64_t first = domains.get(settled_);
    for (std::int64_t i = first + 1; i < std::ssize(x_); ++i) {
      if (!domains.removeBelow(x_[i], domains.min(x_[i - 1]))) return false;
      if (!domains.removeAbove(x_[i - 1], domains.max(x_[i]))) return false;
      if (first == i - 1 && domains.isFixed(x_[first])) ++first;
    }
    domains.set(settled_, first);
    return true;
  }

 private:
  std::vector<Variable> x_;
  Slot settled_;  // those before this place are fixed, and need no further look
};

TEST(SolverModels, Queens) {
  Model model;
  const auto q = model.variables("row", 8, 1, 8);
  for (int i = 0; i < 8; ++i)
    for (int j = 0; j < i; ++j) model.require(q[i] != q[j] && abs(q[i] - q[j]) != i - j);
  const auto total = backtrack::count(Solver(model)).value;  // 92
  EXPECT_EQ(total, 92);
}

TEST(SolverModels, Zebra) {
  Model model;
  const auto houses = [&](const char* name) {
    const auto x = model.variables(name, 5, 1, 5);
    model.require(AllDifferent(x));
    return std::tuple(x[0], x[1], x[2], x[3], x[4]);
  };
  const auto [english, spanish, ukrainian, norwegian, japanese] = houses("nation");
  const auto [red, green, ivory, yellow, blue] = houses("color");
  const auto [dog, snails, fox, horse, zebra] = houses("pet");
  const auto [coffee, tea, milk, juice, water] = houses("drink");
  const auto [oldGold, kools, chesterfield, luckyStrike, parliament] = houses("smoke");
  model.require(english == red && spanish == dog && coffee == green && ukrainian == tea);
  model.require(green == ivory + 1 && oldGold == snails && kools == yellow && milk == 3);
  model.require(norwegian == 1 && luckyStrike == juice && japanese == parliament);
  model.require(abs(chesterfield - fox) == 1 && abs(kools - horse) == 1);
  model.require(abs(norwegian - blue) == 1);
  const auto solutions = backtrack::all(Solver(model)).value;  // one
  ASSERT_EQ(solutions.size(), 1);
  EXPECT_EQ(solutions[0][zebra], solutions[0][japanese]);
  EXPECT_EQ(solutions[0][water], solutions[0][norwegian]);
}

TEST(SolverModels, MagicSquare) {
  Model model;
  const auto cell = model.variables("cell", 9, 1, 9);
  const auto line = [&](int first, int step) {
    model.require(cell[first] + cell[first + step] + cell[first + 2 * step] == 15);
  };
  for (const int row : {0, 3, 6}) line(row, 1);
  for (const int column : {0, 1, 2}) line(column, 3);
  line(0, 4);
  line(2, 2);
  model.require(AllDifferent(cell, Strength::matching));
  const auto squares = backtrack::count(Solver(model)).value;  // 8
  EXPECT_EQ(squares, 8);
}

TEST(SolverModels, GolombRulerAndJobShop) {
  const auto ruler = backtrack::best(Solver(golombRuler(7)));  // *ruler.cost is 25
  EXPECT_EQ(ruler.cost, 25);
  EXPECT_THAT(std::vector(ruler.value->begin(), ruler.value->begin() + 7),
              ElementsAre(0, 1, 4, 10, 18, 23, 25));
  EXPECT_EQ(backtrack::best(Solver(sixBySix())).cost, 55);
}

TEST(SolverModels, AUsersPropagatorWithStateServesEverySearch) {
  Model model;
  model.require(Ascending(model.variables("x", 5, 1, 4)));
  EXPECT_EQ(backtrack::count(Solver(model), {.threads = 3, .sliceSteps = 2}).value, 56);
  for (const Inference inference : {Inference::none, Inference::forward, Inference::arc})
    EXPECT_EQ(backtrack::count(Satisfaction(model, {inference})).value, 56);
}

TEST(SolverModels, RunAPredicateAndAGiven) {
  Model model;
  const auto x = model.variables("x", 3, 1, 6);
  model.require(Predicate({x[0], x[1]}, [](std::span<const int> v) { return v[0] % v[1] == 0; }));
  model.give(x[2], 4);
  EXPECT_EQ(backtrack::count(Solver(model)).value, 14);
  model.maximize(x[0] - x[1] * x[2]);
  EXPECT_EQ(backtrack::best(Solver(model)).cost, -2);
  EXPECT_EQ(backtrack::best(Satisfaction(model)).cost, -2);
}

/// A search with each way of ending a round.
std::vector<Solver> learners() {
  Model restarting = golombRuler(6);
  restarting.restart({Restarts::Growth::luby, 2});
  Model pigeons;
  const auto holes = pigeons.variables("pigeon", 7, 1, 6);
  pigeons.require(AllDifferent(holes));
  pigeons.branchOn(holes, VariableOrder::weightedDegree, ValueOrder::random);
  return {Solver(golombRuler(6)), Solver(golombRuler(6), {.searchesFreely = true}),
          Solver(restarting), Solver(pigeons)};
}

TEST(SolverRounds, AreTheSameOnAnyThreadsAndAfterAnyStop) {
  for (const Solver& solver : learners()) {
    const auto plain = backtrack::best(solver);
    EXPECT_GT(plain.statistics.profile[0], 2);
    EXPECT_EQ(plain.cost,
              solver.model().plan().objective ? std::optional<std::int64_t>(17) : std::nullopt);
    for (const backtrack::Options& options :
         {backtrack::Options{}, {.threads = 3}, {.threads = 4, .sliceSteps = 7}}) {
      const auto run = backtrack::best(solver, options);
      EXPECT_EQ(run.value, plain.value);
      EXPECT_EQ(run.statistics, plain.statistics);
      EXPECT_EQ(backtrack::first(solver, options).value, backtrack::first(solver).value);
    }
    backtrack::Options stepwise{.nodeLimit = 37};
    stepwise.onSnapshot = [&](const backtrack::Snapshot& now) { stepwise.resume = now; };
    auto run = backtrack::best(solver, stepwise);
    while (run.status == backtrack::Status::nodeLimit) run = backtrack::best(solver, stepwise);
    EXPECT_EQ(run.value, plain.value);
    EXPECT_EQ(run.statistics, plain.statistics);
  }
}

TEST(SolverRounds, LongOnesAreSharedAndStillEndAtTheSameNode) {
  Model model;
  model.require(AllDifferent(model.variables("pigeon", 9, 1, 8)));
  const auto shared = backtrack::first(Solver(model), {.threads = 3, .sliceSteps = 100});
  EXPECT_EQ(shared.status, backtrack::Status::exhausted);
  EXPECT_EQ(shared.statistics, backtrack::first(Solver(model)).statistics);
}

TEST(SolverRounds, WalkNoRefutedBranchAgain) {
  Model model;
  const auto x = model.variables("x", 2, 0, 999);
  model.branchOn(x);
  model.maximize(x[0]);
  const auto run = backtrack::best(Solver(model));
  EXPECT_EQ(run.cost, -999);
  EXPECT_LE(run.statistics.nodes, 3 * 1000);
}

TEST(SolverRounds, RestartsLeaveRoomForADeepDescent) {
  Model model;
  model.branchOn(model.variables("x", 1000, 0, 1));
  model.restart({Restarts::Growth::constant, 1});
  EXPECT_TRUE(backtrack::first(Solver(model), {.nodeLimit = 10'000}).value);
}

TEST(SolverRounds, KeepTheLawsAndTheOtherOrders) {
  const Solver solver(golombRuler(5));
  const auto report = backtrack::check(solver, {.nodeLimit = 300});
  EXPECT_TRUE(report) << report;
  using enum backtrack::Order;
  for (const auto order : {restarts, discrepancy, bestFirst, breadthFirst})
    EXPECT_EQ(backtrack::best(solver, {.order = order}).cost, 11);
}

TEST(SolverStrength, BoundsLeaveAHallIntervalAndWorkMustFitItsWindow) {
  for (const int most : {9, 999}) {
    Model model;
    const std::vector x{model.variable("a", 1, 2), model.variable("b", 1, 2),
                        model.variable("c", 1, most)};
    Model scheduling = model;
    model.require(AllDifferent(x, Strength::bounds));
    EXPECT_EQ(Solver(model).domains().min(x[2]), 3);
    model = scheduling;
    model.require(NoOverlap(x, {1, 1, 2}));
    EXPECT_EQ(Solver(model).domains().min(x[2]), 3);
    scheduling.require(Cumulative(x, {1, 1, 2}, {2, 2, 1}, 2));
    EXPECT_EQ(Solver(scheduling).domains().min(x[2]), 3);
  }
}

TEST(SolverValues, EachOrderBeginsAsItSays) {
  const auto firstMove = [](ValueOrder order) {
    Model model;
    const Variable x = model.variable("x", -3, 20);
    model.allowOnly(x, {{-3, -1}, {6, 6}, {20, 20}});
    model.branchOn({x}, VariableOrder::input, order);
    const Solver solver(model);
    return solver.moveFacts(solver.candidates()[0]).name;
  };
  using enum ValueOrder;
  EXPECT_THAT(
      (std::vector{firstMove(descending), firstMove(middle), firstMove(median), firstMove(split),
                   firstMove(reverseSplit), firstMove(interval), firstMove(notLeast)}),
      ElementsAre("x = 20", "x = 6", "x = -1", "x <= 8", "x > 8", "x <= -1", "x != -3"));
}

TEST(SolverVariables, EachOrderPicksAsItSays) {
  const auto picked = [](VariableOrder order) {
    Model model;
    const std::vector x{model.variable("a", 2, 5), model.variable("b", 3, 4),
                        model.variable("c", 0, 5), model.variable("d", 4, 9),
                        model.variable("e", 1, 8), model.variable("f", 3, 4)};
    model.allowOnly(x[3], {{4, 4}, {8, 9}});
    model.require(x[5] + x[4] != 99);
    model.require(x[0] + x[4] != 99);
    model.branchOn(x, order);
    return model.name(Solver(model).candidates()[0].variable);
  };
  using enum VariableOrder;
  EXPECT_EQ(picked(input) + picked(mrv) + picked(mrvDegree) + picked(mostValues) +
                picked(smallest) + picked(largest) + picked(degree) + picked(maxRegret) +
                picked(weightedDegree),
            "abfecdedf");
}

TEST(SolverSizes, DomainsSpanAllValues) {
  Model model;
  const auto x = model.variables("x", 3, -Model::maxValue, Model::maxValue);
  model.require(x[0] * x[1] == 12);
  model.require(AllDifferent(x));
  model.minimize(x[2]);
  const auto run = backtrack::best(Solver(model));
  EXPECT_EQ(run.cost, -Model::maxValue);
  EXPECT_LT(run.statistics.nodes, 200);
  EXPECT_THROW(model.define(x[0] * x[2]), std::overflow_error);
  EXPECT_THROW(model.define(x[0] + x[2]), std::overflow_error);
  EXPECT_THROW(Satisfaction{model}, std::invalid_argument);
}

TEST(SolverSizes, BoundsThatCreepKeepTheTrailShortAndAreUndone) {
  Model model;
  const auto x = model.variables("x", 5, 0, 200'000);
  const Variable b = model.variable("b", 0, 1);
  model.require(implies(b == 0, x[0] < x[1] && x[1] < x[0]));
  model.require(sum(x) <= 1'000'000);
  model.require(x[0] != 7);
  model.branchOn({b});
  Solver solver(model);
  const Decision move = solver.candidates()[0];
  solver.apply(move);
  EXPECT_TRUE(solver.candidates().empty());
  EXPECT_LT(solver.domains().mark(), 70'000);
  solver.undo(move);
  EXPECT_EQ(solver.domains().size(x[0]), 200'000);
  EXPECT_EQ(solver.domains().bounds(x[1]), (Range{0, 200'000}));
  EXPECT_TRUE(backtrack::first(solver).value);
}

/// Requests a stop from within the propagation that raises x far.
class StopOnRise : public Propagator {
 public:
  StopOnRise(Variable x, backtrack::StopSource& source) : Propagator({x}), x_(x), source_(source) {}

  std::string_view kind() const override { return "the stop"; }
  bool isMetBy(const Valuation& /*value*/) const override { return true; }
  void attach(Wiring& wiring) override { wiring.callOn<&StopOnRise::narrow>(x_, Event::bounds); }
  bool narrow(Domains& domains) const override {
    if (domains.min(x_) > 1000) source_.request_stop();
    return true;
  }

 private:
  Variable x_;
  backtrack::StopSource& source_;
};

/// It has a solution for b = 0 and for b = 1. For b = 2, two bounds creep until they meet.
Solver creepsAtLast(backtrack::StopSource& source) {
  Model model;
  const Variable b = model.variable("b", 0, 2);
  const auto x = model.variables("x", 2, 0, 100'000);
  model.require(implies(b == 2, x[0] < x[1] && x[1] < x[0]));
  model.require(implies(b < 2, x[0] + x[1] == 0));
  model.require(StopOnRise(x[0], source));
  model.branchOn({b});
  model.maximize(b);
  return Solver(model);
}

TEST(Interruption, KeepsTheBestSolution) {
  backtrack::StopSource source;
  const auto run = backtrack::best(creepsAtLast(source), {.stopToken = source.get_token()});
  EXPECT_EQ(run.status, backtrack::Status::canceled);
  EXPECT_EQ(run.cost, -1);
}

TEST(Interruption, KeepsACountThatThenResumesWithEachNodeOnce) {
  for (const auto order : {backtrack::Order::depthFirst, backtrack::Order::breadthFirst}) {
    backtrack::StopSource source;
    const Solver solver = creepsAtLast(source);
    std::optional<backtrack::Snapshot> saved;
    backtrack::Options options{.stopToken = source.get_token()};
    options.order = order;
    options.onSnapshot = [&](const backtrack::Snapshot& now) { saved = now; };
    const auto stopped = backtrack::count(solver, options);
    EXPECT_EQ(stopped.status, backtrack::Status::canceled);
    EXPECT_EQ(stopped.value, 2U);

    options.stopToken = {};
    const auto whole = backtrack::count(solver, {.order = order});
    options.resume = saved;
    const auto resumed = backtrack::count(solver, options);
    EXPECT_EQ(resumed.value, 2U);
    EXPECT_EQ(resumed.statistics.profile, whole.statistics.profile);
    EXPECT_EQ(resumed.statistics.tried, whole.statistics.tried);
  }
}

TEST(Names, AlsoGoToThePartsOfAConstraint) {
  using Rule = Comparison (*)(const std::vector<Variable>&);
  for (const Rule rule : std::initializer_list<Rule>{
           [](const std::vector<Variable>& x) { return count(x, 1) == 1; },
           [](const std::vector<Variable>& x) { return min(x) + 1 == max(x); },
           [](const std::vector<Variable>& x) { return x[0] == 2 || x[1] == 2; }}) {
    Model model;
    const auto x = model.variables("x", 2, 1, 2);
    model.require(rule(x), "the rule");
    const std::size_t named = model.constraintCount();
    model.require(rule(x));
    for (std::size_t number = 0; number < model.constraintCount(); ++number)
      EXPECT_EQ(model.name(model.constraint(number)), number < named ? "the rule" : "");
  }
  Model model;
  const auto x = model.variables("x", 2, 1, 2);
  model.require(count(x, 1) == 1, "one at the desk");
  Solver solver(model);
  solver.apply(solver.candidates()[0]);
  EXPECT_THAT(solver.nodeFacts().steps.at(0).reason, testing::EndsWith("one at the desk"));
}

TEST(SolverSizes, AMillionVariables) {
  Model model;
  const auto x = model.variables("x", 1'000'000, 0, 1);
  model.require(x.front() + x.back() == 2);
  model.require(x[1] + x[2] == 1);
  model.branchOn(x);
  EXPECT_EQ(std::ranges::count(*backtrack::first(Solver(std::move(model))).value, 1), 3);
}

}  // namespace solver_test
