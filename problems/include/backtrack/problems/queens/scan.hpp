// N-Queens row by row, comparing each new queen with every earlier one.
//
//   backtrack::count(backtrack::ScanQueens(8)).statistics.nodes;   // 2,057
#pragma once

#include <backtrack/conflict_set.hpp>
#include <backtrack/problems/queens/placement.hpp>

#include <algorithm>
#include <ranges>
#include <string>

namespace backtrack {

/// A move is the column of the next row's queen.
class ScanQueens {
 public:
  static constexpr int maxSize = 1000;

  explicit ScanQueens(int n) : n_(requireBoardSize(n, maxSize)) {}

  auto candidates() const { return std::views::iota(0, n_); }

  bool allows(int column) const { return firstAttacker(column) == row(); }
  void apply(int column) { queens_.push_back(column); }
  void undo(int /*column*/) { queens_.pop_back(); }
  bool isComplete() const { return row() == n_; }

  ConflictSet conflictsOf(int column) const {
    return allows(column) ? ConflictSet::everything() : ConflictSet{firstAttacker(column)};
  }
  int checksOf(int column) const { return std::min(firstAttacker(column) + 1, row()); }

  const Placement& solution() const { return queens_; }
  std::string describe(int column) const { return describeSquare(row(), column); }
  std::string explain(int column) const { return explainAttack(moveFacts(column)); }
  MoveFacts moveFacts(int column) const {
    if (allows(column)) return {.cell = {{row(), column}}};
    return {.cell = {{row(), column}},
            .conflict = {{firstAttacker(column), queens_[firstAttacker(column)]}}};
  }
  View view() const { return drawBoard(n_, queens_); }
  bool operator==(const ScanQueens&) const = default;

 private:
  int row() const { return static_cast<int>(queens_.size()); }

  /// Its row; or this row, if there is none.
  int firstAttacker(int column) const {
    int earlier = 0;
    while (earlier < row() && !attacks(row(), column, earlier, queens_[earlier])) ++earlier;
    return earlier;
  }

  int n_;
  Placement queens_;
};

}  // namespace backtrack
