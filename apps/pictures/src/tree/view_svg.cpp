#include "tree/view_svg.hpp"

#include "painting/edge_routes.hpp"
#include "painting/marks.hpp"

#include <algorithm>

namespace backtrack::pictures {
namespace {

constexpr Lettering gaugeLettering{.size = 9};

void drawViewEdge(Svg& svg, Mark mark, const EdgeRoute& route) {
  std::string_view color = placedColor;
  double width = 3.5;
  if (isVacant(mark)) {
    color = route.isArrow ? mutedColor : fadedColor;
    width = 1;
  }
  if (mark == Mark::conflict) color = conflictColor;
  if (mark == Mark::deduced) width = 1.5;
  svg.add(R"(<path d="{}" fill="none" stroke="{}" stroke-width="{}"/>)", route.line(), color,
          width);
  if (route.isArrow) svg.add(R"(<path class="head" d="{}" fill="{}"/>)", route.head(), color);
}

}  // namespace

ViewPicture::ViewPicture(const TreeBox& box)
    : box_(box), gauges_(box.grid ? box.grid->gauges : box.graph->gauges) {
  if (box.graph) {
    figureWidth_ = graphScale * box.layout->width;
    figureHeight_ = graphScale * box.layout->height;
  } else {
    gridPainter_.emplace(
        *box.grid,
        GridStyle{
            .letterSize = 10, .leastLetterSize = 9, .framed = box.losses, .blamed = box.conflicts});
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
  const std::vector<ViewEdge>& edges = box_.graph->edges;
  const std::vector<EdgeRoute> routes = routeEdges(*box_.layout, edges);
  for (std::size_t i = 0; i < edges.size(); ++i) drawViewEdge(svg, edges[i].mark, routes[i]);
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (edges[i].text.empty()) continue;
    const double x = routes[i].text.real();
    const double y = routes[i].text.imag();
    const Lettering lettering{.size = edgeTextSize,
                              .color = isVacant(edges[i].mark) ? mutedColor : placedColor};
    const double width = lettering.width(edges[i].text);
    svg.rectangle(x - width / 2, y - edgeTextSize / 2, width, edgeTextSize,
                  R"(class="length" fill="#fff")");
    svg.text(x, y, edges[i].text, lettering);
  }
}

void ViewPicture::drawVertex(Svg& svg, std::size_t index) const {
  const GraphView::Vertex& vertex = box_.graph->vertices[index];
  const GraphLayout::Spot& spot = box_.layout->spots[index];
  const auto frame = [&](double gap, std::string_view attributes) {
    svg.rectangle(spot.x - spot.halfWidth - gap, spot.y - spot.halfHeight - gap,
                  2 * (spot.halfWidth + gap), 2 * (spot.halfHeight + gap), attributes);
  };
  const auto [fill, ink] = vertex.color > 0 ? paintOf(vertex.color) : paintOfMark(vertex.mark);
  const bool fails = vertex.mark == Mark::conflict;
  std::string_view outline = fails ? conflictColor : inkColor;
  if (vertex.mark == Mark::excluded) outline = "#cfd6e0";
  frame(0, fmt::format(R"(class="vertex" rx="{}" fill="{}" stroke="{}")", GraphLayout::cornerRadius,
                       fill, outline));
  const CellPosition position{static_cast<int>(index), 0};
  if (std::ranges::count(box_.losses, position) > 0) frame(3, lossFrame);
  if (std::ranges::count(box_.conflicts, position) > 0) frame(3, blameFrame);

  double y = spot.y - spot.halfHeight + GraphLayout::cornerRadius;
  for (const std::string& line : spot.lines) {
    svg.text(spot.x, y, line, {.color = ink});
    y += GraphLayout::lineHeight;
  }
  if (vertex.color > 0) {
    svg.text(spot.x + spot.halfWidth, spot.y - spot.halfHeight, std::to_string(vertex.color),
             {.anchor = Lettering::Anchor::start, .isBold = true});
  }
  if (!vertex.note.empty()) {
    svg.text(spot.x, spot.y + spot.halfHeight + 11, vertex.note,
             {.color = fails ? conflictColor : inkColor, .isBold = fails});
  }
}

}  // namespace backtrack::pictures
