// Each propagator and each kind of expression against brute force, on random domains with holes,
// negative values and repeated variables.
#include <backtrack/constraints.hpp>
#include <backtrack/constraints/model/reification.hpp>
#include <backtrack/constraints/propagators/absolute.hpp>
#include <backtrack/constraints/propagators/disjunction.hpp>
#include <backtrack/constraints/propagators/division.hpp>
#include <backtrack/constraints/propagators/element.hpp>
#include <backtrack/constraints/propagators/equation.hpp>
#include <backtrack/constraints/propagators/extremum.hpp>
#include <backtrack/constraints/propagators/membership.hpp>
#include <backtrack/constraints/propagators/parity.hpp>
#include <backtrack/constraints/propagators/power.hpp>
#include <backtrack/constraints/propagators/product.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <set>
#include <vector>

namespace propagators_test {

using namespace backtrack::csp;
using Tuple = std::vector<int>;
using Variables = std::vector<Variable>;

/// A value for each of the first variables of a model.
struct Values : Tuple {
  int operator()(Variable x) const { return at(x.index); }
  int operator()(Operand x) const {
    return x.isVariable() ? at(x.variable().index) : static_cast<int>(x.constant());
  }
  bool operator()(Literal literal) const { return at(literal.variable.index) == literal.truth; }

  template <class T>
  Tuple operator()(const std::vector<T>& list) const {
    Tuple values(list.size());
    std::ranges::transform(list, values.begin(), [&](T x) { return static_cast<int>((*this)(x)); });
    return values;
  }
};

using Rule = std::function<bool(const Values&)>;

class Trial {
 public:
  explicit Trial(unsigned seed) : random_(seed) {}

  int between(int least, int most) {
    return least + static_cast<int>(random_.below(most - least + 1));
  }
  bool coin() { return between(0, 1) == 1; }

  /// Declared in one word, as a bit set, or with a billion values; and then cut down.
  Variable fresh(int least = -3, int most = 4) {
    const int reach = std::array{0, 0, 200, 999'999'000}.at(between(0, 3));
    const Variable x = model.variable("x", least - reach, most + reach);
    std::vector<Range> ranges;
    for (int left = between(1, 7); left > 0; --left) {
      const int value = between(least, most);
      ranges.push_back({value, value});
    }
    model.allowOnly(x, ranges);
    own.push_back(x);
    return x;
  }

  Variable variable(int least = -3, int most = 4) {
    std::vector<Variable> fitting;
    std::ranges::copy_if(own, std::back_inserter(fitting), [&](Variable x) {
      return model.domains().min(x) >= least && model.domains().max(x) <= most;
    });
    if (fitting.empty() || (own.size() < 6 && between(0, 7) > 0)) return fresh(least, most);
    repeats = true;
    return fitting[random_.below(fitting.size())];
  }

  template <class T, class List = std::vector<T>>
  static List several(int count, const auto& make) {
    List list;
    list.reserve(count);
    for (int i = 0; i < count; ++i) list.push_back(make());
    return list;
  }
  Variables variables(int count, int least = -3, int most = 4) {
    return several<Variable>(count, [&] { return variable(least, most); });
  }
  Tuple numbers(int count, int least, int most) {
    return several<int>(count, [&] { return between(least, most); });
  }
  Operand operand(int least, int most) {
    return coin() ? Operand(between(least, most)) : variable(least, most);
  }
  Operands operands(int count, int least, int most) {
    return several<Operand, Operands>(count, [&] { return operand(least, most); });
  }
  Literal literal() { return {variable(0, 1), between(0, 1)}; }
  std::vector<Literal> literals(int count) {
    return several<Literal>(count, [&] { return literal(); });
  }
  Reification reification() { return coin() ? Reification::full : Reification::half; }

