// Values near the limit of 64 bits: random constraints against arithmetic in 128 bits, and models
// of prices and times.
#include <backtrack/backtrack.hpp>
#include <backtrack/constraints.hpp>
#include <backtrack/constraints/branching/history.hpp>
#include <backtrack/constraints/model/reification.hpp>
#include <backtrack/constraints/propagators/absolute.hpp>
#include <backtrack/constraints/propagators/division.hpp>
#include <backtrack/constraints/propagators/element.hpp>
#include <backtrack/constraints/propagators/extremum.hpp>
#include <backtrack/constraints/propagators/power.hpp>
#include <backtrack/constraints/propagators/product.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>
#include <set>
#include <span>
#include <vector>

namespace large_values_test {

using namespace backtrack::csp;
using testing::ElementsAre;
using Exact = __int128_t;
using Tuple = std::vector<Value>;

/// It gets the value of each variable, in the order of declaration.
using Rule = std::function<bool(const std::vector<Exact>&)>;

constexpr Value exa = 1'000'000'000'000'000'000;

Value nearestValue(Exact number) {
  return static_cast<Value>(std::clamp<Exact>(number, -4 * exa, 4 * exa));
}

/// Each variable has a *planted* value, from which a constraint can work out a result that fits,
/// and a few others. It is declared with all numbers between those.
class Trial {
 public:
  explicit Trial(unsigned seed) : random_(seed) {}

  Value below(Value count) { return static_cast<Value>(random_.below(count)); }
  bool coin() { return below(2) == 0; }
  Value near(Exact number) { return nearestValue(number + below(5) - 2); }

  Value anySize() {
    constexpr std::array<Value, 9> edges{0,        3,       1'587'401, 2'000'000'000, 1LL << 32,
                                         exa / 99, exa * 2, 1LL << 61, exa * 4};
    return std::abs(near(edges.at(below(edges.size()))));
  }
  Value any() { return coin() ? anySize() : -anySize(); }

  Variable around(Exact planted) {
    Tuple values{nearestValue(planted), near(planted)};
    for (Value left = below(3); left > 0; --left) values.push_back(any());
    return among(values);
  }
  Variable fresh() { return around(any()); }

  Variable among(const Tuple& values) {
    listed.push_back(values);
    return model.variable("x", std::ranges::min(values), std::ranges::max(values));
  }
  Exact planted(Variable x) const { return listed[x.index].front(); }

  std::set<Tuple> bruteForce(const Rule& rule) const {
    std::vector<Tuple> tuples{{}};
    for (const Tuple& values : listed) {
      std::vector<Tuple> longer;
      for (const Tuple& tuple : tuples) {
        for (const Value value : values) longer.emplace_back(tuple).push_back(value);
      }
      tuples = longer;
    }
    std::erase_if(tuples, [&](const Tuple& tuple) { return !rule({tuple.begin(), tuple.end()}); });
    return {tuples.begin(), tuples.end()};
  }

  void keepListedValues() {
    for (Variable x; x.index < listed.size(); ++x.index) {
      std::vector<Range> ranges;
      for (const Value value : listed[x.index]) ranges.push_back({value, value});
      model.allowOnly(x, ranges);
    }
  }

  Model model;
  std::vector<Tuple> listed;

