// A shortest tour, with the bound of Held and Karp. A 1-tree is a spanning tree of all cities but
// one, and two roads from that one. Every tour is a 1-tree, so the lightest 1-tree bounds it. A
// toll at each city adds the same to every tour, and raising it where the tree branches lifts the
// bound.
//
//   backtrack::best(backtrack::OneTreeSalesman(map)).value;   // the cities in order, from city 0
#pragma once

#include <backtrack/node_facts.hpp>
#include <backtrack/problems/tsp/road_map.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace backtrack {

/// The tree holds a shortest tour, not all tours, so it serves `best` alone. Its first move takes a
/// tour from local search, or seeks a shorter one. Each later move avoids or uses one road.
class OneTreeSalesman {
 public:
  enum class Move : std::uint8_t { takeGuess, seekBetter, avoid, use };

  explicit OneTreeSalesman(RoadMap map);

  std::vector<Move> candidates() const;
  void apply(Move move);
  void undo(Move move);
  bool isComplete() const { return !nodes_.back().tour.empty(); }

  std::int64_t cost() const { return setting_->map.lengthOf(solution()); }
  std::int64_t bound() const {
    if (isComplete()) return cost();
    return nodes_.back().bound < RoadMap::noRoad ? nodes_.back().bound : 0;  // else a dead end
  }

  const std::vector<int>& solution() const { return nodes_.back().tour; }
  std::string describe(Move move) const;
  NodeFacts nodeFacts() const;
  View view() const;

 private:
  using Road = std::pair<int, int>;
  enum class Use : std::uint8_t { open, used, avoided };

  /// Where the directions differ, each city is two vertices, its way in and its way out, with a
  /// road between them that must be used. That makes the problem symmetric.
  struct Setting {
    RoadMap map;
    int vertices;
    std::int64_t scale = 1;  ///< so that tolls can be fine, and still whole numbers
    std::vector<std::int64_t> weights{};
    std::vector<int> guess{};  ///< empty if none was found
    std::int64_t guessLength = RoadMap::noRoad;
  };

  struct Node {
    std::vector<std::int64_t> tolls;
    std::size_t decided = 0;  ///< the length of the trail before the move that led here
    std::int64_t bound = 0;
    std::vector<Road> tree{};
    std::vector<int> tour{};
    bool isRounded = false;  ///< the 1-tree of this node is lighter than the bound, by a fraction
  };

  Use useOf(int from, int to) const { return uses_[from * setting_->vertices + to]; }
  void mark(Road road, Use use);
  void decide(Road road, Use use);
  bool spanTree(const std::vector<std::int64_t>& tolls, std::vector<Road>& tree) const;
  void raiseBound(int rounds);
  Road roadToDecide() const;
  std::vector<int> tourAlong(const std::vector<Road>& tree) const;
  Road citiesOf(Road road) const;

  std::shared_ptr<const Setting> setting_;
  std::vector<Use> uses_;
  std::vector<Road> trail_;
  std::vector<Node> nodes_;
};

}  // namespace backtrack
