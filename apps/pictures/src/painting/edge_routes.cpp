#include "painting/edge_routes.hpp"

#include <backtrack/pictures/svg.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <set>
#include <utility>

namespace backtrack::pictures {
namespace {

using Point = EdgeRoute::Place;

/// Seeking a free place takes time with the square of the edges, and more texts find none anyway.
constexpr std::size_t maxEdgesAvoided = 100;

struct Box {
  Point middle;
  double halfWidth;
  double halfHeight;

  double overlapWith(const Box& other) const {
    const Point gap = middle - other.middle;
    return std::max(0.0, halfWidth + other.halfWidth - std::abs(gap.real())) *
           std::max(0.0, halfHeight + other.halfHeight - std::abs(gap.imag()));
  }
};

Box boxOf(const GraphLayout::Spot& spot) {
  constexpr double gap = 1.5;
  return {{spot.x, spot.y}, spot.halfWidth + gap, spot.halfHeight + gap};
}

/// Where a line from the middle of a box toward a point leaves the box.
Point borderToward(const Box& box, Point target) {
  const Point along = target - box.middle;
  const double boxes = std::max(
      {std::abs(along.real()) / box.halfWidth, std::abs(along.imag()) / box.halfHeight, 1.0});
  return box.middle + along / boxes;
}

Point unitOf(Point along) { return along == 0.0 ? along : along / std::abs(along); }

Point pointAt(const EdgeRoute& route, double share) {
  const double rest = 1 - share;
  return rest * rest * route.start + 2 * rest * share * route.control + share * share * route.end;
}

EdgeRoute routeOf(const GraphLayout& layout, const ViewEdge& edge, bool bows) {
  constexpr double bow = 30;  // puts the middles of two arrows far enough apart for their texts
  // A line is the same from either end, so that its text holds still when a path turns it round.
  const bool isTurned = !edge.isArrow && edge.to < edge.from;
  const Box from = boxOf(layout.spots[isTurned ? edge.to : edge.from]);
  const Box to = boxOf(layout.spots[isTurned ? edge.from : edge.to]);
  Point control = (from.middle + to.middle) / 2.0;
  if (bows) control += unitOf(to.middle - from.middle) * Point(0, bow);
  if (!edge.isArrow) return {from.middle, control, to.middle};
  return {.start = borderToward(from, control),
          .control = control,
          .end = borderToward(to, control),
          .isArrow = true};
}

double distanceToRoute(Point point, const EdgeRoute& route) {
  constexpr int pieces = 4;
  double least = std::numeric_limits<double>::max();
  for (int piece = 0; piece < pieces; ++piece) {
    const Point start = pointAt(route, static_cast<double>(piece) / pieces);
    const Point along = pointAt(route, static_cast<double>(piece + 1) / pieces) - start;
    const double share = along == 0.0 ? 0 : std::clamp(((point - start) / along).real(), 0.0, 1.0);
    least = std::min(least, std::abs(point - start - along * share));
  }
  return least;
}

/// To cover something is worse than to lie near another edge, which the text might be taken for.
double crowdingOf(const Box& text, const EdgeRoute& own, const std::vector<EdgeRoute>& routes,
                  const std::vector<Box>& taken) {
  constexpr double weightOfCovering = 10;
  double crowding = 0;
  for (const Box& box : taken) crowding += weightOfCovering * text.overlapWith(box);
  for (const EdgeRoute& route : routes) {
    if (route.start == own.start && route.end == own.end) continue;
    crowding +=
        std::max(0.0, text.halfWidth + text.halfHeight - distanceToRoute(text.middle, route));
  }
  return crowding;
}

void placeTexts(const GraphLayout& layout, const std::vector<ViewEdge>& edges,
                std::vector<EdgeRoute>& routes) {
  constexpr std::array shares{0.5, 0.44, 0.56, 0.38, 0.62, 0.32, 0.68, 0.26, 0.74, 0.2, 0.8, 0.14};
  std::vector<Box> taken;
  taken.reserve(layout.spots.size() + edges.size());
  for (const GraphLayout::Spot& spot : layout.spots) taken.push_back(boxOf(spot));
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (edges[i].text.empty()) continue;
    const double halfWidth = Lettering{.size = edgeTextSize}.width(edges[i].text) / 2 + 1;
    Box best{pointAt(routes[i], shares.front()), halfWidth, edgeTextSize / 2 + 1};
    double least = edges.size() > maxEdgesAvoided ? 0 : std::numeric_limits<double>::max();
    for (std::size_t choice = 0; choice < shares.size() && least > 0; ++choice) {
      const Box text{pointAt(routes[i], shares.at(choice)), best.halfWidth, best.halfHeight};
      const double crowding = crowdingOf(text, routes[i], routes, taken);
      if (crowding >= least) continue;
      least = crowding;
      best = text;
    }
    routes[i].text = best.middle;
    taken.push_back(best);
  }
}

std::string coordinatesOf(Point point) {
  return fmt::format("{:.1f} {:.1f}", point.real(), point.imag());
}

}  // namespace

std::string EdgeRoute::line() const {
  // A heavy line would blunt the tip, so it ends inside the head.
  const Point last = isArrow ? end - unitOf(end - control) * (headLength - 1) : end;
  return fmt::format("M{}Q{} {}", coordinatesOf(start), coordinatesOf(control),
                     coordinatesOf(last));
}

std::string EdgeRoute::head(double length) const {
  if (!isArrow) return "";
  constexpr double spread = 0.4;
  const Point along = unitOf(end - control) * length;
  return fmt::format("M{}L{}L{}Z", coordinatesOf(end),
                     coordinatesOf(end - along * Point(1, spread)),
                     coordinatesOf(end - along * Point(1, -spread)));
}

std::vector<EdgeRoute> routeEdges(const GraphLayout& layout, const std::vector<ViewEdge>& edges) {
  std::set<std::pair<std::size_t, std::size_t>> arrows;
  for (const ViewEdge& edge : edges) {
    if (edge.isArrow) arrows.emplace(edge.from, edge.to);
  }
  std::vector<EdgeRoute> routes;
  routes.reserve(edges.size());
  for (const ViewEdge& edge : edges)
    routes.push_back(routeOf(layout, edge, edge.isArrow && arrows.contains({edge.to, edge.from})));
  placeTexts(layout, edges, routes);
  return routes;
}

}  // namespace backtrack::pictures
