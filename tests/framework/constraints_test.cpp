#include <backtrack/backtrack.hpp>
#include <backtrack/constraints.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <numeric>
#include <random>
#include <set>
#include <span>
#include <stdexcept>
#include <tuple>
#include <utility>
#include <vector>

namespace backtrack::csp {
namespace {

using testing::ElementsAre;
using Tuple = std::vector<int>;

std::vector<Heuristics> everyHeuristic() {
  std::vector<Heuristics> result;
  for (const auto inference : {Inference::none, Inference::forward, Inference::arc}) {
    for (const auto variables :
         {VariableOrder::input, VariableOrder::mrv, VariableOrder::mrvDegree}) {
      result.push_back({inference, variables, ValueOrder::ascending});
      result.push_back({inference, variables, ValueOrder::lcv});
    }
  }
  return result;
}

std::vector<Tuple> tuplesOf(const Model& model, Heuristics heuristics = {}) {
  const std::vector<Solution> found = all(Satisfaction(model, heuristics)).value;
  return {found.begin(), found.end()};
}

Tuple valuesOf(const Satisfaction& problem, Variable x) {
  Tuple values;
  for (const Value value : problem.domains().values(x)) values.push_back(static_cast<int>(value));
  return values;
}

/// States each constraint twice: to the model, and as plain C++ for brute force.
class RandomModel {
 public:
  explicit RandomModel(unsigned seed) : random_(seed) {
    for (int i = between(1, 5); i > 0; --i) {
      const int least = between(-2, 1);
      ranges_.emplace_back(least, least + between(0, 4));
      variables_.push_back(model.variable("x" + std::to_string(i), least, ranges_.back().second));
    }
    for (int i = between(1, 4); i > 0; --i) addConstraint();
  }

  std::vector<Tuple> bruteForce() const {
    std::vector<Tuple> tuples{{}};
    for (const auto& [least, most] : ranges_) {
      for (const Tuple& shorter : std::exchange(tuples, {})) {
        for (int value = least; value <= most; ++value)
          tuples.emplace_back(shorter).push_back(value);
      }
    }
    for (const auto& rule : rules_) std::erase_if(tuples, std::not_fn(rule));
    return tuples;
  }

  std::pair<Sum, Tuple> randomSum() {
    Sum sum;
    Tuple weights(variables_.size());
    for (int terms = between(0, 4); terms > 0; --terms) {
      const int index = between(0, static_cast<int>(variables_.size()) - 1);
      const int weight = between(-3, 3);
      sum += weight * variables_[index];
      weights[index] += weight;
    }
    return {sum, weights};
  }

  static int dot(const Tuple& a, const Tuple& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0);
  }

  Model model;

 private:
  int between(int least, int most) {
    return least + static_cast<int>(random_() % (most - least + 1));
  }

  Tuple randomTuple(std::size_t size) {
    Tuple tuple(size);
    for (int& value : tuple) value = between(-1, 2);
    return tuple;
  }

  void addRule(const std::vector<Variable>& scope, const std::function<bool(const Tuple&)>& rule) {
    rules_.emplace_back([=](const Tuple& everything) {
      Tuple values;
      for (const Variable x : scope) values.push_back(everything[x.index]);
      return rule(values);
    });
  }

  void addLinear() {
    Sum sum;
    Tuple weights;
    std::tie(sum, weights) = randomSum();
    const int limit = between(-3, 3);
    const auto add = [&](auto compare) {
      model.require(compare(sum, Sum(limit)));
      addRule(variables_,
              [=](const Tuple& values) { return compare(dot(values, weights), limit); });
    };
    switch (between(0, 5)) {
      case 0:
        return add(std::equal_to{});
      case 1:
        return add(std::not_equal_to{});
      case 2:
        return add([](const auto& a, const auto& b) { return a <= b; });
      case 3:
        return add([](const auto& a, const auto& b) { return a >= b; });
      case 4:
        return add([](const auto& a, const auto& b) { return a < b; });
      default:
        return add([](const auto& a, const auto& b) { return a > b; });
    }
  }

