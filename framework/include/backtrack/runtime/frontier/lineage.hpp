// The nodes that a search has put into its queue, each as a link to its parent.
#pragma once

#include <backtrack/runtime/frontier/chunked_vector.hpp>
#include <backtrack/values/task.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace backtrack::runtime {

/// Nodes are numbered as they arrive. So the root is 0, and a parent comes before its children.
using NodeId = std::uint32_t;

/// The parent of the root.
inline constexpr NodeId noNode = UINT32_MAX;

class Lineage {
 public:
  NodeId size() const { return static_cast<NodeId>(links_.size()); }
  std::size_t bytes() const { return links_.bytes(); }

  NodeId parentOf(NodeId node) const { return links_[node].parent; }
  std::size_t moveTo(NodeId node) const { return links_[node].move; }
  std::uint32_t depthOf(NodeId node) const { return links_[node].depth; }
  std::uint32_t depthBelow(NodeId parent) const {
    return parent == noNode ? 0 : depthOf(parent) + 1;
  }

  NodeId add(NodeId parent, std::size_t move) {
    links_.push({move, parent, depthBelow(parent)});
    return size() - 1;
  }

  void keepFirst(NodeId count) {
    while (size() > count) links_.pop();
  }

  Path pathTo(NodeId node) const { return pathTo(parentOf(node), moveTo(node)); }

  /// The path to a child, which need not have been added.
  Path pathTo(NodeId parent, std::size_t move) const {
    Path path(depthBelow(parent));
    for (auto place = path.rbegin(); place != path.rend(); ++place) {
      *place = move;
      move = moveTo(parent);
      parent = parentOf(parent);
    }
    return path;
  }

  /// In this order, a walk through all nodes makes each move only once.
  std::vector<NodeId> inPreorder() const {
    std::vector<NodeId> subtreeSize(size(), 1);
    for (NodeId end = size(); end > 1; --end)
      subtreeSize[parentOf(end - 1)] += subtreeSize[end - 1];

    std::vector<NodeId> order(size(), 0);
    std::vector<NodeId> placeOfNextChild(size(), 1);
    for (NodeId node = 1; node < size(); ++node) {
      NodeId& place = placeOfNextChild[parentOf(node)];
      order[place] = node;
      placeOfNextChild[node] = place + 1;
      place += subtreeSize[node];
    }
    return order;
  }

 private:
  struct Link {
    std::size_t move;  ///< its index among the parent's candidates
    NodeId parent;
    std::uint32_t depth;
  };

  ChunkedVector<Link> links_;
};

}  // namespace backtrack::runtime
