// The children of one depth of a beam, in the order of the tree. They are also sorted into parts by
// their keys, so that each thread can look for dominated ones in a part of its own.
#pragma once

#include <backtrack/runtime/frontier/dominance_index.hpp>
#include <backtrack/runtime/frontier/visited.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace backtrack::runtime {

template <class Arrival>
class Offspring {
 public:
  /// With its places in the lists that merge and select it.
  static std::size_t bytesOf(const Arrival& child) {
    constexpr std::size_t inLists = 48;
    const std::size_t ofLabel = child.label ? child.label->heapBytes() : 0;
    return sizeof child + inLists + ofLabel + runtime::bytesBehind(child.priority);
  }

  /// Empties it, for the children of so many nodes.
  void reset(std::size_t parents, bool comparesKeys) {
    constexpr std::size_t parentsPerPart = 512;  // so that a part fits in a processor's cache
    batches_.clear();
    parts_.assign(comparesKeys ? 1 + parents / parentsPerPart : 0, {});
  }

  std::size_t parts() const { return parts_.size(); }

  void add(std::vector<Arrival> batch) {
    if (batch.empty()) return;
    batches_.push_back(std::move(batch));
    if (parts_.empty()) return;
    for (Arrival& child : batches_.back()) {
      parts_[child.label->hash % parts_.size()].push_back(&child);
    }
  }

  void forEach(const auto& visit) {
    for (std::vector<Arrival>& batch : batches_) std::for_each(batch.begin(), batch.end(), visit);
  }
  void forEach(const auto& visit) const {
    for (const auto& batch : batches_) std::for_each(batch.begin(), batch.end(), visit);
  }

  /// Compares the children for which `takesPart` holds, and calls `lost(child, rival)` for each
  /// that it strikes out. Of two that dominate each other, the earlier stays.
  void strikeOutDominated(std::size_t part, const auto& takesPart, const auto& lost) {
    const std::vector<Arrival*>& children = parts_[part];
    const auto beats = [&](NodeId one, NodeId other) {
      if (!children[one]->label->dominates(*children[other]->label)) return false;
      children[other]->isDominated = true;
      lost(*children[other], *children[one]);
      return true;
    };
    DominanceIndex index(static_cast<NodeId>(children.size()));
    for (NodeId child = 0; child < children.size(); ++child) {
      if (!takesPart(*children[child])) continue;
      const std::uint32_t hash = children[child]->label->hash;
      if (index.find(hash, [&](NodeId earlier) { return beats(earlier, child); }) != noNode)
        continue;
      index.add(child, hash, [&](NodeId earlier) { return beats(child, earlier); });
    }
  }

 private:
  std::vector<std::vector<Arrival>> batches_;
  std::vector<std::vector<Arrival*>> parts_;
};

/// Keeps the `width` children with the least priorities, and of equal ones the earlier, in their
/// order. It calls `drop(child)` for each other, and returns the best of those, or null.
template <class Arrival>
const Arrival* keepBest(std::vector<Arrival*>& children, std::uint64_t width, const auto& drop) {
  if (children.size() <= width) return nullptr;
  struct Ranked {
    decltype(Arrival::priority) priority;
    NodeId place;

    bool operator<(const Ranked& other) const {
      return priority < other.priority || (!(other.priority < priority) && place < other.place);
    }
  };
  std::vector<Ranked> ranking;
  ranking.reserve(children.size());
  for (const Arrival* child : children) {
    ranking.push_back({child->priority, static_cast<NodeId>(ranking.size())});
  }
  const auto firstDropped = ranking.begin() + static_cast<std::ptrdiff_t>(width);
  std::nth_element(ranking.begin(), firstDropped, ranking.end());
  const Arrival* const bestDropped = children[firstDropped->place];

  std::vector<bool> isKept(children.size());
  for (auto kept = ranking.begin(); kept != firstDropped; ++kept) isKept[kept->place] = true;
  std::vector<Arrival*> best;
  best.reserve(width);
  for (std::size_t place = 0; place < children.size(); ++place) {
    if (isKept[place]) {
      best.push_back(children[place]);
    } else {
      drop(*children[place]);
    }
  }
  children = std::move(best);
  return bestDropped;
}

}  // namespace backtrack::runtime
