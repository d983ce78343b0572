#include "commands.hpp"
#include "shared/constraint_options.hpp"
#include "sudoku/batch.hpp"
#include "sudoku/text.hpp"

#include <backtrack/problems/sudoku.hpp>
#include <backtrack/problems/sudoku/csp.hpp>
#include <backtrack/problems/sudoku/steps.hpp>

#include <stdexcept>

namespace backtrack::cli {
namespace {

struct Puzzles {
  std::shared_ptr<PuzzleSource> source;
  csp::Heuristics heuristics;
};

Puzzles readPuzzles(const Request& request) {
  Puzzles puzzles{std::make_shared<PuzzleSource>(request), readHeuristics(request)};
  if (request.needsTree() && puzzles.source->only() == nullptr) {
    throw std::invalid_argument(
        "there are several puzzles, each with a search tree of its own; to watch, measure, steer, "
        "save or share out a search, give just one");
  }
  return puzzles;
}

template <class P>
Method searchOnePuzzle(const PuzzleSource& source, P problem) {
  const NumberedPuzzle* only = source.only();
  source.noteClash(*only);
  const auto print = [only](std::string& out, const SudokuCells& cells, Format format) {
    printSudoku(out, only->puzzle, cells, format);
  };
  Method method = search(std::move(problem), print, {.blocks = true});
  method.defaultLimit = 1;
  return method;
}

Method solvePuzzles(const Puzzles& puzzles, std::optional<csp::Heuristics> heuristics,
                    const Request& request) {
  // One puzzle's count is a search like any other too, which can then use every thread.
  const NumberedPuzzle* only = puzzles.source->only();
  if (only == nullptr || !(request.needsTree() || request.counts())) {
    return direct([&puzzles, heuristics](const Request& asked, Output& output) {
      return solveEachPuzzle(*puzzles.source, heuristics, asked, output);
    });
  }
  return heuristics ? searchOnePuzzle(*puzzles.source, CspSudoku(only->puzzle, *heuristics))
                    : searchOnePuzzle(*puzzles.source, Sudoku(only->puzzle));
}

std::string identifyPuzzles(const Puzzles& puzzles) {
  const NumberedPuzzle* only = puzzles.source->only();
  if (only == nullptr) return "several";  // which have no checkpoint
  const SudokuPuzzle& puzzle = only->puzzle;
  const std::string boxes =
      puzzle.boxRows == 0 ? "" : " with boxes " + toText(puzzle.boxRows) + " high";
  return toText(puzzle.cells) + boxes + " in " + puzzle.alphabet + " by " +
         identifyHeuristics(puzzles.heuristics);
}

}  // namespace

Command sudokuCommand() {
  return Definition<Puzzles>{
      .about =
          {.name = "sudoku",
           .arguments = "FILE|PUZZLE",
           .summary = "Solve Sudoku puzzles from 4x4 to 25x25, and tell which are unique",
           .examples = {"puzzles.txt --format compact", "1..4..1..3..4..3 --count",
                        "puzzle.txt --inference forward --stats"},
           .options = withConstraintOptions(
               {{"boxes", "ROWSxCOLUMNS",
                 "The shape of the boxes, if they are not square; by default wider than high"}})},
      .read = readPuzzles,
      .strategies = {{{"deduce", "Apply singles and locked candidates before each guess",
                       "the givens or a guess, with all that can be deduced from them"},
                      [](const Puzzles& puzzles, const Request& request) {
                        return solvePuzzles(puzzles, std::nullopt, request);
                      },
                      [](const Puzzles&, const Request& request) { return lackOfModel(request); }},
                     {{"csp", "An all-different constraint for each row, column and box",
                       constraintNode},
                      [](const Puzzles& puzzles, const Request& request) {
                        return solvePuzzles(puzzles, readHeuristics(request), request);
                      }},
                     {{"steps", "As deduce, with each deduction as a step of its own; for watching",
                       "the givens, a deduction or a guess"},
                      [](const Puzzles& puzzles, const Request&) {
                        return searchOnePuzzle(*puzzles.source,
                                               SudokuSteps(puzzles.source->only()->puzzle));
                      },
                      [](const Puzzles& puzzles, const Request& request) {
                        if (request.uses(Shared::compare) && !request.strategy())
                          return Objection(notForThisInput);
                        return puzzles.source->only() == nullptr ? "takes one puzzle"
                                                                 : lackOfModel(request);
                      }}},
      .identify = identifyPuzzles,
      .prefer = [](const Puzzles&, const Request& request) {
        if (request.uses(Shared::backtracking)) return Names{"csp"};
        const bool draws = request.uses(Shared::tree) || request.uses(Shared::explore);
        return Names{draws ? "steps" : "deduce", "csp"};
      }};
}

}  // namespace backtrack::cli
