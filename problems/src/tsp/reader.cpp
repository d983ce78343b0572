// The one place that chooses among the formats of a road map.
#include "stored_text.hpp"
#include "tables/entries.hpp"
#include "tables/readings.hpp"
#include "tsp/formats.hpp"
#include "tsplib_keywords.hpp"

#include <backtrack/problems/tables/numbers.hpp>
#include <backtrack/problems/tsp/reader.hpp>

#include <algorithm>
#include <utility>

namespace backtrack {
namespace {

using detail::MapTable;
using detail::RealMap;

/// Room for a road between every two cities, in both directions and with a further column.
constexpr std::size_t maxMapCells = std::size_t{4} * RoadMap::maxCities * RoadMap::maxCities;

/// A list has few columns and a row for each point or road, and the rows of a table are as long as
/// it is high.
bool isShapedLikeList(const MapTable& input) {
  constexpr std::size_t widestList = 3;
  std::size_t rows = 0;
  std::size_t mostNumbers = 0;
  for (const tables::Row& row : input.rows) {
    const std::size_t numbers = std::ranges::count_if(row.cells, tables::isNumber);
    rows += numbers > 0 ? 1 : 0;
    mostNumbers = std::max(mostNumbers, numbers);
  }
  return mostNumbers <= widestList && rows > mostNumbers + 1;
}

/// For the message of the format that the file is most likely meant to be in.
[[noreturn]] void explainMisfit(const MapTable& input) {
  const tables::Cells last = input.rows.back().filled();
  if (!isShapedLikeList(input)) {
    detail::readDistanceTable(input);
  } else if (std::ranges::count_if(last, tables::isNumber) < 2) {
    detail::readRoads(input);
  } else {
    detail::readPoints(input);
  }
  input.table.fail("expected a table of distances, or a list of points or of roads");
}

RealMap readUnmarkedMap(const MapTable& input) {
  const auto tried = [&](RealMap (&read)(const MapTable&)) {
    return tables::ifItFits([&] { return read(input); });
  };
  std::optional<RealMap> table =
      input.choices.columns ? std::nullopt : tried(detail::readDistanceTable);
  // Cities may be called X and Y, if the rows are too.
  const bool namesRows = table && !input.rows.back().cells.empty() &&
                         std::ranges::count(table->names, input.rows.back().cells[0]) > 0;
  if (!namesRows && detail::isHeadedAsRoads(input)) return detail::readRoads(input);
  if (!namesRows && detail::isHeadedAsPoints(input)) return detail::readPoints(input);
  if (input.choices.columns) return detail::readPoints(input);  // for its message
  if (table && table->isCertain) return std::move(*table);

  std::optional<RealMap> points = tried(detail::readPoints);
  std::optional<RealMap> roads = tried(detail::readRoads);
  if (roads && !roads->isCertain) roads.reset();
  constexpr tables::Reading asTable{"matrix", "distances with numbers for labels"};
  constexpr tables::Reading asPoints{"points", "points"};
  constexpr tables::Reading asRoads{"roads", "roads"};
  if (table && (points || roads)) {
    tables::refuseReadings(input.table, "the rows", asTable, points ? asPoints : asRoads);
  }
  if (points && roads) tables::refuseReadings(input.table, "the rows", asPoints, asRoads);
  if (table) return std::move(*table);
  if (points) return std::move(*points);
  if (roads) return std::move(*roads);
  explainMisfit(input);
}

RealMap readMapTable(LineReader& lines, const tables::Choices& choices) {
  const tables::Table table(lines, {.loneCells = tables::LoneCells::splitIfNumbers});
  MapTable input{table, table.rows(maxMapCells), choices};
  detail::dropDegreeSigns(input.rows);
  if (input.rows.empty())
    table.fail("there is no table of distances, nor a list of points or roads");
  if (!choices.format) return readUnmarkedMap(input);
  if (choices.format == "matrix" || choices.format == "triangle")
    return detail::readDistanceTable(input);
  if (choices.format == "roads" || choices.format == "one-way") return detail::readRoads(input);
  if (choices.format == "points") return detail::readPoints(input);
  tables::refuseFormat(*choices.format, roadMapFormatNames);
}

}  // namespace

RoadMap readRoadMap(LineReader& lines, const tables::Choices& choices) {
  detail::StoredText text(lines);
  const bool isTsplib =
      choices.format ? choices.format == "tsplib" : text.readWith(detail::isTsplib);
  const auto read = [&](LineReader& stored) {
    return isTsplib ? detail::readTsplib(stored) : readMapTable(stored, choices);
  };
  return detail::scaledMap(lines, text.readWith(read));
}

}  // namespace backtrack
