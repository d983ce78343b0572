#include <backtrack/problems/coloring/graph_picture.hpp>
#include <backtrack/problems/knapsack/reader.hpp>
#include <backtrack/problems/tsp/road_map.hpp>

#include <algorithm>
#include <stdexcept>

namespace backtrack {

RoadMap::RoadMap(const std::vector<std::vector<std::int64_t>>& matrix)
    : count_(static_cast<int>(matrix.size())) {
  if (matrix.empty() || matrix.size() > maxCities)
    throw std::invalid_argument("there must be from 1 to " + std::to_string(maxCities) + " cities");
  for (int from = 0; from < count_; ++from) {
    if (matrix[from].size() != matrix.size())
      throw std::invalid_argument("the matrix is not square");
    for (int to = 0; to < count_; ++to) {
      const std::int64_t length = distances_.emplace_back(from == to ? 0 : matrix[from][to]);
      if (length < 0 || (length > maxDistance && length != noRoad))
        throw std::invalid_argument("a distance must be from 0 to 10^12");
      if (length == noRoad) hasAllRoads_ = false;
      if (to < from && length != distance(to, from)) isSymmetric_ = false;
    }
  }
}

std::int64_t RoadMap::lengthOf(const std::vector<int>& tour) const {
  std::int64_t length = 0;
  for (std::size_t i = 0; i < tour.size(); ++i)
    length += distance(tour[i], tour[(i + 1) % tour.size()]);
  return length;
}

std::string RoadMap::spell(std::int64_t length) const { return unscale(length, decimals); }

View RoadMap::draw(const std::vector<ViewEdge>& roads) const {
  constexpr int mostWithAllRoads = 6;
  constexpr int mostWithLengths = 20;
  if (count_ > maxDrawnVertices) return std::to_string(roads.size()) + " roads chosen";
  GraphView view;
  for (int from = 0; from < count_; ++from) {
    view.vertices.push_back({name(from)});
    if (!places.empty()) view.vertices.back().place = places[from];
    for (int to = 0; to < count_ && count_ <= mostWithAllRoads; ++to) {
      const bool startsHere = isSymmetric_ ? to > from : to != from;
      if (startsHere && hasRoad(from, to))
        view.edges.push_back({static_cast<std::size_t>(from), static_cast<std::size_t>(to)});
    }
  }
  for (const ViewEdge& road : roads) {
    const bool isTurned = isSymmetric_ && road.to < road.from;
    const auto plain = std::ranges::find(
        view.edges, isTurned ? ViewEdge{road.to, road.from} : ViewEdge{road.from, road.to});
    if (plain == view.edges.end()) {
      view.edges.push_back(road);
    } else {
      *plain = road;
    }
  }
  for (ViewEdge& road : view.edges) {
    road.isArrow = !isSymmetric_;
    if (count_ <= mostWithLengths)
      road.text = spell(distance(static_cast<int>(road.from), static_cast<int>(road.to)));
  }
  return view;
}

View RoadMap::drawWay(const std::vector<int>& way, bool isClosed) const {
  std::vector<ViewEdge> roads;
  for (std::size_t step = 0; step + (isClosed && count_ > 1 ? 0 : 1) < way.size(); ++step) {
    roads.push_back({static_cast<std::size_t>(way[step]),
                     static_cast<std::size_t>(way[(step + 1) % way.size()]), Mark::placed});
  }
  View view = draw(roads);
  if (auto* graph = std::get_if<GraphView>(&view)) {
    for (const int city : way)
      graph->vertices[city].mark = city == way.back() ? Mark::current : Mark::placed;
  }
  return view;
}

View RoadMap::drawProgress(const std::vector<int>& way, std::int64_t length,
                           std::int64_t bound) const {
  View view = drawWay(way, std::ssize(way) == count_);
  if (auto* graph = std::get_if<GraphView>(&view)) {
    const double share = static_cast<double>(length) / std::max(static_cast<double>(bound), 1.0);
    graph->gauges = {{"length " + spell(length) + " of at least " + spell(bound), share}};
  }
  return view;
}

std::string RoadMap::whereaboutsOf(std::vector<int> way) const {
  std::string words = "at " + name(way.back());
  way.pop_back();
  std::ranges::sort(way);
  for (const int city : way) words += (city == way.front() ? ", after " : ", ") + name(city);
  return words;
}

}  // namespace backtrack
