// Judges one answer.
#include <backtrack/problems/queens/verify.hpp>

#include <algorithm>

namespace backtrack {
namespace {

using Fault = std::optional<std::string>;

Fault findStrayQueen(std::span<const Square> queens, const QueensVariant& variant) {
  for (const Square queen : queens) {
    if (variant.contains(queen)) continue;
    return "the queen at " + describeSquare(queen) + " is off the board: rows go from 1 to " +
           std::to_string(variant.rows) + ", and columns go from 1 to " +
           std::to_string(variant.columns);
  }
  const auto twice = std::ranges::adjacent_find(queens);
  if (twice != queens.end()) return "the queen at " + describeSquare(*twice) + " is listed twice";
  return std::nullopt;
}

Fault findMissingQueen(std::span<const Square> queens, const QueensBoard& board) {
  const auto isMissing = [queens](Square square) {
    return !std::ranges::binary_search(queens, square);
  };
  for (const Square given : board.givens()) {
    if (isMissing(given)) return "the given queen at " + describeSquare(given) + " is missing";
  }
  if (board.variant().orbitSize() == 1) return std::nullopt;
  for (const Square queen : queens) {
    for (const Square image : board.variant().orbitOf(queen)) {
      if (!isMissing(image)) continue;
      return "the turn takes the queen at " + describeSquare(queen) + " to " +
             describeSquare(image) + ", which is empty";
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> findFault(std::span<const Square> queens, const QueensBoard& board) {
  Squares sorted;
  if (!std::ranges::is_sorted(queens)) {
    sorted.assign(queens.begin(), queens.end());
    std::ranges::sort(sorted);
    queens = sorted;
  }
  const QueensVariant& variant = board.variant();
  if (Fault fault = findStrayQueen(queens, variant)) return fault;
  if (Fault attack = variant.findAttack(queens)) return "the " + *attack;
  if (const auto count = variant.queenCount(); count && std::ssize(queens) != *count) {
    return "the number of queens is " + std::to_string(queens.size()) + ", not " +
           std::to_string(*count);
  }
  if (Fault fault = findMissingQueen(queens, board)) return fault;
  for (const Square queen : queens) {
    if (board.isBlocked(queen))
      return "the queen at " + describeSquare(queen) + " is on a blocked square";
  }
  if (!variant.dominate) return std::nullopt;
  for (const Square square : variant.squares()) {
    if (!variant.reaches(queens, square)) return "no queen reaches " + describeSquare(square);
  }
  return std::nullopt;
}

std::optional<std::string> findFault(const Placement& queens, const QueensBoard& board) {
  return findFault(toSquares(queens), board);
}

std::optional<std::string> findFault(const Squares& queens, const QueensVariant& variant) {
  return findFault(queens, QueensBoard(variant));
}

}  // namespace backtrack
