// Where a search stands between slices: a frame for each node on the path, and the counters. None
// of it depends on the problem, so it is compiled once for each kind of cursor.
#pragma once

#include <backtrack/values/statistics.hpp>
#include <backtrack/values/task.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace backtrack::detail {

/// One node on the path. Above the current node, `rest` starts with the move that was applied.
template <class Cursor>
struct Frame {
  Cursor all;
  Cursor rest;
  std::uint64_t entered = 0;  ///< children entered from this depth, over the whole search

  std::size_t index() const { return all.size() - rest.size(); }
  void endAt(std::size_t end) {
    const std::size_t excess = all.size() - std::min(end, all.size());
    all.dropLast(excess);
    rest.dropLast(excess);
  }
};

struct Counts {
  std::uint64_t roots = 0;
  std::uint64_t solutions = 0;
  std::uint64_t deadEnds = 0;
  std::uint64_t steps = 0;  ///< the nodes, the rejections and the effort
  std::uint64_t effort = 0;
};

enum class Stage : std::uint8_t { beforeRoot, running, finished };

template <class Cursor>
struct Frames {
  static constexpr std::size_t firstSize = 16;

  std::vector<Frame<Cursor>> frames = std::vector<Frame<Cursor>>(firstSize);
  std::size_t depth = 0;
  Counts counts{};
  Stage stage = Stage::beforeRoot;

  /// Doubles the stack, and returns the first new frame.
  [[gnu::noinline]] Frame<Cursor>* grow() {
    std::vector<Frame<Cursor>> old(2 * frames.size());
    frames.swap(old);
    return std::copy(old.data(), old.data() + old.size(), frames.data());
  }

  bool finished() const { return stage == Stage::finished; }
  [[gnu::noinline]] std::optional<Task> rest() const {
    return finished() ? std::nullopt : std::optional(task());
  }

  Task task() const {
    if (stage == Stage::beforeRoot) return {};
    Task task{std::vector<Task::Level>(depth + 1)};
    for (std::size_t level = 0; level <= depth; ++level) {
      const Frame<Cursor>& frame = frames[level];
      const std::size_t next = level < depth ? frame.index() + 1 : frame.index();
      task.levels[level] = {next, frame.all.size()};
    }
    return task;
  }

  /// Narrows the frames that the task shares with the current path, and returns their number.
  std::size_t narrowTo(const Task& task) {
    std::size_t kept = 0;
    for (; kept < depth && kept + 1 < task.levels.size(); ++kept) {
      Frame<Cursor>& frame = frames[kept];
      const auto [next, end] = task.levels[kept];
      if (next != frame.index() + 1 || end < next || end > frame.all.size()) break;
      frame.endAt(end);
    }
    return kept;
  }

  [[gnu::noinline]] Statistics statistics() const {
    const auto nodesAt = [&](std::size_t level) {
      return level == 0 ? counts.roots : frames[level - 1].entered;
    };
    std::size_t levels = frames.size() + 1;
    while (levels > 0 && nodesAt(levels - 1) == 0) --levels;
    Statistics result{.solutions = counts.solutions,
                      .tried = counts.steps - counts.effort - counts.roots,
                      .deadEnds = counts.deadEnds,
                      .profile = std::vector<std::uint64_t>(levels)};
    for (std::size_t level = 0; level < levels; ++level) {
      result.profile[level] = nodesAt(level);
      result.nodes += nodesAt(level);
    }
    return result;
  }

  void resetStatistics() {
    counts = {};
    for (Frame<Cursor>& frame : frames) frame.entered = 0;
  }
};

}  // namespace backtrack::detail
