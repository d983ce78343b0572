// What `allBest` and `allShortest` return: the members of an Optimum, with every solution that
// ties.
//
//   const auto found = backtrack::allBest(problem);
//   for (const auto& solution : found.value) print(solution, *found.cost);
#pragma once

#include <backtrack/calls/answers.hpp>
#include <backtrack/options.hpp>
#include <backtrack/runtime/run.hpp>

#include <optional>
#include <utility>
#include <vector>

namespace backtrack {

/// Until the optimum is proved, the value is empty and the cost is the best so far.
template <class Solution, class Cost>
struct Optima {
  std::vector<Solution> value{};
  Status status = Status::exhausted;
  Statistics statistics{};
  std::optional<Cost> cost{};
  std::optional<Cost> bound{};
};

namespace detail {

template <class Solution, class Cost>
Optima<Solution, Cost> tiesOf(runtime::Query query, const Options& options) {
  std::vector<Solution> ties;
  query.listsTies = true;
  query.show = [&ties](const runtime::AnyValue& tie) {
    ties.push_back(tie.as<Solution>());
    return true;
  };
  auto best = detail::optimumOf<Solution, Cost>(runtime::runTies(query, options));
  return {std::move(ties), best.status, std::move(best.statistics), std::move(best.cost),
          std::move(best.bound)};
}

}  // namespace detail
}  // namespace backtrack
