#pragma once

#include <backtrack/constraints/propagators/cardinality.hpp>

#include <cstddef>
#include <cstdint>
#include <set>
#include <stdexcept>
#include <utility>
#include <vector>

namespace backtrack::csp {

BACKTRACK_INLINE Cardinality::Cardinality(std::vector<Variable> variables, Numbers values,
                                          Operands counts)
    : Propagator(variablesOf({variables, counts})),
      variables_(std::move(variables)),
      values_(std::move(values)),
      counts_(std::move(counts)) {
  if (values_.size() != counts_.size())
    throw std::invalid_argument("a cardinality needs one count for each value");
  areDistinct_ = std::set(values_.begin(), values_.end()).size() == values_.size();
  for (std::size_t k = 1; k < values_.size(); ++k) {
    if (values_[k] != values_[k - 1] + 1) areConsecutive_ = false;
  }
}

BACKTRACK_INLINE bool Cardinality::isMetBy(const Valuation& value) const {
  for (std::size_t k = 0; k < values_.size(); ++k) {
    int occurrences = 0;
    for (const Variable x : variables_) occurrences += value[x] == values_[k] ? 1 : 0;
    if (occurrences != value[counts_[k]]) return false;
  }
  return true;
}

BACKTRACK_INLINE void Cardinality::attach(Wiring& wiring) {
  for (std::size_t i = 0; i < variables_.size(); ++i) {
    wiring.callOn<&Cardinality::onChange>(variables_[i], Event::any, i);
    undecided_.emplace_back(wiring, values_.size());
  }
  wiring.wakeOn(variablesOf({counts_}), Event::bounds);
  sure_ = wiring.addSlots(values_.size());
  possible_ = wiring.addSlots(values_.size(), std::ssize(variables_));
  closed_ = wiring.addSlots(1);
}

BACKTRACK_INLINE void Cardinality::prepare(Domains& domains) const {
  std::int64_t closed = 0;
  for (std::size_t i = 0; i < variables_.size(); ++i) {
    updateCounters(domains, i);
    int counted = 0;
    for (const Value value : values_) counted += domains.contains(variables_[i], value) ? 1 : 0;
    if (counted == domains.size(variables_[i])) ++closed;
  }
  domains.set(closed_, closed);
}

BACKTRACK_INLINE bool Cardinality::narrow(Domains& domains) const {
  for (std::size_t k = 0; k < values_.size(); ++k) {
    if (!narrowCount(domains, k)) return false;
  }
  if (values_.size() < 2 || !areDistinct_) return true;
  return narrowTotal(domains);
}

/// Without events, no callback has kept the counters up to date.
BACKTRACK_INLINE bool Cardinality::propagate(Domains& domains, std::size_t changed) const {
  prepare(domains);
  return Propagator::propagate(domains, changed);
}

/// Counts what has newly been decided about one variable, and returns whether anything has.
BACKTRACK_INLINE bool Cardinality::updateCounters(Domains& domains, std::size_t i) const {
  const Variable x = variables_[i];
  bool hasChanged = false;
  for (std::size_t first = 0; first < values_.size(); first += 64) {
    const std::uint64_t undecided = undecided_[i].word(domains, first / 64);
    const std::uint64_t mayTake = presentAmong(domains, x, first, undecided);
    const std::uint64_t decided = domains.isFixed(x) ? undecided : undecided & ~mayTake;
    for (const int bit : SetBits(decided)) {
      const bool takes = (mayTake >> bit & 1) != 0;
      const Slot counter = (takes ? sure_ : possible_) + (first + bit);
      domains.set(counter, domains.get(counter) + (takes ? 1 : -1));
    }
    hasChanged |= undecided_[i].keep(domains, first / 64, ~decided);
  }
  return hasChanged;
}

BACKTRACK_INLINE bool Cardinality::narrowCount(Domains& domains, std::size_t k) const {
  const std::int64_t sure = domains.get(sure_ + k);
  const std::int64_t possible = domains.get(possible_ + k);
  if (!counts_[k].keepBetween(domains, sure, possible)) return false;
  if (sure == possible) return true;
  const bool takesNoMore = counts_[k].max(domains) == sure;
  const bool needsAll = counts_[k].min(domains) == possible;
  if (!takesNoMore && !needsAll) return true;
  for (std::size_t i = 0; i < variables_.size(); ++i) {
    if (!undecided_[i].contains(domains, k)) continue;
    const Variable x = variables_[i];
    const bool hasValueLeft =
        takesNoMore ? domains.remove(x, values_[k]) : domains.keepOnly(x, values_[k]);
    if (!hasValueLeft) return false;
  }
  return true;
}

/// Each variable adds to at most one count, and to exactly one if it has no other values.
BACKTRACK_INLINE bool Cardinality::narrowTotal(Domains& domains) const {
  std::int64_t mayRise = std::ssize(variables_);
  std::int64_t mayFall = -domains.get(closed_);
  for (const Operand count : counts_) {
    mayRise -= count.min(domains);
    mayFall += count.max(domains);
  }
  for (const Operand count : counts_) {
    if (!count.keepBetween(domains, count.max(domains) - mayFall, count.min(domains) + mayRise))
      return false;
  }
  return true;
}

}  // namespace backtrack::csp
