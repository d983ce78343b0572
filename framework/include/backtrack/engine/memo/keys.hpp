// What tells the states of a problem apart: its key, together with its resources if it has any.
#pragma once

#include <backtrack/problem.hpp>
#include <backtrack/values/key.hpp>
#include <backtrack/values/resources.hpp>

#include <concepts>
#include <cstdint>
#include <utility>

namespace backtrack::detail {

template <class P>
struct Keys {
  using Type = KeyOf<P>;

  /// Then the key holds the resources too, and knows how to compare them.
  static constexpr bool isErased = std::same_as<P, runtime::AnyProblem>;

  static Type of(const P& problem) { return Type(problem.stateKey()); }

  /// States that differ only in their resources share this hash.
  static std::uint32_t hashOfKey(const Type& state) {
    if constexpr (isErased) {
      return state.hashOfKey();
    } else {
      return detail::hashOf(state);
    }
  }

  /// Whether the keys are equal, and no resource of the first state is greater.
  static bool isNoWorse(const Type& one, const Type& other) {
    if constexpr (isErased) {
      return one.isNoWorseThan(other);
    } else {
      return one == other;
    }
  }
};

template <HasResources P>
struct Keys<P> {
  using Resources = OwnedType<decltype(std::declval<const P&>().resources())>;
  using Type = std::pair<KeyOf<P>, Resources>;

  static Type of(const P& problem) { return Type(problem.stateKey(), problem.resources()); }
  static std::uint32_t hashOfKey(const Type& state) { return detail::hashOf(state.first); }
  static bool isNoWorse(const Type& one, const Type& other) {
    return one.first == other.first && detail::isNowhereMore(one.second, other.second);
  }
};

}  // namespace backtrack::detail
