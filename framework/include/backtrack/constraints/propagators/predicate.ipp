#pragma once

#include <backtrack/constraints/propagators/predicate.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

namespace backtrack::csp {

BACKTRACK_INLINE Predicate::Predicate(const std::vector<Variable>& variables, Test test,
                                      Filter filter)
    : Propagator(variables), test_(std::move(test)), filter_(std::move(filter)) {
  if (scope().size() != variables.size())
    throw std::invalid_argument("a predicate lists a variable twice");
}

BACKTRACK_INLINE void Predicate::attach(Wiring& wiring) {
  for (std::size_t i = 0; i < scope().size(); ++i) {
    const auto [least, most] = wiring.domains().bounds(scope()[i]);
    if (takesInts_ && (!std::in_range<int>(least) || !std::in_range<int>(most)))
      throw std::overflow_error(
          "a value is too large for an int; let the test take a std::span<const csp::Value>");
    wiring.callOn<&Predicate::onChange>(scope()[i], Event::any, i);
  }
}

BACKTRACK_INLINE bool Predicate::narrow(Domains& domains) const {
  if (scope().empty()) return test_({});
  for (std::size_t i = 0; i < scope().size(); ++i) {
    if (!propagate(domains, i)) return false;
  }
  return true;
}

BACKTRACK_INLINE bool Predicate::propagate(Domains& domains, std::size_t changed) const {
  if (filter_ && !filter_(domains)) return false;
  const std::int64_t tuples = tupleCount(domains);
  if (tuples == 0) return false;
  const bool triesAll = !filter_ && tuples <= maxTuples;
  for (std::size_t position = 0; position < scope().size(); ++position) {
    const Variable x = scope()[position];
    const bool lostNoSupport = position == changed && scope().size() > 1;
    if (domains.isAssigned(x) || lostNoSupport) continue;
    const bool othersAreFixed = tuples == domains.size(x);
    if ((triesAll || othersAreFixed) && !revise(domains, position)) return false;
  }
  return true;
}

/// The count stops growing at a number of values that nobody would wait for.
BACKTRACK_INLINE std::int64_t Predicate::tupleCount(const Domains& domains) const {
  std::int64_t count = 1;
  for (const Variable x : scope())
    count = std::min<std::int64_t>(saturatedProduct(count, domains.size(x)), INT32_MAX);
  return count;
}

/// Removes the values at one position that are in no passing tuple.
BACKTRACK_INLINE bool Predicate::revise(Domains& domains, std::size_t position) const {
  const Variable x = scope()[position];
  std::vector<Value> tuple = leastValues(domains);
  for (const Value value : domains.values(x)) {
    // Any tuple will do as a start, and the last value's support often supports this one too.
    tuple[position] = value;
    if (test_(tuple) || findSupport(domains, position, tuple)) continue;
    if (!domains.remove(x, value)) return false;
  }
  return true;
}

/// Turns the other positions of `tuple` like an odometer, until it passes or all have been tried.
BACKTRACK_INLINE bool Predicate::findSupport(const Domains& domains, std::size_t held,
                                             std::vector<Value>& tuple) const {
  const auto advance = [&] {
    for (std::size_t i = 0; i < tuple.size(); ++i) {
      if (i == held) continue;
      const std::optional<Value> next = domains.valueAfter(scope()[i], tuple[i]);
      if (next) {
        tuple[i] = *next;
        return true;
      }
      tuple[i] = domains.min(scope()[i]);
    }
    return false;
  };
  for (std::size_t i = 0; i < tuple.size(); ++i) {
    if (i != held) tuple[i] = domains.min(scope()[i]);
  }
  while (!test_(tuple)) {
    if (!advance()) return false;
  }
  return true;
}

}  // namespace backtrack::csp
