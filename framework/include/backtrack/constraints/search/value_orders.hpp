// The first decision on a variable, for each ValueOrder.
#pragma once

#include <backtrack/constraints/model/model.hpp>
#include <backtrack/constraints/search/decision.hpp>
#include <backtrack/constraints/textbook/orders.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace backtrack::csp {

/// Returns the value that has `rank` others below it.
inline Value valueAtRank(const Domains& domains, Variable x, std::int64_t rank) {
  Value first = domains.min(x);
  while (true) {
    const Value last = domains.endOfRun(x, first);
    if (rank <= last - first) return first + rank;
    rank -= last - first + 1;
    first = domains.valueFrom(x, last + 1);
  }
}

/// Returns the mean of the bounds, rounded down. A shift does that also for a negative number.
inline Value midpointOf(const Domains& domains, Variable x) {
  return (domains.min(x) + domains.max(x)) >> 1;
}

/// Returns the value nearest to the mean of the bounds, and of two that are as near, the lower.
inline Value middleValue(const Domains& domains, Variable x) {
  const Value midpoint = midpointOf(domains, x);
  Value below = domains.min(x);
  Value above = below;
  while (above <= midpoint) {
    below = std::min(domains.endOfRun(x, above), midpoint);
    above = domains.valueFrom(x, below + 1);
  }
  return above - domains.min(x) < domains.max(x) - below ? above : below;
}

inline Value leastConstrainingValue(const Model& model, Domains& domains, Variable x) {
  if (domains.size(x) > maxListedValues) return domains.min(x);
  std::vector<Assignment> moves;
  for (const Value value : domains.values(x)) moves.push_back({x, value});
  sortLeastConstraining(model, domains, moves);
  return moves.front().value;
}

/// x must be open, and `chance` is a random number. The domains end as they began.
inline Decision decide(const Model& model, Domains& domains, Variable x, ValueOrder order,
                       std::uint64_t chance) {
  using enum Decision::Relation;
  const Value half = midpointOf(domains, x);
  const auto median = [&] { return valueAtRank(domains, x, (domains.size(x) - 1) / 2); };
  const auto random = [&] {
    return valueAtRank(domains, x, static_cast<std::int64_t>(chance % domains.size(x)));
  };
  // clang-format off
  switch (order) {
    case ValueOrder::ascending:
    case ValueOrder::inTurn:       break;
    case ValueOrder::lcv:          return {x, leastConstrainingValue(model, domains, x)};
    case ValueOrder::descending:   return {x, domains.max(x)};
    case ValueOrder::middle:       return {x, middleValue(domains, x)};
    case ValueOrder::median:       return {x, median()};
    case ValueOrder::random:       return {x, random()};
    case ValueOrder::split:        return {x, half, atMost};
    case ValueOrder::reverseSplit: return {x, half, above};
    case ValueOrder::randomSplit:  return {x, half, chance % 2 == 0 ? atMost : above};
    case ValueOrder::interval:
      return {x, domains.hasHoles(x) ? domains.endOfRun(x, domains.min(x)) : half, atMost};
    case ValueOrder::notLeast:     return {x, domains.min(x), notEqual};
    case ValueOrder::notGreatest:  return {x, domains.max(x), notEqual};
    case ValueOrder::notMedian:    return {x, median(), notEqual};
    case ValueOrder::notRandom:    return {x, random(), notEqual};
  }
  // clang-format on
  return {x, domains.min(x)};
}

}  // namespace backtrack::csp
