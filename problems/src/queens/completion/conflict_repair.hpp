// The local search of min-conflicts, one step at a time.
#pragma once

#include <backtrack/problems/queens/board.hpp>
#include <backtrack/values/random.hpp>

#include <cstdint>
#include <vector>

namespace backtrack::detail {

/// The open rows always hold a permutation of the open columns, so a queen's only conflicts are on
/// her diagonals, or with a block beneath her. Queen i is the one in the i-th open row.
class ConflictRepair {
 public:
  using Words = std::vector<std::uint64_t>;

  /// The board must outlive it.
  ConflictRepair(const QueensBoard& board, std::uint64_t seed);

  /// Places or moves so many queens, unless it ends before. Returns how many.
  std::uint64_t run(std::uint64_t steps);

  bool isSolved() const { return placed_ == count_ && suspects_.empty(); }

  /// A board with givens or blocks may have no solution, which local search cannot prove.
  bool hasGivenUp() const { return draws_ >= mostDraws_; }

  Placement solution() const;

  /// `restore` throws std::invalid_argument unless the words come from `state` on this board.
  Words state() const;
  void restore(const Words& state);

  /// Makes it stand at a solution that was found in another way.
  void adopt(const Placement& queens);

 private:
  void clearBoard();
  void placeNextQueen();
  void repair();
  void shake(int stuck);
  bool swapIfBetter(int queen, int other);
  int swapColumns(int queen, int other);

  Square squareOf(int queen) const { return {rows_[queen], columns_[queen]}; }
  int conflictsAt(Square square) const;
  bool isAtPeace(int queen) const;
  void mark(Square square, std::int16_t change);
  int put(int queen);
  int lift(int queen);
  int drawQueen(int least);

  const QueensBoard& board_;
  int n_;
  std::vector<int> rows_;
  int count_;
  std::uint64_t mostDraws_;

  Random random_;
  std::uint64_t draws_ = 0;
  int placed_ = 0;
  int failures_ = 0;  // the swaps in a row that were no better
  std::vector<int> columns_;
  std::vector<int> suspects_;  // of two placed queens that attack each other, one is here

  // The queens on each diagonal, the given ones included. Cache misses on these take most of the
  // time.
  std::vector<std::int16_t> rising_;
  std::vector<std::int16_t> falling_;
};

}  // namespace backtrack::detail