  std::pair<Comparison, Rule> comparison(int terms, int relation, int largest = 3) {
    const Variables x = variables(terms);
    const Tuple weights = numbers(terms, -largest, largest);
    Sum sum = between(-4, 4);
    for (int i = 0; i < terms; ++i) sum += weights[i] * x[i];
    return {Comparison(sum, static_cast<LinearRelation>(relation)), [=](const Values& v) {
              const int total = std::inner_product(weights.begin(), weights.end(), v(x).begin(),
                                                   static_cast<int>(sum.constant()));
              return relation == 0 ? total == 0 : relation == 1 ? total != 0 : total <= 0;
            }};
  }

  std::set<Tuple> bruteForce(const Rule& rule) const {
    std::set<Tuple> found;
    Values values;
    const std::function<void()> extend = [&] {
      if (values.size() == own.size()) return void(rule(values) && found.insert(values).second);
      for (const Value value : model.domains().values(own[values.size()])) {
        values.push_back(static_cast<int>(value));
        extend();
        values.pop_back();
      }
    };
    extend();
    return found;
  }

  Model model;
  Variables own;
  bool repeats = false;

 private:
  backtrack::Random random_;
};

bool obeys(bool literal, bool condition, Reification reification) {
  return reification == Reification::half ? !literal || condition : literal == condition;
}
int howMany(const Tuple& values, int value) {
  return static_cast<int>(std::ranges::count(values, value));
}
bool areDifferent(const Tuple& values) {
  return std::set(values.begin(), values.end()).size() == values.size();
}

Rule allDifferent(Trial& t, Strength strength) {
  const Variables x = Trial::several<Variable>(t.between(0, 6), [&] { return t.fresh(-2, 3); });
  Tuple offsets = t.numbers(static_cast<int>(x.size()), 0, t.between(0, 1));
  if (!x.empty() && t.coin()) offsets.back() += 99;  // so that the values pass one word
  t.model.require(AllDifferent(x, offsets, strength));
  return [=](const Values& v) {
    Tuple shifted = v(x);
    std::ranges::transform(shifted, offsets, shifted.begin(), std::plus{});
    return areDifferent(shifted);
  };
}

/// The load at each time is at most the capacity.
bool fits(const Tuple& starts, const Tuple& durations, const Tuple& demands, int capacity) {
  for (int time = -5; time < 15; ++time) {
    int load = 0;
    for (std::size_t i = 0; i < starts.size(); ++i) {
      if (durations[i] < 0 || demands[i] < 0) return false;
      if (starts[i] <= time && time < starts[i] + durations[i]) load += demands[i];
    }
    if (load > capacity) return false;
  }
  return true;
}

struct Kind {
  const char* name;
  Rule (*state)(Trial&);
  bool removesAllItCan = false;
};

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest looks for this name
void PrintTo(const Kind& kind, std::ostream* out) { *out << kind.name; }

const std::vector<Kind> kinds{
    {"Linear",
     [](Trial& t) -> Rule {
       const auto [linear, rule] = t.comparison(t.between(0, 6), t.between(0, 2));
       t.model.require(linear);
       return rule;
     }},
    {"Equation",
     [](Trial& t) -> Rule {
       const auto [linear, rule] = t.comparison(t.between(2, 3), 0, t.between(1, 2));
       if (linear.sum().linear().terms.size() < 2) {
         t.repeats = true;
         t.model.require(linear);
       } else {
         t.model.require(Equation(linear.sum().linear()));
       }
       return rule;
     },
     true},
    {"Reified",
     [](Trial& t) -> Rule {
       const auto stated = t.comparison(t.between(0, 4), t.between(0, 2), t.between(1, 3));
       const Literal b = t.literal();
       const Reification reification = t.reification();
       reify(t.model, stated.first, b, reification);
       return [=](const Values& v) { return obeys(v(b), stated.second(v), reification); };
     }},
    {"Membership",
     [](Trial& t) -> Rule {
       const Variable x = t.variable();
       const Literal b = t.literal();
       const Reification reification = t.reification();
       const Tuple set = t.numbers(t.between(0, 6), -4, 4);
       std::vector<Range> ranges(set.size());
       std::ranges::transform(set, ranges.begin(), [](int value) { return Range{value, value}; });
       t.model.require(Membership(x, ranges, b, reification));
       return [=](const Values& v) { return obeys(v(b), howMany(set, v(x)) > 0, reification); };
     },
     true},
    {"Disjunction",
     [](Trial& t) -> Rule {
       const auto all = t.literals(t.between(0, 6));
       const Literal b = t.literal();
       const Reification reification = t.reification();
       t.model.require(Disjunction(all, b, reification));
       return [=](const Values& v) { return obeys(v(b), howMany(v(all), 1) > 0, reification); };
     },
     true},
    {"Parity",
     [](Trial& t) -> Rule {
       const auto all = t.literals(t.between(1, 5));
       t.model.require(Parity(all));
       return [=](const Values& v) { return howMany(v(all), 1) % 2 == 1; };
     },
     true},
    {"Product",
     [](Trial& t) -> Rule {
       const Variable x = t.variable(), y = t.variable(), z = t.variable(-6, 9);
       t.model.require(Product(x, y, z));
       return [=](const Values& v) { return v(x) * v(y) == v(z); };
     }},
    {"Division",
     [](Trial& t) -> Rule {
       const Variable x = t.variable(-9, 9), y = t.variable(), q = t.variable(),
                      r = t.variable(-2, 2);
       t.model.require(Division(x, y, q, r));
       return
           [=](const Values& v) { return v(y) != 0 && v(x) / v(y) == v(q) && v(x) % v(y) == v(r); };
     }},
    {"Power",
     [](Trial& t) -> Rule {
       const Variable x = t.variable(), y = t.variable(), z = t.variable(-8, 9);
       t.model.require(Power(x, y, z));
       return [=](const Values& v) { return std::trunc(std::pow(v(x), v(y))) == v(z); };
     },
     true},
    {"Absolute",
     [](Trial& t) -> Rule {
       const Variable x = t.variable(), y = t.variable();
       t.model.require(Absolute(x, y));
       return [=](const Values& v) { return std::abs(v(x)) == v(y); };
     }},
    {"Extremum",
     [](Trial& t) -> Rule {
       const Variables x = t.variables(t.between(1, 4));
       const Variable y = t.variable();
       const bool isMost = t.coin();
       isMost ? t.model.require(Maximum(x, y)) : t.model.require(Minimum(x, y));
       return [=](const Values& v) {
         return (isMost ? std::ranges::max(v(x)) : std::ranges::min(v(x))) == v(y);
       };
     }},
    {"Element",
     [](Trial& t) -> Rule {
       const int reach = t.coin() ? 3 : 100;
       const Variable index = t.variable(), result = t.variable(-reach, reach);
       Operands items = t.operands(t.between(0, 4), -3, 3);
       items.emplace_back(t.model.domains().max(result));
       const int first = t.between(-2, 1);
       t.model.require(Element(items, index, first, result));
       return [=](const Values& v) {
         return v(index) >= first && v(index) - first < std::ssize(items) &&
                v(items[v(index) - first]) == v(result);
       };
     },
     true},
    {"AllDifferentByValue", [](Trial& t) { return allDifferent(t, Strength::value); }},
    {"AllDifferentByBounds", [](Trial& t) { return allDifferent(t, Strength::bounds); }},
    {"AllDifferentByMatching", [](Trial& t) { return allDifferent(t, Strength::matching); }, true},
    {"Table",
     [](Trial& t) -> Rule {
       const Variables x =
           Trial::several<Variable>(t.between(0, 4), [&] { return t.fresh(-2, 2); });
       const auto rows = Trial::several<Tuple>(t.between(0, 2 << 2 * x.size()), [&] {
         return t.numbers(static_cast<int>(x.size()), -2, 3);
       });
       t.model.require(Table(x, rows));
       return [=](const Values& v) { return std::ranges::count(rows, v(x)) > 0; };
     },
     true},
    {"Regular",
     [](Trial& t) -> Rule {
       const Variables word = t.variables(t.between(0, 6), -1, 1);
       const auto state = [&] { return 40 * t.between(0, 3); };
       const auto arcs = Trial::several<Regular::Transition>(t.between(4, 14), [&] {
         return Regular::Transition{state(), t.between(-1, 1), state()};
       });
       const Tuple accepting{state(), state()};
       t.model.require(Regular(word, 0, arcs, accepting));
       return [=](const Values& v) {
         const std::function<bool(int, std::size_t)> accepts = [&](int at, std::size_t place) {
           if (place == word.size()) return howMany(accepting, at) > 0;
           return std::ranges::any_of(arcs, [&](auto arc) {
             return arc.from == at && arc.value == v(word[place]) && accepts(arc.to, place + 1);
           });
         };
         return accepts(0, 0);
       };
     },
     true},
    {"Circuit",
     [](Trial& t) -> Rule {
       const int n = t.between(1, 6), first = t.between(-2, 1);
       const Variables next = t.variables(n, first, first + n - t.between(0, 1));
       t.model.require(Circuit(next, first));
       return [=](const Values& v) {
         std::set<int> seen;
         for (int node = 0; seen.size() < next.size();) {
           node = v(next[node]) - first;
           if (node >= n || !seen.insert(node).second) return false;
         }
         return n > 1 && areDifferent(v(next));
       };
     }},
    {"Inverse",
     [](Trial& t) -> Rule {
       const int n = t.between(1, 3), a = t.between(-1, 1), b = t.between(-1, 1);
       const Variables f = t.variables(n, b, b + n), g = t.variables(n, a, a + n - 1);
       t.model.require(Inverse(f, g, a, b));
       return [=](const Values& v) {
         for (int j = 0; j < n; ++j) {
           if (v(f[v(g[j]) - a]) != b + j) return false;
         }
         return true;
       };
     }},
    {"Lex",
     [](Trial& t) -> Rule {
       const Variables x = t.variables(t.between(0, 3), -1, 1),
                       y = t.variables(t.between(0, 3), -1, 1);
       const bool isStrict = t.coin();
       t.model.require(Lex(x, y, isStrict));
       return [=](const Values& v) { return isStrict ? v(x) < v(y) : v(x) <= v(y); };
     },
     true},
    {"Cardinality",
     [](Trial& t) -> Rule {
       const Variables x = t.variables(t.between(0, 4), -1, 2);
       const Tuple values = t.numbers(t.between(1, 3), -1, 2);
       const Operands counts = t.operands(static_cast<int>(values.size()), 0, 2);
       t.model.require(Cardinality(x, values, counts));
       return [=](const Values& v) {
         return std::ranges::equal(values, v(counts), {},
                                   [&](int value) { return howMany(v(x), value); });
       };
     }},
    {"NoOverlap",
     [](Trial& t) -> Rule {
       const int n = t.between(1, 5);
       const Variables starts = t.variables(n, -3, 7);
       const Operands durations = n > 3 ? Operands(t.numbers(n, 0, 3)) : t.operands(n, -1, 4);
       t.model.require(NoOverlap(starts, durations));
       return [=](const Values& v) { return fits(v(starts), v(durations), Tuple(n, 1), 1); };
     }},
    {"Cumulative",
     [](Trial& t) -> Rule {
       const int n = t.between(1, 5);
       const Variables starts = t.variables(n, -2, 4);
       const Operands durations = n > 2 ? Operands(t.numbers(n, 0, 4)) : t.operands(n, -1, 4);
       const Operands demands = n > 2 ? Operands(t.numbers(n, 0, 3)) : t.operands(n, 0, 3);
       const Operand capacity = t.operand(1, 4);
       t.model.require(Cumulative(starts, durations, demands, capacity));
       return
           [=](const Values& v) { return fits(v(starts), v(durations), v(demands), v(capacity)); };
     }},
    {"Arithmetic",
     [](Trial& t) -> Rule {
       const Variable x = t.variable(), y = t.variable(), z = t.variable();
       t.model.require(abs(x - y) * z + x * x >= min(y, z) + max({x, 1, y * z}) - x % (z - 1));
       return [=](const Values& v) {
         const int a = v(x), b = v(y), c = v(z);
         return c != 1 && std::abs(a - b) * c + a * a >=
                              std::min(b, c) + std::max({a, 1, b * c}) - a % (c - 1);
       };
     }},
    {"Logic",
     [](Trial& t) -> Rule {
       const Variable x = t.variable(), y = t.variable(), z = t.variable();
       t.model.require(y == 0 || x / y == 1 || (x < z && !(z % y == 0)) ||
                       (x == 1) + 2 * (z != y) == 3);
       t.model.require(implies(x > y, x * y != 2));
       return [=](const Values& v) {
         const int a = v(x), b = v(y), c = v(z);
         return (b == 0 || a / b == 1 || (a < c && c % b != 0) || (a == 1 && c != b)) &&
                (a <= b || a * b != 2);
       };
     }},
    {"IndexingAndCounting",
     [](Trial& t) -> Rule {
       const Variables x = t.variables(3, -1, 2);
       const Variable i = t.variable();
       t.model.require(element({x[0], 2, x[1] + 1}, i) == 2 || count(x, 1) + count(x, i) > sum(x));
       return [=](const Values& v) {
         const Tuple items{v(x[0]), 2, v(x[1]) + 1};
         return (v(i) >= 0 && v(i) < 3 && items[v(i)] == 2) ||
                howMany(v(x), 1) + howMany(v(x), v(i)) > v(x[0]) + v(x[1]) + v(x[2]);
       };
     }},
};

/// On the first variables; a solution that came twice is there twice.
template <class P>
std::multiset<Tuple> solutionsOf(P problem, const Trial& trial) {
  std::multiset<Tuple> found;
  backtrack::forEach(std::move(problem), [&](const Solution& values) {
    found.emplace(values.begin(), values.begin() + std::ssize(trial.own));
  });
  return found;
}

class EachPropagator : public testing::TestWithParam<Kind> {};

TEST_P(EachPropagator, AgreesWithBruteForce) {
  const char* more = std::getenv("BACKTRACK_TRIALS");
  const unsigned trials = more != nullptr ? std::stoi(more) : 150;
  unsigned solvable = 0;
  unsigned constraining = 0;
  for (unsigned seed = 0; seed < trials; ++seed) {
    SCOPED_TRACE(seed);
    Trial trial(seed);
    const Rule rule = GetParam().state(trial);
    const std::set<Tuple> expected = trial.bruteForce(rule);
    solvable += expected.empty() ? 0 : 1;
    constraining += trial.bruteForce(std::not_fn(rule)).empty() ? 0 : 1;

    const Solver root(trial.model);
    for (const Variable x : trial.own) {
      std::set<int> supported;
      for (const Tuple& tuple : expected) supported.insert(tuple[x.index]);
      for (const int value : supported) ASSERT_TRUE(root.domains().contains(x, value));
      if (GetParam().removesAllItCan && !trial.repeats && !expected.empty()) {
        ASSERT_EQ(root.domains().size(x), std::ssize(supported));
      }
    }
    const std::multiset<Tuple> once(expected.begin(), expected.end());
    if (trial.own.size() == trial.model.domains().variableCount()) {
      ASSERT_EQ(solutionsOf(Satisfaction(trial.model, {static_cast<Inference>(seed % 3)}), trial),
                once);
    }
    trial.model.branchOn(trial.own,
                         static_cast<VariableOrder>(trial.between(0, int(VariableOrder::random))),
                         static_cast<ValueOrder>(trial.between(0, int(ValueOrder::notRandom))));
    ASSERT_EQ(solutionsOf(Solver(trial.model), trial), once);
  }
  EXPECT_GT(solvable, trials / 20);
  EXPECT_GT(constraining, trials / 5);
}

INSTANTIATE_TEST_SUITE_P(Kind, EachPropagator, testing::ValuesIn(kinds),
                         testing::PrintToStringParamName());

}  // namespace propagators_test
