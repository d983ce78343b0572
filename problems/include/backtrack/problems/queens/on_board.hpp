// Puts a row-by-row strategy on a board with given queens and blocked squares.
//
//   backtrack::QueensBoard board(8);
//   board.place({3, 1});  board.place({4, 3});
//   backtrack::count(backtrack::QueensOnBoard<backtrack::MarkersQueens>(board)).value;   // 2
#pragma once

#include <backtrack/conflict_set.hpp>
#include <backtrack/node_facts.hpp>
#include <backtrack/problem.hpp>
#include <backtrack/problems/queens/bitmask.hpp>
#include <backtrack/problems/queens/board.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace backtrack {

/// The strategy's own tree, less the squares that the board does not permit. A given queen is
/// placed like any other, when her row comes: her square is the only one that the row permits.
template <class Strategy>
class QueensOnBoard {
 public:
  static constexpr int maxSize = Strategy::maxSize;

  explicit QueensOnBoard(const QueensBoard& board)
      : strategy_(board.size()), board_(std::make_shared<const QueensBoard>(board)) {}

  auto candidates() const { return strategy_.candidates(); }

  bool allows(int move) const {
    if constexpr (HasAllows<Strategy>) {
      if (!strategy_.allows(move)) return false;
    }
    return board_->permits(squareOf(move));
  }

  void apply(int move) {
    strategy_.apply(move);
    ++row_;
  }

  void undo(int move) {
    --row_;
    strategy_.undo(move);
  }

  bool isComplete() const { return strategy_.isComplete(); }

  ConflictSet conflictsOf(int move) const
    requires HasConflictsOf<Strategy>
  {
    return board_->permits(squareOf(move)) ? strategy_.conflictsOf(move) : ConflictSet{};
  }
  int checksOf(int move) const
    requires HasChecksOf<Strategy>
  {
    return strategy_.checksOf(move);
  }

  const Placement& solution() const { return strategy_.solution(); }
  std::string describe(int move) const { return strategy_.describe(move); }

  std::string explain(int move) const {
    if constexpr (HasExplain<Strategy>) {
      if (board_->permits(squareOf(move))) return strategy_.explain(move);
    }
    return board_->explain(squareOf(move));
  }

  MoveFacts moveFacts(int move) const {
    if constexpr (HasMoveFacts<Strategy>) {
      if (board_->permits(squareOf(move))) return strategy_.moveFacts(move);
    }
    return {.cell = squareOf(move), .conflict = board_->attackerOf(squareOf(move))};
  }

  NodeFacts nodeFacts() const {
    if constexpr (HasNodeFacts<Strategy>) return strategy_.nodeFacts();
    return {};
  }

  View view() const {
    return board_->draw(toSquares({solution().begin(), solution().begin() + row_}));
  }
  bool operator==(const QueensOnBoard&) const = default;

 private:
  Square squareOf(int move) const {
    if constexpr (requires { strategy_.columnOf(move); }) return {row_, strategy_.columnOf(move)};
    return {row_, move};
  }

  Strategy strategy_;
  std::shared_ptr<const QueensBoard> board_;
  int row_ = 0;
};

/// One more mask for each row keeps it true that no square is offered and then rejected. This one
/// also remembers its queens, so unlike BitmaskQueens it has a `view`.
template <>
class QueensOnBoard<BitmaskQueens> {
 public:
  static constexpr int maxSize = BitmaskQueens::maxSize;

  explicit QueensOnBoard(const QueensBoard& board)
      : strategy_(board.size()),
        board_(std::make_shared<const QueensBoard>(board)),
        permitted_(board.size()),
        queens_(board.size()) {
    for (int row = 0; row < board.size(); ++row) {
      for (int column = 0; column < board.size(); ++column) {
        if (board.permits({row, column})) permitted_[row] |= std::uint64_t{1} << column;
      }
    }
  }

  SetBits candidates() const { return SetBits(strategy_.candidates().word() & permitted_[row_]); }

  void apply(int column) {
    strategy_.apply(column);
    queens_[row_++] = column;
  }

  void undo(int column) {
    strategy_.undo(column);
    --row_;
  }

  bool isComplete() const { return strategy_.isComplete(); }

  const Placement& solution() const { return queens_; }
  std::string describe(int column) const { return strategy_.describe(column); }
  MoveFacts moveFacts(int column) const { return strategy_.moveFacts(column); }
  View view() const { return board_->draw(toSquares({queens_.begin(), queens_.begin() + row_})); }

 private:
  BitmaskQueens strategy_;
  std::shared_ptr<const QueensBoard> board_;
  std::vector<std::uint64_t> permitted_;
  Placement queens_;
  int row_ = 0;
};

}  // namespace backtrack
