// A matrix of distances from a textbook, a spreadsheet or a program, perhaps with the cities'
// names.
#include "graph_formats/pair_line.hpp"
#include "real_number.hpp"
#include "tsp/formats.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <set>
#include <string>

namespace backtrack::detail {
namespace {

std::optional<double> toDistance(const std::string& cell) {
  constexpr std::array noRoadWords{"", "-", "–", "—", "∞", "inf", "infinity", "null", "none"};
  if (std::ranges::count(noRoadWords, toLower(cell)) > 0)
    return std::numeric_limits<double>::infinity();
  const std::optional<double> number = toReal(cell);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

bool isDistance(const std::string& cell) { return toDistance(cell).has_value(); }

bool isNumberWithComma(std::string cell) {
  return std::erase(cell, ',') > 0 && toReal(cell).has_value();
}

struct DistanceRow {
  std::vector<std::string> cells;  ///< without the empty ones at its end
  std::size_t width;               ///< with them
  std::size_t line;
  std::string name{};

  /// Unlike a title or a header.
  bool holdsDistances() const {
    const auto words = std::ranges::count_if(cells, std::not_fn(isDistance));
    const auto atEnd = std::find_if_not(cells.rbegin(), cells.rend(), isDistance) - cells.rbegin();
    return atEnd >= 2 || 2 * words < std::ssize(cells) - (words > 0 ? 1 : 0);
  }

  void takeName(std::ptrdiff_t words) {
    for (std::ptrdiff_t i = 0; i < words; ++i) name += (i > 0 ? " " : "") + cells[i];
    cells.erase(cells.begin(), cells.begin() + words);
    width -= words;
  }
};

class DistanceTable {
 public:
  explicit DistanceTable(const LineReader& lines) : lines_(lines) {}

  bool isEmpty() const { return rows_.empty(); }

  /// In code, a row ends with a closing bracket.
  void addLine(std::string_view text) {
    if (text.size() > maxRoadMapLineBytes)
      lines_.fail("the line is longer than the limit of 16 MiB");
    if (text.starts_with('#') || text.starts_with("//") || text.starts_with("```")) return;
    if (const std::string start = toLower(trim(text.substr(0, text.find(':'))));
        start == "name" || start == "comment")
      return;
    const std::size_t open = std::min(text.find_first_of("[]{}"), text.size());
    if (open > 0 && text.find('=') == std::string_view::npos) return addRow(text);
    std::size_t first = text.find('=') + 1;
    while ((first = text.find_first_not_of("[]{},; \t", first)) != std::string_view::npos) {
      const std::size_t end = std::min(text.find_first_of("]}", first), text.size());
      addRow(text.substr(first, end - first));
      first = end;
    }
  }

  RoadMapFile finish() {
    if (isEmpty()) lines_.fail("there is no matrix of distances, nor TSPLIB's DIMENSION", 0);
    dropSize();
    dropNumberedEdges();
    RealMatrix matrix;
    std::vector<std::string> names;
    for (DistanceRow& row : rows_) {
      if (row.name.empty())
        row.takeName(std::ranges::find_if(row.cells, isDistance) - row.cells.begin());
      if (!row.name.empty()) names.push_back(row.name);
      matrix.push_back(distancesOf(row));
    }
    RoadMapFile file = scaledMap(lines_, matrix);
    file.map.names = reconcile(std::move(names));
    return file;
  }

 private:
  void addRow(std::string_view text) {
    constexpr std::size_t mostCellBytes = 100;
    if (text.size() > mostCellBytes * RoadMap::maxCities || rows_.size() > RoadMap::maxCities + 1)
      refuseSize();
    std::vector<std::string> cells = PairLine(text, "").cells;
    if (const auto unclear = std::ranges::find_if(cells, isNumberWithComma); unclear != cells.end())
      lines_.fail(quote(*unclear) + " has a comma; write one distance, such as 1.5 or 1500");
    DistanceRow row{cells, cells.size(), lines_.lineNumber()};
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (row.cells.empty()) return;
    if (row.cells.size() > RoadMap::maxCities + 8) refuseSize();
    const bool hasBegun = rows_.size() > 1 || (rows_.size() == 1 && rows_[0].cells.size() > 1);
    if (!hasBegun && row.cells.size() == 1)
      header_.clear();  // what stands above the size is a title
    hasBegun || row.holdsDistances() ? rows_.push_back(std::move(row)) : void(header_ = row.cells);
  }

  [[noreturn]] void refuseSize() const {
    lines_.fail("there are more cities than the limit of " + std::to_string(RoadMap::maxCities));
  }

  void dropSize() {
    const DistanceRow& first = rows_.front();
    if (rows_.size() == 1 || first.cells.size() > 1) return;
    if (toInteger(first.cells[0]) != std::ssize(rows_) - 1) {
      lines_.fail("this gives the number of cities as " + quote(first.cells[0]) + ", but " +
                      std::to_string(rows_.size() - 1) + " rows follow; a triangle is not enough",
                  first.line);
    }
    rows_.erase(rows_.begin());
  }

  /// A first row and a first column that count the cities, as pandas and textbooks write them.
  void dropNumberedEdges() {
    const std::vector<std::string>& top = rows_.front().cells;
    const std::size_t n = rows_.size() - 1;
    const bool hasCorner = top.size() == n + 1;
    if (n < 2 ||
        (hasCorner ? toReal(top[0]) || rows_[1].cells.size() < 2 || rows_[1].cells[1] == top[0]
                   : top.size() != n))
      return;
    const std::int64_t first = rows_[1].cells[0] == "0" ? 0 : 1;
    for (std::size_t city = 0; city < n; ++city) {
      const std::string number = std::to_string(first + city);
      if (top[top.size() - n + city] != number || rows_[city + 1].cells[0] != number) return;
    }
    rows_.erase(rows_.begin());
    for (DistanceRow& row : rows_) row.takeName(1);
  }

  std::vector<double> distancesOf(const DistanceRow& row) const {
    const std::size_t n = rows_.size();
    if (n > RoadMap::maxCities) refuseSize();
    if (row.cells.size() > n || row.width < n) {
      lines_.fail("the matrix has " + std::to_string(n) + " rows, but this one has " +
                      std::to_string(row.cells.size()) + " distances" +
                      (row.name.empty() ? "" : " after the name " + quote(row.name)),
                  row.line);
    }
    std::vector<double> distances;
    for (std::size_t to = 0; to < n; ++to) {
      const auto distance = toDistance(to < row.cells.size() ? row.cells[to] : "");
      if (!distance) lines_.fail(quote(row.cells[to]) + " is neither a distance nor inf", row.line);
      distances.push_back(*distance);
    }
    return distances;
  }

  /// The names of the rows, or else of the columns.
  std::vector<std::string> reconcile(std::vector<std::string> names) {
    const std::size_t n = rows_.size();
    if (!names.empty() && header_.size() == n + 1) header_.erase(header_.begin());
    if (names.empty() && header_.size() == n && std::ranges::none_of(header_, isDistance))
      names = header_;
    if (names.empty()) return names;
    if (names.size() < n) lines_.fail("some rows begin with a name, and some do not", 0);
    if (std::set(names.begin(), names.end()).size() < n)
      lines_.fail("two cities have the same name", 0);
    if (names != header_ && std::ranges::is_permutation(names, header_))
      lines_.fail("the rows and the columns name the cities in different orders", 0);
    return names;
  }

  const LineReader& lines_;
  std::vector<std::string> header_;  // the last line of words above the distances
  std::vector<DistanceRow> rows_;
};

}  // namespace
}  // namespace backtrack::detail

backtrack::RoadMapFile backtrack::readRoadMap(LineReader& lines) {
  detail::DistanceTable table(lines);
  while (const auto line = lines.next()) {
    if (table.isEmpty() && detail::opensTsplib(*line)) {
      lines.putBack();
      return detail::readTsplib(lines);
    }
    table.addLine(*line);
  }
  return table.finish();
}
