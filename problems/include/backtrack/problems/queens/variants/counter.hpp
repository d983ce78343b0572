// Counts the solutions of PeacefulQueens without visiting each.
//
//   backtrack::QueensVariant variant{.rows = 8, .columns = 8, .queens = 3};
//   backtrack::count(backtrack::PeacefulQueensCounter(variant)).value;   // 10,320
#pragma once

#include <backtrack/problems/queens/variants/peaceful.hpp>
#include <backtrack/set_bits.hpp>

#include <cstdint>
#include <string>

namespace backtrack {

/// The same search, with three savings that a listing cannot have:
///  - It starts from the middle row, whose queen attacks the most.
///  - Where the board equals its mirror image, half of that row counts for the other half.
///  - It stops two queens early, and counts the pairs of free squares that are at peace. If each
///    row that is left needs a queen, it stops three early.
class PeacefulQueensCounter {
 public:
  /// Throws std::invalid_argument where PeacefulQueens does.
  explicit PeacefulQueensCounter(const QueensBoard& board);
  explicit PeacefulQueensCounter(const QueensVariant& variant)
      : PeacefulQueensCounter(QueensBoard(variant)) {}

  SetBits candidates() const { return queens_.candidates(); }
  void apply(int move) { queens_.apply(move); }
  void undo(int move) { queens_.undo(move); }

  bool isComplete() const {
    const auto& node = queens_.here();
    return node.moves != 0 ? node.orbitsLeft <= 2 || hasThreeRowsToFill() : node.orbitsLeft == 0;
  }

  std::uint64_t multiplicity() const {
    const bool isDoubled = (doubledMoves_ >> (queens_.path_[0].taken & 63) & 1) != 0;
    return countEndings() * (isDoubled ? 2 : 1);
  }

  std::string describe(int move) const { return queens_.describe(move); }
  View view() const { return queens_.view(); }

 private:
  bool hasThreeRowsToFill() const {
    const auto& node = queens_.here();
    const detail::AttackTable& table = *queens_.table_;
    return node.orbitsLeft == 3 && (node.moves & table.rowEnds) == 0 && table.rowsPerOrbit == 1;
  }

  std::uint64_t countEndings() const;
  std::uint64_t countSingles() const;
  std::uint64_t countPairs() const;
  std::uint64_t countTriples() const;

  PeacefulQueens queens_;
  std::uint64_t doubledMoves_ = 0;  // of the root
};

}  // namespace backtrack
