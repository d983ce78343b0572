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
#include <utility>
#include <vector>

namespace backtrack::detail {

/// Calls `visit(path, children)` at each node above `level`, in depth-first order, with the walker
/// at that node, until the deadline. The visitor may lower `level`.
inline void walkAbove(Walker& walker, Path& path, const std::size_t& level,
                      const runtime::Deadline& deadline, const auto& visit) {
  if (walker.width() == Task::noEnd) {
    throw std::invalid_argument("a tree with endless candidates cannot be dealt into shards");
  }
  const runtime::Children children = walker.children();
  visit(path, children);
  for (const std::size_t index : children.allowed) {
    if (path.size() + 1 >= level || deadline.reached()) return;
    path.push_back(index);
    walker.descend(index);
    walkAbove(walker, path, level, deadline, visit);
    walker.ascend();
    path.pop_back();
  }
}

/// The first level with 64 nodes per shard or, in a tree too small for that, the widest one.
inline std::size_t dealingLevel(Walker& walker, unsigned shards,
                                const runtime::Deadline& deadline) {
  constexpr std::size_t deepest = 256;
  const std::uint64_t enough = std::uint64_t{64} * shards;
  // Looking no deeper than needed keeps the walk out of long, thin subtrees.
  for (std::size_t reach = 2;; reach *= 2) {
    std::vector<std::uint64_t> width(reach + 1);
    std::size_t level = reach;
    Path root;
    walkAbove(walker, root, level, deadline,
              [&](const Path& path, const runtime::Children& children) {
                std::uint64_t& nodes = width[path.size() + 1];
                nodes = std::min(enough, nodes + children.allowed.size());
                if (nodes == enough)
                  level = std::max<std::size_t>(path.size(), 1);  // look for an earlier one
              });
    const auto widest = std::max_element(width.begin() + 1, width.end());
    if (*widest == enough || reach == deepest)
      return static_cast<std::size_t>(widest - width.begin());
  }
}

/// The state in which a shard begins, unless the deadline comes first. The first shard owns the
/// nodes above the dealt level.
inline std::optional<Snapshot> startOfShard(Walker& walker, Shard shard,
                                            const runtime::Deadline& deadline) {
  Snapshot start{.tasks = {}};
  std::uint64_t dealt = 0;
  const std::size_t level = dealingLevel(walker, shard.count, deadline);
  Path root;
  walkAbove(walker, root, level, deadline,
            [&](const Path& path, const runtime::Children& children) {
              if (shard.index == 1) {
                const bool complete = walker.isComplete();
                Statistics node{.solutions = complete ? walker.state().multiplicity() : 0,
                                .nodes = 1,
                                .tried = children.rejected + (path.empty() ? 0 : 1),
                                .deadEnds = !complete && children.allowed.empty() ? 1U : 0U,
                                .profile = std::vector<std::uint64_t>(path.size() + 1)};
                node.profile.back() = 1;
                start.statistics += node;
              }
              if (path.size() + 1 < level) return;
              for (const std::size_t index : children.allowed) {
                if (dealt++ % shard.count != shard.index - 1) continue;
                Path child = path;
                child.push_back(index);
                start.tasks.push_back(Task::subtree(child));
              }
            });
  return deadline.reached() ? std::nullopt : std::optional(std::move(start));
}

}  // namespace backtrack::detail
