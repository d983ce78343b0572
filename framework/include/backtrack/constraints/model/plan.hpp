// What a model says about its search: which variables to branch on and how, the objective, and
// when to start again.
#pragma once

#include <backtrack/constraints/kernel/domains.hpp>
#include <backtrack/constraints/propagators/linear_sum.hpp>

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace backtrack::csp {

/// Ties go to the first listed. A Satisfaction takes only the first three.
enum class VariableOrder : std::uint8_t {
  input,      ///< as listed
  mrv,        ///< the fewest values that fit the assignments
  mrvDegree,  ///< the same, with ties to the most constrained
  mostValues,
  smallest,        ///< the least value
  largest,         ///< the greatest value
  degree,          ///< in the most constraints
  maxRegret,       ///< the widest gap between its two least values
  weightedDegree,  ///< the fewest values for each failure of its constraints
  random,
};

/// It chooses the left branch, whose negation is the right. A Satisfaction takes only the first
/// two.
enum class ValueOrder : std::uint8_t {
  ascending,   ///< x = its least value
  lcv,         ///< x = the value for which forward checking would remove the least
  descending,  ///< x = its greatest value
  inTurn,      ///< ascending, and stay with x until it is fixed
  middle,      ///< x = the value nearest the mean of its bounds
  median,
  random,
  split,         ///< x is in the lower half of its bounds
  reverseSplit,  ///< the upper half
  randomSplit,   ///< either half
  interval,      ///< x is in its first run of consecutive values; split, if it has no holes
  notLeast,      ///< x != its least value, and so on
  notGreatest,
  notMedian,
  notRandom,
};

/// One stage of the search, which fixes all these variables before it goes on to the next.
struct Branching {
  std::vector<Variable> variables;
  VariableOrder order = VariableOrder::input;
  ValueOrder values = ValueOrder::ascending;
};

/// After how many failures the search starts again from the root: `scale` times 1 1 1..., 1 2 3...,
/// the powers of `base`, or Luby's 1 1 2 1 1 2 4...
struct Restarts {
  enum class Growth : std::uint8_t { never, constant, linear, geometric, luby };

  Growth growth = Growth::luby;
  std::uint64_t scale = 100;
  double base = 2;
};

struct SearchPlan {
  std::vector<Branching> branchings;
  std::optional<Restarts> restarts;
  std::optional<Variable> objective;
  LinearSum objectiveSum;  ///< which that variable equals
  bool maximizes = false;

  /// The values to try first. They may be in no domain, and of two for one variable the later
  /// counts.
  std::vector<std::pair<Variable, Value>> hints;

  /// A cost is the objective, negated if that is to be maximized. Without an objective it is 0.
  std::int64_t leastCost(const Domains& domains) const {
    if (!objective) return 0;
    return maximizes ? -domains.max(*objective) : domains.min(*objective);
  }
};

}  // namespace backtrack::csp
