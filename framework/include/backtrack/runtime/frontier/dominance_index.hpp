// Finds nodes by the hash of their key. It holds only the nodes that no other has replaced.
//
// The number of buckets is a prime, so the bits of a hash need not be mixed.
#pragma once

#include <backtrack/runtime/frontier/chunked_vector.hpp>
#include <backtrack/runtime/frontier/lineage.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace backtrack::runtime {

/// The least odd prime from there on.
inline std::uint32_t nextPrime(std::uint32_t least) {
  const auto isPrime = [](std::uint32_t odd) {
    for (std::uint32_t divisor = 3; divisor <= odd / divisor; divisor += 2) {
      if (odd % divisor == 0) return false;
    }
    return true;
  };
  std::uint32_t odd = least | 1U;
  while (!isPrime(odd)) odd += 2;
  return odd;
}

class DominanceIndex {
 public:
  explicit DominanceIndex(NodeId expectedNodes = 0)
      : buckets_(nextPrime(2 * expectedNodes + 2), noNode) {}

  std::size_t bytes() const { return peakBytes<NodeId>(links_.size()) + links_.bytes(); }

  /// A node with that hash for which `matches(node)` holds, or noNode.
  NodeId find(std::uint32_t hash, const auto& matches) const {
    NodeId node = buckets_[bucketOf(hash)];
    while (node != noNode && !(links_[node].hash == hash && matches(node)))
      node = links_[node].next;
    return node;
  }

  /// Takes out the nodes with that hash for which `replaces(node)` holds. Numbers must ascend.
  void add(NodeId newcomer, std::uint32_t hash, const auto& replaces) {
    NodeId& first = buckets_[bucketOf(hash)];
    for (NodeId* place = &first; *place != noNode;) {
      Link& link = links_[*place];
      if (link.hash == hash && replaces(*place)) {
        *place = std::exchange(link.next, absent);
      } else {
        place = &link.next;
      }
    }
    while (links_.size() < newcomer) links_.push({0, absent});
    links_.push({hash, first});
    first = newcomer;
    if (links_.size() > buckets_.size()) grow();
  }

 private:
  static constexpr NodeId absent = noNode - 1;  // as `next`: the node is in no bucket

  struct Link {
    std::uint32_t hash;
    NodeId next;  ///< an earlier node of its bucket
  };

  std::uint32_t bucketOf(std::uint32_t hash) const {
    return hash % static_cast<std::uint32_t>(buckets_.size());
  }

  [[gnu::noinline]] void grow() {
    buckets_.assign(nextPrime(2 * static_cast<NodeId>(links_.size())), noNode);
    for (NodeId node = 0; node < links_.size(); ++node) {
      Link& link = links_[node];
      if (link.next != absent) link.next = std::exchange(buckets_[bucketOf(link.hash)], node);
    }
  }

  std::vector<NodeId> buckets_;  // the latest node of each
  ChunkedVector<Link> links_;    // by node
};

}  // namespace backtrack::runtime
