// A largest clique, with Tomita's bound: color the vertices that could still join, greedily. A
// clique holds at most one vertex of each color.
//
//   backtrack::best(backtrack::ColoredClique(graph)).value;   // its vertices, ascending
#pragma once

#include <backtrack/problems/clique.hpp>

#include <boost/dynamic_bitset.hpp>

#include <array>
#include <cstddef>
#include <memory>
#include <string>
#include <vector>

namespace backtrack {

/// A move decides on a vertex of the highest color, so that leaving it soon lowers the bound.
class ColoredClique {
 public:
  using Move = Clique::Move;
  static constexpr bool maximizesValue = true;
  static constexpr int maxVertices = 20'000;  ///< it keeps a bit for each pair

  /// Throws std::invalid_argument past that limit.
  explicit ColoredClique(Graph graph);

  std::array<Move, 2> candidates() const { return {Move::take, Move::leave}; }
  void apply(Move move);
  void undo(Move move);
  bool isComplete() const { return level().open == 0; }

  int cost() const { return -static_cast<int>(size_); }
  int bound() const { return cost() - (isComplete() ? 0 : level().last().color); }

  std::vector<int> solution() const;
  std::string describe(Move move) const;
  MoveFacts moveFacts(Move /*move*/) const { return {.cell = {{vertexOf(level().last()), 0}}}; }
  View view() const;

 private:
  using Set = boost::dynamic_bitset<>;

  /// Sets hold ranks: the vertices of the graph's densest part come first.
  struct Ranked {
    Graph graph;
    std::vector<int> vertexAt{};
    std::vector<Set> neighbors{};
  };

  struct Colored {
    std::size_t rank;
    int color;
  };

  /// The common neighbors of the members, by rising color. The first `open` are undecided.
  struct Level {
    std::vector<Colored> vertices;
    std::size_t open = 0;

    const Colored& last() const { return vertices[open - 1]; }
  };

  const Level& level() const { return levels_[size_]; }
  int vertexOf(const Colored& entry) const { return ranked_->vertexAt[entry.rank]; }
  void colorLevel();

  std::shared_ptr<const Ranked> ranked_;
  std::vector<Level> levels_;  // one for each size, kept for their memory
  std::size_t size_ = 0;
  Set uncolored_;  // scratch, like the next
  Set free_;
};

}  // namespace backtrack
