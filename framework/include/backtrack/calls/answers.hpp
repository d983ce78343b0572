// Turns the runner's answer into the value of a call, for a typed problem and a State alike.
#pragma once

#include <backtrack/engine/policies/total.hpp>
#include <backtrack/runtime/query.hpp>
#include <backtrack/values/optimum.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace backtrack::detail {

/// Threads and snapshots need the exact total, so it is converted to T only at the end.
template <class T>
Result<T> totalOf(Result<runtime::Answer> run) {
  return {detail::convertCount<T>(run.value.total), run.status, std::move(run.statistics)};
}

template <class Solution>
Result<std::vector<Solution>> solutionsOf(Result<runtime::Answer> run) {
  Result<std::vector<Solution>> result{{}, run.status, std::move(run.statistics)};
  if (run.value.best) result.value.push_back(run.value.best->value.as<Solution>());
  for (const runtime::AnyValue& pick : run.value.picks) result.value.push_back(pick.as<Solution>());
  return result;
}

template <class Solution, class Cost>
Optimum<Solution, Cost> optimumOf(const Result<runtime::Answer>& run) {
  Optimum<Solution, Cost> result;
  result.status = run.status;
  result.statistics = run.statistics;
  if (run.value.best) {
    result.value.emplace(run.value.best->value.as<Solution>());
    result.cost.emplace(run.value.best->cost.as<Cost>());
  }
  if (run.value.bound) result.bound.emplace(run.value.bound.as<Cost>());
  return result;
}

inline void wantOnlyFirst(Options& options) {
  options.solutionLimit = std::min<std::uint64_t>(options.solutionLimit.value_or(1), 1);
}

}  // namespace backtrack::detail
