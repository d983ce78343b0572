#include <backtrack/problems/hamiltonian/directed.hpp>

#include <algorithm>
#include <numeric>
#include <utility>

namespace backtrack {
namespace {

/// Whether every vertex can be reached from the first.
bool reachesAll(int vertexCount, const auto& nextOf) {
  std::vector<bool> isReached(vertexCount);
  std::vector<int> reached{0};
  isReached[0] = true;
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const int other : nextOf(reached[next])) {
      if (!isReached[other]) reached.push_back(other);
      isReached[other] = true;
    }
  }
  return std::ssize(reached) == vertexCount;
}

}  // namespace

DirectedHamiltonian::DirectedHamiltonian(Graph graph, Shape shape) : visited_(graph.vertexCount()) {
  const int count = graph.vertexCount();
  Setting setting{std::move(graph), shape == Shape::cycle};
  setting.successors.resize(count);
  setting.predecessors.resize(count);
  for (int from = 0; from < count; ++from) {
    for (const int to : setting.graph.neighbors(from)) {
      if (!setting.graph.hasArc(from, to)) continue;
      setting.successors[from].push_back(to);
      setting.predecessors[to].push_back(from);
    }
  }
  if (count < (setting.isCycle ? 2 : 1)) {
    setting.fallsApart = true;
  } else if (setting.isCycle) {
    setting.fallsApart =
        !reachesAll(count, [&](int vertex) { return setting.successors[vertex]; }) ||
        !reachesAll(count, [&](int vertex) { return setting.predecessors[vertex]; });
  } else {
    setting.fallsApart =
        !reachesAll(count, [&](int vertex) { return setting.graph.neighbors(vertex); });
  }
  setting_ = std::make_shared<const Setting>(std::move(setting));
  for (int vertex = 0; vertex < count; ++vertex) {
    arrowsIn_.push_back(static_cast<int>(setting_->predecessors[vertex].size()));
    arrowsOut_.push_back(static_cast<int>(setting_->successors[vertex].size()));
    tally(vertex, +1);
  }
}

std::vector<int> DirectedHamiltonian::candidates() const {
  std::vector<int> next;
  if (hindrance() != nullptr) return next;
  if (path_.empty()) {
    next.resize(setting_->isCycle ? 1 : visited_.size());
    std::iota(next.begin(), next.end(), 0);
    return next;
  }
  for (const int vertex : setting_->successors[path_.back()]) {
    if (visited_[vertex] != 0) continue;
    if (arrowsIn_[vertex] == 1) return {vertex};  // this is its last chance
    next.push_back(vertex);
  }
  std::ranges::sort(next, {}, [&](int vertex) {
    return std::pair(arrowsIn_[vertex] + arrowsOut_[vertex], vertex);
  });
  return next;
}

void DirectedHamiltonian::apply(int vertex) {
  tally(vertex, -1);
  visited_[vertex] = 1;
  changeArrows(arrowsOut_, setting_->predecessors[vertex], -1);
  if (!path_.empty()) changeArrows(arrowsIn_, setting_->successors[path_.back()], -1);
  path_.push_back(vertex);
}

void DirectedHamiltonian::undo(int vertex) {
  path_.pop_back();
  if (!path_.empty()) changeArrows(arrowsIn_, setting_->successors[path_.back()], +1);
  changeArrows(arrowsOut_, setting_->predecessors[vertex], +1);
  visited_[vertex] = 0;
  tally(vertex, +1);
}

bool DirectedHamiltonian::isComplete() const {
  return !path_.empty() && path_.size() == visited_.size() && mayEnd(path_.back());
}

bool DirectedHamiltonian::mayEnd(int vertex) const {
  return !setting_->isCycle || setting_->graph.hasArc(vertex, 0);
}

void DirectedHamiltonian::tally(int vertex, int change) {
  if (arrowsIn_[vertex] == 0) withoutWayIn_ += change;
  if (arrowsOut_[vertex] == 0) withoutWayOut_ += change;
  if (mayEnd(vertex)) ends_ += change;
}

void DirectedHamiltonian::changeArrows(std::vector<int>& counts, const std::vector<int>& vertices,
                                       int change) {
  for (const int vertex : vertices) {
    if (visited_[vertex] != 0) continue;
    tally(vertex, -1);
    counts[vertex] += change;
    tally(vertex, +1);
  }
}

const char* DirectedHamiltonian::hindrance() const {
  if (setting_->fallsApart) return "the arrows do not connect the graph";
  if (withoutWayIn_ > (path_.empty() ? 1 : 0)) return "a vertex has no way in";
  if (withoutWayOut_ > 1) return "two vertices could only come last";
  return ends_ == 0 ? "no vertex is left that may come last" : nullptr;
}

NodeFacts DirectedHamiltonian::nodeFacts() const {
  const char* reason = isComplete() ? nullptr : hindrance();
  return {.failure = reason == nullptr ? "" : reason};
}

View DirectedHamiltonian::view() const {
  return drawPath(setting_->graph, path_, setting_->isCycle && isComplete());
}

}  // namespace backtrack
