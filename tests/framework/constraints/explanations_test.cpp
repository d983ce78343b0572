// A wrong clause gives a false proof, and nothing else shows it. So this makes random decisions in
// random models, and checks every explanation and every learned clause against all solutions.
#include "support/random_constraints.hpp"

#include <backtrack/constraints/learning/analysis.hpp>

#include <gtest/gtest.h>

#include <optional>
#include <set>
#include <span>
#include <vector>

namespace explanations_test {

using namespace random_constraints;

struct Tally {
  unsigned explanations = 0;
  unsigned clauses = 0;
};

void begin(Propagation& state, const Encoding& encoding) {
  state.reset();
  const ClauseList& clauses = encoding.clauses();
  for (ClauseList::Ref clause = 0; clause != clauses.end(); clause = clauses.after(clause))
    state.addRootClause(clauses.literals(clause), 0, 0);
  state.propagate();
}

void backjump(Propagation& state, std::uint32_t level) {
  state.backjump(level, [](Lit) {});
}

/// Lists the solutions with the encoding's Booleans, without learning. False if there are too many.
bool listSolutions(Propagation& state, std::vector<Solution>& found, Variable x = {}) {
  constexpr std::size_t maxSolutions = 3000;
  const Domains& domains = state.domains();
  if (state.conflict()) return true;
  while (x.index < domains.variableCount() && domains.isFixed(x)) ++x.index;
  if (x.index == domains.variableCount()) {
    Solution& solution = found.emplace_back(domains.variableCount());
    for (Variable y; y.index < solution.size(); ++y.index) solution[y.index] = domains.min(y);
    return found.size() < maxSolutions;
  }
  const std::uint32_t level = state.level();
  const Atom least = equalTo(x, domains.min(x));
  for (const Atom decision : {least, !least}) {
    state.decide(decision);
    state.propagate();
    if (!listSolutions(state, found, x)) return false;
    backjump(state, level);
  }
  return true;
}

class Examiner {
 public:
  Examiner(Trial& trial, const Encoding& encoding, std::vector<Solution> solutions, Tally& tally)
      : trial_(trial), state_(encoding), solutions_(std::move(solutions)), tally_(tally) {
    begin(state_, encoding);
  }

  void examine() {
    constexpr int stepCount = 60;
    for (int step = 0; step < stepCount && !testing::Test::HasFailure(); ++step) {
      if (state_.conflict()) {
        if (!learn()) return;
      } else if (const std::optional<Atom> decision = anyOpenAtom()) {
        state_.decide(*decision);
      } else {
        backjump(state_, 0);
      }
      const ChangeLog::Position first = state_.log().size() - 1;
      state_.propagate();
      for (auto position = first; position < state_.log().size(); ++position) examineEntry(position);
    }
  }

 private:
  std::optional<Atom> anyOpenAtom() {
    const Domains& domains = state_.domains();
    std::vector<Variable> open;
    for (Variable x; x.index < domains.variableCount(); ++x.index) {
      if (!domains.isFixed(x)) open.push_back(x);
    }
    if (open.empty()) return std::nullopt;
    const Variable x = open[trial_.between(0, static_cast<int>(open.size()) - 1)];
    const int width = static_cast<int>(domains.max(x) - domains.min(x));
    const auto relation = static_cast<Atom::Relation>(trial_.between(0, 3));
    const Value value = domains.min(x) + trial_.between(0, width - 1);
    return Atom(x, domains.valueUpTo(x, value), relation);
  }

  void expectNoSolution(std::span<const Premise> premises, std::optional<Atom> conclusion = {}) {
    for (const Solution& solution : solutions_) {
      const auto holds = [&](Atom atom) { return atom.admits(solution[atom.variable.index]); };
      const bool applies = std::ranges::all_of(premises, holds, &Premise::atom);
      ASSERT_FALSE(applies && !(conclusion && holds(*conclusion)));
    }
  }

