#include "tree/view_svg.hpp"

#include "painting/marks.hpp"

#include <algorithm>

namespace backtrack::pictures {
namespace {

constexpr Lettering gaugeLettering{.size = 9};

void drawViewEdge(Svg& svg, Mark mark, const GraphLayout::Spot& from, const GraphLayout::Spot& to) {
  std::string_view color = placedColor;
  double width = 3.5;
  if (isVacant(mark)) {
    color = fadedColor;
    width = 1;
  }
  if (mark == Mark::conflict) color = conflictColor;
  if (mark == Mark::deduced) width = 1.5;
  svg.line(from.x, from.y, to.x, to.y, color, width);
}

}  // namespace

ViewPicture::ViewPicture(const TreeBox& box)
    : box_(box), gauges_(box.grid ? box.grid->gauges : box.graph->gauges) {
  if (box.graph) {
    figureWidth_ = graphScale * box.layout->width;
    figureHeight_ = graphScale * box.layout->height;
  } else {
    gridPainter_.emplace(*box.grid, GridStyle{.framed = box.losses});
    figureWidth_ = gridPainter_->width();
    figureHeight_ = gridPainter_->height();
  }
  width_ = figureWidth_;
  for (const ViewGauge& gauge : gauges_)
    width_ = std::max(width_, gaugeLettering.width(gauge.text));
}

void ViewPicture::draw(Svg& svg, double left, double top) const {
  const double figureLeft = left + (width_ - figureWidth_) / 2;
  if (gridPainter_) {
    gridPainter_->draw(svg, figureLeft, top);
  } else {
    svg.add(R"svg(<g transform="translate({:.1f} {:.1f}) scale({})">)svg", figureLeft, top,
            graphScale);
    drawGraph(svg);
    svg.add("</g>");
  }
  top += figureHeight_;
  for (const ViewGauge& gauge : gauges_) {
    svg.text(left + width_ / 2, top + 8, gauge.text, gaugeLettering);
    svg.rectangle(left, top + 14, width_, 4, R"(fill="#cfd6e0")");
    svg.rectangle(left, top + 14, width_ * gauge.share, 4,
                  fmt::format(R"(fill="{}")", placedColor));
    top += gaugeHeight;
  }
}

void ViewPicture::drawGraph(Svg& svg) const {
  drawGraphEdges(svg);
  for (std::size_t index = 0; index < box_.graph->vertices.size(); ++index) drawVertex(svg, index);
}

void ViewPicture::drawGraphEdges(Svg& svg) const {
  const std::vector<GraphLayout::Spot>& spots = box_.layout->spots;
  for (const ViewEdge& edge : box_.graph->edges)
    drawViewEdge(svg, edge.mark, spots[edge.from], spots[edge.to]);
  for (const ViewEdge& edge : box_.graph->edges) {
    if (edge.text.empty()) continue;
    // The text stands off the middle, where two edges are likely to cross.
    const double x = 0.62 * spots[edge.from].x + 0.38 * spots[edge.to].x;
    const double y = 0.62 * spots[edge.from].y + 0.38 * spots[edge.to].y;
    const Lettering lettering{.size = 11, .color = mutedColor};
    const double width = lettering.width(edge.text);
    svg.rectangle(x - width / 2, y - 6, width, 12, R"(fill="#fff")");
    svg.text(x, y, edge.text, lettering);
  }
}

void ViewPicture::drawVertex(Svg& svg, std::size_t index) const {
  constexpr double half = GraphLayout::halfHeight;
  const GraphView::Vertex& vertex = box_.graph->vertices[index];
  const auto& [name, halfWidth, x, y] = box_.layout->spots[index];
  const auto [fill, ink] = vertex.color > 0 ? paintOf(vertex.color) : paintOfMark(vertex.mark);
  svg.rectangle(x - halfWidth, y - half, 2 * halfWidth, 2 * half,
                fmt::format(R"(class="vertex" rx="{}" fill="{}" stroke="{}")", half, fill,
                            vertex.mark == Mark::excluded ? "#cfd6e0" : inkColor));
  if (std::ranges::count(box_.losses, CellPosition{static_cast<int>(index), 0}) > 0)
    svg.rectangle(x - halfWidth - 3, y - half - 3, 2 * halfWidth + 6, 2 * half + 6, lossFrame);
  svg.text(x, y, name, {.color = ink});
  if (vertex.color > 0) {
    svg.text(x + halfWidth, y - half, std::to_string(vertex.color),
             {.size = 11, .anchor = Lettering::Anchor::start, .isBold = true});
  }
  if (!vertex.note.empty()) svg.text(x, y + half + 9, vertex.note, {.size = 11});
}

}  // namespace backtrack::pictures
