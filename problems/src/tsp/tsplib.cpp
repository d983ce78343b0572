// Reinelt's TSPLIB format: lines of `KEYWORD : value`, and then sections of numbers.
#include "real_number.hpp"
#include "tsp/formats.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string>

namespace backtrack::detail {
namespace {

constexpr std::array tsplibKeywords{"type", "dimension", "edge_weight_type", "edge_weight_format"};

using CityPoint = GraphView::Point;

/// The keyword in lower case, and its value.
std::pair<std::string, std::string> splitKeyword(std::string_view line) {
  const std::size_t end = std::min(line.find_first_of(": \t,;"), line.size());
  const std::size_t value = std::min(line.find_first_not_of(": \t,;", end), line.size());
  const std::vector<std::string_view> words = splitFields(line.substr(value, 100));
  return {toLower(line.substr(0, std::min<std::size_t>(end, 40))),
          words.empty() ? "" : toLower(words.front())};
}

/// DDD.MM, with the value of pi that the published lengths rest on.
double geoRadians(double angle) {
  constexpr double tsplibPi = 3.141592;  // NOLINT(modernize-use-std-numbers)
  return tsplibPi * (std::trunc(angle) + 5 * (angle - std::trunc(angle)) / 3) / 180;
}

double geoDistance(CityPoint from, CityPoint to) {
  const double along = std::cos(geoRadians(from.y) - geoRadians(to.y));
  const double between = std::cos(geoRadians(from.x) - geoRadians(to.x));
  const double beyond = std::cos(geoRadians(from.x) + geoRadians(to.x));
  const double cosine = 0.5 * ((1 + along) * between - (1 - along) * beyond);
  return std::trunc(6378.388 * std::acos(std::clamp(cosine, -1.0, 1.0)) + 1);
}

double coordinateDistance(const std::string& type, CityPoint from, CityPoint to) {
  const double square = (from.x - to.x) * (from.x - to.x) + (from.y - to.y) * (from.y - to.y);
  if (type == "geo") return geoDistance(from, to);
  if (type == "att") return std::ceil(std::sqrt(square / 10));
  return type == "ceil_2d" ? std::ceil(std::sqrt(square)) : std::floor(std::sqrt(square) + 0.5);
}

class TsplibReader {
 public:
  explicit TsplibReader(LineReader& lines) : lines_(lines) {}

  RoadMapFile read() {
    while (const auto line = lines_.next()) {
      const auto [keyword, value] = splitKeyword(*line);
      if (keyword == "eof") break;
      if (keyword.ends_with("_section")) {
        readSection(keyword);
      } else if (toReal(keyword)) {
        lines_.fail("there are more numbers than DIMENSION calls for");
      } else if (opensTsplib(*line)) {
        readKeyword(keyword, value);
      }
    }
    const std::string& type = values_["edge_weight_type"];
    if (matrix_.empty() || (!type.empty() && type != "explicit")) measure(type);
    RoadMapFile file = scaledMap(lines_, matrix_);
    for (CityPoint& point : points_) point = type == "geo" ? CityPoint{point.y, point.x} : point;
    file.map.places = shown_.empty() ? points_ : shown_;
    return file;
  }

 private:
  void readKeyword(const std::string& keyword, const std::string& value) {
    if (keyword == "type" && value != "tsp" && value != "atsp")
      lines_.fail("TYPE must be TSP or ATSP, not " + quote(value));
    if (!values_.emplace(keyword, value).second) lines_.fail(quote(keyword) + " is given twice");
    if (keyword == "dimension") count_ = lines_.integer(value, "DIMENSION", 1, RoadMap::maxCities);
  }

