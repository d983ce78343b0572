// The formats of a road map. `reader.cpp` chooses among them.
#pragma once

#include <backtrack/problems/tables/choices.hpp>
#include <backtrack/problems/tables/table.hpp>
#include <backtrack/problems/tsp/road_map.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace backtrack::detail {

/// A map as its file has it.
struct RealMap {
  std::vector<std::vector<double>> distances{};  ///< infinity is no road
  std::vector<std::string> names{};
  std::vector<GraphView::Point> places{};

  /// False if the file says nothing that marks it as this format, and might be in another.
  bool isCertain = true;
};

/// The rows of a table, and all that is needed to read them.
struct MapTable {
  const tables::Table& table;
  std::vector<tables::Row> rows;
  const tables::Choices& choices;

  [[noreturn]] void refuseSize() const {
    table.fail("there are more cities than the limit of " + std::to_string(RoadMap::maxCities));
  }
};

RealMap readDistanceTable(const MapTable& input);
RealMap readPoints(const MapTable& input);
RealMap readRoads(const MapTable& input);
RealMap readTsplib(LineReader& lines);

/// Only below the headings for latitude and longitude, since other points lie in a plane.
void dropDegreeSigns(std::vector<tables::Row>& rows);

/// Whether the headings, or --columns, are those of the format.
bool isHeadedAsPoints(const MapTable& input);
bool isHeadedAsRoads(const MapTable& input);

/// Makes the distances whole numbers.
RoadMap scaledMap(const LineReader& lines, RealMap real);

}  // namespace backtrack::detail
