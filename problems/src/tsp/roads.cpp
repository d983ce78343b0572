// A road to a row: its two cities and its length.
#include "tables/entries.hpp"
#include "tables/list.hpp"
#include "tables/readings.hpp"
#include "tsp/formats.hpp"

#include <backtrack/problems/tables/names.hpp>
#include <backtrack/problems/tables/numbers.hpp>

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <utility>

namespace backtrack::detail {
namespace {

constexpr std::array<tables::Role, 3> roadRoles{
    {tables::fromRole,
     tables::toRole,
     {"distance",
      "dist length km miles mi cost weight w time minutes price entfernung distanz distancia "
      "距离"}}};

class RoadReader {
 public:
  explicit RoadReader(const MapTable& input)
      : input_(input),
        table_(input.table),
        list_(tables::readList(table_, input.rows, roadRoles)),
        cities_(table_, input.choices.caseMatters),
        numbers_(table_, input.choices),
        isOneWay_(input.choices.format == "one-way") {}

  RealMap read() {
    chooseColumns();
    for (tables::Row& row : list_.records) fitToColumns(row);
    for (const tables::Row& row : list_.records) addRoad(row);
    refuseTitleAsRoad();
    requireAnnouncedCounts();
    if (!isOneWay_) addWaysBack();

    const auto count = static_cast<std::size_t>(cities_.size());
    RealMap map{.isCertain = isHeaded_ || eachCityHasTwoRoads() ||
                             !tables::isNumber(list_.records[0].cells[to_])};
    map.distances.assign(count, std::vector(count, std::numeric_limits<double>::infinity()));
    for (const auto& [ends, road] : roads_) map.distances[ends.first][ends.second] = road.length;
    map.names = cities_.take();
    return map;
  }

 private:
  struct Road {
    double length;
    std::size_t line;
  };

  void chooseColumns() {
    std::optional<tables::Columns> columns = tables::columnsOf(list_, input_.choices, roadRoles);
    isHeaded_ = columns && tables::namesBothEnds(*columns);
    if (!isHeaded_) {
      if (input_.choices.columns)
        throw std::invalid_argument("--columns needs from, to and distance");
      return;
    }
    std::vector<std::string_view>& roles = columns->roles();
    if (roles.size() == 3) std::ranges::replace(roles, std::string_view(), "distance");
    if (!columns->of("distance")) {
      table_.fail(
          "no one column is that of the distance; give their order, as in --columns "
          "from,to,-,distance",
          list_.header ? list_.header->line : 0);
    }
    width_ = columns->size();
    from_ = *columns->of("from");
    to_ = *columns->of("to");
    length_ = *columns->of("distance");
  }

  void fitToColumns(tables::Row& row) {
    if (row.cells.size() == width_ + 1 && (row.cells[1] == "->" || tables::isBlank(row.cells[1]))) {
      isOneWay_ = isOneWay_ || row.cells[1] == "->";
      (row.cells[1] == "->" ? hasArrows_ : hasDashes_) = true;
      row.cells.erase(row.cells.begin() + 1);
    }
    if (hasArrows_ && hasDashes_) table_.fail("write all roads with arrows, or none", row.line);
    if (row.cells.size() == width_ && row.cells[to_].ends_with(':')) {
      row.cells[to_].remove_suffix(1);  // as in `A - B: 14`
    }
    const bool isShort = table_.separator() == tables::spaces && row.cells.size() < width_;
    const bool isLong = tables::filledLength(row.cells) > width_;
    row.cells.resize(width_);
    if (isShort || isLong || row.cells[from_].empty() || row.cells[to_].empty()) {
      table_.fail(
          "expected a road: two cities and a distance; put a name with spaces in double "
          "quotes, and start a title with #",
          row.line);
    }
    numbers_.observe(row.cells[length_]);
  }

