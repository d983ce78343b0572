// What `resources()` may return, and how two such values are compared.
#pragma once

#include <backtrack/values/key.hpp>

#include <algorithm>
#include <ranges>
#include <tuple>
#include <type_traits>

namespace backtrack::detail {

template <class T>
inline constexpr bool holdsNumbers =
    requires { requires std::is_arithmetic_v<std::ranges::range_value_t<T>>; };

template <class... Parts>
inline constexpr bool holdsNumbers<std::tuple<Parts...>> = (std::is_arithmetic_v<Parts> && ...);

template <class First, class Second>
inline constexpr bool holdsNumbers<std::pair<First, Second>> =
    holdsNumbers<std::tuple<First, Second>>;

template <class T>
concept Numbers = Key<T> && holdsNumbers<OwnedType<T>>;

template <class T>
bool isNowhereMore(const T& one, const T& other) {
  if constexpr (std::ranges::range<T>) {
    return std::equal(one.begin(), one.end(), other.begin(), other.end(),
                      [](const auto& mine, const auto& theirs) { return mine <= theirs; });
  } else {
    const auto withMine = [&other](auto... mine) {
      return std::apply([&](auto... theirs) { return ((mine <= theirs) && ...); }, other);
    };
    return std::apply(withMine, one);
  }
}

}  // namespace backtrack::detail
