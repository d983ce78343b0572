// Words for any problem's moves and states: its own where it has `describe`, `explain` or `view`,
// and a plain printing where it has not.
//
//   backtrack::toText(std::vector{1, 2, 3});      // "1 2 3"
//   backtrack::describeMove(queens, 4);           // "row 1, column 5"
#pragma once

#include <backtrack/problem.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <concepts>
#include <limits>
#include <ostream>
#include <ranges>
#include <sstream>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

namespace backtrack {

namespace shapes {

template <class T>
concept Streamable =
    !std::is_array_v<T> && requires(std::ostream& out, const T& value) { out << value; };

template <class T>
concept TupleLike = requires { std::tuple_size<T>::value; };

}  // namespace shapes

namespace detail {

inline constexpr int streamDigits = 6;

template <class T>
consteval bool isPrintable() {
  if constexpr (shapes::Streamable<T> || std::is_enum_v<T>) {
    return true;
  } else if constexpr (std::ranges::input_range<const T>) {
    return isPrintable<std::ranges::range_value_t<const T>>();
  } else if constexpr (shapes::TupleLike<T>) {
    return []<std::size_t... I>(std::index_sequence<I...>) {
      return (isPrintable<std::remove_cvref_t<std::tuple_element_t<I, T>>>() && ...);
    }(std::make_index_sequence<std::tuple_size_v<T>>{});
  } else {
    return false;
  }
}

}  // namespace detail

/// A type with `operator<<`, an enumeration, or a range, pair or tuple of such types.
template <class T>
concept Printable = detail::isPrintable<T>();

namespace detail {

/// As many digits as tell the number from its neighbors, and at least the six of `operator<<`.
template <std::floating_point T>
std::string floatText(T value) {
  const auto spell = [value](auto... format) {
    std::array<char, 64> text{};
    char* const end = std::to_chars(text.data(), &text.back(), value, format...).ptr;
    return std::string(text.data(), end);
  };
  const std::string shortest = spell(std::chars_format::scientific);
  int digits = 1;
  while (digits < std::numeric_limits<T>::max_digits10 &&
         spell(std::chars_format::scientific, digits - 1) != shortest) {
    ++digits;
  }
  return spell(std::chars_format::general, std::max(digits, streamDigits));
}

}  // namespace detail

/// Ranges are separated by spaces, with brackets around inner ones. What is not Printable is "?".
/// A floating-point number has as many digits as tell it from its neighbors; one that a type's own
/// `operator<<` prints has `digits`.
template <class T>
std::string toText(const T& value, bool inner = false, int digits = detail::streamDigits) {
  if constexpr (std::convertible_to<const T&, std::string_view>) {
    return std::string(std::string_view(value));
  } else if constexpr (std::integral<T> && !std::same_as<T, char>) {
    return std::to_string(value);
  } else if constexpr (std::floating_point<T>) {
    return detail::floatText(value);
  } else if constexpr (shapes::Streamable<T>) {
    std::ostringstream out;
    out.precision(digits);
    out << value;
    return out.str();
  } else if constexpr (std::is_enum_v<T>) {
    return std::to_string(static_cast<std::underlying_type_t<T>>(value));
  } else if constexpr (std::ranges::input_range<const T>) {
    std::string text;
    const char* separator = "";
    for (const std::ranges::range_value_t<const T>& element : value) {
      text.append(separator).append(toText(element, true, digits));
      separator = " ";
    }
    return inner ? '[' + text + ']' : text;
  } else if constexpr (shapes::TupleLike<T>) {
    std::string text;
    std::apply([&](const auto&... parts) { ((text += ',' + toText(parts, true, digits)), ...); },
               value);
    return '(' + text.erase(0, 1) + ')';
  } else {
    return "?";
  }
}

/// The label of a move that is not yet applied.
template <Problem P>
std::string describeMove(const P& problem, const MoveOf<P>& move) {
  if constexpr (HasDescribe<P>) {
    return std::string(problem.describe(move));
  } else {
    return toText(move);
  }
}

/// Why `allows` rejects a move.
template <Problem P>
std::string explainMove(const P& problem, const MoveOf<P>& move) {
  if constexpr (HasExplain<P>) {
    return std::string(problem.explain(move));
  } else {
    return "not allowed";
  }
}

}  // namespace backtrack
