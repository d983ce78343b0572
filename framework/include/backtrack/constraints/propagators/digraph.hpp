// A directed graph and its strongly connected components, for all-different and circuits.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace backtrack::csp {

/// It is built a node at a time: first the node's arcs, and then `endNode`.
class Digraph {
 public:
  void clear() {
    starts_.assign(1, 0);
    heads_.clear();
  }
  void addArc(int head) { heads_.push_back(head); }
  void endNode() { starts_.push_back(heads_.size()); }

  /// Returns a number for each node, which is the same for nodes that can reach each other. This is
  /// Tarjan's method, with the path on the heap.
  std::span<const int> components() {
    const int nodeCount = static_cast<int>(starts_.size()) - 1;
    lowLink_.assign(nodeCount, unseen);
    for (int root = 0; root < nodeCount; ++root) {
      if (lowLink_[root] == unseen) enter(root);
      while (!path_.empty()) {
        Visit& visit = path_.back();
        if (visit.nextArc == starts_[visit.node + 1]) {
          leave(nodeCount);
          continue;
        }
        const int head = heads_[visit.nextArc];
        if (lowLink_[head] == unseen) {
          enter(head);
        } else {
          lowLink_[visit.node] = std::min(lowLink_[visit.node], lowLink_[head]);
          ++visit.nextArc;
        }
      }
    }
    return lowLink_;
  }

 private:
  static constexpr int unseen = -1;

  struct Visit {
    int node;
    std::size_t nextArc;
    int place;  ///< in `stack_`
  };

  void enter(int node) {
    lowLink_[node] = static_cast<int>(stack_.size());
    path_.push_back({node, starts_[node], lowLink_[node]});
    stack_.push_back(node);
  }

  /// A finished component gets a number above all places, so that it lowers no other node's link.
  void leave(int nodeCount) {
    const Visit visit = path_.back();
    path_.pop_back();
    if (lowLink_[visit.node] != visit.place) return;
    while (std::ssize(stack_) > visit.place) {
      lowLink_[stack_.back()] = nodeCount + visit.node;
      stack_.pop_back();
    }
  }

  std::vector<std::size_t> starts_{0};
  std::vector<int> heads_;
  std::vector<int> lowLink_;  // the earliest place in `stack_` that the node is known to reach
  std::vector<int> stack_;    // the nodes whose component is not finished
  std::vector<Visit> path_;
};

}  // namespace backtrack::csp