  /// The entry of a bound also has to explain each value that it has passed.
  void examineEntry(ChangeLog::Position position) {
    const ChangeLog& log = state_.log();
    const ChangeLog::Entry entry = log[position];
    if (entry.level == 0 || entry.cause.kind == Cause::Kind::decision || entry.isGap()) return;
    std::vector<Atom> facts{entry.atom};
    const auto [least, most] = std::minmax(entry.atom.value, entry.other);
    for (Value value = least; value <= most && !log.isBinary(entry.atom.variable); ++value) {
      facts.push_back(otherThan(entry.atom.variable, value));
      facts.emplace_back(entry.atom.variable, value, entry.atom.relation);
    }
    for (const Atom fact : facts) {
      if (log.positionOf(fact) != position) continue;
      std::vector<Premise> premises;
      Explainer(state_).explain({fact, position}, premises);
      for (const Premise& premise : premises) ASSERT_LT(premise.position, position);
      expectNoSolution(premises, fact);
      ++tally_.explanations;
    }
  }

  bool learn() {
    const std::span<const Premise> nogood = analysis_.analyze(0);
    expectNoSolution(nogood);
    ++tally_.clauses;
    if (nogood.empty()) return false;
    std::vector<Lit> clause;
    for (const Premise& premise : nogood) clause.push_back(!state_.intern(premise.atom));
    backjump(state_, nogood.size() == 1 ? 0 : state_.log()[nogood[1].position].level);
    EXPECT_TRUE(state_.atoms().isOpen(clause[0]));
    state_.addAssertingClause(clause, 1, 0);
    return true;
  }

  Trial& trial_;
  Propagation state_;
  ConflictAnalysis analysis_{state_};
  std::vector<Solution> solutions_;
  Tally& tally_;
};

/// It does so with the constraints as clauses, and again as propagators.
void examine(Trial& trial, const Rule& rule, Tally& tally) {
  const Solver root(trial.model);
  if (root.candidates().empty()) return;
  const std::set<Tuple> expected = trial.bruteForce(rule);
  for (const std::size_t room : {Encoding::usualRoom, std::size_t{0}}) {
    const Encoding encoding(root.model().network(), root.domains(), room);
    Propagation state(encoding);
    begin(state, encoding);
    std::vector<Solution> solutions;
    if (!listSolutions(state, solutions)) continue;
    std::set<Tuple> found;
    for (const Solution& values : solutions) found.emplace(values.begin(), values.begin() + std::ssize(trial.own));
    ASSERT_EQ(found, expected);
    Examiner(trial, encoding, std::move(solutions), tally).examine();
  }
}

class EachExplanation : public testing::TestWithParam<Kind> {};

TEST_P(EachExplanation, HoldsInAllSolutions) {
  const unsigned trials = trialCount(150);
  Tally tally;
  for (unsigned seed = 0; seed < trials && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Trial trial(seed);
    const Rule rule = GetParam().state(trial);
    examine(trial, rule, tally);
  }
  EXPECT_GT(tally.explanations, trials / 2);
}

INSTANTIATE_TEST_SUITE_P(Kind, EachExplanation, testing::ValuesIn(kinds), testing::PrintToStringParamName());

/// Many loose constraints on few variables make for conflicts that run through several of them.
TEST(LearnedClauses, HoldInAllSolutions) {
  constexpr int constraintCount = 12;
  constexpr std::size_t maxVariables = 8;
  const unsigned trials = trialCount(150);
  Tally tally;
  for (unsigned seed = 0; seed < trials && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Trial trial(seed);
    std::vector<Rule> rules;
    for (int i = 0; i < constraintCount; ++i) {
      Trial larger = trial;
      const Rule rule = kinds[trial.between(0, static_cast<int>(kinds.size()) - 1)].state(larger);
      if (larger.own.size() > maxVariables || Solver(larger.model).candidates().empty()) continue;
      const bool areOwnFirst = larger.own.empty() || larger.own.back().index + 1 == larger.own.size();
      if (!areOwnFirst) continue;
      trial = larger;
      rules.push_back(rule);
    }
    const auto meetsAll = [&](const Values& values) {
      return std::ranges::all_of(rules, [&](const Rule& rule) { return rule(values); });
    };
    examine(trial, meetsAll, tally);
  }
  EXPECT_GT(tally.clauses, trials / 2);
}

}  // namespace explanations_test
