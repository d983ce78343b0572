// Each propagator and each kind of expression against brute force.
#include "support/random_constraints.hpp"

#include <gtest/gtest.h>

#include <set>

namespace propagators_test {

using namespace random_constraints;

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
  const unsigned trials = trialCount(150);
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
