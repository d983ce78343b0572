// Resources, the beam and the queues against the searches that one would write by hand.
#include "optimizing_rivals.hpp"
#include "suite.hpp"
#include "support/toll_grid.hpp"

#include <backtrack/calls.hpp>

#include <fstream>
#include <string>
#include <unordered_map>
#include <vector>

namespace {

using backtrack::Order;
using suite::expect;

Cities citiesOf(const std::string& name) {
  std::ifstream file(BACKTRACK_SOURCE_DIR "/tests/fixtures/time-windows/" + name);
  return Cities(file);
}

bool addTours() {
  static const Cities narrow = citiesOf("40-cities.txt");
  suite::add(
      "resources: 40 cities, depth-first",
      [] { expect(backtrack::best(TimedTour(narrow)).cost == 541); },
      {"a recursion with such a table", [] { expect(rivals::tourByRecursion(narrow) == 541); }},
      11);

  static const Cities wide = citiesOf("40-cities-wide.txt");
  static constexpr int optimum = 473;
  const auto proveOn = [](unsigned threads) {
    return [threads] {
      const backtrack::Options options{.threads = threads, .order = Order::beam};
      expect(backtrack::best(TimedTour(wide), options).cost == optimum);
    };
  };
  const auto find = [] {
    backtrack::StopSource stop;
    const auto stopAtOptimum = [&stop](const auto& /*tour*/, int length) {
      if (length == optimum) stop.request_stop();
    };
    const backtrack::Options options{.stopToken = stop.get_token(), .order = Order::beam};
    expect(backtrack::best(TimedTour(wide), options, {.onImprovement = stopAtOptimum}).cost ==
           optimum);
  };
  suite::add("beam: 40 cities with wide windows, found", find,
             {"a hand-written beam", [] { expect(rivals::tourByBeam(wide, optimum) == optimum); }});
  suite::add("beam: 40 cities with wide windows, proved", proveOn(1),
             {"a hand-written beam", [] { expect(rivals::tourByBeam(wide) == optimum); }});
  return suite::add("beam: 40 cities with wide windows, two threads", proveOn(2),
                    {"one thread", proveOn(1)});
}

/// It is too dear to copy, so a queue reaches its nodes by moves.
struct LargeGrid : support::TollGrid {
  std::vector<int> luggage{};
};

bool addGrid() {
  static constexpr int side = 500;
  constexpr int fewestMoves = 2 * (side - 1);
  static const std::vector<int> tolls = support::randomTolls(side);
  static const support::TollGrid grid{&tolls, side};
  static const int leastToll = rivals::dijkstra(tolls, side);
  const auto cheapestWayOf = [](const auto& problem) {
    return [problem] {
      expect(backtrack::best(problem, {.order = Order::bestFirst}).cost == leastToll);
    };
  };
  const suite::Reference dijkstra{"Dijkstra's algorithm",
                                  [] { expect(rivals::dijkstra(tolls, side) == leastToll); }};
  suite::add("best-first: a grid of 500 x 500 with tolls", cheapestWayOf(grid), dijkstra, 11);
  suite::add("best-first: that grid, too dear to copy", cheapestWayOf(LargeGrid{grid}), dijkstra);

  const auto cross = [] {
    expect(backtrack::shortest(grid, {.order = Order::breadthFirst}).value->size() == fewestMoves);
  };
  const auto withMap = [] {
    expect(rivals::breadthFirst(side, std::unordered_map<int, int>()) == fewestMoves);
  };
  const auto withArray = [] {
    expect(rivals::breadthFirst(side, std::vector<int>(tolls.size())) == fewestMoves);
  };
  suite::add("breadth-first: that grid", cross, {"a queue and std::unordered_map", withMap}, 11);
  return suite::add("breadth-first: that grid, against an array", cross,
                    {"a queue and an array of the cells", withArray}, 11);
}

[[maybe_unused]] const bool added = addTours() && addGrid();

}  // namespace
