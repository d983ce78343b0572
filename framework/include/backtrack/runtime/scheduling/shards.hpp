// Deals a tree into shards, the same way on every machine. Stored shard files depend on this rule,
// so changing it needs a new checkpoint format.
#pragma once

#include <backtrack/options.hpp>
#include <backtrack/runtime/clock.hpp>
#include <backtrack/runtime/scheduling/walker.hpp>
#include <backtrack/values/snapshot.hpp>
#include <backtrack/values/task.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <vector>

namespace backtrack::runtime {

/// The nodes of one level are dealt in turn, like cards. The first shard also owns those above it.
template <class Lazy>
class ShardDealer {
 public:
  ShardDealer(const State& root, const Deadline& deadline)
      : walker_(root, &deadline), deadline_(deadline) {}

  /// The state in which the shard begins, unless the deadline comes first.
  std::optional<Snapshot> startOf(Shard shard) {
    Snapshot start{.tasks = {}};
    std::uint64_t dealt = 0;
    level_ = dealingLevel(shard.count);
    walkAboveLevel([&](const Children& children) {
      if (shard.index == 1) start.statistics += statisticsOfNode(children);
      if (path_.size() + 1 < level_) return;
      for (const std::size_t child : children.allowed) {
        const std::uint64_t owner = dealt % shard.count + 1;
        ++dealt;
        if (owner != shard.index) continue;
        Path path = path_;
        path.push_back(child);
        start.tasks.push_back(Task::subtree(path));
      }
    });
    if (deadline_.reached()) return std::nullopt;
    start.total = start.statistics.solutions;
    return start;
  }

 private:
  static constexpr std::uint64_t nodesPerShard = 64;  // so that their sizes even out
  static constexpr std::size_t deepestLevel = 256;

  /// The first level with enough nodes or, in a tree too small for that, the widest one.
  std::size_t dealingLevel(unsigned shards) {
    const std::uint64_t enough = nodesPerShard * shards;
    // Looking no deeper than needed keeps the walk out of long, thin subtrees.
    for (std::size_t reach = 2;; reach *= 2) {
      std::vector<std::uint64_t> widths(reach + 1);
      level_ = reach;
      walkAboveLevel([&](const Children& children) {
        std::uint64_t& width = widths[path_.size() + 1];
        width = std::min(enough, width + children.allowed.size());
        // From now on, only an earlier level is of interest.
        if (width == enough) level_ = std::max<std::size_t>(path_.size(), 1);
      });
      const auto widest = std::max_element(widths.begin() + 1, widths.end());
      const auto level = static_cast<std::size_t>(widest - widths.begin());
      if (*widest == enough || reach == deepestLevel) return level;
    }
  }

  /// Calls `visit(children)` at each node above the level, in depth-first order, until the
  /// deadline. The visitor may lower the level.
  void walkAboveLevel(const auto& visit) {
    if (walker_.width() == Task::noEnd) {
      throw std::invalid_argument("a tree with endless candidates cannot be dealt into shards");
    }
    const Children children = walker_.children();
    visit(children);
    for (const std::size_t child : children.allowed) {
      if (path_.size() + 1 >= level_ || deadline_.reached()) return;
      path_.push_back(child);
      walker_.descend(child);
      walkAboveLevel(visit);
      walker_.ascend();
      path_.pop_back();
    }
  }

  /// What the loop would count for the node at which the walker stands.
  Statistics statisticsOfNode(const Children& children) const {
    Statistics node{.nodes = 1, .tried = children.rejected};
    if (!path_.empty()) ++node.tried;  // the move that led here
    if (walker_.isComplete()) {
      node.solutions = walker_.state().multiplicity();
    } else if (children.allowed.empty()) {
      node.deadEnds = 1;
    }
    node.profile.resize(path_.size() + 1);
    node.profile.back() = 1;
    return node;
  }

  Walker walker_;
  const Deadline& deadline_;
  Path path_;
  std::size_t level_ = 0;
};

}  // namespace backtrack::runtime
