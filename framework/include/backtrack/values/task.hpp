// A stretch of a search, named by child indices alone. Threads, checkpoints, shards and MPI all
// pass work around in this one form, so no problem needs a serializer.
//
//   backtrack::Task mine = search.task();
//   if (auto yours = mine.splitTail()) { search.load(mine); otherSearch.load(*yours); }
#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <optional>
#include <stdexcept>
#include <vector>

namespace backtrack {

/// Names a node: the index, among the candidates, of each move from the root.
using Path = std::vector<std::size_t>;

namespace detail {

/// The same as `one < other`, whose three-way comparison is slow to compile.
inline bool comesBefore(const Path& one, const Path& other) {
  return std::lexicographical_compare(one.begin(), one.end(), other.begin(), other.end());
}

inline void requireFit(bool pathFitsTree) {
  if (!pathFitsTree) {
    throw std::invalid_argument(
        "a saved path does not fit this problem's tree: it belongs to another search, or "
        "candidates() does not depend on the state alone");
  }
}

}  // namespace detail

/// A path to a node that has been entered, and the candidates still to try at each node on it.
/// At each level but the last, the path goes through candidate `next - 1`.
struct Task {
  struct Level {
    std::size_t next = 0;
    std::size_t end = 0;  ///< may exceed the number of candidates

    bool operator==(const Level&) const = default;
  };

  static constexpr std::size_t noEnd = std::numeric_limits<std::size_t>::max();

  std::vector<Level> levels{};  ///< none means the whole tree, root included

  /// The node at `path`, and everything below it.
  static Task subtree(const Path& path) {
    Task task = at(path);
    task.levels.pop_back();
    if (!path.empty()) --task.levels.back().next;
    return task;
  }

  /// Stands at the node at `path`, with nothing to do.
  static Task at(const Path& path) {
    Task task{std::vector<Level>(path.size() + 1)};
    for (std::size_t depth = 0; depth < path.size(); ++depth)
      task.levels[depth] = {path[depth] + 1, path[depth] + 1};
    return task;
  }

  /// The node at which the task stands.
  Path node() const { return pathTo(levels.empty() ? 0 : levels.size() - 1); }

  /// In depth-first order, what is left lies from `start()` up to, but not including, `end()`.
  Path start() const {
    Path position = pathTo(levels.size());
    if (!levels.empty()) position.back() = levels.back().next;
    return position;
  }
  Path end() const {
    if (levels.empty()) return {noEnd};
    std::size_t depth = 0;
    while (depth + 1 < levels.size() && levels[depth].next >= levels[depth].end) ++depth;
    Path position = pathTo(depth + 1);
    position.back() = levels[depth].end;
    return position;
  }

  /// Everything from where this task stands to the end of the tree.
  Task toEndOfTree() const {
    Task task = *this;
    for (Level& level : task.levels) level.end = noEnd;
    return task;
  }

  /// Keeps what comes before candidate `index` at `depth`, and returns what comes from there on.
  Task splitAt(std::size_t depth, std::size_t index) {
    Task later{std::vector<Level>(depth + 1)};
    for (std::size_t above = 0; above < depth; ++above) {
      later.levels[above] = levels[above];
      levels[above].end = levels[above].next;
    }
    later.levels[depth] = {index, levels[depth].end};
    levels[depth].end = index;
    return later;
  }

  /// Gives away the later half of the shallowest level that has candidates to spare.
  std::optional<Task> splitTail() {
    for (std::size_t depth = 0; depth < levels.size(); ++depth) {
      const auto [next, end] = levels[depth];
      const std::size_t mustKeep = depth + 1 == levels.size() ? 1 : 0;
      if (end == noEnd) return splitAt(depth, next + mustKeep);  // an endless level has no half
      if (end - next > mustKeep) return splitAt(depth, next + (end - next) / 2);
    }
    return std::nullopt;
  }

  bool operator==(const Task&) const = default;

 private:
  Path pathTo(std::size_t length) const {
    Path path(length);
    for (std::size_t depth = 0; depth < length; ++depth) path[depth] = levels[depth].next - 1;
    return path;
  }
};

}  // namespace backtrack
