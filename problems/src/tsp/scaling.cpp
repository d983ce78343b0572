#include "tsp/formats.hpp"

#include <algorithm>
#include <cmath>

namespace backtrack {

RoadMapFile detail::scaledMap(const LineReader& lines, const RealMatrix& matrix) {
  constexpr std::size_t finestScale = 6;
  std::vector<double> distances;
  for (std::size_t from = 0; from < matrix.size(); ++from) {
    for (std::size_t to = 0; to < matrix.size(); ++to) {
      const double distance = matrix[from][to];
      if (from == to || (std::isinf(distance) && distance > 0)) continue;
      if (!(distance >= 0 && distance <= RoadMap::maxDistance)) {
        lines.fail("the distance from city " + std::to_string(from + 1) + " to city " +
                       std::to_string(to + 1) +
                       " must be from 0 to 10^12; write inf where there is no road",
                   0);
      }
      distances.push_back(distance);
    }
  }
  const double longest = distances.empty() ? 0 : std::ranges::max(distances);
  std::size_t decimals = 0;
  double scale = 1;
  const auto isWhole = [&](double distance) {
    return std::abs(distance * scale - std::round(distance * scale)) <= distance * scale * 1e-15;
  };
  for (; !std::ranges::all_of(distances, isWhole); ++decimals, scale *= 10) {
    if (decimals == finestScale || longest * scale * 10 > RoadMap::maxDistance) break;
  }

  std::vector<std::vector<std::int64_t>> whole;
  for (const std::vector<double>& row : matrix) {
    whole.emplace_back();
    for (const double distance : row)
      whole.back().push_back(distance >= 0 && distance <= longest ? std::llround(distance * scale)
                                                                  : RoadMap::noRoad);
  }
  RoadMapFile file{RoadMap(whole)};
  file.map.decimals = decimals;
  if (!std::ranges::all_of(distances, isWhole))
    file.warnings.push_back(
        lines.locate("the distances are rounded to " + std::to_string(decimals) + " decimals", 0));
  return file;
}

}  // namespace backtrack
