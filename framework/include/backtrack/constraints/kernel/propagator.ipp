#pragma once

#include <backtrack/constraints/kernel/propagator.hpp>

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace backtrack::csp {

BACKTRACK_INLINE Propagator::Propagator(std::vector<Variable> variables)
    : scope_(std::move(variables)) {
  std::vector<Variable> distinct = scope_;
  std::ranges::sort(distinct, {}, &Variable::index);
  const auto repeats = std::ranges::unique(distinct, {}, &Variable::index);
  if (repeats.empty()) return;
  distinct.erase(repeats.begin(), repeats.end());
  scope_ = std::move(distinct);
}

BACKTRACK_INLINE std::vector<Value> Propagator::leastValues(const Domains& domains) const {
  std::vector<Value> values;
  values.reserve(scope_.size());
  for (const Variable x : scope_) values.push_back(domains.min(x));
  return values;
}

BACKTRACK_INLINE bool Propagator::allows(const Domains& domains, std::size_t position,
                                         Value value) const {
  if (unassignedCount(domains) > 1) return true;
  std::vector<Value> values = leastValues(domains);
  values[position] = value;
  return holds(values);
}

BACKTRACK_INLINE std::vector<Variable> Propagator::conflictingVariables(const Domains& domains,
                                                                        std::size_t /*position*/,
                                                                        Value /*value*/) const {
  std::vector<Variable> assigned = scope_;
  std::erase_if(assigned, [&](Variable x) { return !domains.isAssigned(x); });
  return assigned;
}

BACKTRACK_INLINE bool Propagator::forwardCheck(Domains& domains, std::size_t assigned) const {
  if (unassignedCount(domains) != 1) return true;
  return propagate(domains, assigned);
}

BACKTRACK_INLINE bool Propagator::propagate(Domains& domains, std::size_t /*changed*/) const {
  return narrow(domains) && filterLastOpenVariable(domains);
}

/// Forward checking relies on this much, however little `narrow` removes.
BACKTRACK_INLINE bool Propagator::filterLastOpenVariable(Domains& domains) const {
  const auto isOpen = [&](Variable x) { return !domains.isFixed(x); };
  const auto open = std::ranges::find_if(scope_, isOpen);
  if (open == scope_.end()) return holds(leastValues(domains));
  if (std::any_of(open + 1, scope_.end(), isOpen)) return true;
  if (domains.size(*open) > maxListedValues) return true;
  std::vector<Value> values = leastValues(domains);
  for (const Value value : domains.values(*open)) {
    values[open - scope_.begin()] = value;
    if (!holds(values) && !domains.remove(*open, value)) return false;
  }
  return true;
}

}  // namespace backtrack::csp
