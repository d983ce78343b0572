// The regions of the newspaper puzzle, and their reader. Bad input throws std::invalid_argument.
//
//   backtrack::LineReader lines(stream, "puzzle.txt");   // AABB, ACCB, CCCB, CDDD
//   backtrack::QueensRegions regions = backtrack::readQueensRegions(lines);
#pragma once

#include <backtrack/problems/input.hpp>
#include <backtrack/problems/queens/placement.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace backtrack {

/// A limit for the LineReader, with room for the largest grid.
inline constexpr std::size_t maxRegionFileBytes = 1 << 20;

struct QueensRegions {
  std::vector<std::string> names{};
  std::vector<std::vector<int>> rows{};  ///< for each square, its region's index in `names`

  bool empty() const { return rows.empty(); }
  int size() const { return static_cast<int>(rows.size()); }
  int at(Square square) const { return rows[square.row][square.column]; }
};

/// A square grid with as many regions as rows. A row is one character for each square, or names
/// with spaces or commas between them; the rows stand on lines, or in a JSON array.
QueensRegions readQueensRegions(LineReader& lines);

}  // namespace backtrack
