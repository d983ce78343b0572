// Linear inequalities that follow from the constraints. Adding some of them up can refute a model
// for which a search would need ages, such as a roster with more shifts than its staff can work.
//
//   relaxation.requireAtMostZero({{1, x}, {1, y}, {-5, 1}});   // x + y <= 5
#pragma once

#include <backtrack/constraints/kernel/domains.hpp>
#include <backtrack/constraints/kernel/literal.hpp>
#include <backtrack/constraints/kernel/operand.hpp>

#include <optional>
#include <utility>
#include <vector>

namespace backtrack::csp {

/// The coefficient times the operand. With a range, it is times 1 if the operand lies in that, and
/// otherwise times 0.
struct Addend {
  Value coefficient;
  Operand operand;
  std::optional<Range> within{};

  Wide at(Value value) const {
    if (!within) return Wide{coefficient} * value;
    return within->least <= value && value <= within->most ? coefficient : 0;
  }
};

using Addends = std::vector<Addend>;

inline Addend ifEqual(Value coefficient, Variable x, Value value) {
  return {coefficient, x, Range{value, value}};
}

inline Addend ifTrue(Value coefficient, Literal literal) {
  return ifEqual(coefficient, literal.variable, literal.truth);
}

inline Addends negated(Addends sum) {
  for (Addend& addend : sum) addend.coefficient = -addend.coefficient;
  return sum;
}

struct Relaxation {
  const Domains& domains;  ///< after propagation at the root
  std::vector<Addends> inequalities{};

  void requireAtMostZero(Addends sum) { inequalities.push_back(std::move(sum)); }

  void requireZero(Addends sum) {
    requireAtMostZero(negated(sum));
    requireAtMostZero(std::move(sum));
  }
};

}  // namespace backtrack::csp
