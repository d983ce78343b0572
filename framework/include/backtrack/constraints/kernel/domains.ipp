#pragma once

#include <backtrack/constraints/kernel/domains.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace backtrack::csp {

BACKTRACK_INLINE std::optional<Variable> Domains::findEmpty() const {
  for (Variable x; x.index < variableCount(); ++x.index) {
    if (size(x) == 0) return x;
  }
  return std::nullopt;
}

[[gnu::noinline]] BACKTRACK_INLINE bool Domains::removeAll(Variable x) {
  if (size(x) == 0) return false;
  lastEmptied_ = x;
  saveForChange(x) = {.min = 1, .max = 0, .size = 0, .bits = 0};
  return false;
}

[[gnu::noinline]] BACKTRACK_INLINE bool Domains::removeBetween(Variable x, Value least,
                                                               Value most) {
  if (least > most || most < min(x) || least > max(x)) return size(x) > 0;
  if (least <= min(x)) return removeBelow(x, std::min(most, max(x)) + 1);
  if (most >= max(x)) return removeAbove(x, least - 1);
  const Domain& domain = domains_[x.index];
  if (domain.isNarrow())
    return keepWindow(x, domain.least, ~bitsBetween(least - domain.least, most - domain.least));
  Value first = valueFrom(x, least);
  while (first <= most) {
    const Value last = std::min(most, endOfRun(x, first));
    removeRun(x, first, last);
    first = valueFrom(x, last + 1);
  }
  return true;
}

[[gnu::noinline]] BACKTRACK_INLINE bool Domains::tightenBounds(Variable x, Value least,
                                                               Value most) {
  const Domain& domain = domains_[x.index];
  least = std::max(least, min(x));
  most = std::min(most, max(x));
  if (least > most) return removeAll(x);
  Value first = least;
  Value last = most;
  if (domain.isNarrow()) {
    const std::uint64_t fromFirst = UINT64_MAX << (first - domain.least);
    const std::uint64_t upToLast = UINT64_MAX >> (63 - (last - domain.least));
    return narrowTo(x, domain.now.bits & fromFirst & upToLast);
  }
  Value newSize = last - first + 1;
  if (hasHoles(x)) {
    const Holes& holes = holes_[domain.holes];
    first = holes.nextValue(first);
    if (first > last) return removeAll(x);
    last = holes.previousValue(last);
    if (first == last) {
      newSize = 1;
    } else {
      const Value lostBelow = holes.countValues(min(x), first - 1);
      const Value lostAbove = holes.countValues(last + 1, max(x));
      newSize = size(x) - lostBelow - lostAbove;
    }
  }
  State& state = saveForChange(x);
  state.min = first;
  state.max = last;
  state.size = newSize;
  return true;
}

BACKTRACK_INLINE bool Domains::keepWindowOfWide(Variable x, Value from, std::uint64_t bits) {
  if (window(x, from) == 0) return removeAll(x);
  const Value least = from + std::countr_zero(bits);
  const Value most = from + 63 - std::countl_zero(bits);
  if (!keepBetween(x, least, most)) return false;
  for (const int bit : SetBits(window(x, from) & ~bits)) remove(x, from + bit);
  return size(x) > 0;
}

/// The values must all be in a wide domain, and lie strictly between its bounds.
BACKTRACK_INLINE void Domains::removeRun(Variable x, Value first, Value last) {
  Domain& domain = domains_[x.index];
  if (domain.holes == noHoles) {
    domain.holes = static_cast<std::uint32_t>(holes_.size());
    holes_.emplace_back(domain.least, declaredMost_[x.index]);
  }
  saveForChange(x).size -= last - first + 1;
  holes_[domain.holes].toggle(first, last);
  removedRuns_.push_back({trail_.size(), domain.holes, first, last});
}

BACKTRACK_INLINE Variable Domains::add(Value least, Value most) {
  const Variable x{static_cast<std::uint32_t>(domains_.size())};
  const Value width = most - least + 1;
  const bool isNarrow = width <= 64;
  const std::uint64_t bits = isNarrow ? bitsBetween(0, width - 1) : 0;
  const State full{.min = least, .max = most, .size = width, .bits = bits};
  domains_.push_back({full, least, 0, isNarrow ? inOneWord : noHoles});
  declaredMost_.push_back(most);
  unassigned_.resize(x.index / 64 + 1);
  setAssigned(x, false);
  return x;
}

BACKTRACK_INLINE Value Domains::removedBy(std::size_t change) const {
  const TrailEntry& entry = trail_[change];
  const State* after = &now(entry.variable);
  std::uint32_t later = domains_[entry.variable.index].latest;
  while (later != change + 1) {
    after = &trail_[later - 1].before;
    later = trail_[later - 1].previous;
  }
  return entry.before.size - after->size;
}

BACKTRACK_INLINE void Domains::restore(std::size_t mark) {
  for (std::size_t left = trail_.size(); left > mark; --left) {
    const TrailEntry& entry = trail_[left - 1];
    Domain& domain = domains_[entry.variable.index];
    domain.now = entry.before;
    domain.latest = entry.previous;
  }
  trail_.cutTo(std::min(trail_.size(), static_cast<std::uint32_t>(mark)));
  slots_.restore(mark);
  while (!removedRuns_.empty() && removedRuns_.back().mark > mark) {
    const RemovedRun& run = removedRuns_.back();
    holes_[run.holes].toggle(run.first, run.last);
    removedRuns_.pop_back();
  }
}

BACKTRACK_INLINE void Domains::forgetTrail() {
  for (Domain& domain : domains_) domain.latest = 0;
  trail_ = {};
  slots_.forgetTrail();
  removedRuns_ = {};
}

/// Two bounds can push each other a billion times in one node. Only a variable's first change there
/// is needed to undo them all, so this keeps only those and the changes that still wait.
[[gnu::noinline]] BACKTRACK_INLINE void Domains::compactTrail() {
  const std::uint32_t waiting = trail_.size() - queueHead_;
  std::uint32_t kept = queueStart_;
  for (std::uint32_t index = queueStart_; index < trail_.size(); ++index) {
    TrailEntry entry = trail_[index];
    std::uint32_t& latest = domains_[entry.variable.index].latest;
    const bool isRepeat = entry.previous > queueStart_;
    if (isRepeat && index < queueHead_) continue;
    if (isRepeat) entry.previous = latest;
    trail_[kept] = entry;
    ++kept;
    latest = kept;
  }
  trail_.cutTo(kept);
  queueHead_ = kept - waiting;
  slots_.compactTrail(queueStart_);
  for (RemovedRun& run : removedRuns_) run.mark = std::min(run.mark, queueStart_ + 1);
}

}  // namespace backtrack::csp
