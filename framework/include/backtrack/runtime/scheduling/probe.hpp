// Knuth's estimator. Walk down one random path; a node reached through choices among 3, 2 and 4
// children stands for 24 nodes. The sums along the path are unbiased estimates for the whole tree.
#pragma once

#include <backtrack/runtime/clock.hpp>
#include <backtrack/runtime/scheduling/walker.hpp>
#include <backtrack/values/math.hpp>
#include <backtrack/values/random.hpp>
#include <backtrack/values/task.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace backtrack::runtime {

struct Probe {
  // These estimate the whole task.
  double nodes = 0;
  double steps = 0;
  double solutions = 0;

  // These tell of the probe itself.
  Path path;                  ///< where it ended
  std::uint64_t walking = 0;  ///< the steps of its moves
  std::uint64_t effort = 0;   ///< the steps of `multiplicity()`
};

struct ProbeRules {
  bool countsSolutions = false;  ///< whether to call `multiplicity()`, which may be slow
  Seconds patience{0.1};         ///< a longer path, perhaps endless, makes the estimate infinite
  const Deadline* deadline = nullptr;

  /// A short path may take longer, unless the run is to stop.
  bool givesUp(std::size_t depth, const Stopwatch& watch) const {
    constexpr std::size_t shortPath = 15;
    const bool isUrgent = deadline != nullptr && deadline->reached();
    return (depth >= shortPath || isUrgent) && watch.elapsed() > patience;
  }
};

/// In trees such as that of the subsets, half of all nodes lie below each first child, and even
/// choices would hardly ever get there. So one probe in eight leans left: it takes the first child
/// half the time, the second a quarter, and so on. A node's weight is one over its chance of being
/// reached by a probe of either kind.
class Chooser {
 public:
  explicit Chooser(Random& random) : random_(random), leansLeft_(random.below(oneIn) == 0) {}

  std::size_t choose(std::size_t choices) {
    const std::size_t last = choices - 1;
    const std::size_t choice = leansLeft_ ? std::min(tailsInARow(), last) : random_.below(choices);
    const std::size_t tosses = std::min({choice + 1, last, tossesToUnderflow});
    evenChance_ /= static_cast<double>(choices);
    leaningChance_ = detail::halved(leaningChance_, static_cast<int>(tosses));
    return choice;
  }

  double weight() const { return oneIn / ((oneIn - 1) * evenChance_ + leaningChance_); }

 private:
  static constexpr unsigned oneIn = 8;
  static constexpr std::size_t tossesToUnderflow = 2000;

  std::size_t tailsInARow() { return static_cast<std::size_t>(std::countr_zero(random_.next())); }

  Random& random_;
  bool leansLeft_;
  double evenChance_ = 1;
  double leaningChance_ = 1;
};

/// One walk down from the root.
class Prober {
 public:
  Prober(Walker& walker, const Task& task, Random& random, ProbeRules rules)
      : walker_(walker),
        task_(task),
        random_(random),
        rules_(rules),
        chooser_(random),
        isOnTasksPath_(!task.levels.empty()) {}

  Probe run() {
    if (!isOnTasksPath_) countNode();
    while (descend()) {
      if (!isOnTasksPath_) countNode();
    }
    walker_.rewind();
    return probe_;
  }

 private:
  /// Of very many candidates, a random window of this size stands for all.
  static constexpr std::size_t windowSize = 1 << 16;

  void countNode() {
    probe_.nodes += weight_;
    probe_.steps += weight_;
    if (!walker_.isComplete()) return;
    const State& state = walker_.state();
    probe_.steps += weight_ * static_cast<double>(state.effort());
    if (!rules_.countsSolutions) return;
    probe_.solutions += weight_ * static_cast<double>(state.multiplicity());
    probe_.effort += state.effort();
  }

  /// Makes one random move, or returns false. On the task's own path the nodes are already counted,
  /// and only some of their children are left.
  bool descend() {
    const std::size_t depth = walker_.state().depth();
    const Task::Level level = isOnTasksPath_ ? task_.levels[depth] : Task::Level{0, Task::noEnd};
    const std::size_t end = std::min(level.end, walker_.width());
    const bool isEndless = end == Task::noEnd;

    const std::size_t windows = (end - std::min(level.next, end)) / windowSize + 1;
    const std::size_t window = windows > 1 && !isEndless ? random_.below(windows) : 0;
    const std::size_t first = level.next + window * windowSize;
    const Children children = walker_.children(first, first + std::min(windowSize, end - first));
    probe_.steps += weight_ * static_cast<double>(windows) * static_cast<double>(children.rejected);
    probe_.walking += 1 + children.rejected + children.allowed.size();

    // Where the task's path goes on, that is one more choice, and the first.
    const std::size_t pathChoices = isOnTasksPath_ && depth + 1 < task_.levels.size() ? 1 : 0;
    const std::size_t choices = pathChoices + children.allowed.size();
    if (choices == 0 && !isEndless) return false;
    const std::size_t choice = chooser_.choose(std::max<std::size_t>(choices, 1));
    isOnTasksPath_ = choice < pathChoices;
    if (!isOnTasksPath_) windowsPassed_ *= static_cast<double>(windows);
    weight_ = chooser_.weight() * windowsPassed_;

    if (isEndless || !detail::isFinite(weight_) || rules_.givesUp(depth, watch_)) {
      probe_.nodes = probe_.steps = probe_.solutions = std::numeric_limits<double>::infinity();
      return false;
    }
    probe_.path.push_back(isOnTasksPath_ ? level.next - 1 : children.allowed[choice - pathChoices]);
    walker_.descend(probe_.path.back());
    return true;
  }

  Walker& walker_;
  const Task& task_;
  Random& random_;
  ProbeRules rules_;
  Chooser chooser_;
  Stopwatch watch_;
  Probe probe_;
  bool isOnTasksPath_;
  double weight_ = 1;  // the nodes that the current one stands for
  double windowsPassed_ = 1;
};

/// Estimates what is left of a task. The walker stands at the root, before and after.
inline Probe probe(Walker& walker, const Task& task, Random& random, ProbeRules rules) {
  return Prober(walker, task, random, rules).run();
}

}  // namespace backtrack::runtime
