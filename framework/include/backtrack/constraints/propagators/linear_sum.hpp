// A sum of variables with coefficients, and the checks that keep its arithmetic from overflowing.
#pragma once

#include <backtrack/constraints/kernel/domains.hpp>
#include <backtrack/values/linkage.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

namespace backtrack::csp {

/// No coefficient or constant is larger in size. If no part of a sum is either, the difference of
/// any two parts fits in 64 bits. Any other sum is *wide*.
inline constexpr std::int64_t maxSumMagnitude = maxValue;

/// No part of a wide sum may be larger in size, so the difference of any two fits in 128 bits.
inline constexpr Wide maxWideMagnitude = Wide{5} * maxValue * maxValue;

struct WideRange {
  Wide least;
  Wide most;
};

[[noreturn]] inline void throwSumOverflow() {
  throw std::overflow_error("a number in a sum leaves the range from -4e18 to 4e18");
}

std::int64_t checkedForSum(std::integral auto number) {
  // The plus makes an int of a bool or a char, which these comparisons refuse.
  if (std::cmp_less(+number, -maxSumMagnitude) || std::cmp_greater(+number, maxSumMagnitude))
    throwSumOverflow();
  return static_cast<std::int64_t>(number);
}

inline std::int64_t checkedProduct(std::int64_t a, std::int64_t b) {
  return checkedForSum(saturatedProduct(a, b));
}

struct Term {
  std::int64_t coefficient;
  Variable variable;
};

[[gnu::always_inline]] inline Range boundsOfSum(const auto& terms, std::int64_t constant,
                                                const Domains& domains) {
  Range total{constant, constant};
  for (const auto& [coefficient, x] : terms) {
    const std::int64_t atMin = coefficient * domains.min(x);
    const std::int64_t atMax = coefficient * domains.max(x);
    total.least += std::min(atMin, atMax);
    total.most += std::max(atMin, atMax);
  }
  return total;
}

/// How a sum is compared with zero.
enum class LinearRelation : std::uint8_t { equal, notEqual, atMost };

struct LinearSum {
  std::vector<Term> terms{};
  std::int64_t constant = 0;

  std::vector<Variable> variables() const;

  /// Returns the total if each term's variable has the value at the same place.
  std::int64_t valueAt(std::span<const Value> values) const {
    std::int64_t total = constant;
    for (std::size_t i = 0; i < values.size(); ++i) total += terms[i].coefficient * values[i];
    return total;
  }

  /// Returns the least and the greatest value that the bounds of the domains leave open.
  WideRange wideBounds(const Domains& domains) const;

  /// Returns the same two numbers, saturated.
  Range bounds(const Domains& domains) const;

  /// Leaves each variable once, in the model's order, and no coefficient of 0.
  void simplify();

  /// Returns a bound on the size of every part of the sum, or else some number above
  /// `maxWideMagnitude`.
  Wide reach(const Domains& domains) const;
  bool isWide(const Domains& domains) const { return reach(domains) > maxSumMagnitude; }

  /// These throw unless the sum stays in range for all values in `domains`. From then on,
  /// arithmetic on it in 64 bits, or in 128, needs no checks.
  void requireInRange(const Domains& domains) const;
  void requireInWideRange(const Domains& domains) const;

  /// Returns whether a simplified sum is x - y + c, or the negative of that.
  bool isDifference() const {
    return terms.size() == 2 && std::abs(terms[0].coefficient) == 1 &&
           terms[0].coefficient == -terms[1].coefficient;
  }

  /// A difference is zero if its first variable equals its second plus this offset.
  std::int64_t offsetOfDifference() const { return -constant * terms[0].coefficient; }
};

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/propagators/linear_sum.ipp>
#endif
