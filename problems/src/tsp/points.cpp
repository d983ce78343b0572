// A point to a row, in the plane, in space or on the globe, perhaps with its name.
#include "tables/entries.hpp"
#include "tables/list.hpp"
#include "tables/readings.hpp"
#include "tables/summaries.hpp"
#include "tsp/formats.hpp"

#include <backtrack/problems/tables/names.hpp>
#include <backtrack/problems/tables/numbers.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace backtrack::detail {
namespace {

constexpr std::array<tables::Role, 6> pointRoles{
    {{"x", "xcoord xcoordinate east easting"},
     {"y", "ycoord ycoordinate north northing"},
     {"z", "zcoord zcoordinate"},
     {"latitude", "lat breite breitengrad latitud latitudine szerokosc широта 纬度 緯度"},
     {"longitude", "lon long lng lange langengrad longitud longitudine długosc долгота 经度 経度"},
     {"name",
      "city town place label stadt ort ville ciudad citta miasto город 城市 "
      "名称"}}};

using Coordinates = std::array<double, 3>;

bool hasCoordinates(const tables::Columns& columns) {
  return (columns.of("x") && columns.of("y")) ||
         (columns.of("latitude") && columns.of("longitude"));
}

bool areNumberedInOrder(const std::vector<tables::Row>& rows) {
  const std::int64_t first = tables::isZero(rows[0].cells[0]) ? 0 : 1;
  for (std::int64_t index = 0; index < std::ssize(rows); ++index) {
    if (tables::toWhole(rows[index].cells[0]) != first + index) return false;
  }
  return true;
}

/// `x y`, perhaps with a name before or after them, or with the point's number before them.
tables::Columns unheadedPointColumns(const MapTable& input, const tables::List& list) {
  const tables::Row& last = list.records.back();
  const std::size_t width = tables::filledLength(last.cells);
  const bool hasOwnHeadings = list.header && list.header->filled().size() == width;
  if (hasOwnHeadings && input.choices.format != "points") {
    input.table.fail(
        "these headings do not say which columns are x and y; give their order, as in "
        "--columns name,x,y",
        list.header->line);
  }
  const auto listed = [](std::string_view order) {
    return tables::Columns::listed(order, pointRoles);
  };
  if (width == 2) return listed("x,y");
  if (!tables::isNumber(last.cells[0])) return listed("name,x,y");
  if (width == 3 && !tables::isNumber(last.cells[2])) return listed("x,y,name");
  if (width == 3 && areNumberedInOrder(list.records)) return listed("name,x,y");
  input.table.fail(
      "these columns may be a point or a road; give their order, as in --columns "
      "x,y,z or --columns from,to,distance",
      last.line);
}

tables::Columns pointColumns(const MapTable& input, const tables::List& list) {
  std::optional<tables::Columns> columns = tables::columnsOf(list, input.choices, pointRoles);
  if (input.choices.columns && !hasCoordinates(*columns)) {
    throw std::invalid_argument(
        "--columns needs x and y, latitude and longitude, or from, to and distance");
  }
  if (!columns || !hasCoordinates(*columns)) return unheadedPointColumns(input, list);

  const tables::Cells& cells = list.records[0].cells;
  std::vector<std::string_view>& roles = columns->roles();
  const bool startsWithName = !tables::isNumber(cells[0]);
  if (startsWithName && !roles[0].empty() && cells.size() > roles.size() && !columns->has("name")) {
    roles.insert(roles.begin(), "name");  // R gives the names no heading
  }
  if (startsWithName && roles[0].empty() && !columns->has("name") && !input.choices.columns) {
    roles[0] = "name";
  }
  return *columns;
}

/// In kilometers, by the haversine formula.
double greatCircleDistance(const Coordinates& from, const Coordinates& to) {
  constexpr double earthRadius = 6371;
  constexpr double radians = std::numbers::pi / 180;
  const auto haversine = [](double degrees) {
    return std::pow(std::sin(degrees * radians / 2), 2);
  };
  const double share = haversine(from[1] - to[1]) + std::cos(from[1] * radians) *
                                                        std::cos(to[1] * radians) *
                                                        haversine(from[0] - to[0]);
  return 2 * earthRadius * std::asin(std::sqrt(std::clamp(share, 0.0, 1.0)));
}

double straightDistance(const Coordinates& from, const Coordinates& to) {
  double square = 0;
  for (std::size_t axis = 0; axis < from.size(); ++axis)
    square += std::pow(from[axis] - to[axis], 2);
  return std::sqrt(square);
}

class PointReader {
 public:
  explicit PointReader(const MapTable& input)
      : table_(input.table),
        isFormatChosen_(input.choices.format.has_value()),
        list_(tables::readList(table_, input.rows, pointRoles)),
        columns_(pointColumns(input, list_)),
        numbers_(table_, input.choices),
        isOnGlobe_(!columns_.of("x") || !columns_.of("y")) {
    if (list_.records.size() > RoadMap::maxCities) input.refuseSize();
    axes_ = {columns_.of(isOnGlobe_ ? "longitude" : "x"),
             columns_.of(isOnGlobe_ ? "latitude" : "y"),
             isOnGlobe_ ? std::nullopt : columns_.of("z")};
  }

