#include "hamiltonian/obstacle.hpp"

#include <backtrack/problems/hamiltonian/pruned.hpp>

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <tuple>
#include <utility>

namespace backtrack {

PrunedHamiltonian::PrunedHamiltonian(Graph graph, Shape shape, std::optional<int> start,
                                     std::vector<int> ranks)
    : visited_(graph.vertexCount()), mayEnd_(visited_.size()) {
  if (graph.isDirected()) throw std::invalid_argument("a directed graph needs DirectedHamiltonian");
  if (start && (*start < 0 || *start >= graph.vertexCount()))
    throw std::invalid_argument("no such vertex");
  for (int vertex = 0; vertex < graph.vertexCount(); ++vertex)
    ways_.push_back(graph.degree(vertex));
  if (!start && shape == Shape::cycle) start = 0;
  ranks.resize(ways_.size());
  std::string obstacle = hamiltonianObstacle(graph, shape == Shape::cycle);
  setting_ = std::make_shared<const Setting>(
      Setting{std::move(graph), shape, start, std::move(ranks), std::move(obstacle)});
}

std::vector<int> PrunedHamiltonian::candidates() const {
  std::vector<int> next;
  if (hindrance() != nullptr) return next;
  if (path_.empty()) {
    next.resize(setting_->start ? 1 : ways_.size());
    std::iota(next.begin(), next.end(), setting_->start.value_or(0));
    return next;
  }
  next.reserve(8);
  for (const int vertex : setting_->graph.neighbors(path_.back())) {
    if (visited_[vertex] == 0) next.push_back(vertex);
  }
  if (path_.size() == 1 && setting_->shape == Shape::cycle)
    return next;  // the least leaves most ends
  const bool sparesEnd = ends_ == 1;
  std::ranges::sort(next, {}, [&](int vertex) {
    const int end = mayEnd_[vertex];
    return std::tuple(sparesEnd && end == 1, ways_[vertex], setting_->ranks[vertex], vertex);
  });
  return next;
}

std::optional<int> PrunedHamiltonian::sparedVertex() const {
  if (ends_ != 1 || mayEnd_[path_.back()] == 1) return std::nullopt;
  int vertex = 0;
  while (visited_[vertex] == 1 || mayEnd_[vertex] == 0) ++vertex;
  return vertex;
}

void PrunedHamiltonian::apply(int vertex) {
  tally(vertex, -1);
  visited_[vertex] = 1;
  if (!path_.empty()) changeWaysAround(path_.back(), -1);
  path_.push_back(vertex);
  if (path_.size() <= 2) chooseEnds();
}

void PrunedHamiltonian::undo(int vertex) {
  path_.pop_back();
  if (!path_.empty()) changeWaysAround(path_.back(), +1);
  visited_[vertex] = 0;
  tally(vertex, +1);
  if (path_.size() == 1) chooseEnds();
}

/// Of a way and its reverse, the one is taken whose last vertex is the greater.
void PrunedHamiltonian::chooseEnds() {
  withOutlook_ = {};
  ends_ = 0;
  for (int vertex = 0; vertex < std::ssize(ways_); ++vertex) {
    const bool mayEnd = setting_->shape != Shape::cycle
                            ? setting_->shape == Shape::directedPath || vertex > path_.front()
                            : setting_->graph.hasEdge(vertex, path_.front()) &&
                                  (path_.size() == 1 || vertex > path_[1]);
    mayEnd_[vertex] = mayEnd ? 1 : 0;
    if (visited_[vertex] == 0) tally(vertex, +1);
  }
}

void PrunedHamiltonian::tally(int vertex, int change) {
  const int ways = ways_[vertex];
  withOutlook_[ways >= 2 ? passable : ways + mayEnd_[vertex] == 2 ? onlyLast : cutOff] += change;
  ends_ += change * mayEnd_[vertex];
}

void PrunedHamiltonian::changeWaysAround(int vertex, int change) {
  for (const int neighbor : setting_->graph.neighbors(vertex)) {
    if (visited_[neighbor] != 0) continue;
    tally(neighbor, -1);
    ways_[neighbor] += change;
    tally(neighbor, +1);
  }
}

const char* PrunedHamiltonian::hindrance() const {
  if (path_.empty()) return setting_->obstacle.empty() ? nullptr : setting_->obstacle.c_str();
  if (withOutlook_[cutOff] > 0) return "a vertex has no way in, or none out";
  if (withOutlook_[onlyLast] > 1) return "two vertices could only come last";
  return ends_ == 0 ? "no vertex is left that may come last" : nullptr;
}

NodeFacts PrunedHamiltonian::nodeFacts() const {
  const char* reason = isComplete() ? nullptr : hindrance();
  return {.failure = reason == nullptr ? "" : reason};
}

View PrunedHamiltonian::view() const {
  return drawPath(setting_->graph, path_, setting_->shape == Shape::cycle && isComplete());
}

}  // namespace backtrack
