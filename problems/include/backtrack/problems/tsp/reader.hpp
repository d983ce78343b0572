// Reads a road map: a table of distances, a list of points or of roads, or a file of TSPLIB.
//
//   backtrack::LineReader lines(stream, "berlin52.tsp");
//   const backtrack::RoadMap map = backtrack::readRoadMap(lines);
#pragma once

#include <backtrack/problems/input.hpp>
#include <backtrack/problems/tables/choices.hpp>
#include <backtrack/problems/tsp/road_map.hpp>

#include <string_view>

namespace backtrack {

inline constexpr std::string_view roadMapFormatNames =
    "matrix, triangle, points, roads, one-way, tsplib";

/// Tells the format from the text, unless one is chosen. Throws std::invalid_argument for bad
/// input, and for a file that is two different maps in two formats.
RoadMap readRoadMap(LineReader& lines, const tables::Choices& choices = {});

}  // namespace backtrack
