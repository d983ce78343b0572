// The sliding puzzle with a strong estimate: the tiles are shared out among pattern databases.
// Building those takes a fraction of a second, and pays on a hard board.
//
//   const backtrack::PatternSlidingPuzzle puzzle(start, start.inOrder());
//   puzzle.tilesOf(*backtrack::shortest(puzzle).value);
#pragma once

#include <backtrack/problems/sliding_puzzle.hpp>
#include <backtrack/problems/sliding_puzzle/pattern_database.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <vector>

namespace backtrack {

/// It has the tree of SlidingPuzzle, and so finds the same solution. A mirror image of the board
/// is as far from the goal as the board is, so both are looked up, and the higher sum counts.
class PatternSlidingPuzzle final : public SlidingPuzzle {
  static constexpr std::size_t images = 2;
  using Sums = std::array<int, images>;

 public:
  /// Throws std::invalid_argument unless both are valid and of one shape.
  PatternSlidingPuzzle(const TileBoard& start, const TileBoard& goal);

  struct Saved {
    SlidingPuzzle::Saved puzzle;
    Sums sums;
  };

  Saved apply(int square) {
    const Sums before = sums_;
    for (std::size_t image = 0; image < images; ++image) {
      const Digit& digit = tables_->digits[tileOn(square)][image];
      int& placement = placements_[digit.placement];
      sums_[image] -= digit.database->slides(placement);
      placement += digit.weight * stride(image, square, blank());
      sums_[image] += digit.database->slides(placement);
    }
    return {SlidingPuzzle::apply(square), before};
  }

  void undo(int square, const Saved& before) {
    SlidingPuzzle::undo(square, before.puzzle);
    for (std::size_t image = 0; image < images; ++image) {
      const Digit& digit = tables_->digits[tileOn(square)][image];
      placements_[digit.placement] -= digit.weight * stride(image, square, blank());
    }
    sums_ = before.sums;
  }

  int movesLeft() const { return std::max(sums_[0], sums_[1]); }

 private:
  /// Where a tile's square is noted.
  struct Digit {
    const PatternDatabase* database = nullptr;
    int placement = 0;  ///< its index in `placements_`
    int weight = 0;
  };

  struct Tables {
    std::vector<PatternDatabase> databases;
    std::array<std::vector<int>, images> squares;   ///< where each image shows a square
    std::vector<std::array<Digit, images>> digits;  ///< by tile
  };

  int stride(std::size_t image, int from, int to) const {
    return tables_->squares[image][to] - tables_->squares[image][from];
  }

  std::shared_ptr<const Tables> tables_;
  std::vector<int> placements_;  // for each image and database
  Sums sums_{};
};

}  // namespace backtrack
