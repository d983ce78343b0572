#pragma once

#include <backtrack/constraints/kernel/domains.hpp>
#include <backtrack/constraints/kernel/reason.hpp>

#include <algorithm>
#include <cstdint>
#include <stdexcept>

namespace backtrack::csp {

BACKTRACK_INLINE bool Reason::contains(Variable x, Value value) const {
  if (isAssumed(x) && !assumption_.admits(value)) return false;
  if (value < min(x) || value > max(x) || !log_.start().contains(x, value)) return false;
  bool isRemoved = false;
  log_.forEachHole(x, {value, value}, end_,
                   [&](ChangeLog::Position /*hole*/) { isRemoved = true; });
  return !isRemoved;
}

BACKTRACK_INLINE std::uint64_t Reason::window(Variable x, Value from) const {
  std::uint64_t bits = bitsBetween(min(x) - from, max(x) - from) & log_.start().window(x, from);
  if (isAssumed(x) && assumption_.relation == Atom::Relation::notEqual)
    bits &= ~bitsBetween(assumption_.value - from, assumption_.value - from);
  if (bits == 0) return 0;
  log_.forEachHole(x, {from, from + 63}, end_, [&](ChangeLog::Position hole) {
    bits &= ~bitsBetween(log_[hole].atom.value - from, log_[hole].other - from);
  });
  return bits;
}

BACKTRACK_INLINE void Reason::add(Atom atom) {
  const Variable x = atom.variable;
  atom = log_.normalized(atom);
  if (isAssumed(x)) {
    if (isAssumed(atom)) return;
    if (atom.relation == Atom::Relation::equal) {  // only one of its halves is assumed
      add(atLeast(x, atom.value));
      add(atMost(x, atom.value));
      return;
    }
  }
  const ChangeLog::Position position = log_.positionOf(atom);
  if (position >= end_) throw std::logic_error("an explanation has an atom that is not true");
  if (log_[position].level > 0) premises_.push_back({atom, position});
}

BACKTRACK_INLINE void Reason::addAbsence(Variable x, Range values) {
  if (values.least > values.most) return;
  const auto [least, most] = bounds(x);
  if (values.least == values.most) {
    add(otherThan(x, values.least));
  } else if (most < values.least) {
    add(atMost(x, values.least - 1));
  } else if (least > values.most) {
    add(atLeast(x, values.most + 1));
  } else {
    if (values.least < least) addMin(x);
    if (values.most > most) addMax(x);
    addHoles(x, std::max(least, values.least), std::min(most, values.most));
  }
}

BACKTRACK_INLINE void Reason::addDomain(Variable x) {
  const auto [least, most] = bounds(x);
  if (least == most) {
    add(equalTo(x, least));
  } else {
    add(atLeast(x, least));
    add(atMost(x, most));
  }
  addHoles(x, least, most);
}

BACKTRACK_INLINE void Reason::addHoles(Variable x, Value first, Value last) {
  log_.forEachHole(x, {first, last}, end_, [this](ChangeLog::Position hole) {
    if (log_[hole].level > 0) premises_.push_back({log_[hole].atom, hole});
  });
}

}  // namespace backtrack::csp
