// Queens of which none attacks another, under any attack relation: on a rectangle or a torus, with
// knights' moves, in regions, or turned into themselves.
//
//   backtrack::all(backtrack::PeacefulQueens({.rows = 4, .columns = 6})).value.size();   // 46
#pragma once

#include <backtrack/problems/queens/board.hpp>
#include <backtrack/problems/queens/variants/attack_table.hpp>
#include <backtrack/set_bits.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace backtrack {

/// A node has the set of squares that are still free, and a move takes out those that it attacks.
/// The moves are the free squares of the first row that has any and, if there are rows to spare,
/// leaving that row empty. A node with too few such rows for its queens is a dead end.
///
/// A board that is taller than wide is filled column by column. Given queens stand at the root.
class PeacefulQueens {
 public:
  /// Throws std::invalid_argument for a side above `QueensVariant::maxSize`, or for domination.
  explicit PeacefulQueens(const QueensBoard& board)
      : PeacefulQueens(board, Table::RowOrder::fromTop) {}
  explicit PeacefulQueens(const QueensVariant& variant) : PeacefulQueens(QueensBoard(variant)) {}

  SetBits candidates() const { return SetBits(here().moves); }

  /// A move counts its bit from the start of the first word that has a free square.
  void apply(int move) {
    Node& parent = path_[depth_];
    Node& node = path_[++depth_];
    const bool leavesRowEmpty = (table_->rowEnds >> (move & 63) & 1) != 0;
    parent.taken = 64 * parent.firstWord + move;
    node.orbitsLeft = parent.orbitsLeft - (leavesRowEmpty ? 0 : 1);
    open(node, parent, table_->sparedBy(parent.taken));
  }

  void undo(int /*move*/) { --depth_; }

  bool isComplete() const { return here().orbitsLeft == 0; }

  Squares solution() const;
  std::string describe(int move) const { return table_->describe(64 * here().firstWord + move); }
  View view() const { return board().draw(solution()); }
  const QueensBoard& board() const { return table_->board; }

 private:
  friend class PeacefulQueensCounter;
  friend class PeacefulQueensMrv;
  using Table = detail::AttackTable;

  struct Node {
    std::uint64_t moves = 0;  ///< bits of the first word
    int orbitsLeft = 0;       ///< without a symmetry, an orbit is one queen
    int firstWord = 0;        ///< of `free` that has a square; those before it are stale
    int taken = 0;            ///< the move to the next node of the path, as the table numbers it
    Table::Set free{};
  };

  PeacefulQueens(const QueensBoard& board, Table::RowOrder order);

  const Node& here() const { return path_[depth_]; }

  /// Keeps what is `spared` of the parent's free squares, and finds the node's moves.
  void open(Node& node, const Node& parent, const std::uint64_t* spared) const {
    const Table& table = *table_;
    node.moves = 0;
    if (node.orbitsLeft <= 0) return;
    int spareRows = -node.orbitsLeft * table.rowsPerOrbit;
    int first = 0;
    for (int word = table.words - 1; word >= parent.firstWord; --word) {
      node.free[word] = parent.free[word] & spared[word];
      spareRows += table.countRows(node.free[word]);
      if (node.free[word] != 0) first = word;
    }
    node.firstWord = first;
    if (spareRows < 0 || lacksRegions(node)) return;
    const std::uint64_t firstRow = table.rowAround[std::countr_zero(node.free[first])];
    node.moves = firstRow & (node.free[first] | (spareRows > 0 ? table.rowEnds : 0));
  }

  /// Each queen needs a region too. With few queens left, trying is quicker than asking.
  bool lacksRegions(const Node& node) const {
    constexpr int few = 5;
    return !table_->regions.empty() && node.orbitsLeft > few &&
           table_->countRegions(node.free, node.firstWord) < node.orbitsLeft;
  }

  std::shared_ptr<const Table> table_;
  Squares standing_;  // at the root
  std::vector<Node> path_;
  std::size_t depth_ = 0;
};

}  // namespace backtrack
