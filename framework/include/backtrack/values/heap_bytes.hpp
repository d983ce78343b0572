// What a key or a solution weighs against a limit on memory.
#pragma once

#include <backtrack/values/key.hpp>

#include <cstddef>
#include <ranges>
#include <tuple>
#include <type_traits>

namespace backtrack::detail {

/// A guess at the heap memory that a value holds. It sees into ranges and tuples, Boost's bit sets
/// and integers, and whatever has `heapBytes()`.
template <class T>
std::size_t heapBytes([[maybe_unused]] const T& value) {
  constexpr std::size_t perAllocation = 16;
  constexpr std::size_t perListNode = 48;  // its links, and its own allocation
  constexpr std::size_t perWord = 8;
  if constexpr (std::is_trivially_copyable_v<T>) {
    return 0;
  } else if constexpr (requires { std::size_t{value.heapBytes()}; }) {
    return value.heapBytes();
  } else if constexpr (requires { value.num_blocks(); }) {
    return perAllocation + perWord * value.num_blocks();
  } else if constexpr (requires { value.backend().limbs(); }) {
    return perAllocation + perWord * value.backend().size();
  } else if constexpr (std::ranges::sized_range<const T>) {
    using Element = std::ranges::range_value_t<const T>;
    const std::size_t links = std::ranges::random_access_range<const T> ? 0 : perListNode;
    std::size_t bytes = perAllocation + std::ranges::size(value) * (sizeof(Element) + links);
    if constexpr (!std::is_trivially_copyable_v<Element> && !std::is_same_v<Element, T>) {
      for (const auto& element : value) bytes += detail::heapBytes(element);
    }
    return bytes;
  } else if constexpr (HasParts<T> && requires { std::get<0>(value); }) {
    return std::apply([](const auto&... parts) { return (detail::heapBytes(parts) + ...); }, value);
  } else {
    return 0;
  }
}

}  // namespace backtrack::detail
