// The textbook's two simple kinds of inference, and the checks that they take. A *check* tests one
// value against one constraint.
//
//   const Propagator* broken = backtrack::csp::findConflict(model, domains, {x, 3});
#pragma once

#include <backtrack/constraints/model/model.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace backtrack::csp {

/// A constraint with so many unassigned variables takes checks only if it can reject a value.
inline bool takesChecks(const Propagator& constraint, std::ptrdiff_t unassigned) {
  if (unassigned == 1) return true;
  return constraint.waitsUntilFixed() && unassigned < std::ssize(constraint.scope());
}

/// Returns how many checks one `forwardCheck` is about to take.
inline std::uint64_t checksToForwardCheck(const Propagator& constraint, const Domains& domains) {
  std::uint64_t values = 0;
  std::ptrdiff_t unassigned = 0;
  for (const Variable x : constraint.scope()) {
    const bool isOpen = !domains.isAssigned(x);
    values += isOpen ? domains.size(x) : 0;
    unassigned += isOpen ? 1 : 0;
  }
  return takesChecks(constraint, unassigned) ? values : 0;
}

/// Without inference, a value is only compared with the assignments so far. This returns the
/// constraint that is broken, or null if all is well, and so do the next two.
inline const Propagator* findConflict(const Model& model, const Domains& domains, Assignment move) {
  for (const auto& [constraint, position] : model.links(move.variable)) {
    if (!constraint->allows(domains, position, move.value)) return constraint;
  }
  return nullptr;
}

/// Forward checking starts with node consistency, which enforces the constraints on one variable.
inline const Propagator* enforceUnary(const Model& model, Domains& domains) {
  for (Variable x; x.index < domains.variableCount(); ++x.index) {
    for (const auto& [constraint, position] : model.links(x)) {
      if (constraint->scope().size() != 1 || constraint->waitsUntilFixed()) continue;
      if (!constraint->propagate(domains, position)) return constraint;
    }
  }
  return nullptr;
}

/// Forward checking removes from the neighbors of x what its assignment rules out. It adds its
/// checks to the counter, if there is one.
inline const Propagator* checkForward(const Model& model, Domains& domains, Variable x,
                                      std::uint64_t* checks = nullptr) {
  for (const auto& [constraint, position] : model.links(x)) {
    if (checks != nullptr) *checks += checksToForwardCheck(*constraint, domains);
    if (!constraint->forwardCheck(domains, position)) return constraint;
  }
  return nullptr;
}

/// Returns how many checks `findConflict` takes for this move.
inline std::uint64_t checksToFindConflict(const Model& model, const Domains& domains,
                                          Assignment move) {
  std::uint64_t checks = 0;
  for (const auto& [constraint, position] : model.links(move.variable)) {
    if (takesChecks(*constraint, constraint->unassignedCount(domains))) ++checks;
    if (!constraint->allows(domains, position, move.value)) break;
  }
  return checks;
}

/// Returns, for each constraint that rejects the move, the assigned variables that are the cause.
inline std::vector<std::vector<Variable>> conflictingVariables(const Model& model,
                                                               const Domains& domains,
                                                               Assignment move) {
  std::vector<std::vector<Variable>> conflicts;
  for (const auto& [constraint, position] : model.links(move.variable)) {
    if (!constraint->allows(domains, position, move.value))
      conflicts.push_back(constraint->conflictingVariables(domains, position, move.value));
  }
  return conflicts;
}

}  // namespace backtrack::csp
