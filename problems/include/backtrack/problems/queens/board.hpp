// A queens puzzle: a board under some rules, with the queens that are given and the squares that
// are blocked. A blocked square can hold no queen, but attacks pass over it.
//
//   backtrack::QueensBoard board(8);   // or board({.rows = 4, .columns = 6, .toroidal = true})
//   board.place({3, 1});  board.block({0, 0});
//   board.permits({3, 5});   // false: the given queen has that row
#pragma once

#include <backtrack/problems/queens/placement.hpp>
#include <backtrack/problems/queens/variant.hpp>
#include <backtrack/view.hpp>

#include <boost/dynamic_bitset.hpp>

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace backtrack {

class QueensBoard {
 public:
  /// For a board with given queens or blocked squares. An empty one takes no memory at any size.
  static constexpr int maxSize = 10'000'000;
  static constexpr std::size_t maxGivens = 1'000'000;

  /// N-Queens itself.
  explicit QueensBoard(int n);

  /// Throws std::invalid_argument if the variant is not valid.
  explicit QueensBoard(QueensVariant variant);

  /// Both throw std::invalid_argument for a square off the board, or past a limit.
  void place(Square square);
  void block(Square square);

  /// Blocks the right half of the first row. The least board of a class comes before its mirror
  /// image, so none is lost.
  void blockMirrorImages();
  static constexpr const char* mirrorReason =
      "by symmetry, its mirror image in the left half stands for it";

  const QueensVariant& variant() const { return variant_; }
  bool hasUsualRules() const { return hasUsualRules_; }

  /// N. Whatever asks for it knows only the usual rules, so under others this throws
  /// std::invalid_argument.
  int size() const;

  bool isEmpty() const { return givens_.empty() && !hasBlocks(); }
  bool hasBlocks() const { return !blockMap_.empty() || !blockList_.empty(); }
  const std::set<Square>& givens() const { return givens_; }
  [[gnu::always_inline]] bool isBlocked(Square square) const {
    return blockMap_.empty() ? !blockList_.empty() && isListed(square) : blockMap_[index(square)];
  }

  /// The blocked squares, row by row.
  Squares blocks() const;

  /// The givens, and the queens that the variant's symmetry adds to them, in order.
  Squares forcedQueens() const;

  /// Those without a forced queen, in order.
  std::vector<int> openRows() const { return openLines(variant_.rows, &Square::row); }
  std::vector<int> openColumns() const { return openLines(variant_.columns, &Square::column); }

  /// Whether the square is neither blocked nor attacked by a given queen. Where the givens
  /// contradict each other, no square is.
  bool permits(Square square) const {
    return (hasUsualRules_ && isEmpty()) || permitsAmongMarks(square);
  }

  /// Whether queens may be added on the square and on the rest of its orbit, beside `others`.
  bool hasRoomFor(Square square, const Squares& others) const;

  /// Whether every rotation and reflection leaves the givens, blocks and regions as they are.
  bool isSymmetric() const;

  /// Why `permits` is false.
  std::string explain(Square square) const;
  std::optional<Square> attackerOf(Square square) const;  ///< among the given queens

  /// Names forced queens that attack each other or stand on a blocked square, or are too many.
  std::optional<std::string> contradiction() const;

  /// The same text for equal boards, however they were built. Checkpoints store its hash, so it
  /// must never change.
  std::string identity(bool unique = false) const;

  /// The board with `queens` on it, and the squares that they and the givens attack. A board too
  /// large to take in gets a line of text instead.
  View draw(const Squares& queens) const;

 private:
  /// Above this size a bit for each square takes too much memory, so blocks are listed instead.
  static constexpr int largestMapped = 20'000;

  std::size_t index(Square square) const {
    return static_cast<std::size_t>(square.row) * variant_.columns + square.column;
  }
  std::vector<int> openLines(int count, int Square::* line) const;
  [[gnu::cold, gnu::pure]] bool isListed(Square square) const;
  bool isMirrorImage(Square square) const {
    return blocksMirrorImages_ && square.row == 0 && 2 * square.column >= variant_.columns;
  }
  bool permitsAmongMarks(Square square) const;
  void requireOnBoard(Square square) const;
  std::string identityOfVariant(bool unique) const;

  QueensVariant variant_;
  bool hasUsualRules_;
  std::set<Square> givens_;
  std::vector<bool> givenOnLine_;     // under the usual rules, once a queen is given
  boost::dynamic_bitset<> blockMap_;  // row by row; empty until a square is blocked
  std::set<Square> blockList_;
  bool blocksMirrorImages_ = false;
  bool contradicts_ = false;  // under the usual rules
};

}  // namespace backtrack
