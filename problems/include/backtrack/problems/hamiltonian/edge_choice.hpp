// The edges that a Hamiltonian cycle takes, those that it cannot take, and what follows from that.
//
//   backtrack::EdgeChoice choice(4, {{0, 1}, {1, 2}, {2, 3}, {3, 0}, {0, 2}});
//   choice.deduce();   // true: it takes the first four edges, and drops the last
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace backtrack {

/// The edges that are taken form paths, until the last one closes the cycle. Three rules apply:
///  1. A vertex that has two edges taken drops the others.
///  2. A vertex that has only two edges left takes both.
///  3. The edge between the ends of a path is dropped, unless that path has all vertices.
class EdgeChoice {
 public:
  using Edge = std::pair<int, int>;

  struct Link {
    int neighbor;
    int edge;  ///< its index in the list
  };

  /// No edge may be listed twice.
  EdgeChoice(int vertexCount, std::vector<Edge> edges);

  // These two need an open edge. `take` returns false if it would be the third of a vertex, or
  // close a cycle too soon.
  bool take(int edge);
  void drop(int edge);

  /// Applies the rules until nothing changes. False on a contradiction.
  bool deduce();

  /// `undoTo` takes back all that was decided since `decisions` had that value.
  std::size_t decisions() const { return trail_.size(); }
  void undoTo(std::size_t decisions);

  int vertexCount() const { return static_cast<int>(vertices_.size()); }
  Edge endsOf(int edge) const { return layout_->edges[edge]; }
  std::span<const Link> linksOf(int vertex) const { return layout_->links[vertex]; }

  bool isOpen(int edge) const { return fates_[edge] == Fate::open; }
  bool isTaken(int edge) const { return fates_[edge] == Fate::taken; }
  int openAt(int vertex) const { return vertices_[vertex].open; }
  int takenAt(int vertex) const { return vertices_[vertex].taken; }
  bool isCycle() const { return edgesTaken_ == vertexCount(); }

  /// An end of the path that has grown last, if there is a path.
  std::optional<int> latestEnd() const;

 private:
  enum class Fate : std::uint8_t { open, taken, dropped };

  struct Layout {
    std::vector<Edge> edges;
    std::vector<std::vector<Link>> links;  ///< by vertex, and sorted by neighbor
  };

  struct Vertex {
    int open = 0;
    int taken = 0;
    int farEnd = 0;  ///< of the path that ends here; a vertex without edges is such a path
  };

  struct Decision {
    int edge;
    Edge farEnds{};  ///< of the two paths that the edge has joined, if it was taken
  };

  void settle(int edge, Fate fate);
  bool examine(int vertex);
  std::optional<int> edgeBetween(int one, int other) const;

  std::shared_ptr<const Layout> layout_;
  std::vector<Fate> fates_;
  std::vector<Vertex> vertices_;
  int edgesTaken_ = 0;
  std::vector<Decision> trail_;
  std::vector<int> toExamine_;
};

}  // namespace backtrack