 private:
  backtrack::Random random_;
};

Rule linear(Trial& t, bool isReified) {
  Tuple weights;
  Sum sum;
  Exact total = 0;
  for (Value left = t.below(4); left > 0; --left) {
    weights.push_back(t.coin() ? t.any() : t.near(0));
    const Variable x = t.fresh();
    sum += weights.back() * x;
    total += weights.back() * t.planted(x);
  }
  weights.push_back(t.coin() ? t.anySize() + 1 - t.below(2) * 4 * exa : -1);
  weights.back() = weights.back() == 0 ? 1 : nearestValue(weights.back());
  const Variable last = t.around(-total / weights.back());
  const Value constant = nearestValue(-total - weights.back() * t.planted(last));
  sum += weights.back() * last + constant;

  const Value relation = t.below(3);
  const Comparison comparison(sum, static_cast<LinearRelation>(relation));
  auto holds = [=](const std::vector<Exact>& v) {
    Exact left = constant;
    for (std::size_t i = 0; i < weights.size(); ++i) left += weights[i] * v[i];
    return std::array{left == 0, left != 0, left <= 0}.at(relation);
  };
  if (!isReified) {
    t.model.require(comparison);
    return holds;
  }
  const bool isHalf = t.coin();
  reify(t.model, comparison, {t.among({t.below(2), t.below(2)})},
        isHalf ? Reification::half : Reification::full);
  return [=](const auto& v) { return holds(v) ? v.back() == 1 || isHalf : v.back() == 0; };
}

Exact powerOf(Exact base, Exact exponent) {
  Exact power = 1;
  for (int i = 0; i < exponent && power == nearestValue(power); ++i) power *= base;
  return power;
}

/// Three tasks, each of which may start about where the one before it ends.
Rule schedule(Trial& t, bool hasDemands) {
  const Tuple lengths{t.anySize(), t.anySize(), t.anySize()};
  const Tuple demands = hasDemands ? Tuple{t.anySize(), t.anySize(), t.anySize()} : Tuple(3, 1);
  const Value capacity = hasDemands ? std::abs(t.near(Exact{demands[0]} + demands[1])) : 1;
  std::vector starts{t.fresh()};
  for (const int i : {0, 1}) starts.push_back(t.around(t.planted(starts[i]) + lengths[i]));
  if (hasDemands) {
    t.model.require(Cumulative(starts, lengths, demands, capacity));
  } else {
    t.model.require(NoOverlap(starts, lengths));
  }
  return [=](const std::vector<Exact>& v) {
    return std::ranges::all_of(v, [&](Exact time) {
      Exact load = 0;
      for (const int i : {0, 1, 2})
        load += v[i] <= time && time < v[i] + lengths[i] ? demands[i] : 0;
      return load <= capacity;
    });
  };
}

struct Kind {
  const char* name;
  Rule (*state)(Trial&);
};

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest looks for this name
void PrintTo(const Kind& kind, std::ostream* out) { *out << kind.name; }

const std::vector<Kind> kinds{
    {"Linear", [](Trial& t) { return linear(t, false); }},
    {"Reified", [](Trial& t) { return linear(t, true); }},
    {"NoOverlap", [](Trial& t) { return schedule(t, false); }},
    {"Cumulative", [](Trial& t) { return schedule(t, true); }},
    {"Product",
     [](Trial& t) -> Rule {
       const Variable x = t.fresh(), y = t.fresh(), z = t.around(t.planted(x) * t.planted(y));
       t.model.require(Product(x, y, z));
       return [](const auto& v) { return v[0] * v[1] == v[2]; };
     }},
    {"Square",
     [](Trial& t) -> Rule {
       const Variable x = t.fresh(), z = t.around(t.planted(x) * t.planted(x));
       t.model.require(Product(x, x, z));
       return [](const auto& v) { return v[0] * v[0] == v[1]; };
     }},
    {"Division",
     [](Trial& t) -> Rule {
       const Variable x = t.fresh(), y = t.fresh();
       const Exact divisor = t.planted(y) == 0 ? 1 : t.planted(y);
       const Variable q = t.around(t.planted(x) / divisor), r = t.around(t.planted(x) % divisor);
       t.model.require(Division(x, y, q, r));
       return [](const auto& v) { return v[1] != 0 && v[0] / v[1] == v[2] && v[0] % v[1] == v[3]; };
     }},
    {"Power",
     [](Trial& t) -> Rule {
       const Value exponent = t.coin() ? t.below(4) : t.below(64);
       const Variable x = t.around(exponent < 4 ? t.any() : t.near(0));
       const Variable y = t.among({exponent, t.coin() ? exponent : t.below(64)});
       t.model.require(Power(x, y, t.around(powerOf(t.planted(x), exponent))));
       return [](const auto& v) { return powerOf(v[0], v[1]) == v[2]; };
     }},
    {"Absolute",
     [](Trial& t) -> Rule {
       const Variable x = t.fresh();
       t.model.require(Absolute(x, t.around(-t.planted(x))));
       return [](const auto& v) { return std::max(v[0], -v[0]) == v[1]; };
     }},
    {"Extremum",
     [](Trial& t) -> Rule {
       const Variable x = t.fresh(), y = t.fresh();
       t.model.require(Minimum({x, y}, t.around(t.planted(x))));
       return [](const auto& v) { return std::min(v[0], v[1]) == v[2]; };
     }},
    {"Element",
     [](Trial& t) -> Rule {
       const Value first = t.any(), item = t.any();
       const Variable x = t.fresh(), index = t.around(Exact{first} + t.below(2));
       t.model.require(Element({x, item}, index, first, t.around(t.coin() ? item : t.planted(x))));
       return [=](const auto& v) {
         return (v[1] == first && v[2] == v[0]) || (v[1] - 1 == first && v[2] == item);
       };
     }},
    {"Difference",
     [](Trial& t) -> Rule {
       const Value offset = t.any() / 2;
       const Variable x = t.among({t.any() / 2, t.any() / 2, t.any() / 2});
       const Variable y = t.around(t.planted(x) + offset);
       t.model.require(Table({t.model.define(x + offset), y},
                             {{t.listed[1][0], t.listed[1][0]}, {t.listed[1][1], t.listed[1][1]}}));
       return [=, ys = t.listed[1]](const auto& v) {
         return v[0] + offset == v[1] && (v[1] == ys[0] || v[1] == ys[1]);
       };
     }},
    {"AllDifferent",
     [](Trial& t) -> Rule {
       const Variable x = t.fresh(), y = t.around(t.planted(x)), z = t.around(t.planted(x));
       t.model.require(AllDifferent({x, y, z}, static_cast<Strength>(t.below(3))));
       return [](const auto& v) { return std::set(v.begin(), v.end()).size() == 3; };
     }},
    {"CountAndWord",
     [](Trial& t) -> Rule {
       const Value a = t.any(), b = t.any();
       const std::vector word{t.around(a), t.around(b)};
       t.model.require(Cardinality(word, {b}, {t.around(1)}));
       t.model.require(Regular(word, 0, {{0, a, 1}, {1, a, 2}, {1, b, 2}}, {2}));
       return [=](const auto& v) {
         return v[0] == a && (v[1] == a || v[1] == b) && (v[0] == b) + (v[1] == b) == v[2];
       };
     }},
};

/// The first values of each solution, which is there twice if it came twice.
template <class P>
std::multiset<Tuple> solutionsOf(P problem, std::ptrdiff_t length) {
  std::multiset<Tuple> found;
  backtrack::forEach(std::move(problem), [&](const Solution& values) {
    found.emplace(values.begin(), values.begin() + length);
  });
  return found;
}

/// Runs each propagator once on domains without holes, where a whole propagation could creep.
void expectNoLossOnBounds(const Model& model, const std::set<Tuple>& solutions) {
  if (solutions.empty()) return;
  Domains domains = model.domains();
  for (std::size_t number = 0; number < model.constraintCount(); ++number) {
    model.constraint(number).prepare(domains);
    ASSERT_TRUE(model.constraint(number).narrow(domains));
  }
  for (const Tuple& tuple : solutions) {
    for (Variable x; x.index < tuple.size(); ++x.index)
      ASSERT_TRUE(domains.contains(x, tuple[x.index])) << tuple[x.index];
  }
}

class NearTheLimit : public testing::TestWithParam<Kind> {};

TEST_P(NearTheLimit, AgreesWithArithmeticIn128Bits) {
  const char* more = std::getenv("BACKTRACK_TRIALS");
  const unsigned trials = more != nullptr ? std::stoi(more) : 200;
  unsigned solvable = 0;
  for (unsigned seed = 0; seed < trials; ++seed) {
    SCOPED_TRACE(seed);
    Trial trial(seed);
    const std::set<Tuple> expected = trial.bruteForce(GetParam().state(trial));
    solvable += expected.empty() ? 0 : 1;
    ASSERT_NO_FATAL_FAILURE(expectNoLossOnBounds(trial.model, expected));

    trial.keepListedValues();
    const std::multiset<Tuple> once(expected.begin(), expected.end());
    const std::ptrdiff_t length = std::ssize(trial.listed);
    if (trial.listed.size() == trial.model.domains().variableCount()) {
      const Satisfaction textbook(trial.model, {static_cast<Inference>(seed % 4)});
      ASSERT_EQ(solutionsOf(textbook, length), once);
    }
    std::vector<Variable> own;
    for (Variable x; x.index < trial.listed.size(); ++x.index) own.push_back(x);
    const auto order = static_cast<VariableOrder>(trial.below(int(VariableOrder::random) + 1));
    trial.model.branchOn(own, order, static_cast<ValueOrder>(seed % 15));
    ASSERT_EQ(solutionsOf(Solver(trial.model), length), once);

    trial.model.minimize(own[0]);
    const auto least = backtrack::best(Solver(trial.model, {.searchesFreely = true})).cost;
    ASSERT_EQ(least, expected.empty() ? std::nullopt : std::optional(expected.begin()->front()));
  }
  EXPECT_GT(solvable, trials / 5);
}

INSTANTIATE_TEST_SUITE_P(Kind, NearTheLimit, testing::ValuesIn(kinds),
                         testing::PrintToStringParamName());

/// Three things are bought for at most ten billion dollars, in cents.
Model purchase() {
  Model model;
  const auto cents = model.variables("cents", 3, -4 * exa, 4 * exa);
  for (const Variable x : cents) model.require(x >= 5'000'000'000);
  model.require(sum(cents) <= 1'000'000'000'000);
  model.require(cents[0] + 7 <= cents[1]);
  model.maximize(model.define(cents[0], "first"));
  return model;
}

TEST(LargeValues, AnOptimumIsReachedInFewRoundsAndAfterAnyStop) {
  const Solver solver(purchase());
  const auto plain = backtrack::best(solver, {.nodeLimit = 20'000});
  EXPECT_EQ(plain.status, backtrack::Status::exhausted);
  EXPECT_EQ(plain.cost, -(995'000'000'000 - 7) / 2);

  backtrack::Options stepwise{.nodeLimit = 97};
  stepwise.onSnapshot = [&](const backtrack::Snapshot& now) { stepwise.resume = now; };
  auto run = backtrack::best(solver, stepwise);
  while (run.status == backtrack::Status::nodeLimit) run = backtrack::best(solver, stepwise);
  EXPECT_EQ(run.value, plain.value);
}

TEST(LargeValues, EquationsOverAllValuesAreSolvedByHalves) {
  Model model;
  const auto x = model.variables("x", 2, -4 * exa, 4 * exa);
  model.require(x[0] + x[1] == 3 * exa);
  model.require(x[0] - x[1] == 2);
  const auto run = backtrack::all(Solver(model), {.nodeLimit = 1000});
  EXPECT_THAT(run.value, ElementsAre(ElementsAre(3 * exa / 2 + 1, 3 * exa / 2 - 1)));
  EXPECT_EQ(run.status, backtrack::Status::exhausted);
}

TEST(LargeValues, ALessonHoldsEachValueAndAShortOneAsItAlwaysHas) {
  const Tuple values{-4 * exa, -(1LL << 32), INT32_MIN - 1LL, -1, INT32_MAX, 1LL << 31, 4 * exa};
  SearchHistory history{.bestSolution = values};
  for (const Value value : values)
    history.resumePath.emplace_back(Atom({6}, value, Atom::Relation::above), /*isRight=*/true);
  const SearchHistory read = SearchHistory::fromLesson(history.toLesson(), values.size());
  EXPECT_EQ(read.bestSolution, values);
  EXPECT_EQ(read.resumePath, history.resumePath);
  EXPECT_THAT(SearchHistory::pack({Decision(otherThan({1}, -2), /*isRight=*/true)}),
              ElementsAre(0xB'FFFF'FFFE));
}

TEST(LargeValues, AreNeverCutToAnInt) {
  Model model;
  const Variable small = model.variable("small", 3, 3), large = model.variable("large", exa, exa);
  const auto onInts = [](std::span<const int> values) { return values[0] == 3; };
  model.require(Predicate({small}, onInts));
  model.require(Predicate({large}, [](auto values) { return values[0] == exa; }));
  const Solution solution = *backtrack::first(Solver(model)).value;
  const auto toInts = [](const std::vector<int>& ints) { return ints; };
  EXPECT_THROW(toInts(solution), std::overflow_error);
  EXPECT_THAT(toInts(Solution{3, -4}), ElementsAre(3, -4));
  EXPECT_THROW(model.require(Predicate({large}, onInts)), std::overflow_error);
}

TEST(LargeValues, WhatNoVariableCouldHoldIsRefused) {
  Model model;
  const auto x = model.variables("x", 6, -4 * exa, 4 * exa);
  EXPECT_THROW(model.variable("far", 0, 4 * exa + 1), std::invalid_argument);
  EXPECT_THROW(model.variable("far", INT64_MIN, 0), std::invalid_argument);
  EXPECT_THROW(model.define(x[0] + 1), std::overflow_error);
  EXPECT_THROW(model.require(x[0] * x[1] >= 5), std::overflow_error);
  EXPECT_THROW(model.require(4 * exa * sum(x) == 0), std::overflow_error);
  EXPECT_THROW(model.require(AllDifferent({x[0], x[1]}, {0, 1})), std::overflow_error);
  EXPECT_THROW(NoOverlap({x[0]}, {INT64_MAX}), std::invalid_argument);
  model.allowOnly(x[0], {{INT64_MIN, -3}, {7, INT64_MAX}, {9, INT64_MAX}});
  EXPECT_EQ(model.domains().size(x[0]), 8 * exa + 1 - 9);
}

}  // namespace large_values_test
