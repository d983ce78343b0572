// Ranges of whole numbers, which may have no end. Every operation gives a range that holds all its
// true results: a bound is exact up to 2^100, and a larger one is weakened.
#pragma once

#include <backtrack/constraints/kernel/variable.hpp>

#include <algorithm>

namespace backtrack::flatzinc {

using csp::Wide;

/// It leaves room to add two bounds, and even two that are infinite.
inline constexpr Wide maxExact = Wide{1} << 100;
inline constexpr Wide infinity = 4 * maxExact;

inline Wide sizeOf(Wide bound) { return bound < 0 ? -bound : bound; }

struct Interval {
  Wide least = -infinity;
  Wide most = infinity;

  /// For bounds that may be too large to be exact.
  static Interval around(Wide least, Wide most) {
    return {least < -maxExact ? -infinity : std::min(least, maxExact),
            most > maxExact ? infinity : std::max(most, -maxExact)};
  }
  static Interval none() { return {infinity, -infinity}; }

  bool isEmpty() const { return least > most; }
  bool contains(Interval other) const { return least <= other.least && other.most <= most; }
  bool containsZero() const { return contains({0, 0}); }
  bool operator==(const Interval&) const = default;
};

inline Interval intersection(Interval a, Interval b) {
  return {std::max(a.least, b.least), std::min(a.most, b.most)};
}

inline bool overlap(Interval a, Interval b) { return !intersection(a, b).isEmpty(); }

inline Interval hull(Interval a, Interval b) {
  if (a.isEmpty()) return b;
  if (b.isEmpty()) return a;
  return {std::min(a.least, b.least), std::max(a.most, b.most)};
}

// From here on, no argument may be empty.

inline Interval operator-(Interval a) { return {-a.most, -a.least}; }

inline Interval operator+(Interval a, Interval b) {
  return Interval::around(a.least + b.least, a.most + b.most);
}

inline Interval operator-(Interval a, Interval b) { return a + -b; }

inline Interval operator*(Interval a, Interval b) {
  const auto times = [](Wide x, Wide y) {
    const bool areShort = std::max(sizeOf(x), sizeOf(y)) <= csp::maxValue;
    if (areShort || y == 0 || sizeOf(x) <= maxExact / sizeOf(y)) return x * y;
    return (x < 0) == (y < 0) ? infinity : -infinity;
  };
  const auto [least, most] = std::minmax({times(a.least, b.least), times(a.least, b.most),
                                          times(a.most, b.least), times(a.most, b.most)});
  return Interval::around(least, most);
}

/// The absolute values.
inline Interval magnitude(Interval a) {
  return {std::max({a.least, -a.most, Wide{0}}), std::max(-a.least, a.most)};
}

/// Divides an upper bound by a positive number, and rounds down.
inline Wide quotientDown(Wide most, Wide divisor) {
  if (most == infinity) return infinity;
  return most / divisor - (most % divisor < 0 ? 1 : 0);
}

/// The values of x for which x * other can lie in `product`.
inline Interval factor(Interval product, Interval other) {
  if (product.containsZero() && other.containsZero()) return {};
  const auto byPositive = [product](Interval divisor) {
    divisor.least = std::max<Wide>(divisor.least, 1);
    if (divisor.isEmpty()) return Interval::none();
    return Interval{
        -quotientDown(-product.least, product.least <= 0 ? divisor.least : divisor.most),
        quotientDown(product.most, product.most < 0 ? divisor.most : divisor.least)};
  };
  return hull(byPositive(other), -byPositive(-other));
}

}  // namespace backtrack::flatzinc
