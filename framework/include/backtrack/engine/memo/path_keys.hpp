// The keys of the nodes on the path: a stack that can also be searched in constant time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace backtrack::detail {

template <class Key, class Data>
class PathKeys {
 public:
  struct Node {
    Key key;
    Data data;
    std::uint32_t hash;
    std::uint32_t sameBucket;  ///< the level of the next node above in its bucket, or 0
  };

  std::size_t size() const { return nodes_.size(); }
  Node& back() { return nodes_.back(); }
  const Node& at(std::size_t level) const { return nodes_[level - 1]; }

  /// The level of the lowest node with that hash for which `matches(node)` holds, or 0. The root's
  /// level is 1.
  std::size_t find(std::uint32_t hash, const auto& matches) const {
    std::size_t level = buckets_[hash & (buckets_.size() - 1)];
    while (level != 0 && !(at(level).hash == hash && matches(at(level))))
      level = at(level).sameBucket;
    return level;
  }

  void push(Key&& key, std::uint32_t hash, Data&& data) {
    nodes_.push_back({std::move(key), std::move(data), hash, 0});
    link(size());
    if (2 * size() > buckets_.size()) [[unlikely]] {
      buckets_.assign(2 * buckets_.size(), 0);
      for (std::size_t level = 1; level <= size(); ++level) link(level);
    }
  }

  void pop() {
    bucketOf(back()) = back().sameBucket;
    nodes_.pop_back();
  }

 private:
  static constexpr std::size_t firstBuckets = 2048;  // a power of two, so that a mask finds one

  std::uint32_t& bucketOf(const Node& node) { return buckets_[node.hash & (buckets_.size() - 1)]; }

  void link(std::size_t level) {
    Node& node = nodes_[level - 1];
    node.sameBucket = bucketOf(node);
    bucketOf(node) = static_cast<std::uint32_t>(level);
  }

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> buckets_ = std::vector<std::uint32_t>(firstBuckets);
};

}  // namespace backtrack::detail
