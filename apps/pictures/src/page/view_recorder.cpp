#include "page/view_recorder.hpp"

#include "following/follower.hpp"

#include <backtrack/pictures/escape.hpp>
#include <backtrack/pictures/numbers.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace backtrack::pictures {
namespace {

constexpr std::size_t maxRecordedViewLines = 100;

std::string cellText(const std::string& text) { return plainLine(text, maxPictureLineBytes); }

Json shapeOf(const Grid& grid) {
  const auto names = [](std::vector<std::string> texts, std::size_t count) {
    if (!texts.empty()) texts.resize(count);
    std::ranges::transform(texts, texts.begin(), cellText);
    return texts;
  };
  return {{"rows", grid.rows},
          {"columns", grid.columns},
          {"rowNames", names(grid.rowNames, grid.rows)},
          {"columnNames", names(grid.columnNames, grid.columns)},
          {"checkered", grid.checkered},
          {"boxHeight", grid.boxHeight()},
          {"boxWidth", grid.boxWidth()}};
}

Json shapeOf(const GraphLayout& layout) {
  Json shape{{"width", layout.width}, {"height", layout.height}};
  for (const GraphLayout::Spot& spot : layout.spots) {
    shape["spots"].push_back({{"name", spot.name},
                              {"lines", spot.lines},
                              {"halfWidth", spot.halfWidth},
                              {"halfHeight", spot.halfHeight},
                              {"x", spot.x},
                              {"y", spot.y}});
  }
  return shape;
}

Json partAsJson(const Cell& cell) { return {{"text", cellText(cell.text)}, {"mark", cell.mark}}; }
Json partAsJson(const ViewGauge& gauge) { return {{"text", gauge.text}, {"share", gauge.share}}; }
Json partAsJson(const ViewEdge& edge) {
  return {{"text", cellText(edge.text)},
          {"mark", edge.mark},
          {"ends", {edge.from, edge.to}},
          {"isArrow", edge.isArrow}};
}
Json partAsJson(const RoutedEdge& routed) {
  const EdgeRoute& route = routed.route;
  Json part = partAsJson(routed.edge);
  part["route"] = {{"line", route.line()},
                   {"head", route.head()},
                   {"x", std::lround(route.text.real())},
                   {"y", std::lround(route.text.imag())}};
  return part;
}
Json partAsJson(const GraphView::Vertex& vertex) {
  Json part{{"text", cellText(vertex.note)}, {"mark", vertex.mark}};
  if (vertex.color <= 0) return part;
  const auto [fill, ink] = paintOf(vertex.color);
  part["color"] = {{"number", vertex.color}, {"fill", fill}, {"ink", ink}};
  return part;
}

// Keys, which are equal only if the JSON is.
std::string keyOf(const Grid& grid) {
  return fmt::format("{} {} {} {} {} {} {}", grid.rows, grid.columns, grid.checkered,
                     grid.boxHeight(), grid.boxWidth(), grid.rowNames, grid.columnNames);
}
std::string keyOf(const Cell& cell) {
  return fmt::format("cell {} {}", fmt::underlying(cell.mark), cellText(cell.text));
}
std::string keyOf(const RoutedEdge& routed) {
  const auto& [edge, route] = routed;
  std::string key =
      fmt::format("edge {} {} {} {}", edge.from, edge.to, fmt::underlying(edge.mark), edge.isArrow);
  for (const EdgeRoute::Place place : {route.start, route.control, route.end, route.text})
    key += fmt::format(" {} {}", place.real(), place.imag());
  return key + ' ' + edge.text;
}
std::string keyOf(const auto& rarePart) { return spelled(partAsJson(rarePart)); }

}  // namespace

Json gridAsJson(const Grid& grid) {
  Json parts = Json::array();
  for (const Cell& cell : grid.cells) parts.push_back(partAsJson(cell));
  return {{"shape", shapeOf(grid)}, {"parts", std::move(parts)}};
}

ViewRecorder::ViewRecorder(JsonStore& store) : store_(store) {
  partNumber({});  // a place that no view has filled holds the number 0
}

std::uint32_t ViewRecorder::partNumber(const Part& part) {
  const auto numberOf = [this](const auto& kind) {
    return store_.numberIn(parts_, keyOf(kind), [&] { return partAsJson(kind); });
  };
  const std::uint32_t number = std::visit(numberOf, part);
  if (number == knownParts_.size()) knownParts_.push_back(part);
  return number;
}

