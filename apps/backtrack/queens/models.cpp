#include "models.hpp"

#include "../shared/model_search.hpp"
#include "printing.hpp"

#include <backtrack/problems/queens/csp.hpp>
#include <backtrack/problems/queens/symmetry.hpp>

#include <span>
#include <utility>
#include <vector>

namespace backtrack::cli {
namespace {

Method searchQueensModel(csp::Model model, const QueensInput& input, const Request& request) {
  const QueensBoard board = input.boardToSearch();
  std::vector<csp::Variable> rows;
  for (int row = 0; row < board.size(); ++row) {
    rows.push_back(queenOfRow(row + 1));
    for (int column = 0; column < board.size(); ++column) {
      if (board.isBlocked({row, column}))
        model.forbid(rows[row], column + 1, input.unique ? QueensBoard::mirrorReason : "");
    }
  }
  for (const auto [row, column] : board.givens()) model.give(rows[row], column + 1);
  if (input.unique) {
    const auto isLeast = [](std::span<const csp::Value> columns) {
      return isLeastOfClass(toPlacement(csp::Solution(columns.begin(), columns.end())));
    };
    const auto waitForFullBoard = [](csp::Domains&) { return true; };
    model.require(csp::Predicate(rows, isLeast, waitForFullBoard),
                  "the rule that a board is the least of its class");
  }
  const auto print = [](std::string& out, const csp::Solution& solution, Format format) {
    printQueens(out, toPlacement(solution), format);
  };
  return searchModel(std::move(model), readHeuristics(request), print,
                     queensLayout(input.board, request));
}

}  // namespace

Method allDifferentMethod(const QueensInput& input, const Request& request) {
  return searchQueensModel(queensModel(input.board.size()), input, request);
}

Method pairsMethod(const QueensInput& input, const Request& request) {
  return searchQueensModel(queensPairsModel(input.board.size()), input, request);
}

}  // namespace backtrack::cli
