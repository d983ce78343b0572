// The textbook's two simple kinds of inference, and the checks that they take. A *check* tests one
// value against one constraint.
//
//   const Propagator* broken = backtrack::csp::findConflict(model, domains, {x, 3});
#pragma once

#include <backtrack/constraints/model/model.hpp>
#include <backtrack/values/linkage.hpp>

#include <cstdint>
#include <vector>

namespace backtrack::csp {

// These three return the constraint that is broken, or null if all is well.

/// Without inference, a value is only compared with the assignments so far.
const Propagator* findConflict(const Model& model, const Domains& domains, Assignment move);

/// Forward checking starts with node consistency, which enforces the constraints on one variable.
const Propagator* enforceUnary(const Model& model, Domains& domains);

/// Forward checking removes from the neighbors of x what its assignment rules out. It adds its
/// checks to the counter, if there is one.
const Propagator* checkForward(const Model& model, Domains& domains, Variable x,
                               std::uint64_t* checks = nullptr);

/// Returns how many checks `findConflict` takes for this move.
std::uint64_t checksToFindConflict(const Model& model, const Domains& domains, Assignment move);

/// Returns, for each constraint that rejects the move, the assigned variables that are the cause.
std::vector<std::vector<Variable>> conflictingVariables(const Model& model, const Domains& domains,
                                                        Assignment move);

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/textbook/inference.ipp>
#endif
