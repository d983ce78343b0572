// What the calls that list solutions share, with or without Options.
#pragma once

#include <backtrack/observer.hpp>
#include <backtrack/values/statistics.hpp>

#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

namespace backtrack::detail {

/// Calls the visitor, and returns whether it wants more. This does without std::invoke, because
/// <functional> is slow to compile.
template <class Visit, class Solution>
bool show(Visit& visit, const Solution& solution) {
  if constexpr (std::is_member_function_pointer_v<Visit>) {
    const auto call = [&](const Solution& self) { return (self.*visit)(); };
    return detail::show(call, solution);
  } else if constexpr (std::is_member_pointer_v<Visit>) {
    return static_cast<bool>(solution.*visit);
  } else if constexpr (std::is_void_v<decltype(visit(solution))>) {
    visit(solution);
    return true;
  } else {
    return static_cast<bool>(visit(solution));
  }
}

template <class Visit>
struct Visiting : Observer {
  bool found(const auto& /*problem*/, const auto& solution) {
    if (detail::show(visit, solution())) return true;
    wantsMore = false;
    return false;
  }

  Visit& visit;
  bool& wantsMore;
};

/// `forEach` takes a visitor, and calls it with each solution.
template <class Solution>
auto keepAll(const auto& forEach) {
  std::vector<Solution> found;
  auto run = forEach([&found](const Solution& solution) { found.push_back(solution); });
  return Result<decltype(found)>{std::move(found), run.status, std::move(run.statistics)};
}

template <class Solution>
auto keepFirst(const auto& forEach) {
  std::optional<Solution> found;
  auto run = forEach([&found](const Solution& solution) {
    found.emplace(solution);
    return false;
  });
  return Result<decltype(found)>{std::move(found), run.status, std::move(run.statistics)};
}

template <class Solution>
Result<std::optional<Solution>> onlyOne(Result<std::vector<Solution>> run) {
  Result<std::optional<Solution>> result{{}, run.status, std::move(run.statistics)};
  if (!run.value.empty()) result.value.emplace(std::move(run.value.front()));
  return result;
}

}  // namespace backtrack::detail
