#include "queens/answers.hpp"

#include <backtrack/problems/queens/variants/verify.hpp>

#include <algorithm>
#include <cstddef>

namespace backtrack {
namespace {

using Fault = std::optional<std::string>;

std::string shapeOf(int rows, int columns) {
  return std::to_string(rows) + " by " + std::to_string(columns);
}

/// Fills `queens`, unless the written board is of another shape.
Fault collectSquares(const detail::WrittenBoard& written, const QueensVariant& variant,
                     bool listsSquares, Squares& queens) {
  const std::vector<int>& numbers = written.columns;
  if (!written.rows.empty()) {
    const auto width = static_cast<int>(written.rows[0].size());
    if (written.size() != variant.rows || width != variant.columns) {
      return "the grid is " + shapeOf(written.size(), width) + ", but the board is " +
             shapeOf(variant.rows, variant.columns);
    }
    for (int row = 0; row < variant.rows; ++row) {
      for (int column = 0; column < width; ++column) {
        if (written.rows[row][column] == 'Q') queens.push_back({row, column});
      }
    }
  } else if (listsSquares) {
    if (numbers.size() % 2 != 0) return "expected a ROW,COLUMN for each queen, such as 1,2 3,5";
    for (std::size_t at = 0; at < numbers.size(); at += 2) {
      queens.push_back({numbers[at], numbers[at + 1]});
    }
  } else {
    for (const int column : numbers) queens.push_back({static_cast<int>(queens.size()), column});
  }
  std::ranges::sort(queens);
  return std::nullopt;
}

Fault findMisplacedQueen(const Squares& queens, const QueensVariant& variant) {
  for (const Square queen : queens) {
    const char* fault = !variant.contains(queen)                ? " is off the board"
                        : variant.blocks.contains(queen)        ? " is on a blocked square"
                        : std::ranges::count(queens, queen) > 1 ? " is listed twice"
                                                                : nullptr;
    if (fault != nullptr) return "the queen at " + describeSquare(queen) + fault;
  }
  return std::nullopt;
}

Fault findMissingQueen(const Squares& queens, const QueensVariant& variant) {
  const auto isMissing = [&](Square square) { return std::ranges::count(queens, square) == 0; };
  for (const Square given : variant.givens) {
    if (isMissing(given)) return "the given queen at " + describeSquare(given) + " is missing";
  }
  if (variant.symmetry == QueensVariant::Symmetry::none) return std::nullopt;
  for (const Square queen : queens) {
    for (const Square image : variant.orbitOf(queen)) {
      if (!isMissing(image)) continue;
      return "the turn takes the queen at " + describeSquare(queen) + " to " +
             describeSquare(image) + ", which is empty";
    }
  }
  return std::nullopt;
}

std::string packSquares(const Squares& queens) {
  std::string bytes;
  for (const auto [row, column] : queens)
    bytes += {static_cast<char>(row), static_cast<char>(column)};
  return bytes;
}

}  // namespace

std::optional<std::string> findFault(const Squares& queens, const QueensVariant& variant) {
  if (const auto count = variant.queenCount(); count && std::ssize(queens) != *count) {
    return "the number of queens is " + std::to_string(queens.size()) + ", not " +
           std::to_string(*count);
  }
  if (Fault fault = findMisplacedQueen(queens, variant)) return fault;
  if (Fault attack = variant.findAttack(queens)) return "the " + *attack;
  if (Fault fault = findMissingQueen(queens, variant)) return fault;
  for (const Square square : variant.dominate ? variant.squares() : Squares{}) {
    if (!variant.reaches(queens, square)) return "no queen reaches " + describeSquare(square);
  }
  return std::nullopt;
}

QueensVerdict verifyQueensVariant(LineReader& lines, QueensVariant variant) {
  variant.validate();
  const auto hasSize = [&] { return variant.rows > 0 || variant.columns > 0; };
  const detail::BoardForm form{
      .rows = variant.rows,
      .columns = variant.columns,
      .listsSquares = hasSize() ? !variant.fillsEveryRow() : variant.queens || variant.dominate};
  const auto judge = [&](const detail::WrittenBoard& written,
                         detail::AnswerList& answers) -> Fault {
    if (!hasSize()) {
      if (written.rows.empty() && form.listsSquares) {
        lines.fail("a list of squares does not say how large its board is; give N", written.line);
      }
      variant.rows = variant.columns = written.size();
      variant.validate();
    }
    Squares queens;
    if (Fault fault = collectSquares(written, variant, form.listsSquares, queens)) return fault;
    if (Fault fault = findFault(queens, variant)) return fault;
    return answers.add(packSquares(variant.unique ? variant.leastOfClass(queens) : queens),
                       queens.size());
  };
  const bool mayBeBlank = hasSize() && (variant.queens == 0 || findObstacle(variant));
  return detail::judgeAnswers(lines, form, {.unique = variant.unique, .mayBeBlank = mayBeBlank},
                              judge);
}

}  // namespace backtrack
