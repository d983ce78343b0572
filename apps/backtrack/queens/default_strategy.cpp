#include "default_strategy.hpp"

#include "../shared/constraint_options.hpp"

#include <backtrack/problems/queens.hpp>

namespace backtrack::cli {
namespace {

/// With more queens, a search row by row can take long to reach its first solution.
constexpr int mostQueensRowByRow = 16;

/// With more queens, `mrv` may stall on a board that local search completes at once.
constexpr int mostQueensWithoutLocalSearch = 100;

/// The strategy that an option belongs to, or that a student expects to see.
Names preferForOptions(const QueensBoard& board, const Request& request) {
  if (request.has("gpu")) return {"split"};
  if (request.has("heat-map")) return {"tally"};
  if (!board.hasUsualRules()) return {};
  if (request.uses(Shared::backtracking))
    return hasConstraintOptions(request) ? Names{"csp-pairs", "csp"} : Names{"scan"};
  if (hasConstraintOptions(request)) return {"csp"};
  if (request.watches()) return {board.size() <= mostQueensRowByRow ? "markers" : "mrv"};
  if (request.uses(Shared::stats) && board.size() <= largestQuickSearch) return {"markers"};
  return {};
}

Names preferToCount(const QueensBoard& board, const Request& request) {
  if (board.hasUsualRules() && board.isEmpty() && board.size() > SplitQueens::maxSize) {
    // A count that is out of reach is refused, but it can still be estimated.
    return request.examines() ? Names{"bitmask", "mrv"} : Names{"split"};
  }
  switch (fastestCounter(board)) {
    case QueensCounter::split:
      return board.isEmpty() ? Names{"split"} : Names{"split", "bitmask"};
    case QueensCounter::mrv:
      return {"mrv"};
    case QueensCounter::bitmask:
      return {"bitmask"};
    default:
      return request.wantsTextbook() ? Names{"attacks"} : Names{"attacks-count", "attacks"};
  }
}

/// For `--nth` and `--sample`. A tree takes the options that `tally` lacks, in the same order.
Names preferToPick(const QueensInput& input) {
  if (!input.board.hasUsualRules()) return {"attacks"};
  const int n = input.board.size();
  if (n < smallestSplitSize || input.unique) return {"bitmask"};
  return n <= BitmaskQueens::maxSize ? Names{"tally", "bitmask"} : Names{"tally"};
}

Names preferToList(const QueensInput& input, const Request& request) {
  const QueensBoard& board = input.board;
  const int queens = board.variant().queenCount().value_or(0);
  const bool isPlain = board.hasUsualRules() && board.isEmpty();
  // The least board of a class comes early in the order of the rows, and may come late in any
  // other.
  if (input.unique || queens <= (isPlain ? BitmaskQueens::maxSize : mostQueensRowByRow)) {
    return {board.hasUsualRules() ? "bitmask" : "attacks"};
  }
  if (!board.hasUsualRules()) return {"mrv", "attacks"};
  if (isPlain) return request.uses(Shared::first) ? Names{"construct", "mrv"} : Names{"mrv"};
  if (request.options.solutionLimit != 1U || queens <= mostQueensWithoutLocalSearch) return {"mrv"};
  return {"complete", queens > MrvQueens::maxSize ? "min-conflicts" : "mrv"};
}

}  // namespace

Names preferQueensStrategies(const QueensInput& input, const Request& request) {
  Names names = preferForOptions(input.board, request);
  if (!names.empty()) return names;
  if (request.counts()) {
    names = preferToCount(input.board, request);
  } else {
    names = request.k() != 0 ? preferToPick(input) : preferToList(input, request);
  }
  // Where no search will run, this strategy takes the most options and the largest boards.
  const bool walksTree = request.watches() || request.examines();
  if (input.isRefuted() && !walksTree) names.insert(names.begin(), "mrv");
  return names;
}

}  // namespace backtrack::cli
