// A short tour without a proof, for a search to start from.
#pragma once

#include <backtrack/problems/tsp/road_map.hpp>

#include <vector>

namespace backtrack::detail {

/// It starts at city 0, and is the same on every machine. It may use a road that does not exist.
std::vector<int> guessTour(const RoadMap& map);

}  // namespace backtrack::detail
