// The solutions of PeacefulQueens in another order, which meets the first one of a large board
// soon.
//
//   backtrack::first(backtrack::PeacefulQueensMrv({.rows = 50, .columns = 50, .superqueens =
//   true}));
#pragma once

#include <backtrack/problems/queens/variants/peaceful.hpp>

#include <string>
#include <vector>

namespace backtrack {

/// Fills the row with the fewest free squares next, and tries those in a fixed, shuffled order.
class PeacefulQueensMrv {
 public:
  /// Throws std::invalid_argument where PeacefulQueens does.
  explicit PeacefulQueensMrv(const QueensBoard& board)
      : queens_(board, detail::AttackTable::RowOrder::fromMiddle) {}
  explicit PeacefulQueensMrv(const QueensVariant& variant)
      : PeacefulQueensMrv(QueensBoard(variant)) {}

  std::vector<int> candidates() const;
  void apply(int move) { queens_.apply(move); }
  void undo(int move) { queens_.undo(move); }
  bool isComplete() const { return queens_.isComplete(); }

  Squares solution() const { return queens_.solution(); }
  std::string describe(int move) const { return queens_.describe(move); }
  View view() const { return queens_.view(); }
  const QueensBoard& board() const { return queens_.board(); }

 private:
  PeacefulQueens queens_;
};

}  // namespace backtrack
