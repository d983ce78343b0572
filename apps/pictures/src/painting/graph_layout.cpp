#include "painting/graph_layout.hpp"

#include <backtrack/pictures/escape.hpp>
#include <backtrack/pictures/svg.hpp>
#include <backtrack/values/random.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <numbers>

namespace backtrack::pictures {
namespace {

using Place = std::complex<double>;
using Places = std::vector<Place>;

struct VertexPair {
  std::size_t one;
  std::size_t other;
  double hops;
};

Places onCircle(std::size_t count) {
  Places places;
  const double turn = 2 * std::numbers::pi / static_cast<double>(count);
  for (std::size_t i = 0; i < count; ++i)
    places.push_back(std::polar(1.0, turn * static_cast<double>(i) - std::numbers::pi / 2));
  return places;
}

/// Parts that no edge joins count as just beyond the farthest of those that one does.
std::vector<VertexPair> pairsOf(const GraphView& graph) {
  const std::size_t n = graph.vertices.size();
  std::vector<std::vector<std::size_t>> hops(n, std::vector(n, n));
  for (const ViewEdge& edge : graph.edges) hops[edge.from][edge.to] = hops[edge.to][edge.from] = 1;
  for (std::size_t via = 0; via < n; ++via) {
    for (std::vector<std::size_t>& row : hops) {
      for (std::size_t to = 0; to < n; ++to) row[to] = std::min(row[to], row[via] + hops[via][to]);
    }
  }
  std::vector<VertexPair> pairs;
  double farthest = 1;
  for (std::size_t one = 0; one < n; ++one) {
    for (std::size_t other = 0; other < one; ++other) {
      pairs.push_back({one, other, static_cast<double>(hops[one][other])});
      if (hops[one][other] < n) farthest = std::max(farthest, pairs.back().hops);
    }
  }
  for (VertexPair& pair : pairs) pair.hops = pair.hops > farthest ? 1 + farthest / 2 : pair.hops;
  return pairs;
}

/// Pulls each pair toward its distance in the graph, ever more gently (Zheng and others, 2019).
Places byStress(std::vector<VertexPair>& pairs, std::size_t count, Random& random) {
  Places places = onCircle(count);
  random.shuffle(places);
  for (int round = 0; round < 40; ++round) {
    const double rate = static_cast<double>(count) * std::pow(0.8, round);
    random.shuffle(pairs);
    for (const auto& [one, other, hops] : pairs) {
      const Place gap = places[one] - places[other];
      const Place pull =
          gap * (1 - hops / (std::abs(gap) + 1e-9)) * std::min(rate / (hops * hops), 1.0) / 2.0;
      places[one] -= pull;
      places[other] += pull;
    }
  }
  return places;
}

/// High where edges cross, or pass close to a vertex that they do not end at.
double clutterOf(const GraphView& graph, const Places& places) {
  double clutter = 0;
  for (const ViewEdge& edge : graph.edges) {
    const Place along = places[edge.to] - places[edge.from];
    for (std::size_t vertex = 0; vertex < places.size() && along != 0.0; ++vertex) {
      if (vertex == edge.from || vertex == edge.to) continue;
      const Place offset = places[vertex] - places[edge.from];
      const double distance =
          std::abs(offset - along * std::clamp((offset / along).real(), 0.0, 1.0));
      clutter += std::max(0.0, 0.35 - distance);
    }
    const auto separates = [&](const ViewEdge& line, const ViewEdge& ends) {
      const Place turn = std::conj(places[line.to] - places[line.from]);
      return ((places[ends.from] - places[line.from]) * turn).imag() *
                 ((places[ends.to] - places[line.from]) * turn).imag() <
             -1e-9;
    };
    for (const ViewEdge& other : graph.edges)
      clutter += separates(edge, other) && separates(other, edge) ? 0.05 : 0;
  }
  return clutter;
}

Places placesOf(const GraphView& graph) {
  const std::size_t n = graph.vertices.size();
  Places best;
  for (const GraphView::Vertex& vertex : graph.vertices) {
    if (vertex.place && std::abs(vertex.place->x) + std::abs(vertex.place->y) < 1e100)
      best.emplace_back(vertex.place->x, -vertex.place->y);
  }
  if (best.size() == n) return best;
  if (graph.edges.empty() || 3 * graph.edges.size() > n * n) return onCircle(n);
  std::vector<VertexPair> pairs = pairsOf(graph);
  Random random(1);
  best = byStress(pairs, n, random);
  for (std::size_t tries = 1; tries < 400 / (n + graph.edges.size() / 4); ++tries) {
    const Places other = byStress(pairs, n, random);
    if (clutterOf(graph, other) < clutterOf(graph, best)) best = other;
  }
  return best;
}

/// Leaves room for the note under each name.
void pushApart(std::vector<GraphLayout::Spot>& spots) {
  for (int round = 0; round < 50; ++round) {
    for (std::size_t i = 0; i < spots.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const double across =
            spots[i].halfWidth + spots[j].halfWidth + 18 - std::abs(spots[i].x - spots[j].x);
        const double down =
            spots[i].halfHeight + spots[j].halfHeight + 24 - std::abs(spots[i].y - spots[j].y);
        if (across <= 0 || down <= 0) continue;
        const auto axis = across < down ? &GraphLayout::Spot::x : &GraphLayout::Spot::y;
        const double push =
            std::copysign(std::min(across, down) / 2, spots[i].*axis - spots[j].*axis);
        spots[i].*axis += push;
        spots[j].*axis -= push;
      }
    }
  }
}

/// A long name takes more lines, since its end may be all that tells it from another.
GraphLayout::Spot spotFor(const std::string& name) {
  constexpr std::size_t maxNameBytes = 400;
  constexpr std::size_t lineColumns = 14;
  constexpr std::size_t aboutMostLines = 4;
  GraphLayout::Spot spot{.name = plainLine(name, maxNameBytes)};
  spot.lines =
      wrappedLines(spot.name, std::max(lineColumns, displayWidth(spot.name) / aboutMostLines));
  for (const std::string& line : spot.lines)
    spot.halfWidth = std::max(spot.halfWidth, Lettering{}.width(line) / 2 + 5);
  spot.halfHeight += GraphLayout::lineHeight * static_cast<double>(spot.lines.size() - 1) / 2;
  return spot;
}

/// How much room an edge's text asks for beside each vertex. Arrows may come in pairs.
double roomForTexts(const GraphView& graph) {
  double room = 0;
  for (const ViewEdge& edge : graph.edges) {
    if (edge.text.empty()) continue;
    constexpr double mostWidth = 60;
    const double width = std::min(Lettering{}.width(edge.text), mostWidth);
    room = std::max(room, edge.isArrow ? width : width / 2);
  }
  return room;
}

GraphLayout layOut(const GraphView& graph) {
  GraphLayout layout;
  auto& spots = layout.spots;
  const Places places = placesOf(graph);
  const double room = 20 + roomForTexts(graph);
  double widths = 0;
  double reach = 1e-9;
  for (std::size_t i = 0; i < places.size(); ++i) {
    spots.push_back(spotFor(graph.vertices[i].name));
    widths += (spots.back().halfWidth + spots.back().halfHeight) / 2 + room;
    for (const Place other : places) reach = std::max(reach, std::abs(places[i] - other));
  }
  const double scale = 2.6 * widths / std::sqrt(static_cast<double>(spots.size())) / reach;
  for (std::size_t i = 0; i < places.size(); ++i) {
    spots[i].x = scale * (places[i] - places[0]).real();
    spots[i].y = scale * (places[i] - places[0]).imag();
  }
  pushApart(spots);

  constexpr double margin = 22;
  double left = spots[0].x;
  double top = spots[0].y;
  for (const auto& spot : spots) {
    left = std::min(left, spot.x - spot.halfWidth - margin);
    top = std::min(top, spot.y - spot.halfHeight - margin / 2);
  }
  for (auto& spot : spots) {
    spot.x = std::round(spot.x - left);
    spot.y = std::round(spot.y - top);
    layout.width = std::max(layout.width, spot.x + spot.halfWidth + margin);
    layout.height = std::max(layout.height, spot.y + spot.halfHeight + margin);
  }
  return layout;
}

}  // namespace

const std::shared_ptr<const GraphLayout>& GraphLayouts::of(const GraphView& graph) {
  if (layout_ && std::ranges::equal(names_, graph.vertices, {}, {}, &GraphView::Vertex::name))
    return layout_;
  names_.clear();
  for (const GraphView::Vertex& vertex : graph.vertices) names_.push_back(vertex.name);
  layout_ = std::make_shared<const GraphLayout>(layOut(graph));
  return layout_;
}

Paint paintOf(int color) {
  constexpr std::array<Paint, 10> paints{{{"#ffe45c", inkColor},
                                          {"#0b4a94", "#fff"},
                                          {"#f07f2e", inkColor},
                                          {"#7fcf9e", inkColor},
                                          {"#a8429a", "#fff"},
                                          {"#33261c", "#fff"},
                                          {"#56b4e9", inkColor},
                                          {"#b01f24", "#fff"},
                                          {"#f7bfd8", inkColor},
                                          {"#6b8a1e", "#fff"}}};
  return paints.at(static_cast<std::size_t>(color - 1) % paints.size());
}

}  // namespace backtrack::pictures
