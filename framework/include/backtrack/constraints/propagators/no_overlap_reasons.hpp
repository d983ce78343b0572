// Why the tasks of one machine cannot be scheduled. Each of the three rules of NoOverlap has its
// reason here, and each reason is as weak as the numbers allow.
#pragma once

#include <backtrack/constraints/kernel/reason.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace backtrack::csp {

/// All the lengths together, added to any of the times, must stay within the range of values.
class NoOverlapReasons {
 public:
  NoOverlapReasons(Reason& reason, std::span<const Variable> starts, const Operands& durations)
      : reason_(reason) {
    for (std::size_t i = 0; i < starts.size(); ++i) {
      const Value length = reason.min(durations[i]);
      if (length > 0)
        tasks_.push_back({reason.min(starts[i]), reason.max(starts[i]) + length, length, starts[i],
                          durations[i]});
    }
    sortLatestFirst();
  }

  bool explain() {
    if (explainOverload()) return true;
    for (const bool wantsAssumed : {true, false}) {
      for (int direction = 0; direction < 2; ++direction) {
        for (const Task& task : tasks_) {
          if (reason_.isAssumed(task.start) != wantsAssumed) continue;
          if (explainPrecedences(task) || explainEdge(task)) return true;
        }
        mirror();
      }
    }
    return false;
  }

 private:
  struct Task {
    Value release;
    Value deadline;
    Value length;
    Variable start;
    Operand duration;

    Value latestStart() const { return deadline - length; }
  };

  /// Some tasks that are released from one time on, and their total length. It may be empty.
  struct Block {
    Value release = 0;
    Value work = 0;
    std::size_t end = 0;  ///< they are among the tasks before this place

    bool exists() const { return end > 0; }
  };

  void sortLatestFirst() {
    std::ranges::sort(tasks_, {},
                      [](const Task& task) { return std::pair(-task.release, task.start.index); });
  }

  void mirror() {
    isMirrored_ = !isMirrored_;
    for (Task& task : tasks_)
      task = {-task.deadline, -task.release, task.length, task.start, task.duration};
    sortLatestFirst();
  }

  void addRelease(const Task& task, Value time) {
    reason_.add(isMirrored_ ? atMost(task.start, -time - task.length) : atLeast(task.start, time));
    reason_.addMin(task.duration);
  }

  void addDeadline(const Task& task, Value time) {
    reason_.add(isMirrored_ ? atLeast(task.start, -time) : atMost(task.start, time - task.length));
    reason_.addMin(task.duration);
  }

  /// Returns the fewest of the chosen tasks that cannot all end by this time.
  Block blockEndingAfter(Value time, const auto& isChosen) const {
    Value work = 0;
    for (std::size_t i = 0; i < tasks_.size(); ++i) {
      if (!isChosen(tasks_[i])) continue;
      work += tasks_[i].length;
      if (tasks_[i].release + work > time) return {tasks_[i].release, work, i + 1};
    }
    return {};
  }

  std::span<const Task> tasksOf(Block block) const { return std::span(tasks_).first(block.end); }

  bool explainOverload() {
    for (const Task& last : tasks_) {
      const auto isDue = [&](const Task& task) { return task.deadline <= last.deadline; };
      const Block block = blockEndingAfter(last.deadline, isDue);
      if (!block.exists()) continue;
      for (const Task& task : tasksOf(block)) {
        if (!isDue(task)) continue;
        addRelease(task, block.release);
        addDeadline(task, block.release + block.work - 1);
      }
      return true;
    }
    return false;
  }

  /// The task waits for those that must begin before it could end, and they end too late for it.
  bool explainPrecedences(const Task& late) {
    const Value earliestEnd = late.release + late.length;
    const auto precedes = [&](const Task& task) {
      return &task != &late && task.latestStart() < earliestEnd;
    };
    const Block block = blockEndingAfter(late.latestStart(), precedes);
    if (!block.exists()) return false;
    addRelease(late, late.release);
    addDeadline(late, late.deadline);
    for (const Task& task : tasksOf(block)) {
      if (!precedes(task)) continue;
      addRelease(task, late.latestStart() + 1 - block.work);
      addDeadline(task, earliestEnd - 1 + task.length);
    }
    return true;
  }

  /// The task does not fit among those that are due by some time, and they end too late for it.
  bool explainEdge(const Task& late) {
    for (const Task& last : tasks_) {
      if (last.deadline >= late.deadline) continue;
      const auto isDue = [&](const Task& task) { return task.deadline <= last.deadline; };
      const auto isDueOrLate = [&](const Task& task) { return &task == &late || isDue(task); };
      const Block before = blockEndingAfter(late.latestStart(), isDue);
      const Block crowd = blockEndingAfter(last.deadline, isDueOrLate);
      if (!before.exists() || !crowd.exists()) continue;
      const Value due = crowd.release + crowd.work - 1;
      addDeadline(late, late.deadline);
      for (const Task& task : tasksOf(crowd)) {
        if (isDueOrLate(task)) addRelease(task, crowd.release);
        if (isDue(task)) addDeadline(task, due);
      }
      for (const Task& task : tasksOf(before)) {
        if (!isDue(task)) continue;
        addRelease(task, late.latestStart() + 1 - before.work);
        addDeadline(task, due);
      }
      return true;
    }
    return false;
  }

  Reason& reason_;
  std::vector<Task> tasks_;
  bool isMirrored_ = false;
};

}  // namespace backtrack::csp
