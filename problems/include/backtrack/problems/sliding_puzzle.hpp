// The 15-puzzle and its kin: slide tiles into the blank until the board is the goal. It shows
// `shortest` with `movesLeft()`, and `undo` with a saved value.
//
//   const backtrack::SlidingPuzzle puzzle({.columns = 3, .tiles = {1, 2, 3, 4, 0, 5}});
//   puzzle.tilesOf(*backtrack::shortest(puzzle).value);   // 5
#pragma once

#include <backtrack/grid.hpp>
#include <backtrack/node_facts.hpp>
#include <backtrack/problems/sliding_puzzle/board.hpp>
#include <backtrack/set_bits.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace backtrack {

/// A move is the square whose tile slides. No move takes back the one before it.
class SlidingPuzzle {
 public:
  explicit SlidingPuzzle(const TileBoard& start) : SlidingPuzzle(start, start.inOrder()) {}

  /// Throws std::invalid_argument unless both are valid and of one shape.
  SlidingPuzzle(const TileBoard& start, const TileBoard& goal);

  SetBits candidates() const { return SetBits(tables_->neighbors[blank_] & ~(1ULL << cameFrom_)); }

  /// What a move overwrites.
  struct Saved {
    std::size_t cameFrom;
    int distance;
  };

  Saved apply(int square) {
    const Saved before{cameFrom_, distance_};
    const std::size_t blank = blank_;
    const int tile = tiles_[square];
    distance_ += tables_->distance[tile][blank] - tables_->distance[tile][square];
    tiles_[blank] = tile;
    cameFrom_ = blank;
    blank_ = square;
    return before;
  }

  void undo(int square, Saved before) {
    tiles_[square] = tiles_[cameFrom_];
    blank_ = std::exchange(cameFrom_, before.cameFrom);
    distance_ = before.distance;
  }

  bool isComplete() const { return distance_ == 0; }

  /// The Manhattan distance: a move brings one tile one square nearer to its place, at best.
  int movesLeft() const { return distance_; }

  std::string describe(int square) const;
  MoveFacts moveFacts(int square) const;
  NodeFacts nodeFacts() const;
  Grid view() const;

  /// The tiles that these moves would slide.
  std::vector<int> tilesOf(const std::vector<int>& moves) const;

 protected:
  int blank() const { return static_cast<int>(blank_); }
  int tileOn(int square) const { return tiles_[square]; }
  int misplacedTiles() const;

  std::vector<std::uint8_t> tiles() const {
    std::vector<std::uint8_t> tiles(tiles_.begin(), tiles_.begin() + tables_->size);
    tiles[blank_] = 0;
    return tiles;
  }

 private:
  template <class T>
  using BySquare = std::array<T, TileBoard::maxSquares>;

  struct Tables {
    int size;
    int columns;
    Grid goal;
    BySquare<std::uint64_t> neighbors{};          ///< none if the goal is out of reach
    BySquare<BySquare<std::uint8_t>> distance{};  ///< of a tile on a square from its place
  };

  std::shared_ptr<const Tables> tables_;
  // Were the squares `int` like the distance, GCC would move them in pairs, which is slower.
  std::size_t cameFrom_ = 0;
  BySquare<int> tiles_{};  // the blank's square keeps whichever tile stood there last
  std::size_t blank_ = 0;
  int distance_ = 0;
};

/// The weakest of the textbook's estimates: each tile that is out of its place needs a move.
struct MisplacedSlidingPuzzle final : SlidingPuzzle {
  using SlidingPuzzle::SlidingPuzzle;
  int movesLeft() const { return misplacedTiles(); }
};

/// Graph search, where SlidingPuzzle is tree search: no path passes a board twice, so every path
/// ends and a queue holds each board once. Slides go in circles, so this key changes the tree and
/// the engine cannot put it aside. That is why plain IDA* is a class without one.
struct SlidingPuzzleGraph final : SlidingPuzzle {
  using SlidingPuzzle::SlidingPuzzle;
  auto stateKey() const { return tiles(); }
};

}  // namespace backtrack
