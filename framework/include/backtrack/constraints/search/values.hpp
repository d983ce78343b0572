// The first decision on a variable, for each ValueOrder.
#pragma once

#include <backtrack/constraints/heuristics.hpp>
#include <backtrack/constraints/search/decision.hpp>
#include <backtrack/constraints/search/plan.hpp>

#include <cstdint>
#include <vector>

namespace backtrack::csp {

/// The value that has so many others below it.
inline int valueAt(const Domains& domains, Variable x, std::int64_t rank) {
  for (int first = domains.min(x);;) {
    const int last = domains.endOfRun(x, first);
    if (rank <= last - first) return static_cast<int>(first + rank);
    rank -= last - first + 1;
    first = static_cast<int>(domains.valueFrom(x, last + 1));
  }
}

/// Of two that are as near to the mean of the bounds, the lower.
inline int middleValue(const Domains& domains, Variable x) {
  const std::int64_t twiceMean = std::int64_t{domains.min(x)} + domains.max(x);
  std::int64_t below = domains.min(x);
  for (std::int64_t first = below; 2 * first <= twiceMean; first = domains.valueFrom(x, below + 1))
    below = std::min<std::int64_t>(domains.endOfRun(x, static_cast<int>(first)), twiceMean >> 1);
  const std::int64_t above = domains.valueFrom(x, below + 1);
  return static_cast<int>(below + above < twiceMean ? above : below);
}

inline int leastConstrainingValue(const Model& model, Domains& domains, Variable x) {
  if (domains.size(x) > maxListedValues) return domains.min(x);
  std::vector<Assignment> moves;
  for (const int value : domains.values(x)) moves.push_back({x, value});
  sortLeastConstraining(model, domains, moves);
  return moves.front().value;
}

/// x must be open. `chance` is a random number. The domains end as they began.
inline Decision decide(const Model& model, Domains& domains, Variable x, ValueOrder order,
                       std::uint64_t chance) {
  using enum Decision::Relation;
  const int half = (domains.min(x) + domains.max(x)) >> 1;
  const auto median = [&] { return valueAt(domains, x, (domains.size(x) - 1) / 2); };
  const auto any = [&] {
    return valueAt(domains, x, static_cast<std::int64_t>(chance % domains.size(x)));
  };
  // clang-format off
  switch (order) {
    case ValueOrder::ascending:
    case ValueOrder::inTurn:       break;
    case ValueOrder::lcv:          return {x, leastConstrainingValue(model, domains, x)};
    case ValueOrder::descending:   return {x, domains.max(x)};
    case ValueOrder::middle:       return {x, middleValue(domains, x)};
    case ValueOrder::median:       return {x, median()};
    case ValueOrder::random:       return {x, any()};
    case ValueOrder::split:        return {x, half, atMost};
    case ValueOrder::reverseSplit: return {x, half, above};
    case ValueOrder::randomSplit:  return {x, half, chance % 2 == 0 ? atMost : above};
    case ValueOrder::interval:
      return {x, domains.hasHoles(x) ? domains.endOfRun(x, domains.min(x)) : half, atMost};
    case ValueOrder::notLeast:     return {x, domains.min(x), notEqual};
    case ValueOrder::notGreatest:  return {x, domains.max(x), notEqual};
    case ValueOrder::notMedian:    return {x, median(), notEqual};
    case ValueOrder::notRandom:    return {x, any(), notEqual};
  }
  // clang-format on
  return {x, domains.min(x)};
}

}  // namespace backtrack::csp
