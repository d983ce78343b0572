// Where the sudoku command's puzzles come from, and how it prints their solutions.
#pragma once

#include <backtrack/cli/request.hpp>
#include <backtrack/problems/sudoku/reader.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace backtrack::cli {

struct NumberedPuzzle {
  SudokuPuzzle puzzle;
  std::size_t line = 0;
};

/// The puzzles of a file, or the one typed as the argument.
class PuzzleSource {
 public:
  /// Reads as far as the second puzzle. Throws if there is no first.
  explicit PuzzleSource(const Request& request);
  PuzzleSource(const PuzzleSource&) = delete;
  PuzzleSource& operator=(const PuzzleSource&) = delete;
  ~PuzzleSource() = default;

  /// Null if there are several.
  const NumberedPuzzle* only() const { return opening_.size() == 1 ? &opening_.front() : nullptr; }

  std::optional<NumberedPuzzle> next();

  /// Tells the user if the puzzle's givens clash.
  void noteClash(const NumberedPuzzle& numbered) const;

 private:
  std::optional<NumberedPuzzle> read();

  InputFile file_;
  LineReader lines_;
  SudokuReader reader_;
  std::vector<NumberedPuzzle> opening_;
  std::size_t taken_ = 0;
};

/// Prints in the alphabet of the puzzle.
void printSudoku(std::string& out, const SudokuPuzzle& puzzle, const SudokuCells& cells,
                 Format format);

}  // namespace backtrack::cli
