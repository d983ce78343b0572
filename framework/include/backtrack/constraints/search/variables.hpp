// The variable to branch on, for each VariableOrder.
#pragma once

#include <backtrack/constraints/model.hpp>
#include <backtrack/constraints/search/plan.hpp>
#include <backtrack/values/random.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace backtrack::csp {

/// The first open variable with the least key. The search for it ends at a key of `floor`, or after
/// `mostTried` open variables.
template <class Key>
Variable firstOpenWithLeast(const Domains& domains, std::span<const Variable> variables,
                            const auto& keyOf, Key floor, std::size_t mostTried = SIZE_MAX) {
  Variable best = variables.front();
  Key least = keyOf(best);
  for (const Variable x : variables.subspan(1)) {
    if (domains.isFixed(x)) continue;
    if (least <= floor || --mostTried == 0) break;
    if (const Key key = keyOf(x); key < least) {
      least = key;
      best = x;
    }
  }
  return best;
}

/// The first of the variables must be open. `weights` has one for each variable of the model.
inline Variable chooseAmong(const Model& model, const Domains& domains,
                            std::span<const Variable> variables, VariableOrder order,
                            std::span<const float> weights, std::uint64_t chance) {
  const auto least = [&](const auto& keyOf, std::int64_t floor = INT64_MIN) {
    return firstOpenWithLeast(domains, variables, keyOf, floor);
  };
  const auto size = [&](Variable x) { return std::int64_t{domains.size(x)}; };
  const auto degree = [&](Variable x) { return std::ssize(model.links(x)); };
  switch (order) {
    case VariableOrder::input:
      break;
    case VariableOrder::mrv:
      return least(size, 2);
    case VariableOrder::mrvDegree:
      return least([&](Variable x) { return (size(x) << 32) - degree(x); });
    case VariableOrder::mostValues:
      return least([&](Variable x) { return -size(x); });
    case VariableOrder::smallest:
      return least([&](Variable x) { return domains.min(x); });
    case VariableOrder::largest:
      return least([&](Variable x) { return -domains.max(x); });
    case VariableOrder::degree:
      return least([&](Variable x) { return -degree(x); });
    case VariableOrder::maxRegret:
      return least(
          [&](Variable x) { return domains.min(x) - domains.valueFrom(x, domains.min(x) + 1); });
    case VariableOrder::weightedDegree: {
      // The heaviest come first. Looking at all would make a descent through a million quadratic.
      const auto keyOf = [&](Variable x) { return static_cast<float>(size(x)) / weights[x.index]; };
      return firstOpenWithLeast(domains, variables, keyOf, 2 / weights[variables.front().index],
                                500);
    }
    case VariableOrder::random:
      return least(
          [&](Variable x) { return static_cast<std::int64_t>(Random(chance + x.index).next()); });
  }
  return variables.front();
}

}  // namespace backtrack::csp
