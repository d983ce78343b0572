// Knuth's estimator. Walk down one random path; a node reached through choices among 3, 2 and 4
// children stands for 24 nodes. The sums along the path are unbiased estimates for the whole tree.
#pragma once

#include <backtrack/runtime/query.hpp>
#include <backtrack/runtime/scheduling/walker.hpp>
#include <backtrack/values/math.hpp>
#include <backtrack/values/random.hpp>
#include <backtrack/values/task.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace backtrack::detail {

struct Probe {
  double nodes = 0;
  double steps = 0;
  double solutions = 0;
  Path path;                  ///< where it ended
  std::uint64_t walking = 0;  ///< the steps that it took itself, apart from...
  std::uint64_t effort = 0;   ///< ...those of `multiplicity()`
};

struct ProbeRules {
  bool countsSolutions = false;  ///< whether to call `multiplicity()`, which may be slow
  Seconds patience{0.1};         ///< a longer path, perhaps endless, makes the estimate infinite
  const runtime::Deadline* deadline = nullptr;

  /// A short path may take longer, unless the run is to stop.
  bool givesUp(std::size_t depth, const runtime::Stopwatch& watch) const {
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
  explicit Chooser(Random& random) : random_(random), leansLeft_(random.below(8) == 0) {}

  std::size_t choose(std::size_t choices) {
    const std::size_t last = choices - 1;
    const std::size_t choice = leansLeft_
                                   ? std::min<std::size_t>(std::countr_zero(random_.next()), last)
                                   : random_.below(choices);
    evenChance_ /= static_cast<double>(choices);
    leaningChance_ =
        halved(leaningChance_, static_cast<int>(std::min<std::size_t>({choice + 1, last, 2000})));
    return choice;
  }

  double weight() const { return 8 / (7 * evenChance_ + leaningChance_); }

 private:
  Random& random_;
  bool leansLeft_;
  double evenChance_ = 1;
  double leaningChance_ = 1;
};

/// Estimates what is left of a task. The walker stands at the root, before and after.
inline Probe probe(Walker& walker, const Task& task, Random& random, ProbeRules rules) {
  Probe result;
  Chooser chooser(random);
  constexpr std::size_t mostCandidates = 1 << 16;
  double weight = 1;
  double unseen = 1;
  const auto countNode = [&] {
    result.nodes += weight;
    result.steps += weight;
    if (!walker.isComplete()) return;
    result.steps += weight * static_cast<double>(walker.state().effort());
    if (!rules.countsSolutions) return;
    result.solutions += weight * static_cast<double>(walker.state().multiplicity());
    result.effort += walker.state().effort();
  };

  if (task.levels.empty()) countNode();
  const runtime::Stopwatch watch;
  // On the task's own path, the nodes are already counted and only some children are left.
  for (bool onPath = !task.levels.empty();;) {
    const std::size_t depth = walker.state().depth();
    const Task::Level level = onPath ? task.levels[depth] : Task::Level{0, Task::noEnd};
    const std::size_t end = std::min(level.end, walker.width());
    // Of very many candidates, a random window stands for all.
    const std::size_t left = end - std::min(level.next, end);
    const std::size_t windows = left / mostCandidates + 1;
    const std::size_t first =
        level.next +
        (windows > 1 && end != Task::noEnd ? random.below(windows) * mostCandidates : 0);
    const runtime::Children children =
        walker.children(first, first + std::min(mostCandidates, end - first));
    result.steps += weight * static_cast<double>(windows) * static_cast<double>(children.rejected);
    result.walking += 1 + children.rejected + children.allowed.size();
    const bool pathGoesOn = onPath && depth + 1 < task.levels.size();
    const std::size_t choices = children.allowed.size() + (pathGoesOn ? 1 : 0);
    if (choices == 0 && end != Task::noEnd) break;

    const std::size_t choice = chooser.choose(std::max<std::size_t>(choices, 1));
    onPath = pathGoesOn && choice == 0;
    unseen *= onPath ? 1 : static_cast<double>(windows);
    weight = chooser.weight() * unseen;
    if (end == Task::noEnd || !isFinite(weight) || rules.givesUp(depth, watch)) {
      result.nodes = result.steps = result.solutions = std::numeric_limits<double>::infinity();
      break;
    }
    result.path.push_back(onPath ? level.next - 1
                                 : children.allowed[choice - (pathGoesOn ? 1 : 0)]);
    walker.descend(result.path.back());
    if (!onPath) countNode();
  }
  walker.rewind();
  return result;
}

}  // namespace backtrack::detail
