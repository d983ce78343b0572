// N-Queens as a constraint model, in two ways. There is a variable for each row, and its value is
// the column of that row's queen, from 1.
//
//   backtrack::csp::Model model = backtrack::queensModel(8);
//   model.give(backtrack::queenOfRow(3), 2);   // or `forbid`
//   backtrack::count(backtrack::csp::Satisfaction(model));
#pragma once

#include <backtrack/constraints.hpp>
#include <backtrack/problems/queens/model_sizes.hpp>
#include <backtrack/problems/queens/placement.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace backtrack {

/// Three all-different constraints: on the columns, and on the diagonals of each direction.
inline csp::Model queensModel(int n) {
  csp::Model model;
  const auto queens = model.variables("row", requireBoardSize(n, maxQueensModelSize), 1, n);
  std::vector<int> plusRow;
  std::vector<int> minusRow;
  for (int row = 0; row < n; ++row) {
    plusRow.push_back(row);
    minusRow.push_back(-row);
  }
  model.require(csp::AllDifferent(queens), "the column rule");
  model.require(csp::AllDifferent(queens, plusRow), "the rising diagonal rule");
  model.require(csp::AllDifferent(queens, minusRow), "the falling diagonal rule");
  return model;
}

/// One constraint for each pair of rows. It sees all three attacks at once, so arc consistency
/// removes more.
inline csp::Model queensPairsModel(int n) {
  csp::Model model;
  const auto queens = model.variables("row", requireBoardSize(n, maxQueensPairsModelSize), 1, n);
  for (int upper = 0; upper < n; ++upper) {
    for (int lower = upper + 1; lower < n; ++lower) {
      const auto areSafe = [upper, lower](std::span<const csp::Value> columns) {
        return !attacks(upper, static_cast<int>(columns[0]), lower, static_cast<int>(columns[1]));
      };
      model.require(
          csp::Predicate({queens[upper], queens[lower]}, areSafe),
          "the rule for rows " + std::to_string(upper + 1) + " and " + std::to_string(lower + 1));
    }
  }
  return model;
}

/// The variable of a row in either model. Rows count from 1, like the values.
inline csp::Variable queenOfRow(int row) { return {static_cast<std::uint32_t>(row - 1)}; }

inline Placement toPlacement(const csp::Solution& solution) {
  Placement queens(solution.begin(), solution.end());
  for (int& column : queens) --column;
  return queens;
}

}  // namespace backtrack
