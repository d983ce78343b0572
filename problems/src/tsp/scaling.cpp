#include "tsp/formats.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace backtrack::detail {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();
constexpr int usualDecimals = 6;
constexpr int mostDecimalsOfMap = 15;

/// Rounding moves a tour by half a unit for each city. With this many units in the average way to
/// a nearest city, that is at most a twenty-thousandth of its length.
constexpr double leastUnitsToNearest = 10'000;

double scaleFor(int decimals) { return std::pow(10.0, decimals); }

/// Without the diagonal, and without the missing roads.
std::vector<double> roadLengths(const RealMap& map) {
  std::vector<double> lengths;
  for (std::size_t from = 0; from < map.distances.size(); ++from) {
    for (std::size_t to = 0; to < map.distances.size(); ++to) {
      if (from != to && map.distances[from][to] != endless)
        lengths.push_back(map.distances[from][to]);
    }
  }
  return lengths;
}

double longestOf(const std::vector<double>& lengths) {
  return lengths.empty() ? 0 : std::ranges::max(lengths);
}

bool areWholeWith(int decimals, const std::vector<double>& lengths) {
  constexpr double precision = 1e-15;
  const double scale = scaleFor(decimals);
  return std::ranges::all_of(lengths, [scale](double length) {
    return std::abs(length * scale - std::round(length * scale)) <= length * scale * precision;
  });
}

double meanWayToNearest(const RealMap& map) {
  double sum = 0;
  for (const std::vector<double>& row : map.distances) {
    double nearest = endless;
    for (const double length : row) nearest = length > 0 ? std::min(nearest, length) : nearest;
    if (nearest != endless) sum += nearest;
  }
  return sum / static_cast<double>(map.distances.size());
}

struct Precision {
  int wanted;
  int least;  ///< the same, unless the distances have endless decimals anyway
};

Precision precisionOf(const RealMap& map) {
  const std::vector<double> lengths = roadLengths(map);
  for (int decimals = 0; decimals <= usualDecimals; ++decimals) {
    if (areWholeWith(decimals, lengths)) return {decimals, decimals};
  }
  const double nearest = meanWayToNearest(map);
  int least = 0;
  while (least <= mostDecimalsOfMap && nearest * scaleFor(least) < leastUnitsToNearest) ++least;
  return {std::max(least, usualDecimals), least};
}

bool fitsWith(int decimals, const RealMap& map) {
  return decimals <= mostDecimalsOfMap &&
         longestOf(roadLengths(map)) * scaleFor(decimals) <= RoadMap::maxDistance;
}

/// The longest distance stands for a missing road if it is longer than any tour without it.
void dropHugeDistance(RealMap& map) {
  std::vector<double> lengths = roadLengths(map);
  const double huge = longestOf(lengths);
  std::erase(lengths, huge);
  if (longestOf(lengths) == 0 || huge <= longestOf(lengths) * RoadMap::maxCities) return;
  for (std::vector<double>& row : map.distances) std::ranges::replace(row, huge, endless);
}

}  // namespace

RoadMap scaledMap(const LineReader& lines, RealMap real) {
  for (std::size_t city = 0; city < real.distances.size(); ++city) real.distances[city][city] = 0;
  const auto isLength = [](double length) { return length >= 0; };
  if (!std::ranges::all_of(roadLengths(real), isLength)) lines.fail("a distance is negative", 0);
  if (!fitsWith(precisionOf(real).wanted, real)) dropHugeDistance(real);

  auto [decimals, least] = precisionOf(real);
  while (decimals >= least && !fitsWith(decimals, real)) --decimals;
  if (decimals < least) {
    lines.fail("with " + std::to_string(least) +
                   " decimals, the distances have more digits than the limit of 12; change their "
                   "unit or round them, and write inf where there is no road",
               0);
  }

  const double scale = scaleFor(decimals);
  std::vector<std::vector<std::int64_t>> whole;
  for (const std::vector<double>& row : real.distances) {
    whole.emplace_back();
    for (const double length : row) {
      whole.back().push_back(length == endless ? RoadMap::noRoad : std::llround(length * scale));
    }
  }
  RoadMap map(whole);
  map.decimals = decimals;
  map.names = std::move(real.names);
  map.places = std::move(real.places);
  return map;
}

}  // namespace backtrack::detail
