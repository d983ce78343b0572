// The textbook's search for the least value of a sum. Unlike the model's own objective, the sum
// does not become a variable, so it adds no nodes and may have any number of values.
//
//   const auto cheapest = backtrack::best(backtrack::csp::Minimization(model, 3 * x + 2 * y));
#pragma once

#include <backtrack/constraints/model/sum.hpp>
#include <backtrack/constraints/textbook/textbook_search.hpp>

#include <cstdint>
#include <utility>

namespace backtrack::csp {

class Minimization : public TextbookSearch {
 public:
  Minimization(Model stated, const Sum& objective, Heuristics heuristics = {})
      : Minimization(stated.linearize(objective), stated, heuristics) {}

  std::int64_t cost() const { return bound(); }

  /// A node that has failed is left to count as the dead end that it is.
  std::int64_t bound() const {
    return hasFailed() ? INT64_MIN : objective_.bounds(domains()).least;
  }

 private:
  /// Making the sum linear may add variables, so it must come before the model is taken.
  Minimization(LinearSum linear, Model& stated, Heuristics heuristics)
      : TextbookSearch(std::move(stated), heuristics), objective_(std::move(linear)) {
    objective_.requireInRange(model().domains());
  }

  LinearSum objective_;
};

}  // namespace backtrack::csp
