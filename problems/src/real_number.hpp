// Reads a number that may have a point and an exponent.
#pragma once

#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>

namespace backtrack::detail {

/// None unless all of the text is one decimal number. libc++ has no `from_chars` for it.
inline std::optional<double> toReal(std::string_view text) {
  if (text.empty() || text[0] == '+' || text.find_first_of(" \txX") != std::string_view::npos)
    return std::nullopt;
  const std::string number(text);
  char* stop = nullptr;
  const double value = std::strtod(number.c_str(), &stop);
  return stop == number.c_str() + number.size() ? std::optional(value) : std::nullopt;
}

}  // namespace backtrack::detail
