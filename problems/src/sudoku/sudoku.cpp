#include "sudoku/lookahead.hpp"

#include <backtrack/problems/sudoku.hpp>

#include <iterator>
#include <utility>

namespace backtrack {

/// False on a contradiction.
template <class Marks>
bool Sudoku::reason(Marks& marks) {
  if (reasoning_ == Reasoning::deduction) return marks.deduce();
  Lookahead lookahead(marks);
  const bool isPossible = lookahead.narrow();
  choices_.push_back(isPossible ? lookahead.guesses(puzzle_) : SudokuChoice());
  return isPossible;
}

Sudoku::Sudoku(SudokuPuzzle puzzle, Reasoning reasoning)
    : puzzle_(std::move(puzzle)), reasoning_(reasoning) {
  puzzle_.requireWellFormed();
  const SudokuBox box = puzzle_.box();
  if (box == SudokuBox{3, 3}) path_ = Path<3>();
  if (box == SudokuBox{4, 4}) path_ = Path<4>();
  if (box == SudokuBox{5, 5}) path_ = Path<5>();
  if (box == SudokuBox{2, 3}) path_ = Path<2, 3>();
  if (box == SudokuBox{3, 2}) path_ = Path<3, 2>();
  if (box == SudokuBox{2, 4}) path_ = Path<2, 4>();
  if (box == SudokuBox{4, 2}) path_ = Path<4, 2>();
  if (box == SudokuBox{3, 4}) path_ = Path<3, 4>();
  if (box == SudokuBox{4, 3}) path_ = Path<4, 3>();
  const auto start = [this](auto& path) {
    auto& marks = path.emplace_back();
    for (int cell = 0; cell < std::ssize(puzzle_.cells); ++cell) {
      if (puzzle_.cells[cell] != 0) marks.write({cell, puzzle_.cells[cell]});
    }
    return reason(marks);
  };
  failed_ = !std::visit(start, path_);
}

SudokuChoice Sudoku::candidates() const {
  if (failed_) return {};
  if (reasoning_ == Reasoning::lookahead) return choices_.back();
  return std::visit([](const auto& path) { return path.back().narrowestChoice(); }, path_);
}

void Sudoku::apply(SudokuEntry guess) {
  const auto descend = [this, guess](auto& path) {
    path.push_back(path.back());
    path.back().write(guess);
    return reason(path.back());
  };
  failed_ = !std::visit(descend, path_);
  guesses_.push_back(guess);
}

void Sudoku::undo(SudokuEntry /*guess*/) {
  guesses_.pop_back();
  if (reasoning_ == Reasoning::lookahead) choices_.pop_back();
  std::visit([](auto& path) { path.pop_back(); }, path_);
  failed_ = false;
}

bool Sudoku::isComplete() const {
  return !failed_ && std::visit([](const auto& path) { return path.back().isSolved(); }, path_);
}

SudokuCells Sudoku::solution() const {
  return std::visit([](const auto& path) { return path.back().settledCells(); }, path_);
}

Grid Sudoku::view() const {
  if (!failed_) return puzzle_.draw(solution());
  if (guesses_.empty()) return puzzle_.draw(puzzle_.cells);

  // Marks that contradict each other mean nothing, so this shows the guess on those before it.
  const auto settledBefore = [](const auto& path) { return path[path.size() - 2].settledCells(); };
  Grid grid = puzzle_.draw(std::visit(settledBefore, path_));
  grid.cells[guesses_.back().cell] = {puzzle_.spell(guesses_.back().value), Mark::conflict};
  return grid;
}

}  // namespace backtrack