Json ViewRecorder::changesTo(std::uint32_t shape, const auto&... partLists) {
  const auto count = static_cast<std::uint32_t>((partLists.size() + ...));
  if (shown_.size() < count) shown_.resize(count);
  std::vector<std::uint32_t> json{shape, count};
  std::uint32_t place = 0;
  std::uint32_t previous = 0;
  const auto put = [&]<class Kind>(const Kind& part) {
    const Kind* before = std::get_if<Kind>(&knownParts_[shown_[place]]);
    const std::uint32_t number =
        before != nullptr && *before == part ? shown_[place] : partNumber(part);
    if (number != shown_[place]) {
      path_.back().before.emplace_back(place, shown_[place]);
      shown_[place] = number;
      json.push_back(place - previous);
      json.push_back(number);
      previous = place;
    }
    ++place;
  };
  (std::ranges::for_each(partLists, put), ...);
  return json;
}

void ViewRecorder::record(std::uint64_t id, std::uint64_t parentId, const View& view) {
  if (id > 0) showViewOf(parentId);
  nodes_[id] = {parentId, views_.size()};
  path_.push_back({id});
  if (const auto* text = std::get_if<std::string>(&view)) {
    const auto lines = viewLines(*text, maxRecordedViewLines, maxPictureLineBytes);
    store_.append(views_, store_.textNumber(fmt::to_string(fmt::join(lines, "\n"))));
  } else if (const auto* grid = std::get_if<Grid>(&view)) {
    recordGrid(*grid);
  } else {
    recordGraph(std::get<GraphView>(view));
  }
}

/// A depth-first search only goes back up its path. A queue leaps, and then the view is put
/// together from the top down, as the page does it.
void ViewRecorder::showViewOf(std::uint64_t id) {
  while (!path_.empty() && path_.back().id != id) {
    for (const auto& [place, number] : path_.back().before) shown_[place] = number;
    path_.pop_back();
  }
  if (!path_.empty()) return;

  std::vector<std::uint64_t> upward{id};
  while (upward.back() != 0) upward.push_back(nodes_.at(upward.back()).parentId);
  std::ranges::fill(shown_, 0);
  for (const std::uint64_t ancestor : std::views::reverse(upward)) {
    const Json& changes = views_[nodes_.at(ancestor).place];
    std::size_t place = 0;
    for (std::size_t i = 2; changes.is_array() && i < changes.size(); i += 2) {
      place += changes[i].get<std::size_t>();
      shown_[place] = changes[i + 1].get<std::uint32_t>();
    }
  }
  path_.push_back({id});
}

void ViewRecorder::recordGrid(const Grid& grid) {
  if (std::max(grid.cells.size(), grid.edges.size()) > maxRecordedCells) {
    refuse(fmt::format("The board is left out: it has more than {} cells.",
                       withCommas(maxRecordedCells)));
    return;
  }
  const std::uint32_t shape = store_.numberIn(shapes_, keyOf(grid), [&] { return shapeOf(grid); });
  store_.append(views_, changesTo(shape, grid.cells, grid.gauges, grid.edges));
}

void ViewRecorder::recordGraph(const GraphView& graph) {
  if (graph.vertices.size() > maxLaidOutVertices || graph.edges.size() > maxRecordedCells) {
    refuse(fmt::format("The graph is left out: it has more than {} vertices or {} edges.",
                       maxLaidOutVertices, withCommas(maxRecordedCells)));
    return;
  }
  const std::shared_ptr<const GraphLayout>& layout = layouts_.of(graph);
  if (layout != latestLayout_) {
    latestLayout_ = layout;
    latestLayoutShape_ = store_.numberIn(shapes_, shapeOf(*layout));
  }
  const std::vector<EdgeRoute> routes = routeEdges(*layout, graph.edges);
  std::vector<RoutedEdge> edges;
  edges.reserve(routes.size());
  for (std::size_t i = 0; i < routes.size(); ++i) edges.push_back({graph.edges[i], routes[i]});
  store_.append(views_, changesTo(latestLayoutShape_, graph.vertices, graph.gauges, edges));
}

void ViewRecorder::refuse(std::string reason) {
  views_.clear();
  refusal_ = std::move(reason);
}

}  // namespace backtrack::pictures
