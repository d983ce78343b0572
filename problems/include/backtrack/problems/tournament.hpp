// The greatest of many keys that keep changing. Its state depends on the keys alone, not on the
// order of the changes, so a search can undo a change by making the opposite one.
//
//   backtrack::detail::Tournament tournament({5, 9, 7});
//   tournament.set(1, 2);
//   tournament.greatest();   // 7
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace backtrack::detail {

class Tournament {
 public:
  explicit Tournament(const std::vector<std::int64_t>& keys = {}) : nodes_(keys.size()) {
    nodes_.insert(nodes_.end(), keys.begin(), keys.end());
    for (std::size_t node = keys.size(); node-- > 1;) nodes_[node] = winner(node);
  }

  /// There must be a key.
  std::int64_t greatest() const { return nodes_[1]; }

  std::int64_t key(std::size_t index) const { return nodes_[nodes_.size() / 2 + index]; }

  /// Takes logarithmic time at most.
  void set(std::size_t index, std::int64_t key) {
    std::size_t node = nodes_.size() / 2 + index;
    nodes_[node] = key;
    while ((node /= 2) > 0 && nodes_[node] != winner(node)) nodes_[node] = winner(node);
  }

 private:
  std::int64_t winner(std::size_t node) const {
    return std::max(nodes_[2 * node], nodes_[2 * node + 1]);
  }

  std::vector<std::int64_t> nodes_;  // a binary tree from node 1, with the keys as its second half
};

}  // namespace backtrack::detail
