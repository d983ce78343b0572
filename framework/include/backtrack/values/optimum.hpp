// What `best` returns: the members of a Result, the cost of its solution, and a bound.
//
//   const auto found = backtrack::best(problem);
//   if (found.value) print(*found.value, *found.cost);
#pragma once

#include <backtrack/values/statistics.hpp>

#include <optional>

namespace backtrack {

template <class Solution, class Cost>
struct Optimum {
  std::optional<Solution> value{};
  Status status = Status::exhausted;
  Statistics statistics{};
  std::optional<Cost> cost{};

  /// No solution costs less. At a limit it needs `bound()`, and at the end it is the cost.
  std::optional<Cost> bound{};
};

}  // namespace backtrack
