// The searches that one would write by hand for a tour with time windows, and for a grid with
// tolls.
#pragma once

#include "../../apps/examples/time_windows.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <queue>
#include <unordered_map>
#include <utility>
#include <vector>

namespace rivals {

struct Tour {
  std::uint64_t open;
  int city;
  int time;
  int length;
  int bound;

  static Tour start(const Cities& cities) {
    Tour tour{~std::uint64_t{0} >> (64 - cities.n), 0, 0, 0, 0};
    for (int city = 0; city < cities.n; ++city) tour.bound += cities.shortestRoadIn[city];
    return tour;
  }

  /// The cities are at most 58, so the last one fits above them.
  std::uint64_t key() const { return open | static_cast<std::uint64_t>(city) << 58; }
  bool dominates(const Tour& other) const { return time <= other.time && length <= other.length; }

  /// Calls `visit(child)` for each that is in time, and could be shorter than `best`.
  void forEachChild(const Cities& cities, const int& best, const auto& visit) const {
    for (std::uint64_t rest = open == 1 ? 1 : open - 1; rest != 0; rest &= rest - 1) {
      const int next = std::countr_zero(rest);
      const int road = cities.road[city][next];
      const Tour child{open ^ std::uint64_t{1} << next, next,
                       std::max(time + road, cities.earliest[next]), length + road,
                       bound + road - cities.shortestRoadIn[next]};
      if (time + road > cities.latest[next] || child.bound >= best) continue;
      std::uint64_t others = child.open;
      while (others != 0 && child.time <= cities.latestDeparture[next][std::countr_zero(others)]) {
        others &= others - 1;
      }
      if (others == 0) visit(child);
    }
  }
};

/// Adds the tour to those of its key, unless one of them dominates it.
inline bool joins(std::vector<Tour>& front, const Tour& tour) {
  if (std::ranges::any_of(front, [&](const Tour& old) { return old.dominates(tour); }))
    return false;
  std::erase_if(front, [&](const Tour& old) { return tour.dominates(old); });
  front.push_back(tour);
  return true;
}

struct TourRecursion {
  const Cities& cities;
  int best = INT_MAX;
  std::unordered_map<std::uint64_t, std::vector<Tour>> fronts{};

  void extend(const Tour& tour) {
    tour.forEachChild(cities, best, [this](const Tour& child) {
      if (child.open == 0) {
        best = child.length;
      } else if (joins(fronts[child.key()], child)) {
        extend(child);
      }
    });
  }
};

inline int tourByRecursion(const Cities& cities) {
  TourRecursion search{cities};
  search.extend(Tour::start(cities));
  return search.best;
}

/// The undominated tours of one depth, in one array, with a chain for each key.
class Layer {
 public:
  void add(const Tour& tour) {
    int& first = firstOfKey_.try_emplace(tour.key(), -1).first->second;
    for (int* link = &first; *link >= 0;) {
      Entry& old = entries_[*link];
      if (old.tour.dominates(tour)) return;
      if (tour.dominates(old.tour)) {
        old.isDominated = true;
        *link = old.next;
      } else {
        link = &old.next;
      }
    }
    entries_.push_back({tour, first, false});
    first = static_cast<int>(entries_.size()) - 1;
  }

  void moveTo(std::vector<Tour>& tours) {
    tours.clear();
    for (const Entry& entry : entries_) {
      if (!entry.isDominated) tours.push_back(entry.tour);
    }
    entries_.clear();
    firstOfKey_.clear();
  }

 private:
  struct Entry {
    Tour tour;
    int next;
    bool isDominated;
  };

  std::vector<Entry> entries_;
  std::unordered_map<std::uint64_t, int> firstOfKey_;
};

/// It finds only the length, and keeps no path. It ends early if it finds one that is `enough`.
inline int tourByBeam(const Cities& cities, int enough = 0) {
  int best = INT_MAX;
  Layer next;
  for (std::size_t width = 1;; width *= 2) {
    int leastDropped = INT_MAX;
    std::vector<Tour> open{Tour::start(cities)};
    while (!open.empty()) {
      for (const Tour& tour : open) {
        tour.forEachChild(cities, best, [&](const Tour& child) {
          if (child.open == 0) {
            best = child.length;
          } else {
            next.add(child);
          }
        });
      }
      next.moveTo(open);
      if (open.size() <= width) continue;
      const auto firstDropped = open.begin() + static_cast<std::ptrdiff_t>(width);
      std::ranges::nth_element(open, firstDropped, {}, &Tour::bound);
      leastDropped = std::min(leastDropped, firstDropped->bound);
      open.erase(firstDropped, open.end());
    }
    if (leastDropped >= best || best <= enough) return best;
  }
}

void forEachNeighbor(int cell, int side, const auto& visit) {
  const int column = cell % side;
  if (column + 1 < side) visit(cell + 1);
  if (cell + side < side * side) visit(cell + side);
  if (column > 0) visit(cell - 1);
  if (cell >= side) visit(cell - side);
}

inline int dijkstra(const std::vector<int>& tolls, int side) {
  using Entry = std::pair<int, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  std::vector<int> least(tolls.size(), INT_MAX);
  least[0] = 0;
  queue.emplace(0, 0);
  while (queue.top().second != side * side - 1) {
    const int paid = queue.top().first;
    const int cell = queue.top().second;
    queue.pop();
    if (paid > least[cell]) continue;
    forEachNeighbor(cell, side, [&](int next) {
      if (paid + tolls[next] >= least[next]) return;
      least[next] = paid + tolls[next];
      queue.emplace(least[next], next);
    });
  }
  return queue.top().first;
}

/// `parents` maps each cell to 0, and is given one more than the cell that it was reached from.
int breadthFirst(int side, auto parents) {
  std::queue<int> queue;
  parents[0] = 1;
  for (queue.push(0); queue.front() != side * side - 1; queue.pop()) {
    const int cell = queue.front();
    forEachNeighbor(cell, side, [&](int next) {
      int& parent = parents[next];
      if (parent != 0) return;
      parent = cell + 1;
      queue.push(next);
    });
  }
  int moves = 0;
  for (int cell = queue.front(); cell != 0; cell = parents[cell] - 1) ++moves;
  return moves;
}

}  // namespace rivals