  void addRoad(const tables::Row& row) {
    const int from = cities_.add(row.cells[from_]);
    const int to = cities_.add(row.cells[to_]);
    if (cities_.size() > RoadMap::maxCities) input_.refuseSize();
    const std::string_view cell = row.cells[length_];
    std::optional<double> length = numbers_.real(cell, row.line);
    if (tables::entryIn(cell) == tables::Entry::infinity)
      length = std::numeric_limits<double>::infinity();
    if (!length || *length < 0) table_.fail(quote(cell) + " is not a distance", row.line);
    if (from == to && *length == 0) return;
    if (from == to) table_.fail("this road leads from a city to itself", row.line);
    const Road& known = roads_.try_emplace({from, to}, Road{*length, row.line}).first->second;
    if (known.length == *length) return;
    table_.fail("this road has another length on line " + std::to_string(known.line), row.line);
  }

  /// `Distances in 2024` has the form of a road.
  void refuseTitleAsRoad() const {
    const auto touchesFirst = [](const auto& road) {
      return std::min(road.first.first, road.first.second) < 2;
    };
    if (list_.header || input_.choices.format || roads_.size() < 2 ||
        std::ranges::count_if(roads_, touchesFirst) > 1)
      return;
    table_.fail(
        "these cities are on no other road; start a title with #, or give --input-format roads",
        list_.records[0].line);
  }

  void requireAnnouncedCounts() const {
    if (!list_.sizes) return;
    const tables::Cells sizes = list_.sizes->filled();
    const std::int64_t roads = std::ssize(list_.records);
    const std::optional<std::int64_t> count = tables::announcedCount(*list_.sizes);
    // A lone number that is the count of the cities says nothing of the roads, and the reverse.
    const bool fits =
        count ? count == cities_.size() || count == roads
              : tables::toWhole(sizes[0]) == cities_.size() && tables::toWhole(sizes[1]) == roads;
    if (fits) return;
    table_.fail("this line does not give the numbers of the cities and of the roads, " +
                    std::to_string(cities_.size()) + " and " + std::to_string(roads),
                list_.sizes->line);
  }

  /// If some roads are listed in both directions, the others may be one-way.
  void addWaysBack() {
    const auto roads = roads_;
    std::size_t listedTwice = 0;
    std::size_t listedOnce = 0;
    for (const auto& [ends, road] : roads) {
      const bool isNew = roads_.try_emplace({ends.second, ends.first}, road).second;
      (isNew ? listedOnce : listedTwice) = road.line;
    }
    if (listedTwice == 0 || listedOnce == 0 || input_.choices.format == "roads") return;
    if (!isHeaded_ && tables::isNumber(list_.records[0].cells[to_]) && !eachCityHasTwoRoads())
      return;
    tables::refuseReadings(table_, "a road that is listed in one direction, while others have two,",
                           {"roads", "open both ways"}, {"one-way", "one-way"}, listedOnce);
  }

  /// Rows such as `1 565 575` are more likely points than roads that lead to no tour.
  bool eachCityHasTwoRoads() const {
    std::vector<int> roadsOut(cities_.size());
    for (const auto& [ends, road] : roads_) ++roadsOut[ends.first];
    return std::ranges::all_of(roadsOut,
                               [this](int count) { return count >= (isOneWay_ ? 1 : 2); });
  }

  const MapTable& input_;
  const tables::Table& table_;
  tables::List list_;
  tables::Names cities_;
  tables::NumberReader numbers_;
  std::map<std::pair<int, int>, Road> roads_;

  bool isOneWay_;
  bool hasArrows_ = false;
  bool hasDashes_ = false;
  bool isHeaded_ = false;
  std::size_t width_ = 3;
  std::size_t from_ = 0;
  std::size_t to_ = 1;
  std::size_t length_ = 2;
};

}  // namespace

bool isHeadedAsRoads(const MapTable& input) {
  return tables::ifItFits([&] {
           const auto columns =
               columnsOf(readList(input.table, input.rows, roadRoles), input.choices, roadRoles);
           return columns && tables::namesBothEnds(*columns);
         })
      .value_or(false);
}

RealMap readRoads(const MapTable& input) { return RoadReader(input).read(); }

}  // namespace backtrack::detail
