// Constraints that cannot hold together, checked by trying every assignment.
#include <backtrack/backtrack.hpp>
#include <backtrack/constraints.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace why_test {

using namespace backtrack::csp;
using backtrack::Status;
using testing::ElementsAre;

constexpr int variableCount = 4;
constexpr int valueCount = 4;

using Rule = std::function<bool(const std::vector<int>&)>;

/// Requires a random constraint, and returns what it means.
Rule requireAny(Model& model, const std::string& name, backtrack::Random& random) {
  const auto below = [&](int end) { return static_cast<int>(random.below(end)); };
  const int a = below(variableCount);
  const int b = (a + 1 + below(2)) % variableCount;
  const int c = (a + 3) % variableCount;
  const int k = below(valueCount + 1);
  const Variable x{static_cast<std::uint32_t>(a)};
  const Variable y{static_cast<std::uint32_t>(b)};
  const Variable z{static_cast<std::uint32_t>(c)};
  switch (below(7)) {
    case 0:
      model.require(x < y, name);
      return [=](const auto& v) { return v[a] < v[b]; };
    case 1:
      model.require(x * y == k, name);
      return [=](const auto& v) { return v[a] * v[b] == k; };
    case 2:
      model.require(x / y == z, name);
      return [=](const auto& v) { return v[b] != 0 && v[a] / v[b] == v[c]; };
    case 3:
      model.require(abs(x - y) == k, name);
      return [=](const auto& v) { return std::abs(v[a] - v[b]) == k; };
    case 4:
      model.require(x == k || y + z < k, name);
      return [=](const auto& v) { return v[a] == k || v[b] + v[c] < k; };
    case 5:
      model.require(element(std::vector{x, y}, z) == k, name);
      return [=](const auto& v) { return v[c] < 2 && v[v[c] == 0 ? a : b] == k; };
    default:
      model.require(AllDifferent({x, y, z}), name);
      return [=](const auto& v) { return v[a] != v[b] && v[a] != v[c] && v[b] != v[c]; };
  }
}

bool canHold(const std::map<std::string, Rule>& rules, const std::vector<std::string>& names) {
  std::vector<int> values(variableCount);
  const auto holds = [&](const std::string& name) { return rules.at(name)(values); };
  while (!std::ranges::all_of(names, holds)) {
    const auto digit = std::ranges::find_if(values, [](int v) { return v + 1 < valueCount; });
    if (digit == values.end()) return false;
    std::fill(values.begin(), digit, 0);
    ++*digit;
  }
  return true;
}

TEST(WhyUnsolvable, NamesConstraintsThatClashAndOfWhichNoneCanBeLeftOut) {
  backtrack::Random random(1);
  int longCores = 0;
  for (int trial = 0; trial < 300; ++trial) {
    SCOPED_TRACE(trial);
    Model model;
    model.variables("x", variableCount, 0, valueCount - 1);
    std::map<std::string, Rule> rules;
    std::vector<std::string> names;
    for (int number = 0; number < 2 + trial % 6; ++number) {
      names.push_back("rule " + std::to_string(number));
      rules[names.back()] = requireAny(model, names.back(), random);
    }
    const auto core = whyUnsolvable(model).value;
    ASSERT_EQ(core.has_value(), !canHold(rules, names));
    if (!core) continue;
    EXPECT_TRUE(core->isMinimal);
    EXPECT_FALSE(canHold(rules, core->constraints));
    for (const std::string& name : core->constraints) {
      std::vector<std::string> others = core->constraints;
      std::erase(others, name);
      EXPECT_TRUE(canHold(rules, others)) << name;
    }
    if (core->constraints.size() > 2) ++longCores;
  }
  EXPECT_GT(longCores, 10);
}

TEST(WhyUnsolvable, NamesGivensAndUnnamedConstraintsAndKeepsDefinitions) {
  Model model;
  const Variable x = model.variable("x", 0, 9);
  const Variable y = model.variable("y", 0, 9);
  const Variable total = model.define(x + y, "total");
  model.require(x != 5);
  model.require(total < 4);
  model.require(y > 0, "twice");
  model.require(y != 1, "twice");
  model.give(x, 2);
  model.maximize(x * y);
  EXPECT_THAT(whyUnsolvable(model).value.value().constraints,
              ElementsAre(testing::MatchesRegex("constraint 2 .* on total."), "twice", "x = 2"));
}

TEST(WhyUnsolvable, NamesNothingIfADomainIsEmpty) {
  Model model;
  const Variable x = model.variable("x", 0, 0);
  model.require(x > 0, "too");
  model.forbid(x, 0);
  EXPECT_THAT(whyUnsolvable(model).value.value().constraints, ElementsAre());
}

TEST(WhyUnsolvable, GivesATrueAnswerAtEveryLimit) {
  constexpr std::size_t pairsOfPigeons = 10;
  Model model;
  const auto hole = model.variables("hole", 5, 1, 4);
  for (int i = 0; i < 5; ++i) {
    model.require(hole[i] < 5, "idle " + std::to_string(i));
    for (int j = 0; j < i; ++j) model.require(hole[i] != hole[j]);
  }
  const auto isNeeded = [](const std::string& name) { return !name.starts_with("idle"); };
  const std::uint64_t nodes = whyUnsolvable(model).statistics.nodes;
  int unfinished = 0;
  for (std::uint64_t limit = 1; limit < 3 * nodes; limit += 1 + limit / 4) {
    const auto [core, status, statistics] = whyUnsolvable(model, {.nodeLimit = limit});
    EXPECT_EQ(status, core && core->isMinimal ? Status::exhausted : Status::nodeLimit);
    if (!core) continue;
    EXPECT_EQ(std::ranges::count_if(core->constraints, isNeeded), pairsOfPigeons);
    EXPECT_TRUE(!core->isMinimal || core->constraints.size() == pairsOfPigeons);
    if (!core->isMinimal) ++unfinished;
  }
  EXPECT_GT(unfinished, 0);
}

}  // namespace why_test