  void readSection(const std::string& name) {
    if (count_ == 0) lines_.fail("DIMENSION must come before the first section");
    if (!values_.emplace(name, "").second) lines_.fail(quote(name) + " is given twice");
    if (name == "edge_weight_section") return readWeights();
    if (name != "node_coord_section" && name != "display_data_section")
      lines_.fail("the section " + quote(name) + " is not supported");
    std::vector<CityPoint>& points = name == "node_coord_section" ? points_ : shown_;
    const std::vector<double> numbers = readNumbers(3 * count_);
    points.resize(count_);
    for (std::size_t city = 0; city < count_; ++city) {
      if (numbers[3 * city] != static_cast<double>(city + 1))
        lines_.fail("the cities must be numbered 1, 2, 3 and so on, each with two coordinates", 0);
      points[city] = {numbers[3 * city + 1], numbers[3 * city + 2]};
    }
  }

  std::vector<double> readNumbers(std::size_t count) {
    std::vector<double> numbers;
    while (numbers.size() < count) {
      const std::string_view line = lines_.next().value_or("EOF");
      if (line.size() > maxRoadMapLineBytes)
        lines_.fail("the line is longer than the limit of 16 MiB");
      for (const std::string_view field : splitFields(line)) {
        const std::optional<double> number = toReal(field);
        if (!number || !(std::abs(*number) < 1e100)) {
          lines_.fail("expected " + std::to_string(count) + " numbers in this section, but found " +
                      quote(field) + " after " + std::to_string(numbers.size()));
        }
        numbers.push_back(*number);
      }
    }
    if (numbers.size() > count) lines_.fail("there are more numbers than DIMENSION calls for");
    return numbers;
  }

  /// A triangle by columns is the other triangle by rows.
  void readWeights() {
    constexpr std::array layouts{"full_matrix",    "upper_row",      "lower_row",
                                 "upper_diag_row", "lower_diag_row", "upper_col",
                                 "lower_col",      "upper_diag_col", "lower_diag_col"};
    const std::string& layout = values_["edge_weight_format"];
    if (std::ranges::count(layouts, layout) == 0)
      lines_.fail("EDGE_WEIGHT_FORMAT must name a layout such as FULL_MATRIX or UPPER_ROW, not " +
                  quote(layout));
    const bool isFull = layout == "full_matrix";
    const bool isUpper = layout.starts_with("upper") == layout.ends_with("row");
    const bool hasDiagonal = layout.find("diag") != std::string::npos;
    const std::vector<double> numbers = readNumbers(
        isFull ? count_ * count_ : count_ * (hasDiagonal ? count_ + 1 : count_ - 1) / 2);
    matrix_.assign(count_, std::vector<double>(count_));
    auto number = numbers.begin();
    for (std::size_t row = 0; row < count_; ++row) {
      for (std::size_t column = 0; column < count_; ++column) {
        if (!isFull && (row == column ? !hasDiagonal : isUpper != (row < column))) continue;
        if (!isFull) matrix_[column][row] = *number;
        matrix_[row][column] = *number++;
      }
    }
  }

  void measure(const std::string& type) {
    if (points_.empty() || type == "explicit")
      lines_.fail("there is no section with the distances or their coordinates", 0);
    if (type != "euc_2d" && type != "ceil_2d" && type != "att" && type != "geo")
      lines_.fail(
          "EDGE_WEIGHT_TYPE must be EUC_2D, CEIL_2D, ATT, GEO or EXPLICIT, not " + quote(type), 0);
    matrix_.clear();
    for (const CityPoint from : points_) {
      matrix_.emplace_back();
      for (const CityPoint to : points_)
        matrix_.back().push_back(coordinateDistance(type, from, to));
    }
  }

  LineReader& lines_;
  std::map<std::string, std::string> values_;
  std::size_t count_ = 0;
  std::vector<CityPoint> points_;
  std::vector<CityPoint> shown_;
  RealMatrix matrix_;
};

}  // namespace

/// NAME and COMMENT say nothing that matters, and may as well head a matrix.
bool opensTsplib(std::string_view line) {
  const std::string keyword = splitKeyword(line).first;
  return std::ranges::count(tsplibKeywords, keyword) > 0 || keyword.ends_with("_section");
}

RoadMapFile readTsplib(LineReader& lines) { return TsplibReader(lines).read(); }

}  // namespace backtrack::detail
