#include "line_shortage.hpp"
#include "matching.hpp"

#include <backtrack/problems/queens/obstacle.hpp>

namespace backtrack {
namespace {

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

}  // namespace

std::optional<std::string> detail::findLineShortage(const std::vector<int>& rows,
                                                    const std::vector<int>& columns,
                                                    const std::function<bool(Square)>& isFree) {
  std::optional<Shortage> ofRows;
  std::optional<Shortage> ofColumns;
  if (rows.size() <= columns.size()) {
    ofRows =
        findShortage(rows, columns, [&](int row, int column) { return isFree({row, column}); });
  }
  // With as many of each, both are short or neither is, and the shorter list is the better reason.
  if (columns.size() < rows.size() || (ofRows && columns.size() == rows.size())) {
    ofColumns =
        findShortage(columns, rows, [&](int column, int row) { return isFree({row, column}); });
  }
  if (ofColumns && (!ofRows || ofColumns->seekers.size() < ofRows->seekers.size())) {
    return describeShortage(*ofColumns, "column", "row");
  }
  if (ofRows) return describeShortage(*ofRows, "row", "column");
  return std::nullopt;
}

std::optional<std::string> findObstacle(const QueensBoard& board,
                                        const std::function<void()>& poll) {
  if (board.isEmpty()) return std::nullopt;
  if (auto reason = board.contradiction()) return reason;
  // A given takes three squares from a line. Lines that are all half free can always be paired off.
  if (!board.hasBlocks() && 5 * std::ssize(board.givens()) <= board.size()) return std::nullopt;
  constexpr unsigned squaresPerPoll = 1 << 14;
  unsigned squares = 0;
  const auto isFree = [&](Square square) {
    if (++squares % squaresPerPoll == 0 && poll) poll();
    return board.permits(square);
  };
  return detail::findLineShortage(board.openRows(), board.openColumns(), isFree);
}

}  // namespace backtrack
