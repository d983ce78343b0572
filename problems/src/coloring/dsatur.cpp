#include <backtrack/problems/coloring/dsatur.hpp>

#include <stdexcept>
#include <utility>

namespace backtrack {

Dsatur::Dsatur(Graph graph, int colors)
    : analysis_(std::make_shared<const GraphAnalysis>(analyze(std::move(graph)))),
      colorOf_(analysis_->graph.vertexCount(), uncolored),
      neighborCounts_(slot(analysis_->graph.vertexCount(), 0)) {
  setColors(colors);
}

void Dsatur::setColors(int colors) {
  if (colors < 0 || colors > maxColors) {
    throw std::invalid_argument("the number of colors must be from 0 to " +
                                std::to_string(maxColors));
  }
  colors_ = colors;
  coreSize_ = colors < analysis_->leastColors ? 0 : analysis_->coreSize(colors);
  std::vector<std::int64_t> keys;
  keys.reserve(coreSize_);
  for (int rank = 0; rank < coreSize_; ++rank) {
    keys.push_back(graph().degree(analysis_->order[rank]) * degreeUnit + (degreeUnit - 1 - rank));
  }
  urgency_ = detail::Tournament(keys);
  for (const int vertex : analysis_->clique) addUrgency(vertex, cliqueUnit);
}

void Dsatur::apply(int color) {
  const int vertex = nextVertex();
  path_.push_back({vertex, std::max(colorsUsed(), color + 1)});
  colorOf_[vertex] = color;
  addUrgency(vertex, -coloredPenalty);
  notifyNeighbors(vertex, color, +1);
}

void Dsatur::undo(int color) {
  const int vertex = path_.back().vertex;
  notifyNeighbors(vertex, color, -1);
  addUrgency(vertex, coloredPenalty);
  colorOf_[vertex] = uncolored;
  path_.pop_back();
}

void Dsatur::notifyNeighbors(int vertex, int color, int change) {
  for (const int neighbor : graph().neighbors(vertex)) {
    if (colorOf_[neighbor] != uncolored || color > graph().degree(neighbor)) continue;
    int& count = neighborCounts_[slot(neighbor, color)];
    const bool sawColor = count > 0;
    count += change;
    if (sawColor != (count > 0)) addUrgency(neighbor, change * saturationUnit);
  }
}

void Dsatur::addUrgency(int vertex, std::int64_t amount) {
  const int rank = analysis_->rank[vertex];
  if (rank < coreSize_) urgency_.set(rank, urgency_.key(rank) + amount);
}

int Dsatur::neighborWith(int color) const {
  for (const int neighbor : graph().neighbors(nextVertex())) {
    if (colorOf_[neighbor] == color) return neighbor;
  }
  return uncolored;
}

std::string Dsatur::prospects() const {
  const int vertices = graph().vertexCount();
  const int used = colorsUsed();
  std::string bits(prospectsBytes(vertices, colors_), '\0');
  const std::size_t bytesEach = vertices == 0 ? 0 : bits.size() / vertices;
  const auto set = [&](int vertex, int bit) {
    char& byte = bits[vertex * bytesEach + bit / 8];
    byte = static_cast<char>(byte | 1 << bit % 8);
  };
  for (int vertex = 0; vertex < vertices; ++vertex) {
    if (colorOf_[vertex] != uncolored) continue;
    set(vertex, 0);
    if (graph().degree(vertex) < used) {
      for (const int neighbor : graph().neighbors(vertex)) set(vertex, colorOf_[neighbor] + 1);
    } else {
      for (int color = 0; color < used; ++color)
        set(vertex, neighborCounts_[slot(vertex, color)] > 0 ? color + 1 : 0);
    }
  }
  return bits + std::to_string(used) + '/' + std::to_string(colors_);
}

std::string Dsatur::describe(int color) const {
  return "vertex " + graph().name(nextVertex()) + ", color " + std::to_string(color + 1);
}

std::string Dsatur::explain(int color) const {
  const int neighbor = neighborWith(color);
  return neighbor == uncolored ? "allowed"
                               : "its neighbor " + graph().name(neighbor) + " has that color";
}

View Dsatur::view() const {
  constexpr int mostRows = 100;
  constexpr int mostColumns = 40;
  const int vertices = graph().vertexCount();
  if (vertices == 0 || vertices > mostRows || colors_ == 0 || colors_ > mostColumns) {
    return std::to_string(depth()) + " of " + std::to_string(vertices) +
           " vertices colored, with " + std::to_string(colorsUsed()) + " of " +
           std::to_string(colors_) + " colors";
  }
  Grid grid(vertices, colors_);
  for (int vertex = 0; vertex < vertices; ++vertex) {
    grid.rowNames.push_back(graph().name(vertex));
    std::vector<Mark> marks(colors_, Mark::none);
    for (const int neighbor : graph().neighbors(vertex)) {
      if (colorOf_[neighbor] != uncolored) marks[colorOf_[neighbor]] = Mark::excluded;
    }
    if (std::ranges::count(marks, Mark::none) == 0) std::ranges::fill(marks, Mark::conflict);
    if (colorOf_[vertex] != uncolored) marks[colorOf_[vertex]] = Mark::placed;
    for (int color = 0; color < colors_; ++color) {
      grid.at(vertex, color) = {std::to_string(color + 1), marks[color]};
    }
  }
  return grid;
}

}  // namespace backtrack
