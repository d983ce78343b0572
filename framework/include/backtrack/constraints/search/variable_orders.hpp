// The variable to branch on, for each VariableOrder.
#pragma once

#include <backtrack/constraints/model/model.hpp>
#include <backtrack/values/random.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace backtrack::csp {

/// Returns the first open variable with the least key. The search for it ends at a key of `floor`,
/// which none can beat, or after `maxTried` open variables.
template <class Key>
Variable firstOpenWithLeast(const Domains& domains, std::span<const Variable> variables,
                            const auto& keyOf, Key floor, std::size_t maxTried = SIZE_MAX) {
  Variable best = variables.front();
  Key least = keyOf(best);
  std::size_t tried = 1;
  for (const Variable x : variables.subspan(1)) {
    if (domains.isFixed(x)) continue;
    if (least <= floor || tried == maxTried) break;
    ++tried;
    const Key key = keyOf(x);
    if (key < least) {
      least = key;
      best = x;
    }
  }
  return best;
}

/// The first of the variables must be open. `weights` has one for each variable of the model, and
/// `chance` is a random number.
inline Variable chooseAmong(const Model& model, const Domains& domains,
                            std::span<const Variable> variables, VariableOrder order,
                            std::span<const float> weights, std::uint64_t chance) {
  constexpr int leastOpenSize = 2;
  const auto withLeast = [&](const auto& keyOf, std::int64_t floor = INT64_MIN) {
    return firstOpenWithLeast(domains, variables, keyOf, floor);
  };
  const auto size = [&](Variable x) { return domains.size(x); };
  const auto degree = [&](Variable x) { return std::ssize(model.links(x)); };
  switch (order) {
    case VariableOrder::input:
      break;
    case VariableOrder::mrv:
      return withLeast(size, leastOpenSize);
    case VariableOrder::mrvDegree:
      // The size is in the upper half of the key, so the degree only breaks ties.
      return firstOpenWithLeast(
          domains, variables, [&](Variable x) { return (Wide{size(x)} << 64) - degree(x); },
          Wide{0});
    case VariableOrder::mostValues:
      return withLeast([&](Variable x) { return -size(x); });
    case VariableOrder::smallest:
      return withLeast([&](Variable x) { return domains.min(x); });
    case VariableOrder::largest:
      return withLeast([&](Variable x) { return -domains.max(x); });
    case VariableOrder::degree:
      return withLeast([&](Variable x) { return -degree(x); });
    case VariableOrder::maxRegret:
      return withLeast(
          [&](Variable x) { return domains.min(x) - domains.valueFrom(x, domains.min(x) + 1); });
    case VariableOrder::weightedDegree: {
      // The heaviest come first. Looking at all would make a descent through a million quadratic.
      constexpr std::size_t maxTried = 500;
      const auto keyOf = [&](Variable x) { return static_cast<float>(size(x)) / weights[x.index]; };
      const float floor = leastOpenSize / weights[variables.front().index];
      return firstOpenWithLeast(domains, variables, keyOf, floor, maxTried);
    }
    case VariableOrder::random:
      return withLeast(
          [&](Variable x) { return static_cast<std::int64_t>(Random(chance + x.index).next()); });
  }
  return variables.front();
}

}  // namespace backtrack::csp
