// Sudoku as a constraint model: a variable for each cell, and an all-different for each row, column
// and box.
//
//   backtrack::first(backtrack::CspSudoku(puzzle, {.inference =
//   backtrack::csp::Inference::forward}));
#pragma once

#include <backtrack/constraints.hpp>
#include <backtrack/problems/sudoku/puzzle.hpp>

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace backtrack {

inline csp::Model sudokuModel(const SudokuPuzzle& puzzle) {
  puzzle.requireWellFormed();
  const int size = puzzle.size();
  csp::Model model;
  std::vector<csp::Variable> cells;
  for (int row = 1; row <= size; ++row) {
    const auto more = model.variables('r' + std::to_string(row) + 'c', size, 1, size);
    cells.insert(cells.end(), more.begin(), more.end());
  }
  for (int unit = 0; unit < 3 * size; ++unit) {
    std::vector<csp::Variable> members(size);
    for (int place = 0; place < size; ++place) members[place] = cells[puzzle.cellOf(unit, place)];
    model.require(csp::AllDifferent(members), puzzle.unitName(unit));
  }
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    if (puzzle.cells[cell] != 0) model.give(cells[cell], puzzle.cells[cell]);
  }
  return model;
}

/// The search of that model, with solutions and pictures in the puzzle's terms.
class CspSudoku : public csp::TextbookSearch {
 public:
  explicit CspSudoku(SudokuPuzzle puzzle, csp::Heuristics heuristics = {})
      : TextbookSearch(sudokuModel(puzzle), heuristics), puzzle_(std::move(puzzle)) {}

  SudokuCells solution() const {
    return {TextbookSearch::solution().begin(), TextbookSearch::solution().end()};
  }

  MoveFacts moveFacts(csp::Assignment move) const { return factsOf(move, cellFinder()); }
  NodeFacts nodeFacts() const { return factsHere(cellFinder()); }

  /// An open cell shows its domain.
  Grid view() const {
    Grid grid = puzzle_.draw(puzzle_.cells);
    for (csp::Variable x; x.index < grid.cells.size(); ++x.index) {
      Cell& cell = grid.cells[x.index];
      std::uint32_t values = 0;
      for (const csp::Value value : domains().values(x)) values |= 1U << value;
      if (values == 0) cell.mark = Mark::conflict;
      if (cell.mark != Mark::none) continue;
      if (domains().isAssigned(x))
        cell = {puzzle_.spell(static_cast<int>(domains().min(x))), Mark::placed};
      if (!domains().isAssigned(x) && domains().size(x) < puzzle_.size())
        cell = puzzle_.drawCandidates(values);
    }
    return grid;
  }

 private:
  csp::CellFinder cellFinder() const {
    return [this](csp::Assignment entry) {
      return puzzle_.positionOf(static_cast<int>(entry.variable.index));
    };
  }

  SudokuPuzzle puzzle_;
};

}  // namespace backtrack
