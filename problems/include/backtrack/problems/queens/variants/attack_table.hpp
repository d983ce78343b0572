// A variant's attack relation as sets of squares, worked out once for PeacefulQueens.
#pragma once

#include <backtrack/problems/queens/board.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace backtrack::detail {

/// A set of squares is a few words, each with as many whole rows as fit. After each row comes one
/// more bit, its end, which no set holds. A move is a bit: a square, or an end to leave that row
/// empty.
///
/// On a board that is taller than wide, "row" means column. Under a symmetry only the upper half of
/// the rows is kept, since it decides the rest.
struct AttackTable {
  using Set = std::array<std::uint64_t, QueensVariant::maxSize>;
  enum class RowOrder : std::uint8_t { fromTop, fromMiddle };

  AttackTable(const QueensBoard& puzzle, RowOrder order);

  std::optional<int> bitOf(Square square) const;
  Set setOf(const std::function<bool(Square)>& isMember) const;

  /// The squares that a move leaves free.
  const std::uint64_t* sparedBy(int move) const { return &spared[move * words]; }

  /// The rows of one word that hold a square: adding ones to such a row carries into its end.
  int countRows(std::uint64_t squares) const {
    return std::popcount((squares + rowSquares) & rowEnds);
  }

  /// The regions that hold a square of the set, whose words before `firstWord` count as empty.
  int countRegions(const Set& squares, int firstWord) const;

  /// "row 3, column 2", or "leave row 3 empty".
  std::string describe(int move) const;

  QueensBoard board;
  bool isTransposed;
  int rowLength;
  int rowsPerWord;
  int rowsPerOrbit;       ///< of those that are kept
  std::vector<int> rows;  ///< in the order of their bits
  int words;

  std::uint64_t rowEnds = 0;  ///< in any word
  std::uint64_t rowSquares = 0;
  std::array<std::uint64_t, 64> rowAround{};  ///< for each bit of a word, its row with the end

  std::vector<Squares> orbits;  ///< for each move, the queens that it places
  std::vector<std::uint64_t> spared;
  std::vector<Set> regions;
};

}  // namespace backtrack::detail
