// `--format svg`. A board is drawn in units of one square, with one element to a line, which is how
// `--verify` reads the sheet back.
#include "printing.hpp"

#include <backtrack/problems/input.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace backtrack::cli {
namespace {

constexpr std::size_t maxQueensOnSheet = 1'000'000;

/// A path with a rectangle around each run of blocked squares in a row.
std::string blockedRuns(const QueensBoard& board) {
  std::string path;
  for (int row = 0; row < board.size(); ++row) {
    for (int column = 0; column < board.size(); ++column) {
      const int start = column;
      while (column < board.size() && board.isBlocked({row, column})) ++column;
      if (column > start) path += fmt::format("M{0} {1}H{2}v1H{0}z", start, row, column);
    }
  }
  return path;
}

std::string sheetShapes(const QueensBoard& board) {
  return fmt::format(R"svg(<defs>
<pattern id="checks" width="2" height="2" patternUnits="userSpaceOnUse"><rect width="2" height="2" fill="#f3e9d6"/><path d="M1 0h1v1H0v1h1z" fill="#cdb38b"/></pattern>
<pattern id="crosses" width="1" height="1" patternUnits="userSpaceOnUse"><rect width="1" height="1" fill="#70757d"/><path d="M.3 .3l.4 .4m0-.4l-.4 .4" stroke="#fff" stroke-width=".07"/></pattern>
<path id="crown" d="M.24 .72L.12 .28L.35 .5L.5 .16L.65 .5L.88 .28L.76 .72zM.24 .77h.52v.09H.24z"/>
<g id="queen"><use href="#crown" fill="#1c1f24"/></g>
<g id="given"><rect width="1" height="1" fill="#1d5fb4"/><use href="#crown" fill="#fff"/></g>
<g id="squares"><rect width="{0}" height="{0}" fill="url(#checks)" stroke="#5b4a32" stroke-width=".08"/><path d="{1}" fill="url(#crosses)"/></g>
</defs>
)svg",
                     board.size(), blockedRuns(board));
}

std::string sheetQueens(const QueensBoard& board, const std::string& columns) {
  std::string elements;
  int row = 0;
  for (const std::string_view field : splitFields(columns)) {
    const Square queen{row++, static_cast<int>(toInteger(field).value_or(0)) - 1};
    elements +=
        fmt::format("<use href=\"#{}\" x=\"{}\" y=\"{}\"/>\n",
                    board.givens().contains(queen) ? "given" : "queen", queen.column, queen.row);
  }
  return elements;
}

}  // namespace

std::string drawQueensSheet(const QueensBoard& board, const std::vector<std::string>& solutions) {
  const int n = board.size();
  if (solutions.size() * n > maxQueensOnSheet) {
    throw std::invalid_argument(fmt::format("a sheet holds at most {}; add --limit {}",
                                            counted(maxQueensOnSheet, "queen"),
                                            maxQueensOnSheet / n));
  }
  constexpr int margin = 24;
  constexpr int top = 64;
  const auto boards = static_cast<int>(solutions.size());
  const int square = std::clamp(640 / std::max(n, 1), 2, 24);
  const int pitch = square * n + margin;
  const int perRow =
      std::clamp(static_cast<int>(std::ceil(std::sqrt(boards))), 1, std::max(1600 / pitch, 1));
  const int width = std::max(margin + perRow * pitch, 380);
  const int height = top + (boards + perRow - 1) / perRow * (pitch + 8);
  const std::string title = fmt::format("N = {}: {}", n, counted(solutions.size(), "board"));

  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" font-family="sans-serif" font-size="12">
<title>{2}</title>
{3}<rect width="{0}" height="{1}" fill="#fff"/>
<text x="{4}" y="28" font-size="16">{2}</text>
<text x="{4}" y="48">{5}{6}</text>
)",
      width, height, title, sheetShapes(board), margin,
      board.givens().empty() ? "" : "Given queens are white on blue. ",
      board.hasBlocks() ? "A cross is blocked." : "");
  for (int index = 0; index < boards; ++index) {
    const int x = margin + index % perRow * pitch;
    const int y = top + index / perRow * (pitch + 8);
    svg += fmt::format(R"svg(<g class="board" transform="translate({} {}) scale({})">
<use href="#squares"/>
{}</g>
<text x="{}" y="{}" text-anchor="middle">{}</text>
)svg",
                       x, y, square, sheetQueens(board, solutions[index]), x + square * n / 2,
                       y + square * n + 16, index + 1);
  }
  return svg + "</svg>\n";
}

}  // namespace backtrack::cli
