#pragma once

#include <backtrack/constraints/model/reification.hpp>
#include <backtrack/constraints/propagators/arithmetic.hpp>
#include <backtrack/constraints/propagators/membership.hpp>
#include <backtrack/constraints/propagators/reified.hpp>
#include <backtrack/constraints/propagators/wide_linear.hpp>

#include <cstdint>
#include <vector>

namespace backtrack::csp {

BACKTRACK_INLINE std::vector<Range> solveForVariable(const Comparison& comparison) {
  const LinearSum& sum = comparison.sum().linear();
  const std::int64_t coefficient = sum.terms[0].coefficient;
  // If the root is no whole number, `above` is past `below`, and the range between them is empty.
  const std::int64_t below = divideDown(-sum.constant, coefficient);
  const std::int64_t above = divideUp(-sum.constant, coefficient);
  if (comparison.relation() == LinearRelation::equal) return {{above, below}};
  if (comparison.relation() == LinearRelation::notEqual)
    return {{-beyondValues, above - 1}, {below + 1, beyondValues}};
  return {coefficient > 0 ? Range{-beyondValues, below} : Range{above, beyondValues}};
}

BACKTRACK_INLINE void reify(Model& model, const Comparison& comparison, Literal literal,
                            Reification reification) {
  const LinearSum& sum = comparison.sum().linear();
  if (sum.terms.size() == 1) {
    model.require(
        Membership(sum.terms[0].variable, solveForVariable(comparison), literal, reification));
  } else if (sum.isWide(model.domains())) {
    model.require(WideLinear(sum, comparison.relation(), literal, reification));
  } else {
    model.require(Reified(sum, comparison.relation(), literal, reification));
  }
}

}  // namespace backtrack::csp
