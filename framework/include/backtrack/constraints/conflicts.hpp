// Which assignments rule a value out, and how many checks it takes to see. A check tests one value
// against one constraint.
//
//   backtrack::csp::rivalsOf(model, domains, {x, 3});   // the variables, for each broken
//   constraint
#pragma once

#include <backtrack/constraints/model.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace backtrack::csp {

inline std::vector<std::vector<Variable>> rivalsOf(const Model& model, const Domains& domains,
                                                   Assignment move) {
  std::vector<std::vector<Variable>> rivals;
  for (const auto& [constraint, position] : model.links(move.variable)) {
    if (!constraint->allows(domains, position, move.value))
      rivals.push_back(constraint->rivalsOf(domains, position, move.value));
  }
  return rivals;
}

/// Whether a constraint, of whose variables so many are open, has anything to say about them.
inline bool canJudge(const Constraint& constraint, std::ptrdiff_t open) {
  return open == 1 || (constraint.waitsUntilFixed() && open < std::ssize(constraint.scope()));
}

/// Those of `findConflict`.
inline std::uint64_t checksToTest(const Model& model, const Domains& domains, Assignment move) {
  std::uint64_t checks = 0;
  for (const auto& [constraint, position] : model.links(move.variable)) {
    if (canJudge(*constraint, constraint->unassignedCount(domains))) ++checks;
    if (!constraint->allows(domains, position, move.value)) break;
  }
  return checks;
}

/// Those of one `forwardCheck`, which is yet to run.
inline std::uint64_t checksToFilter(const Constraint& constraint, const Domains& domains) {
  std::uint64_t values = 0;
  std::ptrdiff_t open = 0;
  for (const Variable x : constraint.scope()) {
    const bool isOpen = !domains.isAssigned(x);
    values += isOpen ? domains.size(x) : 0;
    open += isOpen ? 1 : 0;
  }
  return canJudge(constraint, open) ? values : 0;
}

}  // namespace backtrack::csp
