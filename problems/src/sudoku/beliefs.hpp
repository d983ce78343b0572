#pragma once

#include <backtrack/problems/sudoku/pencil_marks.hpp>
#include <backtrack/problems/sudoku/puzzle.hpp>

#include <vector>

namespace backtrack {

/// Puts the likeliest entry of the choice first. `open` has all entries that the open cells may
/// still take, those of the choice among them.
void sortByLikelihood(SudokuChoice& choice, const std::vector<SudokuEntry>& open,
                      const SudokuPuzzle& puzzle);

}  // namespace backtrack
