// Why a constraint cannot hold. A Reason shows the domains as they were at some moment, and takes
// the atoms of those domains that suffice to break the constraint.
//
//   bool explainFailure(Reason& reason) const override {   // of x <= y
//     if (reason.min(x) <= reason.max(y)) return false;
//     reason.addMin(x);
//     reason.addMax(y);
//     return true;
//   }
#pragma once

#include <backtrack/constraints/kernel/atom.hpp>
#include <backtrack/constraints/kernel/change_log.hpp>
#include <backtrack/constraints/kernel/literal.hpp>
#include <backtrack/constraints/kernel/operand.hpp>
#include <backtrack/values/linkage.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

namespace backtrack::csp {

/// An atom that is true, and the entry of the log from which it is.
struct Premise {
  Atom atom;
  ChangeLog::Position position;
};

/// To learn why a propagator has made an atom true, the learner *assumes* the opposite, and asks
/// why the constraint then fails. So one function explains all that a propagator does. The domains
/// here include the assumption, and atoms that follow from it are left out of the premises.
class Reason {
 public:
  /// It shows the domains before the entry `end`, and appends to the premises.
  Reason(const ChangeLog& log, ChangeLog::Position end, std::optional<Atom> assumption,
         std::vector<Premise>& premises)
      : log_(log), end_(end), premises_(premises) {
    if (assumption) assumption_ = *assumption;
  }

  /// A bound here may be a value that is missing.
  Value min(Variable x) const {
    const Value least = log_.minBefore(x, end_);
    if (!isAssumed(x)) return least;
    if (assumption_.relation == Atom::Relation::equal) return assumption_.value;
    if (assumption_.relation == Atom::Relation::above)
      return std::max(least, assumption_.value + 1);
    return least;
  }

  Value max(Variable x) const {
    const Value most = log_.maxBefore(x, end_);
    if (!isAssumed(x)) return most;
    if (assumption_.relation == Atom::Relation::equal) return assumption_.value;
    if (assumption_.relation == Atom::Relation::atMost) return std::min(most, assumption_.value);
    return most;
  }

  Value min(Operand x) const { return x.isVariable() ? min(x.variable()) : x.constant(); }
  Value max(Operand x) const { return x.isVariable() ? max(x.variable()) : x.constant(); }
  Range bounds(Variable x) const { return {min(x), max(x)}; }
  bool isFixed(Variable x) const { return min(x) == max(x); }
  bool contains(Variable x, Value value) const;

  /// Bit i of the result tells whether the domain contains `from + i`.
  std::uint64_t window(Variable x, Value from) const;

  bool isTrue(Literal literal) const {
    return literal.truth == 1 ? min(literal.variable) == 1 : max(literal.variable) == 0;
  }
  bool isFalse(Literal literal) const { return isTrue(!literal); }

  Range rootBounds(Variable x) const { return log_.rootBounds(x); }

  /// Returns the domains and slots as the first propagation has left them.
  const Domains& atRoot() const { return log_.start(); }

  /// The failure involves this variable, so it is the place to look first.
  bool isAssumed(Variable x) const { return x.index == assumption_.variable.index; }

  bool isAssumed(Atom atom) const { return assumption_.implies(atom); }

  /// An atom costs nothing if it holds at the root, or follows from the assumption.
  bool isFree(Atom atom) const {
    const Atom normal = log_.normalized(atom);
    if (isAssumed(normal)) return true;
    const ChangeLog::Position position = log_.positionOf(normal);
    return position < end_ && log_[position].level == 0;
  }

  /// Throws std::logic_error if the atom is not true in these domains.
  void add(Atom atom);

  void add(Literal literal) { add(literal.atom()); }
  void addMin(Operand x) {
    if (x.isVariable()) add(atLeast(x.variable(), min(x.variable())));
  }
  void addMax(Operand x) {
    if (x.isVariable()) add(atMost(x.variable(), max(x.variable())));
  }

  /// The variable must be fixed.
  void addValue(Variable x) { add(equalTo(x, min(x))); }

  /// Adds that x has none of these values, which must be so.
  void addAbsence(Variable x, Range values);

  /// Adds that x has only the values that it has here.
  void addDomain(Variable x);

  /// Adds that the values from `first` to `last`, which lie within the bounds, have been removed as
  /// far as they have.
  void addHoles(Variable x, Value first, Value last);

 private:
  static constexpr Variable noVariable{UINT32_MAX};

  const ChangeLog& log_;
  ChangeLog::Position end_;
  Atom assumption_{noVariable, 0};
  std::vector<Premise>& premises_;
};

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/kernel/reason.ipp>
#endif
