#include <backtrack/problems/hamiltonian/edge_choice.hpp>

#include <algorithm>

namespace backtrack {

EdgeChoice::EdgeChoice(int vertexCount, std::vector<Edge> edges)
    : fates_(edges.size(), Fate::open), vertices_(vertexCount) {
  std::vector<std::vector<Link>> links(vertexCount);
  for (int edge = 0; edge < std::ssize(edges); ++edge) {
    const auto [one, other] = edges[edge];
    links[one].push_back({other, edge});
    links[other].push_back({one, edge});
  }
  for (int vertex = 0; vertex < vertexCount; ++vertex) {
    std::ranges::sort(links[vertex], {}, &Link::neighbor);
    vertices_[vertex] = {.open = static_cast<int>(links[vertex].size()), .farEnd = vertex};
    toExamine_.push_back(vertex);
  }
  layout_ = std::make_shared<const Layout>(Layout{std::move(edges), std::move(links)});
}

bool EdgeChoice::take(int edge) {
  const auto [one, other] = endsOf(edge);
  if (takenAt(one) == 2 || takenAt(other) == 2) return false;
  const int first = vertices_[one].farEnd;
  const int last = vertices_[other].farEnd;
  if (first == other && edgesTaken_ + 1 < vertexCount()) return false;

  settle(edge, Fate::taken);
  trail_.back().farEnds = {first, last};
  ++edgesTaken_;
  ++vertices_[one].taken;
  ++vertices_[other].taken;
  vertices_[first].farEnd = last;
  vertices_[last].farEnd = first;

  if (edgesTaken_ + 1 < vertexCount()) {
    const std::optional<int> shortcut = edgeBetween(first, last);
    if (shortcut && isOpen(*shortcut)) drop(*shortcut);
  }
  return true;
}

void EdgeChoice::drop(int edge) { settle(edge, Fate::dropped); }

void EdgeChoice::settle(int edge, Fate fate) {
  fates_[edge] = fate;
  trail_.push_back({edge});
  for (const int vertex : {endsOf(edge).first, endsOf(edge).second}) {
    --vertices_[vertex].open;
    toExamine_.push_back(vertex);
  }
}

bool EdgeChoice::deduce() {
  while (!toExamine_.empty()) {
    const int vertex = toExamine_.back();
    toExamine_.pop_back();
    if (!examine(vertex)) return false;
  }
  return true;
}

bool EdgeChoice::examine(int vertex) {
  const int left = takenAt(vertex) + openAt(vertex);
  if (left < 2) return false;
  const bool isFull = takenAt(vertex) == 2;
  if (openAt(vertex) == 0 || (!isFull && left > 2)) return true;

  for (const Link link : linksOf(vertex)) {
    if (!isOpen(link.edge)) continue;
    if (isFull) {
      drop(link.edge);
    } else if (!take(link.edge)) {
      return false;
    }
  }
  return true;
}

void EdgeChoice::undoTo(std::size_t decisions) {
  toExamine_.clear();
  while (trail_.size() > decisions) {
    const auto [edge, farEnds] = trail_.back();
    const auto [one, other] = endsOf(edge);
    if (isTaken(edge)) {
      --edgesTaken_;
      --vertices_[one].taken;
      --vertices_[other].taken;
      vertices_[farEnds.first].farEnd = one;
      vertices_[farEnds.second].farEnd = other;
    }
    ++vertices_[one].open;
    ++vertices_[other].open;
    fates_[edge] = Fate::open;
    trail_.pop_back();
  }
}

std::optional<int> EdgeChoice::latestEnd() const {
  for (auto decision = trail_.rbegin(); decision != trail_.rend(); ++decision) {
    if (!isTaken(decision->edge)) continue;
    const auto [first, last] = decision->farEnds;
    return openAt(last) < openAt(first) ? last : first;
  }
  return std::nullopt;
}

std::optional<int> EdgeChoice::edgeBetween(int one, int other) const {
  const std::span<const Link> links = linksOf(one);
  const auto link = std::ranges::lower_bound(links, other, {}, &Link::neighbor);
  if (link == links.end() || link->neighbor != other) return std::nullopt;
  return link->edge;
}

}  // namespace backtrack
