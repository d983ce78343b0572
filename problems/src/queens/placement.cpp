#include <backtrack/problems/queens/board.hpp>
#include <backtrack/problems/queens/placement.hpp>

#include <stdexcept>

namespace backtrack {

Squares toSquares(const Placement& queens) {
  Squares squares(queens.size());
  for (int row = 0; row < std::ssize(queens); ++row) squares[row] = {row, queens[row]};
  return squares;
}

std::vector<std::string> toRows(const Placement& queens) {
  std::vector<std::string> rows(queens.size(), std::string(queens.size(), '.'));
  for (std::size_t row = 0; row < queens.size(); ++row) rows[row][queens[row]] = 'Q';
  return rows;
}

int requireBoardSize(int n, int most) {
  if (n < 0 || n > most) {
    throw std::invalid_argument("this strategy takes N from 0 to " + std::to_string(most) +
                                ", not " + std::to_string(n));
  }
  return n;
}

std::string describeSquare(int row, int column) {
  return "row " + std::to_string(row + 1LL) + ", column " + std::to_string(column + 1LL);
}

MoveFacts attackFacts(const Placement& queens, int column) {
  const auto row = static_cast<int>(queens.size());
  MoveFacts facts{.cell = {{row, column}}};
  for (int earlier = 0; earlier < row; ++earlier) {
    if (attacks(earlier, queens[earlier], row, column)) facts.conflict = {earlier, queens[earlier]};
  }
  return facts;
}

std::string explainAttack(const Placement& queens, int column) {
  return explainAttack(attackFacts(queens, column));
}

std::string explainAttack(const MoveFacts& facts) {
  const auto& queen = facts.conflict;
  return queen ? "attacked by the queen at " + describeSquare(queen->row, queen->column)
               : "not attacked";
}

View drawBoard(int n, const Placement& queens) { return QueensBoard(n).draw(toSquares(queens)); }

}  // namespace backtrack
