// The textbook's search for the solutions of a model, or for the best by the model's objective.
//
//   for (const auto& solution : backtrack::solutions(backtrack::csp::Satisfaction(model)))
//     print(solution[x], solution[y]);
#pragma once

#include <backtrack/constraints/textbook/textbook_search.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>

namespace backtrack::csp {

class Satisfaction : public TextbookSearch {
 public:
  explicit Satisfaction(Model stated, Heuristics heuristics = {},
                        const detail::Interrupter* limits = nullptr)
      : TextbookSearch(std::move(stated), heuristics, limits) {}

  /// Without one, a command lists the solutions and seeks no optimum.
  bool hasObjective() const { return model().plan().objective.has_value(); }

  /// The cost is the objective, negated if that is to be maximized. Without an objective it is 0.
  std::int64_t cost() const { return bound(); }

  /// A node that has failed is left to count as the dead end that it is.
  std::int64_t bound() const {
    if (hasFailed()) return INT64_MIN;
    // Weak inference does not pass the bounds of the terms on to the objective's variable.
    const SearchPlan& plan = model().plan();
    const Range sum = plan.objectiveSum.bounds(domains());
    return std::max(plan.leastCost(domains()), plan.maximizes ? -sum.most : sum.least);
  }
};

}  // namespace backtrack::csp
