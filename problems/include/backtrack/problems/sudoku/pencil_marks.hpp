// Where each value of a Sudoku may still go, and the deductions that narrow this down.
//
//   backtrack::PencilMarks<3> marks;
//   marks.write({.cell = 0, .value = 5});
//   if (marks.deduce() && !marks.isSolved()) tryEach(marks.narrowestChoice());
#pragma once

#include <backtrack/problems/sudoku/puzzle.hpp>

#include <boost/container/static_vector.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <type_traits>

namespace backtrack {

/// Entries of which every solution has exactly one.
using SudokuChoice = boost::container::static_vector<SudokuEntry, 25>;

/// A band is a row of boxes. For each value, a band is one word with a bit for each of its cells,
/// so a few operations examine all of its rows and boxes at once. The shape of a box is
/// one of `sudokuBoxes`.
template <int BoxRows, int BoxColumns = BoxRows>
class PencilMarks {
 public:
  static constexpr int size = BoxRows * BoxColumns;
  static constexpr int bands = BoxColumns;
  static constexpr int bandCells = BoxRows * size;

  /// Enough for a band, and for a row from each band.
  static constexpr int wordBits = std::max(BoxRows, bands) * size;
  using Word = std::conditional_t<wordBits <= 32, std::uint32_t,
                                  std::conditional_t<wordBits <= 64, std::uint64_t, __uint128_t>>;

  /// Any value may go anywhere.
  PencilMarks();

  /// Erases the other values from the entry's cell.
  void write(SudokuEntry entry);

  /// Applies singles and locked candidates until nothing changes. False on a contradiction.
  bool deduce();

  // These need a `deduce` that succeeded.

  bool isSolved() const;

  /// The marks of all cells together.
  int count() const;

  SudokuChoice valuesOf(int cell) const;

  /// The values of a cell with the fewest, or the two places of a value if that is fewer.
  SudokuChoice narrowestChoice() const;

  /// The cells that have just one value left.
  SudokuCells settledCells() const;

  bool operator==(const PencilMarks&) const = default;

 private:
  Word lockCandidates();
  Word settleSingles(int band);
  std::optional<int> busiestPair() const;

  std::array<std::array<Word, size>, bands> places_;  // by band, then by value - 1
};

}  // namespace backtrack
