// Interval arithmetic for products and quotients. Two values multiply within 64 bits, so nothing
// here overflows.
#pragma once

#include <backtrack/constraints/kernel/domains.hpp>

#include <algorithm>
#include <cstdint>

namespace backtrack::csp {

inline std::int64_t divideDown(std::int64_t a, std::int64_t b) {
  const bool wasRoundedUp = a % b != 0 && (a < 0) != (b < 0);
  return a / b - (wasRoundedUp ? 1 : 0);
}

inline std::int64_t divideUp(std::int64_t a, std::int64_t b) { return -divideDown(-a, b); }

inline Range productOf(Range a, Range b) {
  const auto [least, most] =
      std::minmax({a.least * b.least, a.least * b.most, a.most * b.least, a.most * b.most});
  return {least, most};
}

/// Returns the least and the greatest absolute value.
inline Range magnitudeOf(Range a) {
  return {std::max({a.least, -a.most, std::int64_t{0}}), std::max(-a.least, a.most)};
}

/// Leaves x the values whose absolute value is in the range.
inline bool keepMagnitude(Domains& domains, Variable x, Range magnitude) {
  return domains.keepBetween(x, -magnitude.most, magnitude.most) &&
         domains.removeBetween(x, 1 - magnitude.least, magnitude.least - 1);
}

/// Narrows x, given that x * other lies in `product`.
inline bool narrowFactor(Domains& domains, Variable x, Variable other, Range product) {
  const bool mayBeZero = product.least <= 0 && 0 <= product.most;
  if (mayBeZero && domains.contains(other, 0)) return true;
  if (!mayBeZero && !domains.remove(x, 0)) return false;

  // Mostly both bounds of x still fit, and seeing that takes no division.
  const Range divisors = domains.bounds(other);
  const auto fits = [&](std::int64_t value) {
    const Range reached = productOf({value, value}, divisors);
    return reached.least <= product.most && product.least <= reached.most;
  };
  if (divisors.least > 0 && fits(domains.min(x)) && fits(domains.max(x))) return true;

  // The extreme quotients come from the divisors that are farthest from zero, or nearest to it.
  Range quotients{INT64_MAX, INT64_MIN};
  for (const std::int64_t divisor :
       {divisors.least, divisors.most, std::int64_t{-1}, std::int64_t{1}}) {
    if (divisor == 0 || divisor < divisors.least || divisor > divisors.most) continue;
    const std::int64_t least = divideUp(divisor > 0 ? product.least : product.most, divisor);
    const std::int64_t most = divideDown(divisor > 0 ? product.most : product.least, divisor);
    quotients.least = std::min(quotients.least, least);
    quotients.most = std::max(quotients.most, most);
  }
  return domains.keepBetween(x, quotients.least, quotients.most);
}

}  // namespace backtrack::csp
