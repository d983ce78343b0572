// A shortest tour through all cities, by the textbook's branch and bound.
//
//   backtrack::best(backtrack::Salesman(map)).value;   // the cities in order, from city 0
#pragma once

#include <backtrack/node_facts.hpp>
#include <backtrack/problems/tsp/road_map.hpp>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace backtrack {

/// A move is the next city. A tour and its reverse are two solutions.
class Salesman {
 public:
  explicit Salesman(RoadMap map)
      : map_(std::make_shared<const RoadMap>(std::move(map))), visited_(map_->cityCount()) {
    visited_[0] = true;
  }

  /// The nearest first, so that a good tour comes early.
  std::vector<int> candidates() const {
    std::vector<int> cities;
    if (!map_->hasAllRoads() && leastToGo() >= RoadMap::noRoad) return cities;
    for (int city = 0; city < map_->cityCount(); ++city) {
      if (!visited_[city]) cities.push_back(city);
    }
    std::ranges::sort(cities, {}, [&](int city) { return std::pair(stepTo(city), city); });
    return cities;
  }

  bool allows(int city) const {
    const bool isLast = way_.size() + 1 == visited_.size();
    return map_->hasRoad(way_.back(), city) && (!isLast || map_->hasRoad(city, 0));
  }

  void apply(int city) {
    length_ += stepTo(city);
    visited_[city] = true;
    way_.push_back(city);
  }

  void undo(int city) {
    way_.pop_back();
    visited_[city] = false;
    length_ -= stepTo(city);
  }

  bool isComplete() const { return way_.size() == visited_.size(); }
  std::int64_t cost() const { return length_ + stepTo(0); }
  std::int64_t bound() const {
    const std::int64_t least = leastToGo();
    return length_ + (least < RoadMap::noRoad ? least : 0);  // without a way on, it is a dead end
  }

  const std::vector<int>& solution() const { return way_; }
  std::string describe(int city) const { return map_->name(city); }
  std::string explain(int city) const {
    return map_->hasRoad(way_.back(), city) ? "no road leads home from it" : "no road leads there";
  }
  MoveFacts moveFacts(int city) const { return {.cell = {{city, 0}}}; }
  NodeFacts nodeFacts() const { return {.key = map_->whereaboutsOf(way_)}; }
  View view() const { return map_->drawProgress(way_, isComplete() ? cost() : length_, bound()); }

 protected:
  const std::vector<bool>& visited() const { return visited_; }
  std::int64_t lengthSoFar() const { return length_; }

 private:
  std::int64_t stepTo(int city) const { return map_->distance(way_.back(), city); }

  /// This city and each one still to come must be left, at best by its shortest road still open.
  std::int64_t leastToGo() const {
    std::int64_t total = isComplete() ? stepTo(0) : nearestUnvisited(way_.back());
    for (int city = 0; city < map_->cityCount(); ++city) {
      if (!visited_[city]) total += std::min(nearestUnvisited(city), map_->distance(city, 0));
    }
    return total;
  }

  std::int64_t nearestUnvisited(int from) const {
    std::int64_t least = RoadMap::noRoad;
    for (int to = 0; to < map_->cityCount(); ++to) {
      if (!visited_[to] && to != from) least = std::min(least, map_->distance(from, to));
    }
    return least;
  }

  std::shared_ptr<const RoadMap> map_;
  std::vector<bool> visited_;
  std::vector<int> way_{0};
  std::int64_t length_ = 0;
};

/// The dynamic program of Bellman, Held and Karp, with the bound beside it: of two ways through the
/// same cities to the same one, only the shorter is searched on. Salesman has no key, because its
/// traces and counters must be those of the textbook's branch and bound.
struct HeldKarpSalesman final : Salesman {
  using Salesman::Salesman;
  static constexpr bool neverCycles = true;
  auto stateKey() const { return std::pair(visited(), solution().back()); }
  std::int64_t costSoFar() const { return lengthSoFar(); }
};

}  // namespace backtrack
