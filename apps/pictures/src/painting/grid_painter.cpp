#include <backtrack/pictures/grid_painter.hpp>

#include "painting/edge_routes.hpp"
#include "painting/marks.hpp"

#include <backtrack/pictures/escape.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace backtrack::pictures {
namespace {

constexpr double textPadding = 4;
constexpr double smallestLegibleSize = 4.5;
constexpr std::string_view darkSquareColor = "#e3e8ef";
constexpr std::string_view exclusionColor = "#c2554b";

/// Of the lines from 0 to `count`, the outer ones and those between boxes are heavy.
bool isHeavyRule(std::size_t line, std::size_t count, std::size_t boxSide) {
  return line == 0 || line == count || (boxSide > 0 && line % boxSide == 0);
}

}  // namespace

GridPainter::GridPainter(const Grid& grid, GridStyle style)
    : grid_(grid), style_(std::move(style)), cellWidth_(style_.cellSide) {
  const auto widen = [this](double& width, const std::string& text) {
    width = std::max(width, Lettering{.size = style_.letterSize}.width(text) + textPadding);
  };
  for (const std::string& name : grid.rowNames) widen(nameWidth_, name);
  for (const std::string& name : grid.columnNames) widen(cellWidth_, name);
  const Lettering least{.size = style_.leastLetterSize, .isBold = true};
  for (const Cell& cell : grid.cells) {
    if (!grid.rowNames.empty()) {
      widen(cellWidth_, cell.text);
    } else if (grid.boxWidth() == 0) {  // a Sudoku's candidates are meant to be small
      cellWidth_ = std::max(cellWidth_, least.width(cell.text));
    }
  }
}

double GridPainter::xOf(std::size_t column, double left) const {
  return left + nameWidth_ + cellWidth_ * static_cast<double>(column);
}

double GridPainter::yOf(std::size_t row, double top) const {
  const double namesHeight = grid_.columnNames.empty() ? 0 : style_.cellSide;
  return top + namesHeight + style_.cellSide * static_cast<double>(row);
}

int GridPainter::tintOf(std::size_t row, std::size_t column) const {
  return style_.tintOf.empty() ? Tint::none : style_.tintOf.at(row * grid_.columns + column);
}

void GridPainter::draw(Svg& svg, double left, double top) const {
  const Canvas canvas{svg, left, top};
  const double x = xOf(0, left);
  const double y = yOf(0, top);
  svg.rectangle(x, y, xOf(grid_.columns, left) - x, yOf(grid_.rows, top) - y,
                fmt::format(R"(fill="{}")", style_.ground));
  drawTints(canvas);
  for (std::size_t row = 0; row < grid_.rows; ++row) drawRow(canvas, row);
  drawRules(canvas);
  drawRegionBorders(canvas);
  drawEdges(canvas);
}

/// A tint is one path around the runs of its cells, which keeps a large board's file small.
void GridPainter::drawTints(const Canvas& canvas) const {
  std::vector<std::string> paths(style_.tints.size());
  for (std::size_t row = 0; row < grid_.rows; ++row) {
    std::size_t column = 0;
    while (column < grid_.columns) {
      const std::size_t start = column;
      const int tint = tintOf(row, start);
      while (column < grid_.columns && tintOf(row, column) == tint) ++column;
      if (tint == Tint::none) continue;
      paths.at(tint) +=
          fmt::format("M{0:g} {1:g}H{2:g}v{3:g}H{0:g}z", xOf(start, canvas.left),
                      yOf(row, canvas.top), xOf(column, canvas.left), style_.cellSide);
    }
  }
  for (std::size_t index = 0; index < paths.size(); ++index) {
    if (paths[index].empty()) continue;
    const Tint& tint = style_.tints[index];
    canvas.svg.add(R"(<path d="{}" fill="{}">)", paths[index], xmlText(tint.fill));
    if (!tint.title.empty()) canvas.svg.add("<title>{}</title>", xmlText(tint.title));
    canvas.svg.add("</path>");
  }
}

void GridPainter::drawRow(const Canvas& canvas, std::size_t row) const {
  if (row < grid_.rowNames.size()) {
    canvas.svg.text(xOf(0, canvas.left) - textPadding, yOf(row, canvas.top) + style_.cellSide / 2,
                    grid_.rowNames[row],
                    {.size = style_.letterSize, .anchor = Lettering::Anchor::end});
  }
  for (std::size_t column = 0; column < grid_.columns; ++column) drawCell(canvas, row, column);
}

void GridPainter::drawCell(const Canvas& canvas, std::size_t row, std::size_t column) const {
  Svg& svg = canvas.svg;
  const Cell& cell = grid_.at(row, column);
  const double x = xOf(column, canvas.left);
  const double y = yOf(row, canvas.top);
  const double height = style_.cellSide;
  const auto fillWith = [&](std::string_view color) {
    svg.rectangle(x, y, cellWidth_, height, fmt::format(R"(fill="{}")", color));
  };

  // A path is drawn over the cells that it visits, so those are pale.
  const bool isUnderPath = cell.mark == Mark::placed && !grid_.edges.empty();
  Paint paint = paintOfMark(isUnderPath ? Mark::deduced : cell.mark);
  const int tint = tintOf(row, column);
  if (tint != Tint::none) {
    paint.ink = style_.tints[tint].ink;
  } else if (!isVacant(cell.mark)) {
    fillWith(paint.fill);
  } else if (grid_.checkered && (row + column) % 2 == 1) {
    fillWith(darkSquareColor);
  }

  const CellPosition position{static_cast<int>(row), static_cast<int>(column)};
  if (std::ranges::count(style_.framed, position) > 0) {
    constexpr double inset = 1.3;
    svg.rectangle(x + inset, y + inset, cellWidth_ - 2 * inset, height - 2 * inset, lossFrame);
  }
  if (std::ranges::count(style_.blamed, position) > 0)
    svg.rectangle(x, y, cellWidth_, height, blameFrame);
  if (cell.mark == Mark::conflict && tint == Tint::none) {
    svg.rectangle(x + 0.5, y + 0.5, cellWidth_ - 1, height - 1,
                  fmt::format(R"(fill="none" stroke="{}")", conflictColor));
  }
  if (!cell.text.empty()) {
    drawCellText(svg, cell, paint.ink, x, y);
  } else if (cell.mark == Mark::excluded) {
    svg.add(R"(<circle cx="{:.1f}" cy="{:.1f}" r="1.5" fill="{}"/>)", x + cellWidth_ / 2,
            y + height / 2, exclusionColor);
  }
}

