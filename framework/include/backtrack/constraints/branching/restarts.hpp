// When a round ends, and what a restart need not search again.
#pragma once

#include <backtrack/constraints/branching/decision.hpp>
#include <backtrack/constraints/model/plan.hpp>
#include <backtrack/rounds/luby.hpp>

#include <algorithm>
#include <cstdint>

namespace backtrack::csp {

/// Returns the nodes of a round, at two for each failure, once so many budgets have been spent.
inline std::uint64_t budgetOf(const Restarts& restarts, std::uint64_t spent) {
  constexpr double maxBudget = 1e15;  // which no search reaches, and a double still holds exactly
  double factor = 1;
  if (restarts.growth == Restarts::Growth::linear) {
    factor = static_cast<double>(spent + 1);
  } else if (restarts.growth == Restarts::Growth::luby) {
    factor = static_cast<double>(detail::luby(spent + 1));
  } else if (restarts.growth == Restarts::Growth::geometric) {
    // This squares and multiplies, because the result of std::pow varies by library.
    double power = restarts.base;
    for (std::uint64_t exponent = spent; exponent > 0; exponent /= 2) {
      if (exponent % 2 == 1) factor = std::min(factor * power, maxBudget);
      power = std::min(power * power, maxBudget);
    }
  }
  const double nodes = 2 * factor * static_cast<double>(restarts.scale);
  return static_cast<std::uint64_t>(std::min(nodes, maxBudget));
}

/// Each right branch of the path must hold wherever the left branches above it do. Returns false if
/// the domains contradict that.
inline bool enforceNogoods(Domains& domains, const DecisionPath& path) {
  const Decision* undecided = nullptr;  // the one left branch so far that does not hold yet
  for (const Decision& decision : path) {
    const bool isRefuted = domains.holds(decision.negation());
    if (!decision.isRightBranch) {
      if (isRefuted) return true;
      if (domains.holds(decision)) continue;
      if (undecided != nullptr) return true;
      undecided = &decision;
    } else if (undecided == nullptr) {
      if (!domains.impose(decision)) return false;
    } else if (isRefuted) {
      return domains.impose(undecided->negation());
    }
  }
  return true;
}

}  // namespace backtrack::csp
