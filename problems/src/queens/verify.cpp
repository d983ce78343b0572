#include "answers.hpp"

#include <backtrack/problems/queens/construct.hpp>
#include <backtrack/problems/queens/symmetry.hpp>
#include <backtrack/problems/queens/verify.hpp>

#include <utility>

namespace backtrack {
namespace {

std::optional<std::string> findWrongSize(std::size_t size, const QueensBoard& board) {
  if (std::cmp_equal(size, board.size())) return std::nullopt;
  return "the size is " + std::to_string(size) + ", but N is " + std::to_string(board.size());
}

/// Fills `queens` from a grid, unless the grid has a row without exactly one.
std::optional<std::string> collectQueens(const std::vector<std::string>& rows, Placement& queens) {
  const auto n = static_cast<int>(rows.size());
  std::vector<Square> found;  // of more than n, two are sure to attack each other
  found.reserve(n);
  queens.reserve(n);
  for (int row = 0; row < n && found.size() <= rows.size(); ++row) {
    const std::string& text = rows[row];
    for (auto at = text.find('Q'); at != std::string::npos; at = text.find('Q', at + 1)) {
      found.push_back({row, static_cast<int>(at)});
    }
  }
  if (auto attack = findAttack(n, found)) return "the " + *attack;
  for (int row = 0; row < n; ++row) {
    if (std::cmp_equal(row, found.size()) || found[row].row != row) {
      return "row " + std::to_string(row + 1) + " has no queen";
    }
    queens.push_back(found[row].column);
  }
  return std::nullopt;
}

/// The columns in as few bytes as the size allows.
std::string packColumns(const Placement& queens) {
  std::string bytes;
  for (std::size_t shift = 0; queens.size() >> shift != 0; shift += 8) {
    for (const int column : queens) bytes += static_cast<char>(column >> shift);
  }
  return bytes;
}

}  // namespace

std::optional<std::string> findFault(const Placement& queens, const QueensBoard& board) {
  if (auto fault = findWrongSize(queens.size(), board)) return fault;
  const int n = board.size();
  std::vector<Square> squares(n);
  for (int row = 0; row < n; ++row) {
    if (queens[row] < 0 || queens[row] >= n) {
      return "the queen of row " + std::to_string(row + 1) + " is in column " +
             std::to_string(std::int64_t{queens[row]} + 1) + ", but columns go from 1 to " +
             std::to_string(n);
    }
    squares[row] = {row, queens[row]};
  }
  if (auto attack = findAttack(n, squares)) return "the " + *attack;
  for (const Square given : board.givens()) {
    if (squares[given.row] != given) {
      return "the given queen at " + describeSquare(given) + " is missing";
    }
  }
  for (const Square queen : squares) {
    if (board.isBlocked(queen)) {
      return "the queen at " + describeSquare(queen) + " is on a blocked square";
    }
  }
  return std::nullopt;
}

QueensVerdict verifyQueens(LineReader& lines, std::optional<QueensBoard> board, bool unique) {
  const auto judge = [&](const detail::WrittenBoard& written, detail::AnswerList& answers) {
    if (!board) board.emplace(written.size());
    if (auto fault = findWrongSize(written.size(), *board)) return fault;
    Placement queens = written.columns;
    if (auto fault = collectQueens(written.rows, queens)) return fault;
    if (auto fault = findFault(queens, *board)) return fault;
    return answers.add(packColumns(unique ? leastOfClass(queens) : queens), queens.size());
  };
  const bool mayBeBlank = board && (board->size() == 0 || !hasQueensSolution(board->size()));
  return detail::judgeAnswers(lines, {}, {.unique = unique, .mayBeBlank = mayBeBlank}, judge);
}

}  // namespace backtrack
