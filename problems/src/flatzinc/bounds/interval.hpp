// Ranges of whole numbers, which may have no end. Every operation gives a range that holds all its
// true results: a double is exact up to 2^53, and a larger bound is weakened.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace backtrack::flatzinc {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

struct Interval {
  double least = -infinity;
  double most = infinity;

  /// For bounds that may have been rounded.
  static Interval around(double least, double most) {
    constexpr double exact = 0x1p52;  // so that the sum of two bounds is still exact
    return {least < -exact ? -infinity : std::min(least, exact),
            most > exact ? infinity : std::max(most, -exact)};
  }
  static Interval of(std::int64_t least, std::int64_t most) {
    return around(static_cast<double>(least), static_cast<double>(most));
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
  const auto times = [](double x, double y) { return x == 0 || y == 0 ? 0 : x * y; };
  const auto [least, most] = std::minmax({times(a.least, b.least), times(a.least, b.most),
                                          times(a.most, b.least), times(a.most, b.most)});
  return Interval::around(least, most);
}

/// The absolute values.
inline Interval magnitude(Interval a) {
  return {std::max({a.least, -a.most, 0.0}), std::max(-a.least, a.most)};
}

/// The values of x for which x * other can lie in `product`.
inline Interval factor(Interval product, Interval other) {
  if (product.containsZero() && other.containsZero()) return {};
  const auto byPositive = [product](Interval divisor) {
    divisor.least = std::max(divisor.least, 1.0);
    if (divisor.isEmpty()) return Interval::none();
    return Interval{std::ceil(product.least / (product.least <= 0 ? divisor.least : divisor.most)),
                    std::floor(product.most / (product.most < 0 ? divisor.most : divisor.least))};
  };
  return hull(byPositive(other), -byPositive(-other));
}

}  // namespace backtrack::flatzinc
