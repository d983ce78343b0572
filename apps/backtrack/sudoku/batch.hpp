// The sudoku command's plain run: puzzles stream in, each is searched on one of the threads, and
// the answers come out in the order of the input.
#pragma once

#include "text.hpp"

#include <backtrack/cli/method.hpp>
#include <backtrack/constraints/textbook/heuristics.hpp>
#include <backtrack/problems/sudoku.hpp>

#include <cstdint>
#include <optional>

namespace backtrack::cli {

/// By default, a puzzle that deduction has not solved within so many guesses gets lookahead.
inline constexpr std::uint64_t guessesBeforeLookahead = 4096;

struct SudokuMethod {
  Sudoku::Reasoning reasoning = Sudoku::Reasoning::deduction;
  std::optional<csp::Heuristics> heuristics{};  ///< for a search of the constraint model instead
};

Outcome solveEachPuzzle(PuzzleSource& source, const SudokuMethod& method, const Request& request,
                        Output& output);

}  // namespace backtrack::cli
