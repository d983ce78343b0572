// Finds nodes by the hash of their key. Each hash has a chain, which holds only the nodes that no
// other has replaced.
#pragma once

#include <backtrack/runtime/frontier/chunked_vector.hpp>
#include <backtrack/runtime/frontier/lineage.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace backtrack::runtime {

class DominanceIndex {
 public:
  explicit DominanceIndex(std::size_t expectedNodes = 0)
      : slots_(std::bit_ceil(slotsPerChain * (expectedNodes + 1))) {
    next_.reserve(expectedNodes);
  }

  std::size_t bytes() const {
    return peakBytes<Slot>(slotsPerChain * chains_) + peakBytes<NodeId>(next_.size());
  }

  /// A node with that hash for which `matches(node)` holds, or noNode.
  NodeId find(std::uint32_t hash, const auto& matches) const {
    NodeId node = slots_[placeOf(hash)].first;
    while (node != noNode && !matches(node)) node = next_[node];
    return node;
  }

  /// Takes out the nodes with that hash for which `replaces(node)` holds. Numbers must ascend.
  void add(NodeId newcomer, std::uint32_t hash, const auto& replaces) {
    Slot& slot = slots_[placeOf(hash)];
    if (slot.first == noNode) ++chains_;
    for (NodeId* link = &slot.first; *link != noNode;) {
      if (replaces(*link)) {
        *link = next_[*link];
      } else {
        link = &next_[*link];
      }
    }
    while (next_.size() <= newcomer) next_.push_back(slot.first);
    slot = {hash, newcomer};
    if (slotsPerChain * chains_ > slots_.size()) grow();
  }

 private:
  static constexpr std::size_t slotsPerChain = 2;  // at least

  struct Slot {
    std::uint32_t hash = 0;
    NodeId first = noNode;
  };

  /// The slot of that hash, or the free one where it belongs.
  std::size_t placeOf(std::uint32_t hash) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t place = hash & mask;
    while (slots_[place].first != noNode && slots_[place].hash != hash) place = (place + 1) & mask;
    return place;
  }

  [[gnu::noinline]] void grow() {
    std::vector<Slot> old(2 * slots_.size());
    old.swap(slots_);
    for (const Slot slot : old) {
      if (slot.first != noNode) slots_[placeOf(slot.hash)] = slot;
    }
  }

  std::vector<Slot> slots_;
  std::vector<NodeId> next_;  // in each node's chain
  std::size_t chains_ = 0;
};

}  // namespace backtrack::runtime
