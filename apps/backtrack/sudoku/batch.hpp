// The sudoku command's plain run: puzzles stream in, each is searched on one of the threads, and
// the answers come out in the order of the input.
#pragma once

#include "text.hpp"

#include <backtrack/cli/method.hpp>
#include <backtrack/constraints/textbook/heuristics.hpp>

#include <optional>

namespace backtrack::cli {

/// With heuristics, it searches each puzzle's constraint model.
Outcome solveEachPuzzle(PuzzleSource& source, std::optional<csp::Heuristics> heuristics,
                        const Request& request, Output& output);

}  // namespace backtrack::cli
