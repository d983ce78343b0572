#include "sketch.hpp"

#include <backtrack/problems/queens/construct.hpp>
#include <backtrack/problems/queens/symmetry.hpp>
#include <backtrack/problems/queens/verify.hpp>

#include <unordered_map>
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
  for (int row = 0; row < n && found.size() <= rows.size(); ++row) {
    for (int column = 0; column < n; ++column) {
      if (rows[row][column] == 'Q') found.push_back({row, column});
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

class AnswerChecker {
 public:
  AnswerChecker(const LineReader& lines, std::optional<QueensBoard> board, bool unique)
      : lines_(lines), board_(std::move(board)), unique_(unique) {}

  std::uint64_t validBoards() const { return numbers_.size(); }

  std::optional<std::string> judge(const detail::Sketch& sketch) {
    if (sketch.flaw) return sketch.flaw;
    if (!board_) board_.emplace(sketch.size());
    if (auto fault = findWrongSize(sketch.size(), *board_)) return fault;
    Placement queens = sketch.columns;
    if (auto fault = collectQueens(sketch.rows, queens)) return fault;
    if (auto fault = findFault(queens, *board_)) return fault;
    return remember(queens);
  }

 private:
  std::optional<std::string> remember(const Placement& queens) {
    const std::uint64_t number = validBoards() + 1;
    if (number > maxVerifiedBoards || number * queens.size() > maxVerifiedQueens) {
      lines_.fail("the list passes the limit of " + std::to_string(maxVerifiedBoards) +
                  " boards or " + std::to_string(maxVerifiedQueens) + " queens");
    }
    const auto [entry, isNew] =
        numbers_.try_emplace(packColumns(unique_ ? leastOfClass(queens) : queens), number);
    if (isNew) return std::nullopt;
    return "it repeats board " + std::to_string(entry->second) +
           (unique_ ? ", up to rotation and reflection" : "");
  }

  const LineReader& lines_;
  std::optional<QueensBoard> board_;
  bool unique_;
  std::unordered_map<std::string, std::uint64_t> numbers_;
};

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
  // A solver that failed also leaves an empty file, so only these sizes may have one.
  const bool mayBeBlank = board && (board->size() == 0 || !hasQueensSolution(board->size()));
  AnswerChecker checker(lines, std::move(board), unique);
  QueensVerdict verdict;
  detail::readSketches(lines, [&](const detail::Sketch& sketch) {
    if (const auto fault = checker.judge(sketch)) {
      const std::string number = std::to_string(checker.validBoards() + 1);
      verdict.fault = lines.locate("board " + number + ": " + *fault, sketch.line);
    }
    return !verdict.fault;
  });
  verdict.validBoards = checker.validBoards();
  if (!verdict.fault && verdict.validBoards == 0 && !mayBeBlank) {
    lines.fail("there is no board to verify", 0);
  }
  return verdict;
}

}  // namespace backtrack
