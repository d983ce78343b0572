// Reads a road map: a file of TSPLIB, or a matrix of distances as people type it.
//
//   backtrack::LineReader lines(stream, "berlin52.tsp");
//   const backtrack::RoadMap map = backtrack::readRoadMap(lines).map;
#pragma once

#include <backtrack/problems/input.hpp>
#include <backtrack/problems/tsp/road_map.hpp>

#include <string>
#include <vector>

namespace backtrack {

struct RoadMapFile {
  RoadMap map;
  std::vector<std::string> warnings{};
};

/// Tells the format from the text. Throws std::invalid_argument for bad input.
RoadMapFile readRoadMap(LineReader& lines);

}  // namespace backtrack
