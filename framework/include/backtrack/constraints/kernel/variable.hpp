// A variable, and a value for it.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <stdexcept>
#include <utility>

namespace backtrack::csp {

using Value = std::int64_t;

/// No variable has a value that is larger in size, so two values add up within 64 bits.
inline constexpr Value maxValue = 4'000'000'000'000'000'000;

/// Stands for every number above `maxValue`, and its negative for every number below `-maxValue`.
inline constexpr Value beyondValues = maxValue + 1;

/// It holds the product of two values, or the sum of many.
using Wide = __int128_t;

/// Returns a number that compares with every value as the given one does.
constexpr Value saturated(Wide number) {
  return static_cast<Value>(std::clamp<Wide>(number, -beyondValues, beyondValues));
}

constexpr Value saturatedProduct(Value a, Value b) {
  Value product = 0;
  const bool overflows = __builtin_mul_overflow(a, b, &product);
  if (overflows || product < -maxValue || product > maxValue) [[unlikely]] {
    return (a < 0) == (b < 0) ? beyondValues : -beyondValues;
  }
  return product;
}

/// Throws std::invalid_argument if no variable could hold the number.
Value checkedValue(std::integral auto number) {
  // The plus makes an int of a bool or a char, which these comparisons refuse.
  if (std::cmp_less(+number, -maxValue) || std::cmp_greater(+number, maxValue))
    throw std::invalid_argument("a value's size is above the limit of 4e18");
  return static_cast<Value>(number);
}

/// Names one variable of a Model, which numbers them from 0.
struct Variable {
  std::uint32_t index = 0;
};

struct Assignment {
  Variable variable;
  Value value = 0;
};

}  // namespace backtrack::csp
