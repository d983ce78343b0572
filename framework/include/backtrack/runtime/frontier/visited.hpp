// The keys of the nodes that have been in the queue. They tell whether a new node is needless: it
// closes a cycle, or an earlier node can do all that it can.
#pragma once

#include <backtrack/engine/memo/keys.hpp>
#include <backtrack/engine/memo/rules.hpp>
#include <backtrack/options.hpp>
#include <backtrack/runtime/frontier/chunked_vector.hpp>
#include <backtrack/runtime/frontier/dominance_index.hpp>
#include <backtrack/runtime/frontier/lineage.hpp>
#include <backtrack/runtime/query.hpp>
#include <backtrack/values/equality.hpp>
#include <backtrack/values/heap_bytes.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <type_traits>
#include <utility>

namespace backtrack::runtime {

/// What a search may conclude from keys.
struct UseOfKeys {
  UseOfKeys(const Query& query, const Options& options) {
    const detail::Members has = query.root.members;
    comparesCosts = query.goal == Goal::best && has.costSoFar;
    const bool seeksOne = query.goal == Goal::list && options.solutionLimit == 1U;
    skipsWorse = comparesCosts || seeksOne || query.goal == Goal::shortest;
    remembers = skipsWorse && query.remembers(options);
    mayCycle = has.stateKey && !has.neverCycles;
    hasResources = has.resources;
  }

  bool comparesCosts;
  bool
      skipsWorse;  ///< one solution is sought, so a node that is no better than another is needless
  bool remembers;  ///< that other may be anywhere in the tree, and not only an ancestor
  bool mayCycle;
  bool hasResources;
};

/// A guess at the memory that a priority or a cost holds outside of itself.
template <class T>
std::size_t bytesBehind(const T& value) {
  constexpr std::size_t ofSharedValue = 64;
  return std::is_trivially_copyable_v<T> ? 0 : ofSharedValue + detail::heapBytes(value);
}

/// What is compared of two nodes.
template <class P, class Cost>
struct Label {
  using Keys = detail::Keys<P>;

  Label(const P& problem, Cost costSoFar)
      : state(Keys::of(problem)), cost(std::move(costSoFar)), hash(hashOfKey(state)) {}

  /// Keys that are neighboring numbers, as the cells of a grid are, get neighboring hashes. That
  /// spares an index most misses of the cache.
  static std::uint32_t hashOfKey(const typename Keys::Type& state) {
    if constexpr (std::integral<typename Keys::Type>) {
      const auto bits = static_cast<std::uint64_t>(state);
      return static_cast<std::uint32_t>(bits) + detail::hashOf(bits >> 32);
    } else {
      return Keys::hashOfKey(state);
    }
  }

  bool dominates(const Label& other) const {
    return Keys::isNoWorse(state, other.state) && detail::isProvedAtMost(cost, other.cost);
  }
  std::size_t heapBytes() const { return detail::heapBytes(state) + runtime::bytesBehind(cost); }

  typename Keys::Type state;
  Cost cost;
  std::uint32_t hash;
};

/// It has a label for each node of the lineage, or for none. Threads may ask it while none adds.
template <class Label>
class Visited {
 public:
  Visited(const Lineage& lineage, UseOfKeys use) : lineage_(lineage), use_(use) {}

  std::size_t bytes() const { return labels_.bytes() + heapBytes_ + index_.bytes(); }

  /// The node that makes this child of `parent` needless, or noNode.
  NodeId rivalOf(const Label& child, NodeId parent) const {
    if (use_.remembers) {
      const NodeId rival = dominatorOf(child);
      // A cycle that escapes dominance has lowered the cost.
      if (rival != noNode || !mayHaveFallen(child, parent)) return rival;
    }
    return use_.mayCycle ? rivalAbove(child, parent) : noNode;
  }

  /// Adds the label of the next node. It calls `undercuts(node)` for each earlier node that it
  /// dominates at a lower cost.
  void add(Label label, const auto& undercuts) {
    const auto node = static_cast<NodeId>(labels_.size());
    const auto replaces = [&](NodeId earlier) {
      if (!label.dominates(labels_[earlier])) return false;
      if (label.cost < labels_[earlier].cost) undercuts(earlier);
      return true;
    };
    if (use_.remembers) index_.add(node, label.hash, replaces);
    costsMayFall_ = mayHaveFallen(label, lineage_.parentOf(node));
    heapBytes_ += label.heapBytes();
    labels_.push(std::move(label));
  }

 private:
  NodeId dominatorOf(const Label& label) const {
    return index_.find(label.hash, [&](NodeId node) { return labels_[node].dominates(label); });
  }

  bool mayHaveFallen(const Label& child, NodeId parent) const {
    if (!use_.comparesCosts || !use_.mayCycle || parent == noNode) return false;
    return costsMayFall_ || !detail::isProvedAtMost(labels_[parent].cost, child.cost);
  }

  [[gnu::noinline]] NodeId rivalAbove(const Label& child, NodeId parent) const {
    for (NodeId node = parent; node != noNode; node = lineage_.parentOf(node)) {
      const Label& above = labels_[node];
      if (above.hash != child.hash) continue;
      if (use_.skipsWorse && above.dominates(child)) return node;
      if (!(above.state == child.state)) continue;
      if (use_.comparesCosts) refuseGainfulCycle();
      return node;
    }
    return noNode;
  }

  void refuseGainfulCycle() const {
    if (use_.hasResources) detail::refuseGainWithResources();
    if (!use_.remembers) return;
    throw std::invalid_argument(
        "after a cycle of moves costSoFar() is neither greater nor, by ==, the same, so the search "
        "must be depth-first");
  }

  const Lineage& lineage_;
  UseOfKeys use_;
  ChunkedVector<Label> labels_;
  DominanceIndex index_;
  std::size_t heapBytes_ = 0;
  bool costsMayFall_ = false;
};

}  // namespace backtrack::runtime
