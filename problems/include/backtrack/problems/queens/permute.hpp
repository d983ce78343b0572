// N-Queens by generate and test: try every permutation of the columns, and look at the diagonals
// only when the board is full. The baseline that backtracking improves on.
//
//   backtrack::count(backtrack::PermuteQueens(8)).statistics.nodes;   // 109,601
#pragma once

#include <backtrack/node_facts.hpp>
#include <backtrack/problems/queens/placement.hpp>

#include <numeric>
#include <ranges>
#include <string>
#include <utility>

namespace backtrack {

/// A move is the row whose column is swapped into the next row.
class PermuteQueens {
 public:
  static constexpr int maxSize = 1000;

  explicit PermuteQueens(int n) : n_(requireBoardSize(n, maxSize)), columns_(n) {
    std::iota(columns_.begin(), columns_.end(), 0);
  }

  auto candidates() const { return std::views::iota(row_, n_); }
  void apply(int from) { std::swap(columns_[row_++], columns_[from]); }
  void undo(int from) { std::swap(columns_[--row_], columns_[from]); }

  /// A full board that fails the test has no candidates, so it is a dead end.
  bool isComplete() const { return row_ == n_ && firstAttackedRow() == n_; }

  const Placement& solution() const { return columns_; }
  int columnOf(int from) const { return columns_[from]; }
  std::string describe(int from) const { return describeSquare(row_, columnOf(from)); }
  MoveFacts moveFacts(int from) const { return {.cell = {{row_, columnOf(from)}}}; }
  NodeFacts nodeFacts() const {
    const int row = row_ == n_ ? firstAttackedRow() : n_;
    if (row == n_) return {};
    return {.failure = "the queen at " + describeSquare(row, columns_[row]) + " is " +
                       explainAttack({columns_.begin(), columns_.begin() + row}, columns_[row])};
  }
  View view() const { return drawBoard(n_, {columns_.begin(), columns_.begin() + row_}); }
  bool operator==(const PermuteQueens&) const = default;

 private:
  /// The number of rows, if there is none.
  int firstAttackedRow() const {
    for (int row = 1; row < n_; ++row) {
      for (int earlier = 0; earlier < row; ++earlier) {
        if (attacks(row, columns_[row], earlier, columns_[earlier])) return row;
      }
    }
    return n_;
  }

  int n_;
  int row_ = 0;
  Placement columns_;
};

}  // namespace backtrack
