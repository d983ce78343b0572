// The distance functions of TSPLIB, by their EDGE_WEIGHT_TYPE. Each gives a whole number.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <string_view>

namespace backtrack::detail::tsplib {

/// In the plane, z is 0.
struct Point {
  double x = 0;
  double y = 0;
  double z = 0;
};

inline double nearestInteger(double length) { return std::floor(length + 0.5); }

inline Point spans(Point from, Point to) {
  return {std::abs(from.x - to.x), std::abs(from.y - to.y), std::abs(from.z - to.z)};
}

inline double squaredLength(Point from, Point to) {
  const auto [x, y, z] = spans(from, to);
  return x * x + y * y + z * z;
}

inline double euclidean(Point from, Point to) {
  return nearestInteger(std::sqrt(squaredLength(from, to)));
}
inline double roundedUp(Point from, Point to) {
  return std::ceil(std::sqrt(squaredLength(from, to)));
}
inline double pseudoEuclidean(Point from, Point to) {
  return std::ceil(std::sqrt(squaredLength(from, to) / 10));
}

inline double manhattan(Point from, Point to) {
  const auto [x, y, z] = spans(from, to);
  return nearestInteger(x + y + z);
}

inline double maximum(Point from, Point to) {
  const auto [x, y, z] = spans(from, to);
  return nearestInteger(std::max({x, y, z}));
}

/// DDD.MM, with the value of pi that the published lengths rest on.
inline double radians(double angle) {
  constexpr double tsplibPi = 3.141592;  // NOLINT(modernize-use-std-numbers)
  return tsplibPi * (std::trunc(angle) + 5 * (angle - std::trunc(angle)) / 3) / 180;
}

inline double geographical(Point from, Point to) {
  constexpr double earthRadius = 6378.388;
  const double along = std::cos(radians(from.y) - radians(to.y));
  const double between = std::cos(radians(from.x) - radians(to.x));
  const double beyond = std::cos(radians(from.x) + radians(to.x));
  const double cosine = 0.5 * ((1 + along) * between - (1 - along) * beyond);
  return std::trunc(earthRadius * std::acos(std::clamp(cosine, -1.0, 1.0)) + 1);
}

/// The time that the slowest of a diffractometer's three motors takes, in hundredths. The first
/// motor turns a full circle.
inline double motorTime(Point from, Point to, Point speeds) {
  const auto [x, y, z] = spans(from, to);
  const double around = std::min(x, std::abs(x - 360));
  return nearestInteger(100 * std::max({around / speeds.x, y / speeds.y, z / speeds.z}));
}

inline double xray1(Point from, Point to) { return motorTime(from, to, {1, 1, 1}); }
inline double xray2(Point from, Point to) { return motorTime(from, to, {1.25, 1.5, 1.15}); }

struct Measure {
  std::string_view type;
  std::size_t dimensions;
  double (*distance)(Point, Point);
};

inline constexpr std::array<Measure, 11> measures{{{"euc_2d", 2, euclidean},
                                                   {"euc_3d", 3, euclidean},
                                                   {"man_2d", 2, manhattan},
                                                   {"man_3d", 3, manhattan},
                                                   {"max_2d", 2, maximum},
                                                   {"max_3d", 3, maximum},
                                                   {"ceil_2d", 2, roundedUp},
                                                   {"att", 2, pseudoEuclidean},
                                                   {"geo", 2, geographical},
                                                   {"xray1", 3, xray1},
                                                   {"xray2", 3, xray2}}};

}  // namespace backtrack::detail::tsplib
