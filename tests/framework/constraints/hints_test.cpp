// Hints, and the manual's roster, which they repair.
#include <backtrack/backtrack.hpp>
#include <backtrack/constraints.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

namespace hints_test {

using namespace backtrack::csp;

constexpr Value off = 0, early = 1, night = 2;

struct Wish {
  int nurse;
  int day;
  Value shift;
};

struct Roster {
  Model model;
  std::vector<std::vector<Variable>> shifts;  // by nurse, and then by day
};

Roster rosterOf(int nurses, int days, const std::vector<Wish>& wishes) {
  Model model;
  std::vector<std::vector<Variable>> shifts;
  for (int nurse = 0; nurse < nurses; ++nurse) {
    const std::string name = "nurse " + std::to_string(nurse);
    const auto own = model.variables(name + ", day ", days, off, night);
    for (int day = 1; day < days; ++day)
      model.require(implies(own[day - 1] == night, own[day] != early), name + " sleeps");
    for (auto week = own.begin(); own.end() - week >= 7; week += 7)
      model.require(count(std::vector(week, week + 7), off) >= 2, name + " rests");
    shifts.push_back(own);
  }
  for (int day = 0; day < days; ++day) {
    std::vector<Variable> staff;
    staff.reserve(shifts.size());
    for (const auto& own : shifts) staff.push_back(own[day]);
    model.require(Cardinality(staff, {early, night}, {2, 1}), "day " + std::to_string(day));
  }
  Sum kept;
  for (const auto [nurse, day, shift] : wishes) kept += shifts[nurse][day] == shift;
  model.maximize(kept);
  return {model, shifts};
}

/// Checks the rules without the model.
bool isValid(const Roster& roster, const Solution& plan) {
  for (int day = 0; day < 28; ++day) {
    std::vector<int> staff(3);
    for (const auto& own : roster.shifts) {
      ++staff[plan[own[day]]];
      if (day > 0 && plan[own[day - 1]] == night && plan[own[day]] == early) return false;
      const auto isOff = [&](Variable x) { return plan[x] == off; };
      if (day % 7 == 0 && std::count_if(&own[day], &own[day] + 7, isOff) < 2) return false;
    }
    if (staff[early] != 2 || staff[night] != 1) return false;
  }
  return true;
}

TEST(Roster, KeepsTheMostWishesAndIsRepairedByHints) {
  const std::vector<Wish> wishes{{0, 5, off}, {0, 6, off}, {1, 5, night}, {2, 5, night}};
  const Roster may = rosterOf(5, 28, wishes);
  const auto best = backtrack::best(Solver(may.model));  // keeps three wishes
  const Solution lastMonth = *best.value;
  EXPECT_EQ(best.cost, -3) << "only one nurse can have the night";
  EXPECT_TRUE(isValid(may, lastMonth));

  Roster june = rosterOf(5, 28, wishes);
  for (const int day : {9, 10}) june.model.give(june.shifts[3][day], off);
  for (const auto& own : june.shifts)
    for (const Variable x : own) june.model.hint(x, lastMonth[x]);
  const Solution repaired = *backtrack::first(Solver(june.model)).value;
  EXPECT_TRUE(isValid(june, repaired));
  int changes = 0;
  for (const auto& own : june.shifts) {
    for (const Variable x : own) changes += repaired[x] != lastMonth[x] ? 1 : 0;
  }
  EXPECT_GT(changes, 0);
  EXPECT_LE(changes, 14) << "of 140 shifts";
}

TEST(Roster, SaysWhyFourNursesAreTooFew) {
  const Roster shortOfOne = rosterOf(4, 28, {});
  const std::vector<std::string> clash = whyUnsolvable(shortOfOne.model).value->constraints;
  EXPECT_THAT(clash, testing::ElementsAre("nurse 0 rests", "nurse 1 rests", "nurse 2 rests",
                                          "nurse 3 rests", "day 0", "day 1", "day 2", "day 3",
                                          "day 4", "day 5", "day 6"));
}

/// The first variable only follows from the queens, so a decision on it would rule out most hints.
Model queens(int n) {
  Model model;
  const Variable corners = model.variable("corners", 0, 2 * n);
  const auto q = model.variables("row", n, 1, n);
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < i; ++j) model.require(q[i] != q[j] && abs(q[i] - q[j]) != i - j);
  model.require(corners == q.front() * q.back());
  return model;
}

TEST(Hints, ThatMakeASolutionLeadToItAtOnce) {
  for (const Solution& solution : backtrack::all(Solver(queens(7))).value) {
    Model model = queens(7);
    model.branchOn({Variable{0}});
    for (Variable x{1}; x.index <= 7; ++x.index) {
      model.hint(x, 1);
      model.hint(x, solution[x]);
    }
    EXPECT_EQ(backtrack::first(Solver(model)).value, solution);
    EXPECT_EQ(backtrack::all(Solver(model)).value.front(), solution);
  }
}

TEST(Hints, AreGivenUpByTheLearnerOnlyWhereOthersRuleThemOut) {
  constexpr std::uint32_t n = 8;
  const std::vector<Solution> solutions = backtrack::all(Solver(queens(n))).value;
  backtrack::Random random(1);
  for (int trial = 0; trial < 30; ++trial) {
    Model model = queens(n);
    for (Variable x{1}; x.index <= n; ++x.index)
      model.hint(x, 1 + static_cast<Value>(random.below(n)));
    const auto keptBy = [&](const Solution& solution) {
      std::vector<std::uint32_t> kept;
      for (const auto& [x, value] : model.plan().hints) {
        if (solution[x] == value) kept.push_back(x.index);
      }
      return kept;
    };
    const auto kept =
        keptBy(*backtrack::first(Solver(model, {.searchers = Searchers::learner})).value);
    for (const Solution& other : solutions)
      EXPECT_FALSE(keptBy(other) != kept && std::ranges::includes(keptBy(other), kept));
  }
}

TEST(Hints, ThatAreWrongOrPartialChangeNoAnswer) {
  backtrack::Random random(1);
  for (int trial = 0; trial < 40; ++trial) {
    Model model = queens(3 + trial % 4);
    model.maximize(Variable{0} + Variable{2});
    if (trial % 3 == 0) model.branchOn({Variable{2}, Variable{1}});
    const Solver plain(model);
    for (int left = trial % 9; left >= 0; --left) {
      const Variable x{static_cast<std::uint32_t>(random.below(model.domains().variableCount()))};
      model.hint(x, left == 7 ? INT64_MIN : static_cast<Value>(random.below(8)));
    }
    const Solver hinted(model);
    EXPECT_THAT(backtrack::all(hinted).value,
                testing::UnorderedElementsAreArray(backtrack::all(plain).value));
    const auto best = backtrack::best(hinted);
    EXPECT_EQ(best.cost, backtrack::best(plain).cost);
    EXPECT_EQ(backtrack::best(hinted, {.threads = 2, .sliceSteps = 3}).value, best.value);
  }
  EXPECT_THROW(Model().hint(Variable{0}, 1), std::invalid_argument);
}

}  // namespace hints_test
