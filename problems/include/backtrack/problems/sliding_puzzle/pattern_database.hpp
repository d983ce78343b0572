// The fewest slides that bring a few tiles to their places, from wherever they stand. Slides of the
// other tiles are free, so the databases of different tiles add up (Korf and Felner).
//
//   const backtrack::PatternDatabase database(goal, {0, 1});   // the tiles of the first two
//   squares database.slides(5 * database.weight(0) + 1 * database.weight(1));   // now on squares 5
//   and 1
#pragma once

#include <backtrack/problems/sliding_puzzle/board.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace backtrack {

/// A placement of the tiles is a number with a digit for each of them, which is its square.
class PatternDatabase {
 public:
  static constexpr std::size_t mostTiles = 6;

  /// `homes` are the squares of the tiles in the goal. Throws std::invalid_argument for too many.
  PatternDatabase(const TileBoard& goal, const std::vector<int>& homes);

  /// Of the digit of the tile whose home is `homes[member]`.
  int weight(std::size_t member) const { return weights_[member]; }

  int slides(int placement) const { return slides_[placement]; }

 private:
  std::vector<int> weights_;
  std::vector<std::uint8_t> slides_;
};

}  // namespace backtrack
