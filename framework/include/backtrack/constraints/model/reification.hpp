// Ties a literal to a comparison, with the propagator that suits its shape. The comparisons here
// must have no subexpressions.
#pragma once

#include <backtrack/constraints/model/model.hpp>
#include <backtrack/values/linkage.hpp>

#include <vector>

namespace backtrack::csp {

/// Returns the values for which a comparison of one variable holds.
std::vector<Range> solveForVariable(const Comparison& comparison);

void reify(Model& model, const Comparison& comparison, Literal literal,
           Reification reification = Reification::full);

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/model/reification.ipp>
#endif
