#pragma once

#include <backtrack/constraints/kernel/change_log.hpp>
#include <backtrack/constraints/kernel/domains.hpp>
#include <backtrack/set_bits.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>

namespace backtrack::csp {

BACKTRACK_INLINE void ChangeLog::startFrom(const Domains& start) {
  start_ = &start;
  entries_.assign(1, Entry{});  // which stands for the root
  histories_.clear();
  for (Variable x; x.index < start.variableCount(); ++x.index)
    histories_.push_back({.root = start.bounds(x), .isBinary = start.min(x) + 1 == start.max(x)});
  level_ = 0;
  hasFailed_ = false;
}

BACKTRACK_INLINE void ChangeLog::cutTo(Position size, std::uint32_t level) {
  while (entries_.size() > size) {
    const Entry& entry = entries_.back();
    History& history = histories_[entry.atom.variable.index];
    // clang-format off
    switch (entry.atom.relation) {
      case Atom::Relation::above:    history.lastMin = entry.previous; break;
      case Atom::Relation::atMost:   history.lastMax = entry.previous; break;
      case Atom::Relation::notEqual: history.lastHole = entry.previous; break;
      case Atom::Relation::equal:    history.fixing = entry.previous; break;
    }
    // clang-format on
    entries_.pop_back();
  }
  level_ = level;
  hasFailed_ = false;
}

BACKTRACK_INLINE void ChangeLog::noteBounds(const Domains& domains, Variable x, Value least,
                                            Value most) {
  Range bounds = domains.bounds(x);
  const Value first = domains.valueFrom(x, least);
  if (first > std::min(most, bounds.most)) hasFailed_ = true;
  if (hasFailed_) return;
  constexpr Cause overHoles{Cause::Kind::domain};
  if (least > bounds.least) {
    appendMin(x, least, bounds.least, cause_);
    if (first > least) appendMin(x, first, least, overHoles);
    bounds.least = first;
  }
  if (most < bounds.most) {
    appendMax(x, most, bounds.most, cause_);
    bounds.most = domains.valueUpTo(x, most);
    if (bounds.most < most) appendMax(x, bounds.most, most, overHoles);
  }
  appendIfFixed(x, bounds);
}

BACKTRACK_INLINE void ChangeLog::noteFixing(const Domains& domains, Variable x, Value value) {
  if (!domains.contains(x, value)) hasFailed_ = true;
  if (hasFailed_) return;
  if (isBinary(x)) {
    appendBounds(x, domains.bounds(x), {value, value}, cause_);
    return;
  }
  append(equalTo(x, value), value, cause_, histories_[x.index].fixing);
  appendBounds(x, domains.bounds(x), {value, value}, {Cause::Kind::fixing});
}

BACKTRACK_INLINE void ChangeLog::noteRemoval(const Domains& domains, Variable x, Value first,
                                             Value last) {
  const Range before = domains.bounds(x);
  if (first <= before.least && last >= before.most) hasFailed_ = true;
  if (hasFailed_) return;
  Range after = before;
  if (first <= before.least) after.least = domains.valueFrom(x, last + 1);
  if (last >= before.most) after.most = domains.valueUpTo(x, first - 1);
  if (isBinary(x)) {
    appendBounds(x, before, after, cause_);
    return;
  }
  last = std::min(last, before.most);
  first = domains.valueFrom(x, first);
  while (first <= last) {
    const Value endOfRun = first == last ? last : std::min(last, domains.endOfRun(x, first));
    appendHoles(x, first, endOfRun);
    first = domains.valueFrom(x, endOfRun + 1);
  }
  appendBounds(x, before, after, {Cause::Kind::domain});
  appendIfFixed(x, after);
}

BACKTRACK_INLINE void ChangeLog::noteWindow(const Domains& domains, Variable x, Value from,
                                            std::uint64_t kept, std::uint64_t lost) {
  if (kept == 0) hasFailed_ = true;
  if (hasFailed_) return;
  const Range after{from + std::countr_zero(kept), from + 63 - std::countl_zero(kept)};
  if (isBinary(x)) {
    appendBounds(x, domains.bounds(x), after, cause_);
    return;
  }
  for (const int bit : SetBits(lost)) appendHoles(x, from + bit, from + bit);
  appendBounds(x, domains.bounds(x), after, {Cause::Kind::domain});
  appendIfFixed(x, after);
}

BACKTRACK_INLINE void ChangeLog::append(Atom atom, Value other, Cause cause, Position& last) {
  entries_.push_back({atom, other, cause, last, level_});
  last = size() - 1;
}

/// Nothing asks how a bound came about that holds at the root, so its entry joins no chain.
BACKTRACK_INLINE void ChangeLog::appendMin(Variable x, Value least, Value before, Cause cause) {
  History& history = histories_[x.index];
  append(atLeast(x, least), before, cause, history.lastMin);
  if (level_ > 0) return;
  history.root.least = least;
  history.lastMin = atRoot;
}

BACKTRACK_INLINE void ChangeLog::appendMax(Variable x, Value most, Value before, Cause cause) {
  History& history = histories_[x.index];
  append(atMost(x, most), before, cause, history.lastMax);
  if (level_ > 0) return;
  history.root.most = most;
  history.lastMax = atRoot;
}

BACKTRACK_INLINE void ChangeLog::appendHoles(Variable x, Value first, Value last) {
  Position& lastHole = histories_[x.index].lastHole;
  if (last - first >= maxSingleHoles) {
    append(otherThan(x, first), last, cause_, lastHole);
    return;
  }
  for (Value value = first; value <= last; ++value)
    append(otherThan(x, value), value, cause_, lastHole);
}

BACKTRACK_INLINE void ChangeLog::appendBounds(Variable x, Range before, Range after, Cause cause) {
  if (after.least > before.least) appendMin(x, after.least, before.least, cause);
  if (after.most < before.most) appendMax(x, after.most, before.most, cause);
}

BACKTRACK_INLINE void ChangeLog::appendIfFixed(Variable x, Range bounds) {
  if (bounds.least != bounds.most || isBinary(x)) return;
  append(equalTo(x, bounds.least), bounds.least, {Cause::Kind::domain}, histories_[x.index].fixing);
}

BACKTRACK_INLINE Atom ChangeLog::asBound(Atom atom) const {
  const Variable x = atom.variable;
  const auto [low, high] = start_->bounds(x);
  if (atom.admits(low)) return atMost(x, atom.admits(high) ? high : low);
  return atLeast(x, atom.admits(high) ? high : high + 1);
}

BACKTRACK_INLINE ChangeLog::Position ChangeLog::positionOf(Atom atom) const {
  const Variable x = atom.variable;
  if (atom.relation == Atom::Relation::above) return positionOfMin(x, atom.value + 1);
  if (atom.relation == Atom::Relation::atMost) return positionOfMax(x, atom.value);
  if (atom.relation == Atom::Relation::notEqual) return positionOfHole(x, atom.value);
  const bool isTrue = minBefore(x, never) == atom.value && maxBefore(x, never) == atom.value;
  return isTrue ? histories_[x.index].fixing : never;
}

BACKTRACK_INLINE ChangeLog::Position ChangeLog::positionOfMin(Variable x, Value least) const {
  const History& history = histories_[x.index];
  if (history.root.least >= least) return atRoot;
  Position position = history.lastMin;
  if (position == atRoot || entries_[position].atom.value + 1 < least) return never;
  while (entries_[position].other >= least) position = entries_[position].previous;
  return position;
}

BACKTRACK_INLINE ChangeLog::Position ChangeLog::positionOfMax(Variable x, Value most) const {
  const History& history = histories_[x.index];
  if (history.root.most <= most) return atRoot;
  Position position = history.lastMax;
  if (position == atRoot || entries_[position].atom.value > most) return never;
  while (entries_[position].other <= most) position = entries_[position].previous;
  return position;
}

/// A value that was never removed by itself went when a bound passed it.
BACKTRACK_INLINE ChangeLog::Position ChangeLog::positionOfHole(Variable x, Value value) const {
  const History& history = histories_[x.index];
  if (value < history.root.least || value > history.root.most) return atRoot;
  if (!start_->contains(x, value)) return atRoot;
  for (Position hole = history.lastHole; hole != atRoot; hole = entries_[hole].previous) {
    if (entries_[hole].atom.value <= value && value <= entries_[hole].other) return hole;
  }
  return std::min(positionOfMin(x, value + 1), positionOfMax(x, value - 1));
}

}  // namespace backtrack::csp
