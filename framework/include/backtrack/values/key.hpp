// What `stateKey()` may return, how it is kept, and how it is hashed.
#pragma once

#include <concepts>
#include <cstdint>
#include <ranges>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

namespace backtrack::detail {

/// A key outlives its state, so references and views into the problem become copies.
template <class T>
struct Owned {
  using Type = T;
};

template <class T>
using OwnedType = typename Owned<std::remove_cvref_t<T>>::Type;

template <>
struct Owned<std::string_view> {
  using Type = std::string;
};

template <class... Parts>
struct Owned<std::tuple<Parts...>> {
  using Type = std::tuple<OwnedType<Parts>...>;
};

template <class First, class Second>
struct Owned<std::pair<First, Second>> {
  using Type = std::pair<OwnedType<First>, OwnedType<Second>>;
};

template <class T>
concept StdHashable = requires(const T& value) { std::hash<T>{}(value); };

template <class T>
concept HasParts = requires { std::tuple_size<T>::value; };

template <class T>
consteval bool isHashable() {
  if constexpr (std::ranges::view<T> || requires { typename T::hasher; }) {
    return false;  // a view may dangle, and equal unordered containers may differ in order
  } else if constexpr (StdHashable<T>) {
    return true;
  } else if constexpr (std::ranges::input_range<const T>) {
    return isHashable<std::ranges::range_value_t<const T>>();
  } else if constexpr (HasParts<T>) {
    return []<std::size_t... I>(std::index_sequence<I...>) {
      return (isHashable<std::remove_cvref_t<std::tuple_element_t<I, T>>>() && ...);
    }(std::make_index_sequence<std::tuple_size_v<T>>{});
  } else {
    return false;
  }
}

template <class T>
concept Key = isHashable<OwnedType<T>>() && requires(const OwnedType<T>& key) { key == key; };

// Any odd numbers with evenly mixed bits would do. The first is 2^64 over the golden ratio.
inline constexpr std::uint64_t multiplierOfParts = 0x9e3779b97f4a7c15U;
inline constexpr std::uint64_t lastMultiplier = 0xbf58476d1ce4e5b9U;
inline constexpr std::uint64_t firstHash = 0x2545f4914f6cdd1dU;

template <class T>
void mixInto(std::uint64_t& hash, const T& value) {
  if constexpr (StdHashable<T>) {
    hash = (hash ^ std::hash<T>{}(value)) * multiplierOfParts;
    hash ^= hash >> 32;
  } else if constexpr (std::ranges::input_range<const T>) {
    for (const auto& part : value) detail::mixInto(hash, part);
    detail::mixInto(hash, 1);  // or {{1}, {}} and {{}, {1}} would collide
  } else {
    std::apply([&hash](const auto&... parts) { (detail::mixInto(hash, parts), ...); }, value);
  }
}

/// Every bit is mixed, which those of std::hash need not be.
template <class T>
std::uint32_t hashOf(const T& key) {
  std::uint64_t hash = firstHash;
  detail::mixInto(hash, key);
  return static_cast<std::uint32_t>((hash * lastMultiplier) >> 32);
}

}  // namespace backtrack::detail