  RealMap read() {
    requireAnnouncedCount();
    for (tables::Row& row : list_.records) fitToColumns(row);
    std::vector<Coordinates> points;
    RealMap map{.names = readNames()};
    for (const tables::Row& row : list_.records) {
      const Coordinates& point = points.emplace_back(coordinatesIn(row));
      map.places.push_back({point[0], point[1]});
    }
    if (!map.names.empty()) refuseSummary(points, map.names.back());
    for (const Coordinates& from : points) {
      std::vector<double>& distances = map.distances.emplace_back();
      for (const Coordinates& to : points) {
        distances.push_back(isOnGlobe_ ? greatCircleDistance(from, to)
                                       : straightDistance(from, to));
      }
    }
    return map;
  }

 private:
  void requireAnnouncedCount() const {
    if (!list_.sizes || tables::announcedCount(*list_.sizes) == std::ssize(list_.records)) return;
    table_.fail(
        "this line is neither a point nor their number, " + std::to_string(list_.records.size()),
        list_.sizes->line);
  }

  /// The last corner of a rectangle is a sum too, and its center a mean. But such points have names
  /// like `D` or `P5`, so only one with a whole word for its name is in doubt.
  void refuseSummary(const std::vector<Coordinates>& points, std::string_view name) const {
    if (isFormatChosen_ || list_.sizes) return;
    const bool hasDigit = name.find_first_of("0123456789") != std::string_view::npos;
    if (name.size() <= 2 || hasDigit) return;
    std::vector<double> across;
    std::vector<double> up;
    for (const Coordinates& point : points) {
      across.push_back(point[0]);
      up.push_back(point[1]);
    }
    const bool isSum = tables::endsInSum(across) && tables::endsInSum(up);
    const bool isMean = tables::endsInMean(across) && tables::endsInMean(up);
    if (!isSum && !isMean) return;
    throw tables::Ambiguity(table_.locate(
        "this row is the sum or the mean of the others; start it with #, or give --input-format "
        "points if it is a point",
        list_.records.back().line));
  }

  void fitToColumns(tables::Row& row) {
    tables::joinName(row, columns_.size(), table_.separator());
    const bool isShort = table_.separator() == tables::spaces && row.cells.size() < columns_.size();
    if (tables::filledLength(row.cells) > columns_.size() || isShort) {
      table_.fail("expected a point in " + std::to_string(columns_.size()) + " cells, but found " +
                      std::to_string(row.cells.size()) + "; start a title with #",
                  row.line);
    }
    row.cells.resize(columns_.size());
    for (const std::optional<std::size_t> column : axes_) {
      if (column) numbers_.observe(row.cells[*column]);
    }
  }

  std::vector<std::string> readNames() const {
    const std::optional<std::size_t> column = columns_.of("name");
    if (!column) return {};
    tables::Names names(table_, /*caseMatters=*/true);
    for (const tables::Row& row : list_.records) {
      const std::string_view name = row.cells[*column];
      const int count = names.size();
      if (name.empty()) table_.fail("this point has no name, unlike the others", row.line);
      if (names.add(name) < count) table_.fail("two points have the name " + quote(name), row.line);
    }
    return names.take();
  }

  Coordinates coordinatesIn(const tables::Row& row) const {
    constexpr double largest = 1e100;  // so that its square is finite
    Coordinates point{};
    for (std::size_t axis = 0; axis < point.size(); ++axis) {
      if (!axes_[axis]) continue;
      const std::string_view cell = row.cells[*axes_[axis]];
      const std::optional<double> value = numbers_.real(cell, row.line);
      if (!value || std::abs(*value) > largest)
        table_.fail(quote(cell) + " is not a coordinate", row.line);
      point[axis] = *value;
    }
    if (isOnGlobe_ && (std::abs(point[1]) > 90 || std::abs(point[0]) > 360)) {
      table_.fail("a latitude must be within 90 degrees of 0, and a longitude within 360",
                  row.line);
    }
    return point;
  }

  const tables::Table& table_;
  bool isFormatChosen_;
  tables::List list_;
  tables::Columns columns_;
  tables::NumberReader numbers_;
  bool isOnGlobe_;
  std::array<std::optional<std::size_t>, 3> axes_;  // their columns
};

}  // namespace

void dropDegreeSigns(std::vector<tables::Row>& rows) {
  constexpr std::string_view degree = "°";
  std::vector<std::size_t> columns;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    tables::Cells& cells = rows[index].cells;
    for (const std::size_t column : columns) {
      if (column < cells.size() && cells[column].ends_with(degree))
        cells[column].remove_suffix(degree.size());
    }
    if (!columns.empty() || index >= tables::maxOpeningRows) continue;
    const tables::Columns headed = tables::Columns::headed(cells, pointRoles);
    if (headed.of("latitude") && headed.of("longitude"))
      columns = {*headed.of("latitude"), *headed.of("longitude")};
  }
}

bool isHeadedAsPoints(const MapTable& input) {
  return tables::ifItFits([&] {
           const auto columns =
               columnsOf(readList(input.table, input.rows, pointRoles), input.choices, pointRoles);
           return columns && hasCoordinates(*columns);
         })
      .value_or(false);
}

RealMap readPoints(const MapTable& input) { return PointReader(input).read(); }

}  // namespace backtrack::detail
