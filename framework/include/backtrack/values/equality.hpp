// Whether two costs are the same. That neither is less does not say so, since costs such as (money,
// time) are only partly ordered.
#pragma once

#include <backtrack/values/key.hpp>

#include <concepts>
#include <cstddef>
#include <ranges>
#include <tuple>
#include <type_traits>
#include <utility>

namespace backtrack::detail {

/// The standard's pairs, tuples and containers declare `==` even if their parts lack it.
template <class T>
consteval bool hasEquality() {
  if constexpr (!requires(const T& value) { static_cast<bool>(value == value); }) {
    return false;
  } else if constexpr (std::ranges::input_range<const T>) {
    using Element = std::ranges::range_value_t<const T>;
    if constexpr (std::same_as<Element, T>) {
      return true;
    } else {
      return hasEquality<Element>();
    }
  } else if constexpr (HasParts<T>) {
    return []<std::size_t... I>(std::index_sequence<I...>) {
      return (hasEquality<std::remove_cvref_t<std::tuple_element_t<I, T>>>() && ...);
    }(std::make_index_sequence<std::tuple_size_v<T>>{});
  } else {
    return true;
  }
}

template <class T>
bool isProvedEqual([[maybe_unused]] const T& one, [[maybe_unused]] const T& other) {
  if constexpr (hasEquality<T>()) return static_cast<bool>(one == other);
  return false;
}

template <class T>
bool isProvedAtMost(const T& one, const T& other) {
  return one < other || detail::isProvedEqual(one, other);
}

}  // namespace backtrack::detail
