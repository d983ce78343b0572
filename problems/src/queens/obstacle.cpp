#include "matching.hpp"

#include <backtrack/problems/queens/obstacle.hpp>

#include <algorithm>
#include <numeric>

namespace backtrack {
namespace {

using Reason = std::optional<std::string>;

/// "2, 5 to 9 and 11", counted from 1. A long list ends in "and 20 more".
std::string listLines(const std::vector<int>& lines) {
  constexpr std::size_t mostParts = 8;
  std::vector<std::string> parts;
  std::size_t at = 0;
  for (; at < lines.size() && parts.size() < mostParts; ++at) {
    parts.push_back(std::to_string(lines[at] + 1));
    std::size_t last = at;
    while (last + 1 < lines.size() && lines[last + 1] == lines[last] + 1) ++last;
    if (last < at + 2) continue;
    parts.back() += " to " + std::to_string(lines[last] + 1);
    at = last;
  }
  if (at < lines.size()) parts.push_back(std::to_string(lines.size() - at) + " more");
  std::string text = parts[0];
  for (std::size_t part = 1; part < parts.size(); ++part) {
    text += (part + 1 < parts.size() ? ", " : " and ") + parts[part];
  }
  return text;
}

std::string describeShortage(const detail::Shortage& shortage, const std::string& seeker,
                             const std::string& partner) {
  const auto& [lines, choices] = shortage;
  if (lines.size() == 1) return seeker + ' ' + listLines(lines) + " has no free square";
  return seeker + "s " + listLines(lines) + " have only " + std::to_string(choices) + ' ' +
         partner + (choices == 1 ? "" : "s");
}

/// Each line of the shorter side needs a queen, on a line of the other side that is hers alone.
Reason findLineShortage(const QueensBoard& board, const std::function<void()>& poll) {
  constexpr unsigned squaresPerPoll = 1 << 14;
  unsigned squares = 0;
  const auto isFree = [&](Square square) {
    if (++squares % squaresPerPoll == 0 && poll) poll();
    return board.permits(square);
  };
  const std::vector<int> rows = board.openRows();
  const std::vector<int> columns = board.openColumns();
  std::optional<detail::Shortage> ofRows;
  std::optional<detail::Shortage> ofColumns;
  if (rows.size() <= columns.size()) {
    ofRows = detail::findShortage(rows, columns,
                                  [&](int row, int column) { return isFree({row, column}); });
  }
  // With as many of each, both are short or neither is, and the shorter list is the better reason.
  if (columns.size() < rows.size() || (ofRows && columns.size() == rows.size())) {
    ofColumns = detail::findShortage(columns, rows,
                                     [&](int column, int row) { return isFree({row, column}); });
  }
  if (ofColumns && (!ofRows || ofColumns->seekers.size() < ofRows->seekers.size())) {
    return describeShortage(*ofColumns, "column", "row");
  }
  if (ofRows) return describeShortage(*ofRows, "row", "column");
  return std::nullopt;
}

/// A given takes three squares from a line. Lines that are all half free can always be paired off.
bool hasRoomToSpare(const QueensBoard& board) {
  return board.hasUsualRules() && !board.hasBlocks() &&
         5 * std::ssize(board.givens()) <= board.size();
}

/// A turn groups the queens in twos or fours, but for one on the middle square.
Reason findOddQueen(const QueensVariant& variant, int queens) {
  const int group = variant.orbitSize();
  if (queens % group <= (variant.hasMiddle() ? 1 : 0)) return std::nullopt;
  return "the turn groups the queens in " + std::string(group == 2 ? "twos" : "fours") +
         ", which " + std::to_string(queens) + " cannot be";
}

Squares permittedSquares(const QueensBoard& board) {
  Squares squares = board.variant().squares();
  std::erase_if(squares, [&board](Square square) { return !board.permits(square); });
  return squares;
}

Reason findUnreachedSquare(const QueensVariant& variant, const Squares& permitted) {
  if (variant.queens > std::ssize(permitted)) {
    return "more queens are asked for than there are free squares";
  }
  for (const Square square : variant.squares()) {
    if (!variant.reaches(permitted, square)) return "no queen can reach " + describeSquare(square);
  }
  return std::nullopt;
}

Reason findEmptyRegion(const QueensRegions& regions, const Squares& permitted) {
  for (int region = 0; region < std::ssize(regions.names); ++region) {
    const auto isInside = [&](Square square) { return regions.at(square) == region; };
    if (std::ranges::any_of(permitted, isInside)) continue;
    return "region " + quote(regions.names[region]) + " has no free square";
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> findObstacle(const QueensBoard& board,
                                        const std::function<void()>& poll) {
  if (Reason reason = board.contradiction()) return reason;
  if (hasRoomToSpare(board)) return std::nullopt;
  const QueensVariant& variant = board.variant();
  const std::optional<int> queens = variant.queenCount();
  if (Reason reason = findOddQueen(variant, queens.value_or(0))) return reason;
  if (variant.dominate) return findUnreachedSquare(variant, permittedSquares(board));

  const int side = std::min(variant.rows, variant.columns);
  if (queens > side) {
    return std::string("more queens are asked for than there are ") +
           (side == variant.rows ? "rows" : "columns");
  }
  if (queens < side || side == 0) return std::nullopt;
  if (queens == std::ssize(variant.regions.names)) {
    if (Reason reason = findEmptyRegion(variant.regions, permittedSquares(board))) return reason;
  }
  // Pólya's theorem: the sums of the diagonals' numbers, and of their squares, rule these out.
  if (variant.toroidal && variant.regions.empty() && variant.rows == variant.columns &&
      std::gcd(side, 6) > 1) {
    return "N queens fit on a torus only if neither 2 nor 3 divides N";
  }
  return findLineShortage(board, poll);
}

}  // namespace backtrack
