#include "commands.hpp"
#include "shared/constraint_options.hpp"
#include "shared/trial.hpp"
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

/// One puzzle's count is a search like any other too, which can then use every thread.
bool isOneSearch(const Puzzles& puzzles, const Request& request) {
  return puzzles.source->only() != nullptr && (request.needsTree() || request.counts());
}

Method solvePuzzles(const Puzzles& puzzles, const SudokuMethod& method, const Request& request) {
  if (!isOneSearch(puzzles, request)) {
    return direct([&puzzles, method](const Request& asked, Output& output) {
      return solveEachPuzzle(*puzzles.source, method, asked, output);
    });
  }
  const SudokuPuzzle& puzzle = puzzles.source->only()->puzzle;
  if (method.heuristics)
    return searchOnePuzzle(*puzzles.source, CspSudoku(puzzle, *method.heuristics));
  return searchOnePuzzle(*puzzles.source, Sudoku(puzzle, method.reasoning));
}

/// A batch makes the choice of lookahead itself, for each of its puzzles.
Names preferredForPuzzles(const Puzzles& puzzles, const Request& request) {
  if (request.uses(Shared::backtracking)) return {"csp"};
  if (request.uses(Shared::tree) || request.uses(Shared::explore)) return {"steps", "csp"};
  const bool isHard =
      isOneSearch(puzzles, request) &&
      !answersWithin(Sudoku(puzzles.source->only()->puzzle), guessesBeforeLookahead);
  return {isHard ? "lookahead" : "deduce", "csp"};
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
      .strategies =
          {{{"deduce", "Apply singles and locked candidates before each guess",
             "the givens or a guess, with all that can be deduced from them"},
            [](const Puzzles& puzzles, const Request& request) {
              return solvePuzzles(puzzles, {}, request);
            },
            [](const Puzzles&, const Request& request) { return lackOfModel(request); }},
           {{"lookahead", "Also try out each cell with two values; for hard, large puzzles",
             "the givens or a guess, with all that deductions and trials tell"},
            [](const Puzzles& puzzles, const Request& request) {
              return solvePuzzles(puzzles, {Sudoku::Reasoning::lookahead}, request);
            },
            [](const Puzzles&, const Request& request) { return lackOfModel(request); }},
           {{"csp", "An all-different constraint for each row, column and box", constraintNode},
            [](const Puzzles& puzzles, const Request& request) {
              return solvePuzzles(puzzles, {.heuristics = readHeuristics(request)}, request);
            }},
           {{"steps", "As deduce, with each deduction as a step of its own; for watching",
             "the givens, a deduction or a guess"},
            [](const Puzzles& puzzles, const Request&) {
              return searchOnePuzzle(*puzzles.source, SudokuSteps(puzzles.source->only()->puzzle));
            },
            [](const Puzzles& puzzles, const Request& request) {
              if (request.uses(Shared::compare) && !request.strategy())
                return Objection(notForThisInput);
              return puzzles.source->only() == nullptr ? "takes one puzzle" : lackOfModel(request);
            }}},
      .identify = identifyPuzzles,
      .prefer = preferredForPuzzles};
}

}  // namespace backtrack::cli
