// The three levels of inference, as functions on a model's domains. Each returns the constraint
// that is broken, or null if all is well.
//
//   const std::size_t mark = domains.mark();
//   domains.keepOnly(x, 3);
//   const Constraint* broken = backtrack::csp::maintainArcs(model, domains, mark);
#pragma once

#include <backtrack/constraints/conflicts.hpp>
#include <backtrack/constraints/kernel/scheduler.hpp>
#include <backtrack/constraints/model.hpp>

#include <cstddef>
#include <cstdint>

namespace backtrack::csp {

/// No inference: only compares a value with the assignments so far.
inline const Constraint* findConflict(const Model& model, const Domains& domains, Assignment move) {
  for (const auto& [constraint, position] : model.links(move.variable)) {
    if (!constraint->allows(domains, position, move.value)) return constraint;
  }
  return nullptr;
}

/// Node consistency, with which forward checking starts: enforces the constraints on one variable.
inline const Constraint* enforceUnary(const Model& model, Domains& domains) {
  for (Variable x; x.index < domains.variableCount(); ++x.index) {
    for (const auto& [constraint, position] : model.eagerLinks(x)) {
      const bool isUnary = constraint->scope().size() == 1;
      if (isUnary && !constraint->propagate(domains, position)) return constraint;
    }
  }
  return nullptr;
}

/// Forward checking: removes from its neighbors what the assignment of x rules out.
inline const Constraint* checkForward(const Model& model, Domains& domains, Variable x,
                                      std::uint64_t* checks = nullptr) {
  for (const auto& [constraint, position] : model.links(x)) {
    if (checks != nullptr) *checks += checksToFilter(*constraint, domains);
    if (!constraint->forwardCheck(domains, position)) return constraint;
  }
  return nullptr;
}

/// Tells the constraints of x that its domain has shrunk.
inline const Constraint* propagateFrom(const Model& model, Domains& domains, Variable x) {
  for (const auto& [constraint, position] :
       domains.isFixed(x) ? model.links(x) : model.eagerLinks(x)) {
    if (!constraint->propagate(domains, position)) return constraint;
  }
  return nullptr;
}

/// Arc consistency from the start, when any constraint may have something to remove.
inline const Constraint* establishArcs(const Model& model, Domains& domains) {
  Scheduler scheduler(model);
  return scheduler.start(domains) ? nullptr : &model.constraint(scheduler.culprit());
}

/// Arc consistency after the changes since `mark`. A search is quicker with a Scheduler of its own,
/// which runs only the propagators that they wake.
inline const Constraint* maintainArcs(const Model& model, Domains& domains, std::size_t mark) {
  return mark == domains.mark() ? nullptr : establishArcs(model, domains);
}

}  // namespace backtrack::csp
