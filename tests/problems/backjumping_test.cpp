#include <backtrack/backtrack.hpp>
#include <backtrack/problems/coloring/csp.hpp>
#include <backtrack/problems/coloring/in_order.hpp>
#include <backtrack/problems/queens.hpp>
#include <backtrack/problems/queens/csp.hpp>

#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <vector>

namespace backjumping_test {

using namespace backtrack;
using csp::Inference;
using Rule = BacktrackingRule;

constexpr std::array rules{Rule::chronological, Rule::backjump, Rule::conflict};

template <class P>
std::vector<std::uint64_t> checksByRule(const P& problem, std::uint64_t sliceSteps = 1000) {
  std::vector<std::uint64_t> checks;
  for (const Rule rule : rules) {
    const Options options{.sliceSteps = sliceSteps, .backtracking = rule, .countsChecks = true};
    checks.push_back(count(problem, options).statistics.checks);
  }
  return checks;
}

csp::Satisfaction pairs(int n, Inference inference) {
  return csp::Satisfaction(queensPairsModel(n), {inference, csp::VariableOrder::input});
}

TEST(Backjumping, MakesTheChecksOfKondrakAndVanBeekInSlicesOfAnyLength) {
  const std::vector<std::uint64_t> six{2016, 1864, 1828};
  const std::vector<std::uint64_t> seven{9297, 8309, 8230};
  EXPECT_EQ(checksByRule(ScanQueens(6)), six);
  EXPECT_EQ(checksByRule(ScanQueens(7), 1), seven);
  EXPECT_EQ(checksByRule(pairs(6, Inference::none), 3), six);
  EXPECT_EQ(checksByRule(pairs(7, Inference::none)), seven);
  EXPECT_EQ(checksByRule(pairs(6, Inference::forward)).front(), 964U);
  EXPECT_EQ(checksByRule(pairs(7, Inference::forward), 1).front(), 3338U);
  EXPECT_EQ(count(ScanQueens(6), {}).statistics.checks, 0U);
}

csp::Model randomModel(Random& random) {
  csp::Model model;
  std::vector<csp::Variable> v = model.variables("v", 7, 0, 2);
  if (random.below(3) == 0) model.give(v[4], 1);
  for (int i = 0; i < 9; ++i) {
    random.shuffle(v);
    const auto kind = random.below(8);
    if (kind == 0) model.require(csp::AllDifferent({v[0], v[1], v[2]}));
    if (kind == 1) model.require(v[0] + v[1] + v[2] <= 3);
    if (kind == 2) model.require(v[0] + 2 * v[1] == v[2] + 1);
    if (kind == 3) model.require(v[0] <= v[1]);
    if (kind > 3) model.require(v[0] != v[1]);
  }
  return model;
}

TEST(Backjumping, LosesNoSolutionUnderAnyInferenceOrThreads) {
  Random random(1);
  std::array<std::uint64_t, 3> nodes{};
  for (int trial = 0; trial < 60; ++trial) {
    const csp::Model model = randomModel(random);
    const auto order = trial % 2 == 0 ? csp::VariableOrder::input : csp::VariableOrder::mrv;
    const auto total = count(csp::Satisfaction(model)).value;
    for (const Inference inference :
         {Inference::none, Inference::forward, Inference::arc, Inference::ac3}) {
      const csp::Satisfaction problem(model, {inference, order});
      const auto expected = all(problem).value;
      ASSERT_EQ(expected.size(), total) << trial;
      for (const Rule rule : rules) {
        const auto alone = all(problem, {.backtracking = rule});
        ASSERT_EQ(alone.value, expected) << trial;
        nodes.at(static_cast<std::size_t>(rule)) += alone.statistics.nodes;
      }
      ASSERT_EQ(
          count(problem, {.threads = 3, .sliceSteps = 4, .backtracking = Rule::conflict}).value,
          total);
    }
  }
  EXPECT_GT(nodes[0], nodes[1]);
  EXPECT_GT(nodes[1], nodes[2]);
}

TEST(Backjumping, SkipsThePartOfAGraphThatHasNoPartInTheFailure) {
  const Graph graph(40, {{0, 38}, {0, 39}, {38, 39}});
  const auto result = count(ColoringInOrder(graph, 2), {.backtracking = Rule::conflict});
  EXPECT_EQ(result.value, 0U);
  EXPECT_EQ(result.statistics.nodes, 79U);
}

TEST(Backjumping, ResumesFromASnapshot) {
  Options options{.nodeLimit = 50, .backtracking = Rule::conflict};
  std::optional<Snapshot> saved;
  options.onSnapshot = [&](const Snapshot& snapshot) { saved = snapshot; };
  auto result = count(ScanQueens(8), options);
  for (; isPartial(result.status); result = count(ScanQueens(8), options)) options.resume = saved;
  EXPECT_EQ(result.value, 92U);
}

struct BlamesTooLittle : ScanQueens {
  using ScanQueens::ScanQueens;
  static ConflictSet conflictsOf(int /*column*/) { return {0}; }  // NOLINT(*-shadowing-base-method)
};

TEST(Backjumping, IsCheckedAndRefusedWhereItCannotWork) {
  EXPECT_TRUE(check(ScanQueens(5)));
  EXPECT_EQ(check(BlamesTooLittle(6)).faults.at(0).kind, Fault::Kind::conflicts);
  EXPECT_THROW(count(MarkersQueens(6), {.backtracking = Rule::backjump}), std::invalid_argument);
  EXPECT_THROW(count(ScanQueens(6), {.order = Order::breadthFirst, .backtracking = Rule::backjump}),
               std::invalid_argument);
}

TEST(Ac3, MakesTheTreeOfArcConsistency) {
  EXPECT_EQ(count(pairs(8, Inference::ac3)).statistics.nodes, 769U);
  const Graph triangle(3, {{0, 1}, {1, 2}, {0, 2}});
  CspColoring problem(triangle, 2, {.inference = Inference::ac3});
  EXPECT_EQ(problem.nodeFacts().steps.size(), 6U);
  problem.apply(problem.candidates().front());
  const NodeFacts facts = problem.nodeFacts();
  EXPECT_EQ(facts.steps.at(0).loss, "2 loses 1");
  EXPECT_EQ(facts.steps.at(0).queue, "(3, 1) (3, 2)");
  EXPECT_EQ(facts.failure, "2 ≠ 3 empties 3");
}

}  // namespace backjumping_test
