// Seeded random problems with two resources, and a recursive oracle that remembers nothing.
#pragma once

#include <backtrack/values/random.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <ranges>
#include <tuple>
#include <utility>
#include <vector>

namespace support {

/// Towns with opening hours, and roads that cost money, take time and add to a load.
struct Country {
  struct Road {
    int to;
    int cost;
    int time;
    int load;
  };
  struct Town {
    int opens;
    int closes;
    bool isGoal;
    std::vector<Road> roads{};
  };

  /// The seed also decides whether roads lead back, and whether a state can then come back.
  explicit Country(std::uint64_t seed) : hasCycles(seed % 2 == 1), statesRepeat(seed % 4 == 3) {
    backtrack::Random random(seed);
    const auto below = [&random](int end) { return static_cast<int>(random.below(end)); };
    const int size = hasCycles ? 4 + below(3) : 6 + below(6);
    for (int from = 0; from < size; ++from) {
      Town town{below(4), hasCycles ? 4 + below(4) : from + 2 + below(9), from + 1 == size};
      if (from > 2 && below(8) == 0) town.isGoal = true;
      const int first = hasCycles ? 0 : from + 1;
      for (int left = first < size ? 2 + below(2) : 0; left > 0; --left) {
        const int to = first + below(hasCycles ? size : std::min(size - first, 3));
        town.roads.push_back({to, below(4), (statesRepeat ? 0 : 1) + below(3), below(3)});
      }
      towns.push_back(std::move(town));
    }
    capacity = hasCycles ? 2 + below(4) : 3 + below(size);
  }

  bool hasCycles;
  bool statesRepeat;
  std::vector<Town> towns;
  int capacity = 0;
};

/// A move is a road of the current town. This form has no key.
struct Errand {
  struct Now {
    int town = 0;
    int time = 0;
    int load = 0;
    int spent = 0;

    auto state() const { return std::tuple(town, time, load); }
  };

  explicit Errand(std::uint64_t seed) : country(std::make_shared<const Country>(seed)) {}

  const std::vector<Country::Road>& roads() const { return country->towns[now.town].roads; }
  auto candidates() const { return std::views::iota(0, static_cast<int>(roads().size())); }
  bool allows(int move) const {
    const Country::Road road = roads()[move];
    return now.time + road.time <= country->towns[road.to].closes &&
           now.load + road.load <= country->capacity;
  }
  Now apply(int move) {
    const Country::Road road = roads()[move];
    const int time = std::max(now.time + road.time, country->towns[road.to].opens);
    return std::exchange(now, {road.to, time, now.load + road.load, now.spent + road.cost});
  }
  void undo(int /*move*/, Now before) { now = before; }

  bool isComplete() const { return country->towns[now.town].isGoal; }
  int cost() const { return now.spent; }
  int bound() const {
    if (isComplete() || roads().empty()) return now.spent;
    return now.spent + std::ranges::min(roads(), {}, &Country::Road::cost).cost;
  }
  int movesLeft() const { return isComplete() ? 0 : 1; }

  std::shared_ptr<const Country> country;
  Now now;
};

struct KeyedErrand : Errand {
  using Errand::Errand;

  auto stateKey() const { return now.state(); }
  int costSoFar() const { return now.spent; }
};

struct ErrandWithResources : Errand {
  using Errand::Errand;

  int stateKey() const { return now.town; }
  int costSoFar() const { return now.spent; }
  auto resources() const { return std::array{now.time, now.load}; }
};

struct Trip {
  std::vector<int> moves;
  int cost;
};

/// Adds the solutions that pass no state twice, in depth-first order.
inline void findTrips(const Errand& errand, std::vector<Trip>& trips, std::vector<int> moves = {},
                      std::vector<std::tuple<int, int, int>> passed = {}) {
  if (std::ranges::count(passed, errand.now.state()) > 0) return;
  if (errand.isComplete()) {
    trips.push_back({moves, errand.cost()});
    return;
  }
  passed.push_back(errand.now.state());
  moves.push_back(0);
  for (const int move : errand.candidates()) {
    if (!errand.allows(move)) continue;
    Errand child = errand;
    child.apply(move);
    moves.back() = move;
    findTrips(child, trips, moves, passed);
  }
}

}  // namespace support
