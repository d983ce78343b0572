#include "watch/grid_svg.hpp"

#include <algorithm>

namespace backtrack::cli {
namespace {

constexpr Lettering cellLettering{.size = 9};

}  // namespace

GridPicture::GridPicture(const Grid& grid) : grid_(grid) {
  for (const std::string& name : grid.rowNames) {
    nameWidth_ = std::max(nameWidth_, cellLettering.width(name) + 4);
  }
  if (grid.rowNames.empty()) return;  // a board keeps square cells
  for (const Cell& cell : grid.cells) {
    cellWidth_ = std::max(cellWidth_, cellLettering.width(cell.text) + 4);
  }
}

void GridPicture::draw(Svg& svg, double left, double top) const {
  const auto x = [&](std::size_t column) {
    return left + nameWidth_ + cellWidth_ * static_cast<double>(column);
  };
  const auto y = [&](std::size_t row) { return top + cellHeight * static_cast<double>(row); };
  svg.rectangle(x(0), top, width() - nameWidth_, height(), R"(fill="#fff")");
  for (std::size_t row = 0; row < grid_.rows; ++row) {
    if (!grid_.rowNames.empty()) {
      svg.text(x(0) - 4, y(row) + cellHeight / 2, grid_.rowNames[row],
               {.size = cellLettering.size, .anchor = Lettering::Anchor::end});
    }
    for (std::size_t column = 0; column < grid_.columns; ++column) {
      drawCell(svg, row, column, x(column), y(row));
    }
  }
  const auto rule = [&](std::size_t index, std::size_t count, double fromX, double fromY,
                        double toX, double toY) {
    if (index % count == 0 || (grid_.boxSize > 0 && index % grid_.boxSize == 0)) {
      svg.line(fromX, fromY, toX, toY, mutedColor, 0.9);
    } else if (!grid_.checkered) {
      svg.line(fromX, fromY, toX, toY, "#c5ccd6", 0.5);
    }
  };
  for (std::size_t row = 0; row <= grid_.rows; ++row) {
    rule(row, grid_.rows, x(0), y(row), x(grid_.columns), y(row));
  }
  for (std::size_t column = 0; column <= grid_.columns; ++column) {
    rule(column, grid_.columns, x(column), top, x(column), y(grid_.rows));
  }
}

void GridPicture::drawCell(Svg& svg, std::size_t row, std::size_t column, double x,
                           double y) const {
  const Cell& cell = grid_.at(row, column);
  const auto fill = [&](std::string_view color) {
    svg.rectangle(x, y, cellWidth_, cellHeight, fmt::format(R"(fill="{}")", color));
  };
  const double middleX = x + cellWidth_ / 2;
  const double middleY = y + cellHeight / 2;
  Lettering lettering = cellLettering;
  if (cell.mark == Mark::placed || cell.mark == Mark::conflict || cell.mark == Mark::blocked) {
    fill(cell.mark == Mark::placed     ? "#1d4ed8"
         : cell.mark == Mark::conflict ? "#b42318"
                                       : "#475061");
    lettering.color = "#fff";
  } else if (cell.mark == Mark::given) {
    fill("#cfd6e0");
  } else {
    if (grid_.checkered && (row + column) % 2 == 1) fill("#e3e8ef");
    lettering.color = cell.mark == Mark::excluded ? "#aab2bf" : mutedColor;
  }
  lettering.isBold = cell.mark != Mark::none && cell.mark != Mark::excluded;
  if (cell.mark == Mark::excluded && cell.text.empty()) {
    svg.add(R"(<circle cx="{:.1f}" cy="{:.1f}" r="1.5" fill="#c2554b"/>)", middleX, middleY);
  }
  if (cell.text.empty()) return;
  lettering.size *= std::min(1.0, cellWidth_ / lettering.width(cell.text));
  if (lettering.size < 4.5) return;  // such as a long list of candidates, which nobody could read
  svg.text(middleX, middleY, cell.text, lettering);
  if (cell.mark == Mark::excluded) {
    svg.line(x + 2, y + cellHeight - 2, x + cellWidth_ - 2, y + 2, "#c2554b", 0.7);
  }
}

}  // namespace backtrack::cli
