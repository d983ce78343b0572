// `--format svg`: the solutions as one sheet of numbered boards.
#pragma once

#include <backtrack/cli/listing.hpp>
#include <backtrack/pictures/svg.hpp>
#include <backtrack/problems/queens/board.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::cli {

inline constexpr int sheetMargin = 24;
inline constexpr int sheetHeadingHeight = 64;

/// "N = 8", or "4 by 6".
std::string titleOfShape(const QueensVariant& puzzle);

void drawSheetHeading(pictures::Svg& svg, std::string_view title, std::string_view legend);

/// Appends the element of one queen. Those of a solution, row by row, are its text for the sheet.
void drawQueenOnSheet(std::string& out, Square queen);

/// How many boards with so many queens each a sheet can hold.
std::size_t boardsOnSheet(std::size_t queens);

std::string drawQueensSheet(const QueensBoard& board, const std::vector<std::string>& boards);

}  // namespace backtrack::cli
