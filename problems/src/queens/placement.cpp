#include <backtrack/problems/queens/placement.hpp>

#include <stdexcept>

namespace backtrack {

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
  return "row " + std::to_string(row + 1) + ", column " + std::to_string(column + 1);
}

std::string explainAttack(const Placement& queens, int column) {
  const auto row = static_cast<int>(queens.size());
  for (int earlier = row - 1; earlier >= 0; --earlier) {
    if (attacks(earlier, queens[earlier], row, column)) {
      return "attacked by the queen at " + describeSquare(earlier, queens[earlier]);
    }
  }
  return "not attacked";
}

Grid drawBoard(int n, const Placement& queens) {
  Grid board(n, n);
  board.checkered = true;
  const auto placed = static_cast<int>(queens.size());
  for (int from = 0; from < placed; ++from) {
    for (int row = 0; row < n; ++row) {
      for (const int direction : {-1, 0, 1}) {
        const int column = queens[from] + direction * (row - from);
        if (column >= 0 && column < n && row != from) board.at(row, column).mark = Mark::excluded;
      }
    }
  }
  for (int row = 0; row < placed; ++row) {
    const bool attacked = board.at(row, queens[row]).mark == Mark::excluded;
    for (int column = 0; column < n; ++column) board.at(row, column).mark = Mark::excluded;
    board.at(row, queens[row]) = {"Q", attacked ? Mark::conflict : Mark::placed};
  }
  return board;
}

}  // namespace backtrack
