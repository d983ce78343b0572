#include "tree/view_svg.hpp"

#include <algorithm>

namespace backtrack::pictures {
namespace {

constexpr Lettering cellLettering{.size = 9};
constexpr std::string_view placedColor = "#1d4ed8";
constexpr std::string_view conflictColor = "#b42318";
constexpr std::string_view lossFrame = R"(fill="none" stroke="#d97706" stroke-width="1.6")";

Paint paintOfMark(Mark mark) {
  if (mark == Mark::placed) return {placedColor, "#fff"};
  if (mark == Mark::current) return {inkColor, "#fff"};
  if (mark == Mark::conflict) return {conflictColor, "#fff"};
  if (mark == Mark::blocked) return {"#475061", "#fff"};
  if (mark == Mark::given) return {"#cfd6e0", inkColor};
  if (mark == Mark::deduced) return {"#dfe8ff", placedColor};
  return {"#fff", mark == Mark::excluded ? "#aab2bf" : mutedColor};
}

void drawViewEdge(Svg& svg, Mark mark, double x, double y, double toX, double toY) {
  const bool isPlain = mark == Mark::none || mark == Mark::excluded;
  svg.line(x, y, toX, toY,
           isPlain                  ? "#aab2bf"
           : mark == Mark::conflict ? conflictColor
                                    : placedColor,
           isPlain                 ? 1
           : mark == Mark::deduced ? 1.5
                                   : 3.5);
}

}  // namespace

ViewPicture::ViewPicture(const TreeBox& box)
    : box_(box), gauges_(box.grid ? box.grid->gauges : box.graph->gauges) {
  if (box.graph) {
    figureWidth_ = graphScale * box.layout->width;
    figureHeight_ = graphScale * box.layout->height;
  } else {
    const Grid& grid = *box.grid;
    const auto widen = [](double& width, const std::string& text) {
      width = std::max(width, cellLettering.width(text) + 4);
    };
    for (const std::string& name : grid.rowNames) widen(nameWidth_, name);
    for (const std::string& name : grid.columnNames) widen(cellWidth_, name);
    for (const Cell& cell : grid.cells) {
      if (!grid.rowNames.empty()) widen(cellWidth_, cell.text);  // a board keeps square cells
    }
    figureWidth_ = nameWidth_ + cellWidth_ * static_cast<double>(grid.columns);
    figureHeight_ =
        cellHeight * static_cast<double>(grid.rows + (grid.columnNames.empty() ? 0 : 1));
  }
  width_ = figureWidth_;
  for (const ViewGauge& gauge : gauges_) width_ = std::max(width_, cellLettering.width(gauge.text));
}

void ViewPicture::draw(Svg& svg, double left, double top) const {
  const double figureLeft = left + (width_ - figureWidth_) / 2;
  if (box_.grid) {
    drawGrid(svg, figureLeft, top + (box_.grid->columnNames.empty() ? 0 : cellHeight));
  } else {
    svg.add(R"svg(<g transform="translate({:.1f} {:.1f}) scale({})">)svg", figureLeft, top,
            graphScale);
    drawGraph(svg);
    svg.add("</g>");
  }
  top += figureHeight_;
  for (const ViewGauge& gauge : gauges_) {
    svg.text(left + width_ / 2, top + 8, gauge.text, cellLettering);
    svg.rectangle(left, top + 14, width_, 4, R"(fill="#cfd6e0")");
    svg.rectangle(left, top + 14, width_ * gauge.share, 4,
                  fmt::format(R"(fill="{}")", placedColor));
    top += gaugeHeight;
  }
}

bool ViewPicture::hasLost(std::size_t row, std::size_t column) const {
  return std::ranges::count(box_.losses,
                            CellPosition{static_cast<int>(row), static_cast<int>(column)}) > 0;
}

void ViewPicture::drawGraph(Svg& svg) const {
  const std::vector<GraphLayout::Spot>& spots = box_.layout->spots;
  for (const ViewEdge& edge : box_.graph->edges)
    drawViewEdge(svg, edge.mark, spots[edge.from].x, spots[edge.from].y, spots[edge.to].x,
                 spots[edge.to].y);
  for (const ViewEdge& edge : box_.graph->edges) {
    if (edge.text.empty()) continue;
    const double x = 0.62 * spots[edge.from].x + 0.38 * spots[edge.to].x;
    const double y = 0.62 * spots[edge.from].y + 0.38 * spots[edge.to].y;
    const Lettering lettering{.size = 11, .color = mutedColor};
    svg.rectangle(x - lettering.width(edge.text) / 2, y - 6, lettering.width(edge.text), 12,
                  R"(fill="#fff")");
    svg.text(x, y, edge.text, lettering);
  }
  constexpr double half = GraphLayout::halfHeight;
  for (std::size_t i = 0; i < spots.size(); ++i) {
    const GraphView::Vertex& vertex = box_.graph->vertices[i];
    const auto& [name, halfWidth, x, y] = spots[i];
    const auto [fill, ink] = vertex.color > 0 ? paintOf(vertex.color) : paintOfMark(vertex.mark);
    svg.rectangle(x - halfWidth, y - half, 2 * halfWidth, 2 * half,
                  fmt::format(R"(class="vertex" rx="{}" fill="{}" stroke="{}")", half, fill,
                              vertex.mark == Mark::excluded ? "#cfd6e0" : inkColor));
    if (hasLost(i, 0))
      svg.rectangle(x - halfWidth - 3, y - half - 3, 2 * halfWidth + 6, 2 * half + 6, lossFrame);
    svg.text(x, y, name, {.color = ink});
    if (vertex.color > 0)
      svg.text(x + halfWidth, y - half, std::to_string(vertex.color),
               {11, Lettering::Anchor::start, inkColor, true});
    if (!vertex.note.empty()) svg.text(x, y + half + 9, vertex.note, {.size = 11});
  }
}

void ViewPicture::drawGrid(Svg& svg, double left, double top) const {
  const Grid& grid = *box_.grid;
  const auto x = [&](std::size_t column) {
    return left + nameWidth_ + cellWidth_ * static_cast<double>(column);
  };
  const auto y = [&](std::size_t row) { return top + cellHeight * static_cast<double>(row); };
  svg.rectangle(x(0), top, x(grid.columns) - x(0), y(grid.rows) - top, R"(fill="#fff")");
  for (std::size_t row = 0; row < grid.rows; ++row) {
    if (!grid.rowNames.empty()) {
      svg.text(x(0) - 4, y(row) + cellHeight / 2, grid.rowNames[row],
               {.size = cellLettering.size, .anchor = Lettering::Anchor::end});
    }
    for (std::size_t column = 0; column < grid.columns; ++column) {
      drawCell(svg, row, column, x(column), y(row));
    }
  }
  const auto rule = [&](std::size_t index, std::size_t count, std::size_t box, double fromX,
                        double fromY, double toX, double toY) {
    if (index % count == 0 || (box > 0 && index % box == 0)) {
      svg.line(fromX, fromY, toX, toY, mutedColor, 0.9);
    } else if (!grid.checkered) {
      svg.line(fromX, fromY, toX, toY, "#c5ccd6", 0.5);
    }
  };
  for (std::size_t row = 0; row <= grid.rows; ++row) {
    rule(row, grid.rows, grid.boxHeight(), x(0), y(row), x(grid.columns), y(row));
  }
  for (std::size_t column = 0; column <= grid.columns; ++column) {
    rule(column, grid.columns, grid.boxWidth(), x(column), top, x(column), y(grid.rows));
    if (column < grid.columnNames.size())
      svg.text(x(column) + cellWidth_ / 2, top - cellHeight / 2, grid.columnNames[column],
               cellLettering);
  }
  for (const ViewEdge& edge : grid.edges) {
    svg.line(x(edge.from % grid.columns) + cellWidth_ / 2,
             y(edge.from / grid.columns) + cellHeight / 2,
             x(edge.to % grid.columns) + cellWidth_ / 2, y(edge.to / grid.columns) + cellHeight / 2,
             "#a84d08", 0.7);
  }
}

void ViewPicture::drawCell(Svg& svg, std::size_t row, std::size_t column, double x,
                           double y) const {
  const Cell& cell = box_.grid->at(row, column);
  const bool isOpen = cell.mark == Mark::none || cell.mark == Mark::excluded;
  const bool isUnderPath = cell.mark == Mark::placed && !box_.grid->edges.empty();  // so it is pale
  const auto [fill, ink] = paintOfMark(isUnderPath ? Mark::deduced : cell.mark);
  if (!isOpen || (box_.grid->checkered && (row + column) % 2 == 1))
    svg.rectangle(x, y, cellWidth_, cellHeight,
                  fmt::format(R"(fill="{}")", isOpen ? "#e3e8ef" : fill));
  if (hasLost(row, column))
    svg.rectangle(x + 1.3, y + 1.3, cellWidth_ - 2.6, cellHeight - 2.6, lossFrame);
  const double middleX = x + cellWidth_ / 2;
  const double middleY = y + cellHeight / 2;
  if (cell.mark == Mark::excluded && cell.text.empty()) {
    svg.add(R"(<circle cx="{:.1f}" cy="{:.1f}" r="1.5" fill="#c2554b"/>)", middleX, middleY);
  }
  std::string text = cell.text;
  if (cell.mark == Mark::none && box_.grid->boxSize > 0)  // candidates
    std::erase_if(text, [](char letter) { return letter == '.' || letter == ' '; });
  if (text.empty()) return;
  Lettering lettering{.size = cellLettering.size, .color = ink, .isBold = !isOpen};
  lettering.size *= std::min(1.0, cellWidth_ / lettering.width(text));
  if (lettering.size < 4.5) return;  // such as a long list of candidates, which nobody could read
  svg.text(middleX, middleY, text, lettering);
  if (cell.mark == Mark::excluded) {
    svg.line(x + 2, y + cellHeight - 2, x + cellWidth_ - 2, y + 2, "#c2554b", 0.7);
  }
}

}  // namespace backtrack::pictures
