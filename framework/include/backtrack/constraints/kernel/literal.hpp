// A Boolean variable as a condition.
#pragma once

#include <backtrack/constraints/kernel/domains.hpp>

#include <cstdint>
#include <vector>

namespace backtrack::csp {

/// A variable with the values 0 and 1, or its negation.
struct Literal {
  Variable variable;
  int truth = 1;  ///< the value that makes it true

  Literal operator!() const { return {variable, 1 - truth}; }

  Atom atom() const { return truth == 1 ? atLeast(variable, 1) : atMost(variable, 0); }

  bool isOpen(const Domains& domains) const { return !domains.isFixed(variable); }
  bool isTrue(const Domains& domains) const {
    // Both bounds are 0 or 1, so one comparison tests them both.
    return domains.min(variable) + domains.max(variable) == 2 * truth;
  }
  bool isFalse(const Domains& domains) const { return (!*this).isTrue(domains); }
  bool makeTrue(Domains& domains) const { return domains.keepOnly(variable, truth); }
  bool makeFalse(Domains& domains) const { return domains.keepOnly(variable, 1 - truth); }
};

inline std::vector<Variable> variablesOf(const std::vector<Literal>& literals) {
  std::vector<Variable> variables;
  variables.reserve(literals.size());
  for (const Literal literal : literals) variables.push_back(literal.variable);
  return variables;
}

/// How a literal is tied to a condition.
enum class Reification : std::uint8_t {
  full,  ///< the literal is true exactly if the condition holds
  half,  ///< the literal implies the condition
};

/// Returns whether these two truth values obey the reification.
inline bool agree(bool literal, bool condition, Reification reification) {
  if (reification == Reification::half) return !literal || condition;
  return literal == condition;
}

}  // namespace backtrack::csp
