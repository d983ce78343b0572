// Proofs by counting. If 28 nights need three nurses each, and 16 nurses take at most five each,
// then the sum of these 44 inequalities is 84 <= 80. Neither propagation nor learned clauses see
// that before they have tried a vast number of rosters.
//
//   const backtrack::csp::Solver solver(model);
//   backtrack::csp::isRefutedByCounting(solver.model(), solver.domains());
#pragma once

#include <backtrack/constraints/model/model.hpp>
#include <backtrack/values/linkage.hpp>

namespace backtrack::csp {

/// Seeks, with a bounded amount of work, multiples of the constraints' inequalities whose sum no
/// values in the domains can meet. True is a proof that there is no solution; false tells nothing.
/// No domain may be empty.
bool isRefutedByCounting(const Model& model, const Domains& domains);

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/search/counting.ipp>
#endif
