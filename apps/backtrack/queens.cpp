#include "commands.hpp"
#include "constraint_options.hpp"
#include "queens/direct.hpp"
#include "queens/input.hpp"
#include "queens/printing.hpp"

#include <backtrack/problems/queens.hpp>
#include <backtrack/problems/queens/csp.hpp>

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace backtrack::cli {
namespace {

/// Past this size, a search may run for ages below a start that no least board has.
constexpr int maxUniqueQueensSize = 32;

/// The least board of a class comes before its mirror image, so under --unique the search can leave
/// out the right half of the first row.
QueensBoard boardToSearch(const QueensInput& input) {
  QueensBoard board = input.board;
  const int n = board.size();
  for (int column = (n + 1) / 2; input.unique && column < n; ++column) board.block({0, column});
  return board;
}

template <class P>
Solver searchQueens(const QueensInput& input, const Request& request) {
  const Layout layout = queensLayout(input.board, request);
  return search(UniqueQueens(P(boardToSearch(input)), input.unique), &printQueens, layout);
}

Solver bitmaskSolver(const QueensInput& input, const Request& request) {
  if (!input.board.isEmpty() || input.unique || request.watches()) {
    return searchQueens<QueensOnBoard<BitmaskQueens>>(input, request);
  }
  return search(BitmaskQueens(input.board.size()), &printQueens,
                queensLayout(input.board, request));
}

Solver splitSolver(const QueensInput& input, const Request& /*request*/) {
  if (!input.unique) return search(SplitQueens(input.board.size()));
  Solver solver = search(BurnsideQueens(input.board.size()));
  solver.divisor = BurnsideQueens::divisor;
  return solver;
}

template <csp::Model (*makeModel)(int)>
Solver queensModelSolver(const QueensInput& input, const Request& request) {
  const QueensBoard board = boardToSearch(input);
  csp::Model model = makeModel(board.size());
  std::vector<csp::Variable> rows;
  for (int row = 0; row < board.size(); ++row) {
    rows.push_back(queenOfRow(row + 1));
    for (int column = 0; column < board.size(); ++column) {
      if (board.isBlocked({row, column})) model.forbid(rows[row], column + 1);
    }
  }
  for (const auto [row, column] : board.givens()) model.give(rows[row], column + 1);
  if (input.unique) {
    const auto isLeast = [](std::span<const int> columns) {
      return isLeastOfClass(toPlacement(csp::Solution(columns.begin(), columns.end())));
    };
    const auto waitForFullBoard = [](csp::Domains&) { return true; };
    model.require(csp::Predicate(rows, isLeast, waitForFullBoard),
                  "the rule that a board is the least of its class");
  }
  const auto print = [](std::string& out, const csp::Solution& solution, Format format) {
    printQueens(out, toPlacement(solution), format);
  };
  return searchModel(std::move(model), input.heuristics, print, queensLayout(input.board, request));
}

/// What a strategy can be asked for.
struct QueensScope {
  int maxSize;
  bool needsEmptyBoard = false;
  bool findsOnlyOne = false;
  bool hasModel = false;
};

void refuseOutsideScope(const std::string& name, QueensScope scope, const QueensInput& input,
                        const Request& request) {
  const auto refuse = [&](const std::string& reason) {
    throw std::invalid_argument("the strategy " + name + ' ' + reason);
  };
  const int n = input.board.size();
  if (!scope.hasModel) refuseConstraintOptions(request, name);
  if (scope.needsEmptyBoard && !input.board.isEmpty()) {
    refuse("takes no given queens or blocked squares; use --strategy mrv");
  }
  if (scope.findsOnlyOne && input.unique) refuse("finds one solution, so it has no --unique");
  if (scope.findsOnlyOne && request.options.solutionLimit != 1U) {
    refuse("finds one solution, so it needs --first");
  }
  if (n > scope.maxSize) {
    const char* advice = "use --strategy mrv";
    if (request.counts && input.board.isEmpty()) advice = "--estimate can predict the count";
    if (n > MrvQueens::maxSize) advice = "--first --format compact constructs one solution";
    refuse(fmt::format("takes N up to {}, not {}; {}", scope.maxSize, n, advice));
  }
  if (input.unique && n > maxUniqueQueensSize) {
    throw std::invalid_argument(
        fmt::format("--unique takes N up to {}, not {}", maxUniqueQueensSize, n));
  }
}

using QueensStrategy = Definition<QueensInput>::Strategy;

QueensStrategy queensStrategy(const StrategyInfo& info, QueensScope scope,
                              Solver (*make)(const QueensInput&, const Request&)) {
  return {info, [name = info.name, scope, make](const QueensInput& input, const Request& request) {
            refuseOutsideScope(name, scope, input, request);
            return make(input, request);
          }};
}

std::vector<QueensStrategy> queensStrategies() {
  const std::string rows = "a board whose first rows hold queens that do not attack each other";
  return {
      queensStrategy({"permute", "Try every permutation, and test the diagonals last",
                      "a board whose first rows hold queens in different columns"},
                     {PermuteQueens::maxSize}, searchQueens<QueensOnBoard<PermuteQueens>>),
      queensStrategy({"scan", "Row by row, comparing with each earlier queen", rows},
                     {ScanQueens::maxSize}, searchQueens<QueensOnBoard<ScanQueens>>),
      queensStrategy({"markers", "Row by row, with column and diagonal markers", rows},
                     {MarkersQueens::maxSize}, searchQueens<QueensOnBoard<MarkersQueens>>),
      queensStrategy({"bitmask", "Row by row, offering only free squares; N up to 32", rows},
                     {BitmaskQueens::maxSize}, bitmaskSolver),
      queensStrategy({"mrv", "Fill the row or column with the fewest free squares next",
                      "a board with the given queens and others, of which none attacks another"},
                     {MrvQueens::maxSize}, searchQueens<MrvQueens>),
      queensStrategy({"csp", "Three all-different constraints", constraintNode},
                     {.maxSize = maxQueensModelSize, .hasModel = true},
                     queensModelSolver<queensModel>),
      queensStrategy({"csp-pairs", "One constraint for each pair of rows", constraintNode},
                     {.maxSize = maxQueensPairsModelSize, .hasModel = true},
                     queensModelSolver<queensPairsModel>),
      queensStrategy({"split", "Count the dark and the light squares apart; N up to 28",
                      "a choice of colors for some rows and columns", SplitQueens::revision},
                     {.maxSize = SplitQueens::maxSize, .needsEmptyBoard = true}, splitSolver),
      queensStrategy({"construct", "One solution from a formula; N up to 1,000,000,000", ""},
                     {.maxSize = maxQueensSize, .needsEmptyBoard = true, .findsOnlyOne = true},
                     constructSolver),
      queensStrategy(
          {.name = "min-conflicts",
           .summary = "One random solution by local search; takes --seed",
           .node = "",
           .seeded = true},
          {.maxSize = maxMinConflictsSize, .needsEmptyBoard = true, .findsOnlyOne = true},
          minConflictsSolver)};
}

std::string chooseQueensStrategy(const QueensInput& input, const Request& request) {
  const int n = input.board.size();
  if (hasConstraintOptions(request)) return "csp";
  if (request.watches()) return n <= 20 ? "markers" : "mrv";
  if (request.has("stats") && n <= 12) return "markers";
  if (!input.board.isEmpty()) return n <= 16 ? "bitmask" : "mrv";
  // A count that is out of reach is refused, but it can still be estimated.
  const bool onlyLooks = request.has("estimate") || request.has("check");
  if (request.counts && n >= smallestSplitSize && (n <= SplitQueens::maxSize || !onlyLooks)) {
    return "split";
  }
  if (n <= BitmaskQueens::maxSize) return "bitmask";
  const bool wantsTree = request.needsTree() || request.has("stats") || input.unique;
  return request.has("first") && !wantsTree ? "construct" : "mrv";
}

}  // namespace

Command queensCommand() {
  return Definition<QueensInput>{
      .about = {.name = "queens",
                .arguments = "N",
                .summary = "Place N queens so that none attacks another",
                .examples = {"8", "18 --count", "8 --count --stats", "8 --place b4 --place d5",
                             "8 --unique --format svg --output boards.svg",
                             "1000000 --first --format compact", "8 --verify answer.txt"},
                .options = queensOptions(),
                .takesSize = true},
      .read = readQueensInput,
      .strategies = queensStrategies(),
      .choose = chooseQueensStrategy,
      .identify = identifyQueensInput};
}

}  // namespace backtrack::cli
