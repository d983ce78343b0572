// Prints the solutions of a problem that brings no printer of its own.
//
// A printer is a copyable object with a thread-safe call `(std::string& out, const Solution&,
// Format)` that appends one solution, without a last line end. For an optimum it may have a second
// call that takes the cost before the format.
#pragma once

#include <backtrack/cli/escape.hpp>
#include <backtrack/cli/request.hpp>
#include <backtrack/contract/text.hpp>
#include <backtrack/pictures/numbers.hpp>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <ranges>
#include <string>
#include <string_view>
#include <tuple>

namespace backtrack::cli {

/// Numbers stay numbers, ranges and tuples become arrays, and the rest is its text as a string.
template <class T>
std::string toJson(const T& value) {
  std::string parts;
  if constexpr (std::same_as<T, bool>) {
    return value ? "true" : "false";
  } else if constexpr (std::integral<T> && !std::same_as<T, char>) {
    return toText(value);
  } else if constexpr (std::floating_point<T>) {
    return std::isfinite(value) ? toText(value) : "null";
  } else if constexpr (shapes::Streamable<T>) {
    return jsonString(toText(value));
  } else if constexpr (std::ranges::input_range<const T>) {
    for (const std::ranges::range_value_t<const T>& part : value) parts += ',' + toJson(part);
    return '[' + parts.erase(0, 1) + ']';
  } else if constexpr (shapes::TupleLike<T>) {
    std::apply([&](const auto&... part) { ((parts += ',' + toJson(part)), ...); }, value);
    return '[' + parts.erase(0, 1) + ']';
  } else {
    return jsonString(toText(value));
  }
}

using pictures::negated;

struct DefaultPrinter {
  void operator()(std::string& out, const auto& solution, Format format) const {
    std::string text = isJson(format) ? toJson(solution) : toText(solution);
    if (format == Format::compact) {
      text.erase(text.find_last_not_of('\n') + 1);
      std::ranges::replace(text, '\n', ' ');
    }
    out += text;
  }

  void operator()(std::string& out, const auto& solution, const auto& cost, Format format) const {
    const std::string value = maximizes ? negated(toText(cost)) : "";
    if (isJson(format)) out += "{\"cost\":" + toJson(cost) + ',';
    if (isJson(format) && maximizes) out += "\"value\":" + negated(toJson(cost)) + ',';
    if (isJson(format)) out += "\"solution\":";
    (*this)(out, solution, format);
    if (isJson(format)) out += '}';
    if (format == Format::text) out += maximizes ? "\nvalue: " + value : "\ncost: " + toText(cost);
  }

  bool maximizes = false;  ///< set for a problem with `maximizesValue`
};

}  // namespace backtrack::cli
