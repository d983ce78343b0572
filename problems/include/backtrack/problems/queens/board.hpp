// The board that a search starts from: its size, the queens that are given, and the squares that
// are blocked. A blocked square can hold no queen, but attacks pass over it.
//
//   backtrack::QueensBoard board(8);
//   board.place({3, 1});  board.block({0, 0});
//   board.permits({3, 5});   // false: the given queen has that row
#pragma once

#include <backtrack/problems/queens/placement.hpp>
#include <backtrack/view.hpp>

#include <boost/dynamic_bitset.hpp>

#include <array>
#include <compare>
#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace backtrack {

/// Both count from 0.
struct Square {
  int row = 0;
  int column = 0;

  auto operator<=>(const Square&) const = default;
  operator CellPosition() const { return {row, column}; }  // NOLINT(google-explicit-constructor)
};

inline std::string describeSquare(Square square) {
  return describeSquare(square.row, square.column);
}

namespace detail {

/// The lines of an n by n board are numbered: first the rows, then the columns and the diagonals.
constexpr std::size_t lineCount(int n) { return 6 * static_cast<std::size_t>(n); }

constexpr std::array<int, 4> linesThrough(int n, Square square) {
  const auto [row, column] = square;
  return {row, n + column, 2 * n + row + column, 5 * n + row - column};
}

}  // namespace detail

/// Names the first of `queens` that attacks an earlier one, and that one. Takes linear time.
std::optional<std::string> findAttack(int n, const std::vector<Square>& queens);

class QueensBoard {
 public:
  /// For a board with given queens or blocked squares. An empty one takes no memory at any size.
  static constexpr int maxSize = 10'000'000;
  static constexpr std::size_t maxGivens = 1'000'000;

  explicit QueensBoard(int n);

  /// Both throw std::invalid_argument for a square off the board, or past a limit.
  void place(Square square);
  void block(Square square);

  /// Blocks the right half of the first row. The least board of a class comes before its mirror
  /// image, so none is lost.
  void blockMirrorImages();
  static constexpr const char* mirrorReason =
      "by symmetry, its mirror image in the left half stands for it";

  int size() const { return n_; }
  bool isEmpty() const { return givens_.empty() && !hasBlocks(); }
  bool hasBlocks() const { return !blockMap_.empty() || !blockList_.empty(); }
  const std::set<Square>& givens() const { return givens_; }
  [[gnu::always_inline]] bool isBlocked(Square square) const {
    return blockMap_.empty() ? !blockList_.empty() && isListed(square) : blockMap_[index(square)];
  }

  /// The blocked squares, row by row.
  std::vector<Square> blocks() const;

  /// Those without a given queen, in order.
  std::vector<int> openRows() const { return openLines(0); }
  std::vector<int> openColumns() const { return openLines(n_); }

  /// Whether the square is neither blocked nor attacked by a given queen. Where the givens
  /// contradict each other, no square is.
  bool permits(Square square) const { return isEmpty() || permitsAmongMarks(square); }

  /// Why `permits` is false.
  std::string explain(Square square) const;
  std::optional<Square> attackerOf(Square square) const;  ///< among the given queens

  /// Names two given queens that attack each other, or one on a blocked square.
  std::optional<std::string> contradiction() const;

  /// The same text for equal boards, however they were built. For an empty board, its size.
  std::string identity() const;

  /// The board with `queens` on it, and the squares that they and the givens attack. A board too
  /// large to take in gets a line of text instead.
  View draw(const std::vector<Square>& queens) const;

  /// The same for queens in the first rows.
  View drawRows(const Placement& queens) const;

 private:
  /// Above this size a bit for each square takes too much memory, so blocks are listed instead.
  static constexpr int largestMapped = 20'000;

  std::size_t index(Square square) const {
    return static_cast<std::size_t>(square.row) * n_ + square.column;
  }
  std::vector<int> openLines(int firstLine) const;
  [[gnu::cold, gnu::pure]] bool isListed(Square square) const;
  bool isMirrorImage(Square square) const {
    return blocksMirrorImages_ && square.row == 0 && 2 * square.column >= n_;
  }
  bool permitsAmongMarks(Square square) const;
  void requireOnBoard(Square square) const;

  int n_;
  std::set<Square> givens_;
  std::vector<bool> givenOnLine_;     // empty until a queen is given
  boost::dynamic_bitset<> blockMap_;  // row by row; empty until a square is blocked
  std::set<Square> blockList_;
  bool blocksMirrorImages_ = false;
  bool contradicts_ = false;
};

}  // namespace backtrack
