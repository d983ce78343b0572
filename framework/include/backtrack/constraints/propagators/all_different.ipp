#pragma once

#include <backtrack/constraints/propagators/all_different.hpp>
#include <backtrack/constraints/propagators/hall_intervals.hpp>
#include <backtrack/constraints/propagators/matching.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <utility>
#include <vector>

namespace backtrack::csp {

BACKTRACK_INLINE AllDifferent::AllDifferent(const std::vector<Variable>& variables,
                                            Strength strength)
    : AllDifferent(variables, std::vector<Value>(variables.size()), strength) {}

BACKTRACK_INLINE AllDifferent::AllDifferent(const std::vector<Variable>& variables, Numbers offsets,
                                            Strength strength)
    : Propagator(variables), offsets_(std::move(offsets)), strength_(strength) {
  if (offsets_.size() != variables.size())
    throw std::invalid_argument("all-different needs one offset for each variable");
  if (scope().size() != variables.size())
    throw std::invalid_argument("all-different lists a variable twice");
}

BACKTRACK_INLINE bool AllDifferent::isMetBy(const Valuation& value) const {
  std::vector<std::int64_t> shifted = offsets_;
  for (std::size_t i = 0; i < shifted.size(); ++i) shifted[i] += value.values[i];
  std::ranges::sort(shifted);
  return std::ranges::adjacent_find(shifted) == shifted.end();
}

BACKTRACK_INLINE void AllDifferent::attach(Wiring& wiring) {
  open_ = ShrinkingSet(wiring, offsets_.size());
  for (std::size_t i = 0; i < offsets_.size(); ++i) {
    const auto [least, most] = wiring.domains().bounds(scope()[i]);
    if (least + offsets_[i] < -maxValue || most + offsets_[i] > maxValue)
      throw std::overflow_error("a value plus its offset can leave the range from -4e18 to 4e18");
    wiring.callOn<&AllDifferent::onFixed>(scope()[i], Event::fixed, i);
  }
  if (strength_ == Strength::value) return;
  wiring.cost = Cost::high;
  wiring.wakeOn(scope(), strength_ == Strength::bounds ? Event::bounds : Event::any);
  if (strength_ == Strength::matching) matched_ = wiring.addSlots(offsets_.size());
}

BACKTRACK_INLINE bool AllDifferent::narrow(Domains& domains) const {
  Range all{INT64_MAX, INT64_MIN};
  for (std::size_t i = 0; i < offsets_.size(); ++i) {
    const Variable x = scope()[i];
    const bool isNewlyFixed = domains.isFixed(x) && open_.contains(domains, i);
    if (isNewlyFixed && !takeFromOthers(domains, i)) return false;
    all.least = std::min(all.least, domains.min(x) + offsets_[i]);
    all.most = std::max(all.most, domains.max(x) + offsets_[i]);
  }
  if (strength_ == Strength::value || offsets_.empty()) return true;
  if (strength_ == Strength::bounds || all.most - all.least >= maxMatchedValues)
    return leaveHallIntervals(domains, scope(), offsets_, all);
  thread_local Matching matching;
  return matching.narrow(domains, scope(), offsets_, all, matched_);
}

[[gnu::flatten]] BACKTRACK_INLINE bool AllDifferent::takeFromOthers(Domains& domains,
                                                                    std::size_t fixed) const {
  const Variable* variables = scope().data();
  const std::int64_t* offsets = offsets_.data();
  const std::int64_t taken = domains.min(variables[fixed]) + offsets[fixed];
  open_.erase(domains, fixed);
  // It is quicker to find those that have the value first, without a branch, than to ask each.
  const auto hasIt = [&](std::size_t i) {
    return domains.contains(variables[i], taken - offsets[i]);
  };
  for (std::size_t first = 0; first < offsets_.size(); first += 64) {
    for (const int bit : SetBits(open_.select(domains, first / 64, hasIt))) {
      const std::size_t i = first + bit;
      if (!domains.removePresent(variables[i], taken - offsets[i])) return false;
    }
  }
  return true;
}

BACKTRACK_INLINE bool AllDifferent::allows(const Domains& domains, std::size_t position,
                                           Value value) const {
  return holderOf(domains, value + offsets_[position]) == offsets_.size();
}

BACKTRACK_INLINE std::vector<Variable> AllDifferent::conflictingVariables(const Domains& domains,
                                                                          std::size_t position,
                                                                          Value value) const {
  return {scope().at(holderOf(domains, value + offsets_[position]))};
}

BACKTRACK_INLINE bool AllDifferent::forwardCheck(Domains& domains, std::size_t assigned) const {
  return propagate(domains, assigned);
}

BACKTRACK_INLINE bool AllDifferent::propagate(Domains& domains, std::size_t fixed) const {
  const std::int64_t taken = domains.min(scope()[fixed]) + offsets_[fixed];
  for (std::size_t i = 0; i < offsets_.size(); ++i) {
    if (i == fixed || domains.isAssigned(scope()[i])) continue;
    if (!domains.remove(scope()[i], taken - offsets_[i])) return false;
  }
  return true;
}

}  // namespace backtrack::csp