  void addConstraint() {
    std::vector<Variable> scope = variables_;
    for (int i = 1; i < std::ssize(scope); ++i) std::swap(scope[i], scope[between(0, i)]);
    scope.resize(between(1, static_cast<int>(scope.size())));
    const Tuple numbers = randomTuple(scope.size());
    const auto isLucky = [numbers](std::span<const int> values) {
      return (dot({values.begin(), values.end()}, numbers) + values[0] * values.back()) % 3 != 0;
    };
    std::vector<Tuple> rows(between(0, 30));
    for (Tuple& row : rows) row = randomTuple(scope.size());

    switch (between(0, 7)) {
      case 0:
        model.require(AllDifferent(scope, numbers));
        return addRule(scope, [=](Tuple values) {
          std::ranges::transform(values, numbers, values.begin(), std::plus{});
          return std::set(values.begin(), values.end()).size() == values.size();
        });
      case 1:
        model.require(Table(scope, rows));
        return addRule(scope,
                       [=](const Tuple& values) { return std::ranges::count(rows, values) > 0; });
      case 2:
        model.require(Predicate(scope, isLucky));
        return addRule(scope, isLucky);
      case 3: {  // a propagator that knows only half of its test
        const auto test = [=](std::span<const int> values) {
          return values[0] >= 0 && isLucky(values);
        };
        model.require(Predicate(
            scope, test, [=](Domains& domains) { return domains.removeBelow(scope[0], 0); }));
        return addRule(scope, test);
      }
      case 4:
        model.give(scope[0], numbers[0]);
        return addRule(scope, [=](const Tuple& values) { return values[0] == numbers[0]; });
      case 5:
        model.forbid(scope[0], numbers[0]);
        return addRule(scope, [=](const Tuple& values) { return values[0] != numbers[0]; });
      default:
        return addLinear();
    }
  }

  std::mt19937 random_;
  std::vector<Variable> variables_;
  std::vector<std::pair<int, int>> ranges_;
  std::vector<std::function<bool(const Tuple&)>> rules_;
};

TEST(RandomModels, AgreeWithBruteForceUnderEveryHeuristic) {
  int solvable = 0;
  for (unsigned seed = 0; seed < 1000; ++seed) {
    const RandomModel random(seed);
    const std::vector<Tuple> expected = random.bruteForce();
    solvable += expected.empty() ? 0 : 1;
    for (const Heuristics heuristics : everyHeuristic()) {
      std::vector<Tuple> found = tuplesOf(random.model, heuristics);
      std::ranges::sort(found);
      ASSERT_EQ(found, expected) << "seed " << seed;
    }
  }
  EXPECT_THAT(solvable, testing::AllOf(testing::Gt(300), testing::Lt(900)));
}

TEST(RandomModels, HaveTheOptimumOfBruteForceAndKeepTheLaws) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    RandomModel random(seed);
    const auto [objective, weights] = random.randomSum();
    std::set<int> costs;
    for (const Tuple& tuple : random.bruteForce()) costs.insert(RandomModel::dot(tuple, weights));
    if (seed % 2 == 0) {
      random.model.minimize(objective);
    } else {
      random.model.maximize(-objective);
    }
    for (const Heuristics heuristics : everyHeuristic()) {
      const Satisfaction problem(random.model, heuristics);
      const auto found = best(problem).value;
      ASSERT_EQ(found.has_value(), !costs.empty()) << "seed " << seed;
      ASSERT_TRUE(!found || RandomModel::dot(weights, *found) == *costs.begin()) << "seed " << seed;
      const CheckReport report = check(problem, {.nodeLimit = 60});
      ASSERT_TRUE(report) << "seed " << seed << ": " << report;
    }
  }
}

static_assert(!HasCost<TextbookSearch> && HasBound<Satisfaction>);

TEST(Modeling, SendMoreMoneyHasOneSolution) {
  Model model;
  const auto digit = [&](const char* name, int least) { return model.variable(name, least, 9); };
  const auto s = digit("S", 1), e = digit("E", 0), n = digit("N", 0), d = digit("D", 0),
             m = digit("M", 1), o = digit("O", 0), r = digit("R", 0), y = digit("Y", 0);
  model.require(AllDifferent({s, e, n, d, m, o, r, y}));
  model.require(1000 * s + 100 * e + 10 * n + d + 1000 * m + 100 * o + 10 * r + e ==
                10000 * m + 1000 * o + 100 * n + 10 * e + y);
  const auto solution = backtrack::first(Satisfaction(model)).value;
  EXPECT_TRUE(solution && (*solution)[s] == 9);
  EXPECT_THAT(tuplesOf(model), ElementsAre(Tuple{9, 5, 6, 7, 1, 0, 8, 2}));
}

