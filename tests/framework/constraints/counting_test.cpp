// Proofs by counting: they never refute a model that has a solution, and they refute tight rosters.
#include "support/random_constraints.hpp"

#include <backtrack/constraints/search/counting.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace counting_test {

using namespace random_constraints;

Wide totalOf(const Addends& sum, const Solution& solution) {
  Wide total = 0;
  for (const Addend& addend : sum) {
    const Operand x = addend.operand;
    total += addend.at(x.isVariable() ? solution[x.variable()] : x.constant());
  }
  return total;
}

TEST(Counting, EverySolutionMeetsTheInequalitiesOfEachConstraint) {
  std::size_t checks = 0;
  for (const Kind& kind : kinds) {
    for (unsigned seed = 0; seed < trialCount(30); ++seed) {
      SCOPED_TRACE(testing::Message() << kind.name << ' ' << seed);
      Trial trial(seed);
      kind.state(trial);
      const Solver root(trial.model);
      const auto solutions = backtrack::all(root, {.solutionLimit = 50}).value;
      if (solutions.empty()) continue;
      ASSERT_FALSE(reasonByCounting(trial.model, root.domains(), {}).isRefuted);
      Relaxation relaxation{root.domains()};
      for (const auto& entry : trial.model.network().entries()) entry.propagator->relax(relaxation);
      for (const Addends& sum : relaxation.inequalities) {
        for (const Solution& solution : solutions) ASSERT_TRUE(totalOf(sum, solution) <= 0);
        checks += solutions.size();
      }
    }
  }
  EXPECT_GT(checks, 1000U);
}

/// Each hole needs a pigeon, and only a sum of the constraints sees the shortage.
Model pigeons(int count, const std::vector<Value>& holes) {
  Model model;
  const auto places = model.variables("pigeon", count, -1'000'000'000'000, 1'000'000'000'000);
  for (const Value hole : holes) {
    Sum inHole;
    for (const Variable x : places) inHole += x == hole;
    model.require(inHole >= 1);
  }
  return model;
}

TEST(Counting, RefutesExactlyAShortageAlsoInWideDomains) {
  const std::vector<Value> holes{-1'000'000'000'000, -5, 0, 1, 2, 1'000'000'000'000};
  for (const int count : {5, 6}) {
    const Solver root(pigeons(count, holes));
    EXPECT_EQ(reasonByCounting(root.model(), root.domains(), {}).isRefuted, count == 5);
  }
}

/// A day has eight hours of work for each of four nurses, and ten for one more at night.
Model ward(int nurses, int days, int maxHours) {
  Model model;
  std::vector<std::vector<Variable>> shifts;
  for (int nurse = 0; nurse < nurses; ++nurse) {
    const auto own = model.variables("shift", days, 0, 2);
    Sum hours;
    for (const Variable x : own) hours += element({0, 8, 10}, x);
    model.require(hours <= maxHours, "contract " + std::to_string(nurse));
    for (int day = 1; day < days; ++day)
      model.require(implies(own[day - 1] == 2, own[day] != 1), "sleep");
    shifts.push_back(own);
  }
  for (int day = 0; day < days; ++day) {
    std::vector<Variable> staff;
    staff.reserve(shifts.size());
    for (const auto& own : shifts) staff.push_back(own[day]);
    model.require(count(staff, 1) >= 4 && count(staff, 2) >= 1, "day " + std::to_string(day));
  }
  return model;
}

TEST(Counting, ExplainsARosterThatIsOneNurseShort) {
  // Ten days have 420 hours of work, and seven contracts have 392.
  const auto [core, status, statistics] = whyUnsolvable(ward(7, 10, 56), {.nodeLimit = 1'000'000});
  ASSERT_TRUE(core.has_value());
  EXPECT_TRUE(core->isMinimal);
  EXPECT_THAT(core->constraints,
              testing::AllOf(testing::SizeIs(7 + 10), testing::Not(testing::Contains("sleep"))));
  EXPECT_EQ(whyUnsolvable(ward(8, 10, 56), {.nodeLimit = 1'000'000}).status,
            backtrack::Status::solutionLimit);
}

}  // namespace counting_test
