#include <backtrack/problems/clique/colored.hpp>
#include <backtrack/problems/coloring/graph_analysis.hpp>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace backtrack {

ColoredClique::ColoredClique(Graph graph) : levels_(1) {
  const int count = graph.vertexCount();
  if (count > maxVertices)
    throw std::invalid_argument("the graph has more vertices than the limit of " +
                                std::to_string(maxVertices));
  GraphAnalysis analysis = analyze(std::move(graph));
  Ranked ranked{std::move(analysis.graph), std::move(analysis.order)};
  for (const int vertex : ranked.vertexAt) {
    Set& neighbors = ranked.neighbors.emplace_back(count);
    for (const int neighbor : ranked.graph.neighbors(vertex))
      neighbors.set(analysis.rank[neighbor]);
  }
  ranked_ = std::make_shared<const Ranked>(std::move(ranked));
  uncolored_.resize(count, true);
  colorLevel();
}

void ColoredClique::apply(Move move) {
  if (move == Move::leave) {
    --levels_[size_].open;
    return;
  }
  for (std::size_t i = 0; i < level().open; ++i) uncolored_.set(level().vertices[i].rank);
  uncolored_ &= ranked_->neighbors[level().last().rank];
  if (++size_ == levels_.size()) levels_.emplace_back();
  colorLevel();
}

void ColoredClique::undo(Move move) { move == Move::leave ? ++levels_[size_].open : --size_; }

/// One color at a time goes to every vertex that can take it.
void ColoredClique::colorLevel() {
  std::vector<Colored>& vertices = levels_[size_].vertices;
  vertices.clear();
  for (int color = 1; uncolored_.any(); ++color) {
    free_ = uncolored_;
    for (auto rank = free_.find_first(); rank != Set::npos; rank = free_.find_next(rank)) {
      vertices.push_back({rank, color});
      uncolored_.reset(rank);
      free_ -= ranked_->neighbors[rank];
    }
  }
  levels_[size_].open = vertices.size();
}

std::vector<int> ColoredClique::solution() const {
  std::vector<int> members(size_);
  for (std::size_t size = 0; size < size_; ++size) members[size] = vertexOf(levels_[size].last());
  std::ranges::sort(members);
  return members;
}

std::string ColoredClique::describe(Move move) const {
  return (move == Move::take ? "take " : "leave ") + ranked_->graph.name(vertexOf(level().last()));
}

View ColoredClique::view() const {
  std::vector<int> open(level().open);
  for (std::size_t i = 0; i < level().open; ++i) open[i] = vertexOf(level().vertices[i]);
  View view = drawClique(ranked_->graph, solution(), open);
  if (auto* graph = std::get_if<GraphView>(&view)) {
    for (std::size_t i = 0; i < open.size(); ++i)
      graph->vertices[open[i]].color = level().vertices[i].color;
  }
  return view;
}

}  // namespace backtrack
