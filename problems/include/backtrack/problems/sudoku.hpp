// Sudoku as a person plays it: deduce all that follows, and only then guess where the choice is
// narrowest.
//
//   backtrack::count(backtrack::Sudoku(puzzle), {.solutionLimit = 2}).value;   // 1 if it is unique
#pragma once

#include <backtrack/problems/sudoku/pencil_marks.hpp>
#include <backtrack/problems/sudoku/puzzle.hpp>

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace backtrack {

/// A move is a guess. The marks are small, so each node has its own and `undo` drops them.
class Sudoku {
 public:
  enum class Reasoning : std::uint8_t {
    deduction,
    lookahead,  ///< also tries out each cell with two values: slower nodes, but far fewer
  };

  /// Throws std::invalid_argument unless the puzzle is well formed. Givens may clash.
  explicit Sudoku(SudokuPuzzle puzzle, Reasoning reasoning = Reasoning::deduction);

  SudokuChoice candidates() const;
  void apply(SudokuEntry guess);
  void undo(SudokuEntry guess);
  bool isComplete() const;

  SudokuCells solution() const;
  std::string describe(SudokuEntry guess) const { return puzzle_.describe(guess); }
  MoveFacts moveFacts(SudokuEntry guess) const { return {.cell = puzzle_.positionOf(guess.cell)}; }
  Grid view() const;
  bool operator==(const Sudoku&) const = default;

 private:
  template <int BoxRows, int BoxColumns = BoxRows>
  using Path = std::vector<PencilMarks<BoxRows, BoxColumns>>;

  template <class Marks>
  bool reason(Marks& marks);

  SudokuPuzzle puzzle_;
  Reasoning reasoning_;
  std::variant<Path<2>, Path<3>, Path<4>, Path<5>, Path<2, 3>, Path<3, 2>, Path<2, 4>, Path<4, 2>,
               Path<3, 4>, Path<4, 3>>
      path_;
  std::vector<SudokuEntry> guesses_;
  std::vector<SudokuChoice> choices_;  // with lookahead: of each node on the path
  bool failed_ = false;
};

}  // namespace backtrack