void GridPainter::drawCellText(Svg& svg, const Cell& cell, std::string_view ink, double x,
                               double y) const {
  std::string text = cell.text;
  const bool listsCandidates = cell.mark == Mark::none && grid_.boxWidth() > 0;
  if (listsCandidates)
    std::erase_if(text, [](char letter) { return letter == '.' || letter == ' '; });
  if (text.empty()) return;

  Lettering lettering{.size = style_.letterSize, .color = ink, .isBold = !isVacant(cell.mark)};
  lettering.size *= std::min(1.0, cellWidth_ / lettering.width(text));
  if (lettering.size < smallestLegibleSize) return;
  svg.text(x + cellWidth_ / 2, y + style_.cellSide / 2, text, lettering);
  // A table's row in conflict is a domain that has lost all its values.
  if (cell.mark == Mark::excluded || (cell.mark == Mark::conflict && !grid_.rowNames.empty()))
    svg.line(x + 2, y + style_.cellSide - 2, x + cellWidth_ - 2, y + 2, exclusionColor, 0.7);
}

/// Also writes the name of each column, above its rule.
void GridPainter::drawRules(const Canvas& canvas) const {
  const auto rule = [&](bool isHeavy, double x, double y, double toX, double toY) {
    if (isHeavy) {
      canvas.svg.line(x, y, toX, toY, mutedColor, 0.9);
    } else if (!grid_.checkered && !style_.thinRule.empty()) {
      canvas.svg.line(x, y, toX, toY, style_.thinRule, 0.5);
    }
  };
  for (std::size_t row = 0; row <= grid_.rows; ++row) {
    const double y = yOf(row, canvas.top);
    rule(isHeavyRule(row, grid_.rows, grid_.boxHeight()), xOf(0, canvas.left), y,
         xOf(grid_.columns, canvas.left), y);
  }
  for (std::size_t column = 0; column <= grid_.columns; ++column) {
    const double x = xOf(column, canvas.left);
    const double top = yOf(0, canvas.top);
    rule(isHeavyRule(column, grid_.columns, grid_.boxWidth()), x, top, x,
         yOf(grid_.rows, canvas.top));
    if (column < grid_.columnNames.size()) {
      canvas.svg.text(x + cellWidth_ / 2, top - style_.cellSide / 2, grid_.columnNames[column],
                      {.size = style_.letterSize});
    }
  }
}

void GridPainter::drawRegionBorders(const Canvas& canvas) const {
  const std::vector<int>& regionOf = style_.regionOf;
  if (regionOf.empty()) return;
  std::string path;
  for (std::size_t cell = 0; cell < grid_.cells.size(); ++cell) {
    const std::size_t row = cell / grid_.columns;
    const std::size_t column = cell % grid_.columns;
    const double x = xOf(column, canvas.left);
    const double y = yOf(row, canvas.top);
    if (row > 0 && regionOf.at(cell - grid_.columns) != regionOf.at(cell))
      path += fmt::format("M{:g} {:g}h{:g}", x, y, cellWidth_);
    if (column > 0 && regionOf.at(cell - 1) != regionOf.at(cell))
      path += fmt::format("M{:g} {:g}v{:g}", x, y, style_.cellSide);
  }
  canvas.svg.add(R"(<path d="{}" stroke="{}" stroke-width="1.6" stroke-linecap="square"/>)", path,
                 inkColor);
}

void GridPainter::drawEdges(const Canvas& canvas) const {
  constexpr std::string_view color = "#a84d08";
  const auto middleX = [&](std::size_t cell) {
    return xOf(cell % grid_.columns, canvas.left) + cellWidth_ / 2;
  };
  const auto middleY = [&](std::size_t cell) {
    return yOf(cell / grid_.columns, canvas.top) + style_.cellSide / 2;
  };
  for (const ViewEdge& edge : grid_.edges) {
    canvas.svg.line(middleX(edge.from), middleY(edge.from), middleX(edge.to), middleY(edge.to),
                    color, 0.7);
    if (!edge.isArrow) continue;
    // The head ends short of the middle, where the cell's text stands.
    const EdgeRoute::Place from(middleX(edge.from), middleY(edge.from));
    const EdgeRoute::Place to(middleX(edge.to), middleY(edge.to));
    const EdgeRoute arrow{
        .start = from, .control = from, .end = to + (from - to) / 5.0, .isArrow = true};
    canvas.svg.add(R"(<path d="{}" fill="{}"/>)", arrow.head(style_.cellSide / 3), color);
  }
}

}  // namespace backtrack::pictures
