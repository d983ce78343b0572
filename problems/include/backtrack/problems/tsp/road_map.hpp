// Cities, and the distance from each to each other. The two directions may differ.
//
//   const backtrack::RoadMap map({{0, 2, 9}, {2, 0, 4}, {9, 4, 0}});
//   map.lengthOf({0, 1, 2});   // 15
#pragma once

#include <backtrack/view.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace backtrack {

/// The library counts cities from 0; its words count from 1.
class RoadMap {
 public:
  static constexpr int maxCities = 1000;
  static constexpr std::int64_t maxDistance = 1'000'000'000'000;
  static constexpr std::int64_t noRoad = maxCities * maxDistance + 1;  ///< longer than any tour

  /// The diagonal is ignored. Throws std::invalid_argument unless the matrix is square, not empty,
  /// and within the limits.
  explicit RoadMap(const std::vector<std::vector<std::int64_t>>& matrix);

  int cityCount() const { return count_; }
  std::int64_t distance(int from, int to) const { return distances_[from * count_ + to]; }
  bool hasRoad(int from, int to) const { return distance(from, to) != noRoad; }
  bool hasAllRoads() const { return hasAllRoads_; }
  bool isSymmetric() const { return isSymmetric_; }

  /// With the way back from the last city to the first.
  std::int64_t lengthOf(const std::vector<int>& tour) const;

  std::string name(int city) const {
    return names.empty() ? std::to_string(city + 1) : names[city];
  }
  std::string spell(std::int64_t length) const;

  /// The cities with these roads; and a small map's other roads too.
  View draw(const std::vector<ViewEdge>& roads) const;
  View drawWay(const std::vector<int>& way, bool isClosed) const;

  /// The way so far, with a gauge that sets its length against the bound.
  View drawProgress(const std::vector<int>& way, std::int64_t length, std::int64_t bound) const;

  /// "at C, after A, B": the cities of a way, without their order.
  std::string whereaboutsOf(std::vector<int> way) const;

  std::vector<std::string> names;        ///< empty, or one for each city
  std::vector<GraphView::Point> places;  ///< likewise
  std::size_t decimals = 0;              ///< with 2, a distance of 150 stands for 1.5

 private:
  int count_;
  std::vector<std::int64_t> distances_;
  bool hasAllRoads_ = true;
  bool isSymmetric_ = true;
};

}  // namespace backtrack
