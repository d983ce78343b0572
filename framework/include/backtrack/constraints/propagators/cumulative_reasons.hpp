// Why the timetable of a resource is too full, or leaves a task no room.
#pragma once

#include <backtrack/constraints/kernel/reason.hpp>
#include <backtrack/constraints/propagators/timetable.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace backtrack::csp {

/// It only holds scratch space between calls, so one serves all the constraints of a thread.
class CumulativeReasons {
 public:
  bool explain(Reason& reason, std::span<const Variable> starts, const Operands& durations,
               const Operands& demands, Operand capacity) {
    reason_ = &reason;
    capacity_ = capacity;
    tasks_.clear();
    timetable_.clear();
    for (std::size_t i = 0; i < starts.size(); ++i) {
      const Task task{reason.bounds(starts[i]),
                      reason.min(durations[i]),
                      reason.min(demands[i]),
                      starts[i],
                      durations[i],
                      demands[i]};
      if (task.length <= 0 || task.height <= 0) continue;
      tasks_.push_back(task);
      timetable_.add(task.starts.most, task.starts.least + task.length, task.height);
    }
    if (timetable_.accumulate() > maxValue) return false;
    for (const Task& task : tasks_) {
      if (reason.isAssumed(task.start) && explainNoRoom(task)) return true;
    }
    return explainPeak() ||
           std::ranges::any_of(tasks_, [this](const Task& task) { return explainNoRoom(task); });
  }

 private:
  struct Task {
    Range starts;
    Value length;  ///< its least duration
    Value height;  ///< its least demand
    Variable start;
    Operand duration;
    Operand demand;

    bool covers(Range times) const {
      return starts.most <= times.least && times.most < starts.least + length;
    }
  };

  bool explainPeak() {
    const std::span<const Timetable::Step> steps = timetable_.steps();
    for (std::size_t i = 0; i + 1 < steps.size(); ++i) {
      const Value excess = steps[i].load - reason_->max(capacity_);
      if (excess <= 0) continue;
      const Value middle = steps[i].time + (steps[i + 1].time - steps[i].time) / 2;
      addLoad({middle, middle}, excess, nullptr);
      return true;
    }
    return false;
  }

  /// Pushes the task past each step that is too full for it, until it would start too late.
  bool explainNoRoom(const Task& task) {
    const Value capacity = reason_->max(capacity_);
    if (task.height > capacity) {
      addSize(task);
      reason_->addMax(capacity_);
      return true;
    }
    const std::span<const Timetable::Step> steps = timetable_.steps();
    Value earliest = task.starts.least;
    blocks_.clear();
    for (std::size_t i = 0; i + 1 < steps.size() && earliest <= task.starts.most; ++i) {
      const Range times{steps[i].time, steps[i + 1].time - 1};
      if (times.least - task.length >= earliest) return false;
      const Value excess = steps[i].load + (task.covers(times) ? 0 : task.height) - capacity;
      if (times.most < earliest || excess <= 0) continue;
      const Value last = std::clamp(task.starts.most, times.least, times.most);
      blocks_.push_back({{std::min(earliest + task.length - 1, last), last}, excess});
      earliest = last + 1;
    }
    if (earliest <= task.starts.most) return false;
    reason_->add(atLeast(task.start, blocks_.front().times.least + 1 - task.length));
    reason_->add(atMost(task.start, blocks_.back().times.most));
    addSize(task);
    for (const auto [times, excess] : blocks_) addLoad(times, excess, &task);
    return true;
  }

  /// Adds the tasks that run at all of these times, but for as many as the excess can spare.
  void addLoad(Range times, Value excess, const Task* except) {
    for (const Task& task : tasks_) {
      if (&task == except || !task.covers(times)) continue;
      if (task.height < excess) {
        excess -= task.height;
        continue;
      }
      reason_->add(atMost(task.start, times.least));
      reason_->add(atLeast(task.start, times.most + 1 - task.length));
      addSize(task);
    }
    if (capacity_.isVariable())
      reason_->add(atMost(capacity_.variable(), reason_->max(capacity_) + excess - 1));
  }

  void addSize(const Task& task) {
    reason_->addMin(task.duration);
    reason_->addMin(task.demand);
  }

  struct Block {
    Range times;
    Value excess;
  };

  Reason* reason_ = nullptr;
  Operand capacity_ = 0;
  std::vector<Task> tasks_;
  Timetable timetable_;
  std::vector<Block> blocks_;
};

}  // namespace backtrack::csp