TEST(Modeling, EightQueensHave92Solutions) {
  Model model;
  const auto queens = model.variables("row", 8, 1, 8);
  model.require(AllDifferent(queens));
  model.require(AllDifferent(queens, {0, 1, 2, 3, 4, 5, 6, 7}));
  model.require(AllDifferent(queens, {0, -1, -2, -3, -4, -5, -6, -7}));
  const auto total = backtrack::count(Satisfaction(model)).value;  // 92
  EXPECT_EQ(total, 92);
}

TEST(Modeling, TheBestMixOfCoinsForThirtyIsTwoFifteens) {
  Model model;
  const auto ones = model.variable("ones", 0, 30), fifteens = model.variable("fifteens", 0, 2),
             quarters = model.variable("quarters", 0, 1);
  model.require(ones + 15 * fifteens + 25 * quarters == 30);
  model.minimize(ones + fifteens + quarters);
  const auto fewest = backtrack::best(Satisfaction(model)).value;
  EXPECT_EQ(fewest, Solution({0, 2, 0, 2}));
}

TEST(Modeling, AMinimizationAddsNoVariableForItsSum) {
  Model model;
  const auto x = model.variable("x", 0, 9), y = model.variable("y", 0, 9);
  model.require(x + y == 9);
  const auto cheapest = backtrack::best(Minimization(model, 3'000'000 * x + 2'000'000 * y));
  EXPECT_EQ(cheapest.value, Solution({0, 9}));
  EXPECT_EQ(cheapest.cost, 18'000'000);
  EXPECT_FALSE(Satisfaction(model).hasObjective());
}

TEST(Modeling, TheBoundFollowsTheTermsOfTheObjectiveWithoutInference) {
  Model model;
  const auto x = model.variables("x", 2, 0, 9);
  model.maximize(x[0] + 2 * x[1]);
  Satisfaction problem(model, {Inference::none, VariableOrder::input});
  EXPECT_EQ(problem.bound(), -27);
  problem.apply({x[0], 4});
  EXPECT_EQ(problem.bound(), -22);
}

TEST(Modeling, AnEmptyModelHasOneSolution) { EXPECT_THAT(tuplesOf(Model()), ElementsAre(Tuple{})); }

TEST(AllDifferent, ReachesVariablesThatAreDeclaredFarApart) {
  Model model;
  std::vector<Variable> spread;
  for (int i = 0; i < 5; ++i) {
    spread.push_back(model.variable("x", 1, 5));
    model.variables("filler", 50, 0, 0);
  }
  model.require(AllDifferent(spread));
  for (const Heuristics heuristics : everyHeuristic()) {
    if (heuristics.inference == Inference::none) continue;
    EXPECT_EQ(count(Satisfaction(model, heuristics), {.threads = 2}).value, 120);
  }
}

TEST(ArcConsistency, NarrowsTheBoundsOfASumAndPunchesHolesForATableOrAPredicate) {
  Model model;
  const auto x = model.variables("x", 6, 0, 9);
  model.require(2 * x[0] + x[1] == 24);
  model.require(Table({x[2], x[3]}, {{1, 2}, {5, 2}, {7, 12}}));
  model.require(
      Predicate({x[4], x[5]}, [](std::span<const int> v) { return v[0] * v[0] == v[1]; }));
  const Satisfaction root(model);
  EXPECT_THAT(valuesOf(root, x[1]), ElementsAre(6, 7, 8));
  EXPECT_THAT(valuesOf(root, x[2]), ElementsAre(1, 5));
  EXPECT_THAT(valuesOf(root, x[5]), ElementsAre(0, 1, 4, 9));
}

