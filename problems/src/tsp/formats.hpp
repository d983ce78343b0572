// What the two readers of road maps share.
#pragma once

#include <backtrack/problems/tsp/reader.hpp>

#include <optional>
#include <string_view>
#include <vector>

namespace backtrack::detail {

inline constexpr std::size_t maxRoadMapLineBytes = std::size_t{16} << 20;

/// Infinity is no road.
using RealMatrix = std::vector<std::vector<double>>;

/// Makes the distances whole numbers.
RoadMapFile scaledMap(const LineReader& lines, const RealMatrix& matrix);

bool opensTsplib(std::string_view line);

/// From the next line on.
RoadMapFile readTsplib(LineReader& lines);

}  // namespace backtrack::detail
