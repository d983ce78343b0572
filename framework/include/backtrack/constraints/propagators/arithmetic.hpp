// Interval arithmetic for products and quotients. A product or a power that no variable could hold
// is saturated, so nothing here overflows.
#pragma once

#include <backtrack/constraints/kernel/domains.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>

namespace backtrack::csp {

inline std::int64_t divideDown(std::int64_t a, std::int64_t b) {
  const bool wasRoundedUp = a % b != 0 && (a < 0) != (b < 0);
  return a / b - (wasRoundedUp ? 1 : 0);
}

inline std::int64_t divideUp(std::int64_t a, std::int64_t b) { return -divideDown(-a, b); }

inline Range productOf(Range a, Range b) {
  if (a.least >= 0 && b.least >= 0)
    return {saturatedProduct(a.least, b.least), saturatedProduct(a.most, b.most)};
  const auto [least, most] =
      std::minmax({saturatedProduct(a.least, b.least), saturatedProduct(a.least, b.most),
                   saturatedProduct(a.most, b.least), saturatedProduct(a.most, b.most)});
  return {least, most};
}

/// The exponent must be positive, here and for the roots.
inline Value saturatedPower(Value base, Value exponent) {
  if (exponent == 2) return saturatedProduct(base, base);
  const Value sign = base < 0 && exponent % 2 == 1 ? -1 : 1;
  const Value factor = std::abs(base);
  Value power = factor;
  for (Value i = 1; i < exponent && power > 1 && power < beyondValues; ++i)
    power = saturatedProduct(power, factor);
  return sign * power;
}

/// Returns the greatest whole number whose power is at most `number`, which must not be negative.
inline Value rootDown(Value number, Value exponent) {
  if (exponent == 1) return number;
  // A double has too few digits for every value, so its root may be a step off.
  const auto real = static_cast<double>(number);
  auto root = static_cast<Value>(exponent == 2 ? std::sqrt(real)
                                               : std::pow(real, 1 / static_cast<double>(exponent)));
  while (saturatedPower(root, exponent) > number) --root;
  while (saturatedPower(root + 1, exponent) <= number) ++root;
  return root;
}

inline Value rootUp(Value number, Value exponent) {
  return number == 0 ? 0 : rootDown(number - 1, exponent) + 1;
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

/// Narrows the bounds of both variables, given that x to this positive power is the result.
inline bool narrowPower(Domains& domains, Variable x, Value exponent, Variable result) {
  const bool isEven = exponent % 2 == 0;
  const Range bases = isEven ? magnitudeOf(domains.bounds(x)) : domains.bounds(x);
  const Range powers{saturatedPower(bases.least, exponent), saturatedPower(bases.most, exponent)};
  if (!domains.keepBetween(result, powers.least, powers.most)) return false;
  if (domains.bounds(result) == powers) return true;
  const auto [least, most] = domains.bounds(result);
  const Range roots{least < 0 ? -rootDown(-least, exponent) : rootUp(least, exponent),
                    most < 0 ? -rootUp(-most, exponent) : rootDown(most, exponent)};
  if (isEven) return keepMagnitude(domains, x, roots);
  return domains.keepBetween(x, roots.least, roots.most);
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