TEST(ArcConsistency, RunsAUsersPropagator) {
  Model model;
  const auto x = model.variable("x", 1, 40'000), y = model.variable("y", 1, 50);  // too many to try
  const auto test = [](std::span<const Value> v) { return v[0] * v[0] <= v[1]; };
  const auto propagator = [=](Domains& domains) {
    return domains.removeAbove(x, static_cast<int>(std::sqrt(domains.max(y))));
  };
  model.require(Predicate({x, y}, test, propagator));
  EXPECT_EQ(Satisfaction(model).domains().max(x), 7);
}

TEST(Heuristics, DegreeBreaksTiesAndTheLeastConstrainingValueComesFirst) {
  Model model;
  const auto x = model.variables("x", 3, 1, 3);
  model.require(x[0] <= x[1]);
  model.require(x[2] <= x[1]);
  const Satisfaction plain(model);
  EXPECT_EQ(plain.describe(plain.candidates()[0]), "x1 = 1");
  const Satisfaction wise(model, {Inference::arc, VariableOrder::mrvDegree, ValueOrder::lcv});
  EXPECT_EQ(wise.describe(wise.candidates()[0]), "x2 = 3");
  EXPECT_EQ(wise.describe(wise.candidates()[1]), "x2 = 2 leaves x1 {1,2}, x3 {1,2}");
}

TEST(Pictures, ShowWhatShrankAndWhatEmptied) {
  Model model;
  const auto x = model.variable("x", 1, 2), y = model.variable("y", 1, 6),
             z = model.variable("z", 2, 2);
  model.require(AllDifferent({x, y, z}));
  Satisfaction problem(model, {Inference::forward, VariableOrder::input});
  EXPECT_EQ(problem.describe({x, 2}),
            "x = 2 leaves y {1,3..6}; all-different on x, y, z empties z");
  problem.apply({x, 2});
  const Grid grid = std::get<Grid>(problem.view());
  EXPECT_THAT(grid.rowNames, ElementsAre("x", "y", "z"));
  EXPECT_EQ(grid.at(0, 1), (Cell{"2", Mark::placed}));
  EXPECT_EQ(grid.at(1, 1), (Cell{"2", Mark::excluded}));
  EXPECT_EQ(grid.at(2, 1), (Cell{"2", Mark::conflict}));

  Satisfaction blind(model, {Inference::none});
  blind.apply({z, 2});
  EXPECT_EQ(blind.explain({x, 2}), "breaks all-different on x, y, z");
}

TEST(Pictures, OfWideDomainsAreText) {
  Model model;
  model.require(model.variable("x", 1, 1000) != 7);
  EXPECT_EQ(Satisfaction(model).view(), View("x {1..6,8..1000}"));
}

TEST(Sums, AreExactUpToTheirLimitAndThrowBeyondIt) {
  constexpr std::int64_t huge = 1'000'000'000'000'000'000;
  Model model;
  const auto x = model.variable("x", -2, 2), y = model.variable("y", -1, 1);
  model.require(huge * x + (huge - 1) * y == 1);
  EXPECT_THAT(tuplesOf(model), ElementsAre(Tuple{1, -1}));
  model.require(huge * x + 3 * (huge * y) != -2 * huge);
  EXPECT_THAT(tuplesOf(model), testing::IsEmpty());
  EXPECT_THROW(huge * x * 10, std::overflow_error);
  EXPECT_THROW(x + std::numeric_limits<std::uint64_t>::max(), std::overflow_error);
  EXPECT_THROW(model.minimize(3 * huge * x), std::overflow_error);
}

TEST(Models, RefuseMistakesAndSizesPastTheLimits) {
  Model model;
  const auto x = model.variable("x", 1, 3);
  EXPECT_THROW(model.variable("empty", 2, 1), std::invalid_argument);
  EXPECT_THROW(model.variable("wide", 0, Model::maxDomainWidth), std::invalid_argument);
  EXPECT_THROW(model.variable("far", Model::maxValue, Model::maxValue + 1), std::invalid_argument);
  EXPECT_THROW(Model().variables("many", 2'000'000'000, 0, 1), std::invalid_argument);
  EXPECT_THROW(Model().variables("heavy", 21, 1, Model::maxDomainWidth), std::invalid_argument);
  EXPECT_THROW(model.require(AllDifferent({x, x})), std::invalid_argument);
  EXPECT_THROW(model.require(Predicate({x, x}, [](std::span<const int>) { return true; })),
               std::invalid_argument);
  EXPECT_THROW(model.require(AllDifferent({x}, {1, 2})), std::invalid_argument);
  EXPECT_THROW(model.require(Table({x}, {{1, 2}})), std::invalid_argument);
  EXPECT_THROW(model.require(x + Variable{1} == 2), std::invalid_argument);
}

}  // namespace
}  // namespace backtrack::csp
