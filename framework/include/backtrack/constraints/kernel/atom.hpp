// A statement about one variable: x = v, x != v, x <= v or x > v. Decisions, explanations and
// learned clauses all consist of these.
//
//   reason.add(backtrack::csp::atLeast(x, 3));
#pragma once

#include <backtrack/constraints/kernel/variable.hpp>

#include <cstdint>

namespace backtrack::csp {

struct Atom {
  /// Each differs from its negation only in the lowest bit.
  enum class Relation : std::uint8_t { equal, notEqual, atMost, above };

  Atom() = default;
  Atom(Variable x, Value v, Relation r = Relation::equal) : variable(x), relation(r), value(v) {}

  Atom operator!() const {
    return {variable, value, static_cast<Relation>(static_cast<int>(relation) ^ 1)};
  }

  bool isBound() const { return relation == Relation::atMost || relation == Relation::above; }

  /// Returns whether it is true if the variable has this value.
  bool admits(Value candidate) const {
    if (relation == Relation::equal) return candidate == value;
    if (relation == Relation::notEqual) return candidate != value;
    if (relation == Relation::atMost) return candidate <= value;
    return candidate > value;
  }

  /// Returns whether the other is true wherever this one is, whatever the domain.
  bool implies(Atom other) const {
    if (variable.index != other.variable.index) return false;
    if (relation == Relation::equal) return other.admits(value);
    if (other.relation == Relation::notEqual) return !admits(other.value);
    if (other.relation != relation) return false;
    return relation == Relation::atMost ? value <= other.value : value >= other.value;
  }

  bool operator==(const Atom& other) const {
    return variable.index == other.variable.index && relation == other.relation &&
           value == other.value;
  }

  Variable variable;
  Relation relation = Relation::equal;
  Value value = 0;
};

inline Atom equalTo(Variable x, Value value) { return {x, value, Atom::Relation::equal}; }
inline Atom otherThan(Variable x, Value value) { return {x, value, Atom::Relation::notEqual}; }
inline Atom atMost(Variable x, Value value) { return {x, value, Atom::Relation::atMost}; }
inline Atom atLeast(Variable x, Value value) { return {x, value - 1, Atom::Relation::above}; }

}  // namespace backtrack::csp
