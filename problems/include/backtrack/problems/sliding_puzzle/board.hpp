// A board of a sliding puzzle, and its file: rows of tiles, or all tiles of a square in one row.
//
//   backtrack::LineReader lines(stream, "board.txt");
//   const backtrack::TileBoard board = backtrack::readTileBoard(lines);
//   board.canReach(board.inOrder());
#pragma once

#include <backtrack/problems/input.hpp>

#include <cstddef>
#include <vector>

namespace backtrack {

/// A limit for the LineReader.
inline constexpr std::size_t maxTileFileBytes = 1 << 20;

struct TileBoard {
  static constexpr int maxSquares = 64;

  int columns = 0;
  std::vector<int> tiles{};  ///< row by row; 0 is the blank

  int size() const { return static_cast<int>(tiles.size()); }
  int squareOf(int tile) const;
  int distance(int square, int other) const;

  /// Throws std::invalid_argument unless it is a rectangle with each number from 0 once.
  void validate() const;

  /// The usual goal: 1, 2, 3 and so on, and the blank last.
  TileBoard inOrder() const;

  /// Of a goal with the same shape.
  bool canReach(const TileBoard& goal) const;

  bool operator==(const TileBoard&) const = default;
};

/// With `columns`, tiles in one row need not make a square.
TileBoard readTileBoard(LineReader& lines, int columns = 0);

}  // namespace backtrack
