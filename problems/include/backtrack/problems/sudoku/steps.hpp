// Sudoku one step at a time, for watching. It makes the guesses of `Sudoku`, and each deduction
// between them is a move of its own, with no alternative.
//
//   backtrack::first(backtrack::SudokuSteps(puzzle)).statistics.nodes;   // one for each step
#pragma once

#include <backtrack/node_facts.hpp>
#include <backtrack/problems/sudoku.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace backtrack {

class SudokuSteps {
 public:
  struct Step {
    enum class Kind : std::uint8_t { guess, onlyValue, onlyPlace, locked };

    Kind kind = Kind::guess;
    SudokuEntry entry{};
    int unit = 0;       ///< in which the value has one place, or has all its places in...
    int otherUnit = 0;  ///< ...this one, whose other cells lose it
  };

  explicit SudokuSteps(SudokuPuzzle puzzle);

  std::vector<Step> candidates() const;
  void apply(const Step& step);
  void undo(const Step& step);
  bool isComplete() const;

  SudokuCells solution() const { return nodes_.back().filled; }
  std::string describe(const Step& step) const;
  MoveFacts moveFacts(const Step& step) const;
  NodeFacts nodeFacts() const;
  Grid view() const;

 private:
  struct Node {
    SudokuCells filled;
    std::vector<std::uint32_t> marks;  ///< for each open cell, a bit for each value from 1
    Step step{};                       ///< that led here
  };

  std::vector<int> placesOf(int value, int unit) const;
  std::optional<std::string> contradiction() const;
  std::optional<Step> findSingle() const;
  std::optional<Step> findLocked() const;
  void write(SudokuEntry entry);

  SudokuPuzzle puzzle_;
  Sudoku guesser_;
  std::vector<Node> nodes_;
};

}  // namespace backtrack
