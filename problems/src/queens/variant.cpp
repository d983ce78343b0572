#include <backtrack/problems/queens/variant.hpp>

#include <cstdlib>
#include <numeric>
#include <set>
#include <stdexcept>

namespace backtrack {
namespace {

/// The position of the first queen that an earlier one attacks, or else their number.
std::size_t firstAttacked(std::span<const Square> queens, const QueensVariant& variant) {
  std::size_t at = 0;
  if (!variant.hasUsualRules()) {
    while (at < queens.size() && !variant.reaches(queens.first(at), queens[at])) ++at;
    return at;
  }
  std::vector<bool> taken(detail::lineCount(variant.rows));
  for (; at < queens.size(); ++at) {
    for (const int line : detail::linesThrough(variant.rows, queens[at])) {
      if (taken[line]) return at;
      taken[line] = true;
    }
  }
  return at;
}

}  // namespace

void QueensVariant::validate() const {
  if (rows >= 0 && hasUsualRules()) return;
  const auto require = [](bool holds, const std::string& rule) {
    if (!holds) throw std::invalid_argument(rule);
  };
  require(std::min(rows, columns) >= 0 && std::max(rows, columns) <= maxSize,
          "a variant takes up to " + std::to_string(maxSize) + " rows and columns, not " + shape());
  require(queens.value_or(0) >= 0, "the number of queens cannot be negative");
  require(symmetry != Symmetry::quarterTurn || rows == columns,
          "a quarter turn needs a square board, not " + shape());
  require(regions.empty() || !dominate, "regions have no meaning for queens that dominate");
  const auto fitsBoard = [this](const std::vector<int>& row) {
    return std::ssize(row) == columns && std::ranges::all_of(row, [this](int region) {
             return region >= 0 && region < std::ssize(regions.names);
           });
  };
  require(
      regions.empty() || (regions.size() == rows && std::ranges::all_of(regions.rows, fitsBoard)),
      "the regions do not fit the " + shape() + " board");
}

Square QueensVariant::requireOnBoard(Square square) const {
  if (contains(square)) return square;
  throw std::invalid_argument(describeSquare(square) + " is off the " + shape() + " board");
}

bool QueensVariant::attacks(Square one, Square other) const {
  const int down = std::abs(one.row - other.row);
  const int across = std::abs(one.column - other.column);
  if (down == 0 || across == 0) return true;

  const auto isJump = [&](int jumpDown, int jumpAcross) {
    return (down == jumpDown || (toroidal && down == rows - jumpDown)) &&
           (across == jumpAcross || (toroidal && across == columns - jumpAcross));
  };
  if (superqueens && (isJump(1, 2) || isJump(2, 1))) return true;
  if (!regions.empty()) return isJump(1, 1) || regions.at(one) == regions.at(other);
  if (!toroidal) return down == across;
  const int diagonals = std::gcd(rows, columns);  // in each direction, once they have wrapped
  return (down - across) % diagonals == 0 || (down + across) % diagonals == 0;
}

Squares QueensVariant::orbitOf(Square square) const {
  const auto [row, column] = square;
  std::set<Square> orbit{square};
  if (symmetry != Symmetry::none) orbit.insert({rows - 1 - row, columns - 1 - column});
  if (symmetry == Symmetry::quarterTurn) {
    orbit.insert({{column, rows - 1 - row}, {columns - 1 - column, row}});
  }
  return {orbit.begin(), orbit.end()};
}

std::optional<std::string> QueensVariant::findAttack(std::span<const Square> placed) const {
  if (dominate) return std::nullopt;
  const std::size_t attacked = firstAttacked(placed, *this);
  if (attacked == placed.size()) return std::nullopt;
  const Square later = placed[attacked];
  const Square earlier =
      *std::ranges::find_if(placed, [&](Square other) { return attacks(other, later); });
  const std::string both = "queens at " + describeSquare(earlier) + " and " + describeSquare(later);
  if (regions.empty() || regions.at(earlier) != regions.at(later))
    return both + " attack each other";
  return both + " are both in region " + quote(regions.names[regions.at(later)]);
}

Squares QueensVariant::leastOfClass(const Squares& solution) const {
  Squares least = solution;
  Squares image(solution.size());
  for (unsigned number = 1; number < symmetries(); ++number) {
    std::ranges::transform(solution, image.begin(),
                           [&](Square queen) { return imageOf(queen, number); });
    std::ranges::sort(image);
    if (image < least) least.swap(image);
  }
  return least;
}

Squares QueensVariant::squares() const {
  Squares all;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) all.push_back({row, column});
  }
  return all;
}

}  // namespace backtrack
