// `--format svg`. The empty board is painted once, and each solution puts its queens on a copy of
// it, in units of one square and with one queen to a line. That is how `--verify` reads a sheet.
#include "sheet.hpp"

#include <backtrack/cli/output.hpp>
#include <backtrack/pictures/grid_painter.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>
#include <vector>

namespace backtrack::cli {
namespace {

constexpr std::size_t maxQueensOnSheet = 1'000'000;

/// The side of a square in the painter's units, in which its rules have a fitting width.
constexpr double paintedSide = 20;

/// Each region has a hue and, for those who cannot tell hues apart, a border.
void addRegions(pictures::GridStyle& style, const QueensVariant& puzzle) {
  constexpr std::size_t goldenAngle = 137;  // keeps any number of hues far apart
  for (const std::string& name : puzzle.regions.names) {
    const std::size_t hue = style.tints.size() * goldenAngle % 360;
    style.tints.push_back({.fill = fmt::format("hsl({},70%,80%)", hue), .title = name});
  }
  for (const Square square : puzzle.squares()) style.regionOf.push_back(puzzle.regions.at(square));
  style.tintOf = style.regionOf;
  style.thinRule = "#fff";
}

void paintEmptyBoard(pictures::Svg& svg, const QueensBoard& board) {
  const QueensVariant& puzzle = board.variant();
  const Grid grid(puzzle.rows, puzzle.columns);
  // A pattern shades a million squares in one line.
  pictures::GridStyle style{.cellSide = paintedSide, .ground = "url(#checks)", .thinRule = ""};
  style.tintOf.assign(grid.cells.size(), pictures::Tint::none);
  if (!puzzle.regions.empty()) addRegions(style, puzzle);

  const auto blocked = static_cast<int>(style.tints.size());
  style.tints.push_back({"url(#crosses)"});
  for (const auto [row, column] : board.blocks())
    style.tintOf[row * grid.columns + column] = blocked;
  pictures::GridPainter(grid, std::move(style)).draw(svg, 0, 0);
}

/// What all boards share: `squares` lies under their queens, and `givens` covers those that are
/// given.
void defineShapes(pictures::Svg& svg, const QueensBoard& board) {
  svg.add(R"svg(<defs>
<pattern id="checks" width="2" height="2" patternUnits="userSpaceOnUse" patternTransform="scale({0})"><rect width="2" height="2" fill="#f3e9d6"/><path d="M1 0h1v1H0v1h1z" fill="#cdb38b"/></pattern>
<pattern id="crosses" width="1" height="1" patternUnits="userSpaceOnUse" patternTransform="scale({0})"><rect width="1" height="1" fill="#70757d"/><path d="M.3 .3l.4 .4m0-.4l-.4 .4" stroke="#fff" stroke-width=".07"/></pattern>
<path id="crown" d="M.24 .72L.12 .28L.35 .5L.5 .16L.65 .5L.88 .28L.76 .72zM.24 .77h.52v.09H.24z"/>
<g id="queen"><use href="#crown" fill="#1c1f24"/></g>
<g id="given"><rect width="1" height="1" fill="#1d5fb4"/><use href="#crown" fill="#fff"/></g>
<g id="squares" transform="scale({1})">)svg",
          paintedSide, 1 / paintedSide);
  paintEmptyBoard(svg, board);
  svg.add("</g>\n<g id=\"givens\">");
  for (const auto [row, column] : board.givens())
    svg.add(R"(<use href="#given" x="{}" y="{}"/>)", column, row);
  svg.add("</g>\n</defs>\n");
}

}  // namespace

std::string titleOfShape(const QueensVariant& puzzle) {
  return puzzle.rows == puzzle.columns ? fmt::format("N = {}", puzzle.rows) : puzzle.shape();
}

void drawSheetHeading(pictures::Svg& svg, std::string_view title, std::string_view legend) {
  constexpr auto start = pictures::Lettering::Anchor::start;
  svg.text(sheetMargin, 22, title, {.size = 16, .anchor = start});
  svg.text(sheetMargin, 44, legend, {.anchor = start});
}

void drawQueenOnSheet(std::string& out, Square queen) {
  fmt::format_to(std::back_inserter(out), "<use href=\"#queen\" x=\"{}\" y=\"{}\"/>\n",
                 queen.column, queen.row);
}

std::size_t boardsOnSheet(std::size_t queens) {
  return std::min(Layout::maxSheetCapacity, maxQueensOnSheet / std::max<std::size_t>(queens, 1));
}

std::string drawQueensSheet(const QueensBoard& board, const std::vector<std::string>& boards) {
  const QueensVariant& puzzle = board.variant();
  // In points. Squares shrink so that a large board fits a screen.
  constexpr int largestBoard = 640;
  constexpr int widestRow = 1600;
  constexpr int widthOfLegend = 380;
  const int square = std::clamp(largestBoard / std::max({puzzle.rows, puzzle.columns, 1}), 2, 24);
  const int boardWidth = square * puzzle.columns;
  const int boardHeight = square * puzzle.rows;
  const int pitch = boardWidth + sheetMargin;
  const int rowPitch = boardHeight + sheetMargin + 8;
  const auto count = static_cast<int>(boards.size());
  const auto perRowOfSquareSheet = static_cast<int>(std::ceil(std::sqrt(count)));
  const int perRow = std::clamp(perRowOfSquareSheet, 1, std::max(widestRow / pitch, 1));

  pictures::Svg svg;
  defineShapes(svg, board);
  const std::string title = titleOfShape(puzzle) + ": " + counted(boards.size(), "board");
  std::string legend;
  if (!board.givens().empty()) legend += "Given queens are white on blue. ";
  if (board.hasBlocks()) legend += "A cross is blocked.";
  drawSheetHeading(svg, title, legend);
  for (int index = 0; index < count; ++index) {
    const int x = sheetMargin + index % perRow * pitch;
    const int y = sheetHeadingHeight + index / perRow * rowPitch;
    svg.add(R"svg(
<g class="board" transform="translate({} {}) scale({})">
<use href="#squares"/>
{}<use href="#givens"/>
</g>
)svg",
            x, y, square, boards[index]);
    svg.text(x + boardWidth / 2.0, y + boardHeight + 12, std::to_string(index + 1));
  }
  const int rowCount = (count + perRow - 1) / perRow;
  return svg.document(title, std::max(sheetMargin + perRow * pitch, widthOfLegend),
                      sheetHeadingHeight + rowCount * rowPitch);
}

}  // namespace backtrack::cli
