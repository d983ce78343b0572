// What `best` returns: a Result, and the cost of its solution.
//
//   const auto found = backtrack::best(problem);
//   if (found.value) print(*found.value, *found.cost);
#pragma once

#include <backtrack/values/statistics.hpp>

#include <cstddef>
#include <optional>
#include <tuple>
#include <utility>

namespace backtrack {

template <class Solution, class Cost>
struct Optimum : Result<std::optional<Solution>> {
  Optimum(Result<std::optional<Solution>> result = {})  // NOLINT(google-explicit-constructor)
      : Result<std::optional<Solution>>(std::move(result)) {}

  // Like any Result, it unpacks as `auto [value, status, statistics]`.
  template <std::size_t I>
  auto& get() & {
    return std::get<I>(std::tie(this->value, this->status, this->statistics));
  }
  template <std::size_t I>
  const auto& get() const& {
    return std::get<I>(std::tie(this->value, this->status, this->statistics));
  }
  template <std::size_t I>
  auto&& get() && {
    return std::move(get<I>());
  }

  std::optional<Cost> cost{};
};

}  // namespace backtrack

// NOLINTBEGIN(bugprone-std-namespace-modification): structured bindings need these two
template <class Solution, class Cost>
struct std::tuple_size<backtrack::Optimum<Solution, Cost>>
    : std::integral_constant<std::size_t, 3> {};

template <std::size_t I, class Solution, class Cost>
struct std::tuple_element<I, backtrack::Optimum<Solution, Cost>>
    : std::tuple_element<
          I, std::tuple<std::optional<Solution>, backtrack::Status, backtrack::Statistics>> {};
// NOLINTEND(bugprone-std-namespace-modification)
