// Reinelt's TSPLIB format: lines of `KEYWORD : value`, and then sections of numbers.
#include "real_number.hpp"
#include "tsp/formats.hpp"
#include "tsp/tsplib_measures.hpp"
#include "tsplib_keywords.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string>

namespace backtrack::detail {
namespace {

constexpr std::array tsplibKeywords{"type", "dimension", "edge_weight_type", "edge_weight_format",
                                    "node_coord_type"};
constexpr std::size_t maxTsplibLineBytes = std::size_t{16} << 20;

class TsplibReader {
 public:
  explicit TsplibReader(LineReader& lines) : lines_(lines) {}

  RealMap read() {
    while (const auto line = lines_.next()) {
      const auto [keyword, value] = splitKeyword(*line);
      if (keyword == "eof") break;
      if (keyword.ends_with("_section")) {
        readSection(keyword);
      } else if (toReal(keyword)) {
        lines_.fail("there are more numbers than DIMENSION calls for");
      } else if (std::ranges::count(tsplibKeywords, keyword) > 0) {
        readKeyword(keyword, value);
      }
    }
    const std::string& type = values_["edge_weight_type"];
    if (matrix_.empty() || (!type.empty() && type != "explicit")) measure(type);
    RealMap map{std::move(matrix_)};
    const bool isLatitudeFirst = shown_.empty() && type == "geo";
    for (const auto& [x, y, z] : shown_.empty() ? points_ : shown_) {
      map.places.push_back(isLatitudeFirst ? GraphView::Point{y, x} : GraphView::Point{x, y});
    }
    return map;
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
    if (name == "display_data_section") {
      shown_ = readCoordinates(2);
    } else {
      points_ = readCoordinates(dimensions());
    }
  }

  const tsplib::Measure* findMeasure() {
    const auto found =
        std::ranges::find(tsplib::measures, values_["edge_weight_type"], &tsplib::Measure::type);
    return found == tsplib::measures.end() ? nullptr : &*found;
  }

  std::size_t dimensions() {
    if (values_.contains("edge_weight_type") && findMeasure() != nullptr)
      return findMeasure()->dimensions;
    return values_.contains("node_coord_type") && values_["node_coord_type"] == "threed_coords" ? 3
                                                                                                : 2;
  }

  std::vector<tsplib::Point> readCoordinates(std::size_t dimensions) {
    const std::size_t width = 1 + dimensions;
    const std::vector<double> numbers = readNumbers(width * count_);
    std::vector<tsplib::Point> points;
    for (std::size_t city = 0; city < count_; ++city) {
      const double* row = &numbers[width * city];
      if (row[0] != static_cast<double>(city + 1)) {
        lines_.fail("the cities must be numbered 1, 2, 3 and so on, each with " +
                        std::to_string(dimensions) + " coordinates",
                    0);
      }
      points.push_back({row[1], row[2], dimensions == 3 ? row[3] : 0});
    }
    return points;
  }

  std::vector<double> readNumbers(std::size_t count) {
    std::vector<double> numbers;
    while (numbers.size() < count) {
      const std::string_view line = lines_.next().value_or("EOF");
      if (line.size() > maxTsplibLineBytes)
        lines_.fail("the line is longer than the limit of 16 MiB");
      for (const std::string_view field : splitFields(line)) {
        const std::optional<double> number = toReal(field);
        constexpr double largest = 1e100;  // so that its square is finite
        if (!number || !(std::abs(*number) < largest)) {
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
    const tsplib::Measure* found = findMeasure();
    if (found == nullptr) {
      lines_.fail(
          "EDGE_WEIGHT_TYPE must be EXPLICIT or a function of TSPLIB, such as EUC_2D, MAN_3D "
          "or GEO, not " +
              quote(type),
          0);
    }
    matrix_.clear();
    for (const tsplib::Point from : points_) {
      matrix_.emplace_back();
      for (const tsplib::Point to : points_) matrix_.back().push_back(found->distance(from, to));
    }
  }

  LineReader& lines_;
  std::map<std::string, std::string> values_;
  std::size_t count_ = 0;
  std::vector<tsplib::Point> points_;
  std::vector<tsplib::Point> shown_;
  std::vector<std::vector<double>> matrix_;
};

}  // namespace

RealMap readTsplib(LineReader& lines) { return TsplibReader(lines).read(); }

}  // namespace backtrack::detail
