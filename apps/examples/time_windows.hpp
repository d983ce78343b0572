// The shortest tour that reaches each city within its window of time. It starts at city 0 at time
// 0, may wait, and comes back. Its cost is the time on the road, without the waits.
#pragma once

#include <backtrack/node_facts.hpp>
#include <backtrack/set_bits.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <istream>
#include <stdexcept>
#include <string>
#include <utility>

/// The file has n, the n x n travel times, and each city's earliest and latest arrival.
struct Cities {
  static constexpr int mostCities = 64;        // one bit for each
  static constexpr int mostTime = 10'000'000;  // so that no sum overflows

  explicit Cities(std::istream& in) : n(next(in, 2, mostCities)) {
    for (int from = 0; from < n; ++from) {
      for (int to = 0; to < n; ++to) road[from][to] = next(in, 0, mostTime);
    }
    for (int city = 0; city < n; ++city) {
      earliest[city] = next(in, 0, mostTime);
      latest[city] = next(in, 0, mostTime);
    }
    if (!(in >> std::ws).eof()) refuse();
    findShortestRoadsIn();
    findLatestDepartures();
  }

  using Row = std::array<int, mostCities>;

  int n;
  std::array<Row, mostCities> road{};
  Row earliest{};
  Row latest{};
  Row shortestRoadIn{};
  std::array<Row, mostCities> latestDeparture{};  ///< from one city, to reach another in time

 private:
  static int next(std::istream& in, int least, int most) {
    int number = 0;
    if (!(in >> number) || number < least || number > most) refuse();
    return number;
  }

  [[noreturn]] static void refuse() {
    throw std::invalid_argument("expected n (2 to 64), n x n travel times, and n pairs of times");
  }

  void findShortestRoadsIn() {
    for (int to = 0; to < n; ++to) {
      shortestRoadIn[to] = mostTime;
      for (int from = 0; from < n; ++from) {
        if (from != to) shortestRoadIn[to] = std::min(shortestRoadIn[to], road[from][to]);
      }
    }
  }

  /// A detour may be quicker than the direct road, so this takes the quickest way, by Floyd's rule.
  void findLatestDepartures() {
    std::array<Row, mostCities> quickest = road;
    for (int via = 0; via < n; ++via) {
      for (int from = 0; from < n; ++from) {
        for (int to = 0; to < n; ++to) {
          quickest[from][to] =
              std::min(quickest[from][to], quickest[from][via] + quickest[via][to]);
        }
      }
    }
    for (int from = 0; from < n; ++from) {
      for (int to = 0; to < n; ++to) latestDeparture[from][to] = latest[to] - quickest[from][to];
    }
  }
};

/// A move is the next city. The input lies behind a pointer, so an open node can hold the whole
/// tour.
class TimedTour {
 public:
  struct Place {
    int city;
    int time;
  };

  explicit TimedTour(const Cities& cities)
      : cities_(&cities), open_(~std::uint64_t{0} >> (Cities::mostCities - cities.n)) {
    for (int city = 0; city < cities.n; ++city) lengthToCome_ += cities.shortestRoadIn[city];
  }

  /// City 0 stays open until it is the last.
  backtrack::SetBits candidates() const { return backtrack::SetBits(open_ == 1 ? 1 : open_ - 1); }

  /// No city that is still open may become late.
  bool allows(int city) const {
    if (now_.time + cities_->road[now_.city][city] > cities_->latest[city]) return false;
    const int departure = departureFrom(city);
    for (const int other : backtrack::SetBits(open_ ^ bitOf(city))) {
      if (departure > cities_->latestDeparture[city][other]) return false;
    }
    return true;
  }

  Place apply(int city) {
    open_ ^= bitOf(city);
    length_ += cities_->road[now_.city][city];
    lengthToCome_ -= cities_->shortestRoadIn[city];
    return std::exchange(now_, {city, departureFrom(city)});
  }

  void undo(int city, Place before) {
    now_ = before;
    lengthToCome_ += cities_->shortestRoadIn[city];
    length_ -= cities_->road[now_.city][city];
    open_ ^= bitOf(city);
  }

  bool isComplete() const { return open_ == 0; }
  int cost() const { return length_; }
  int bound() const { return length_ + lengthToCome_; }

  auto stateKey() const { return std::pair(open_, now_.city); }
  int costSoFar() const { return length_; }
  auto resources() const { return std::array{now_.time}; }  // earlier and shorter is better
  static constexpr bool neverCycles = true;

  // These two are only for traces and pictures.
  static std::string explain(int /*city*/) {
    return "it or another open city would be reached late";
  }
  backtrack::NodeFacts nodeFacts() const {
    std::string key = "at " + std::to_string(now_.city) + ", still open:";
    for (const int city : backtrack::SetBits(open_)) key += ' ' + std::to_string(city);
    return {.note = "time " + std::to_string(now_.time), .key = key};
  }

 private:
  static std::uint64_t bitOf(int city) { return std::uint64_t{1} << city; }

  int departureFrom(int city) const {
    return std::max(now_.time + cities_->road[now_.city][city], cities_->earliest[city]);
  }

  const Cities* cities_;
  std::uint64_t open_;
  Place now_{0, 0};
  int length_ = 0;
  int lengthToCome_ = 0;  // at least: the shortest road into each open city
};
