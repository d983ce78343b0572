#pragma once

#include <backtrack/constraints/propagators/no_overlap.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <utility>
#include <vector>

namespace backtrack::csp {

struct NoOverlap::Task {
  std::int64_t release;   ///< its earliest start
  std::int64_t deadline;  ///< its latest end
  std::int64_t length;
  std::int64_t newRelease;
  std::size_t index;

  /// Returns the task from its new release on, with time running backward.
  Task mirrored() const { return {-deadline, -newRelease, length, -deadline, index}; }
};

BACKTRACK_INLINE NoOverlap::NoOverlap(std::vector<Variable> starts, Operands durations)
    : Propagator(variablesOf({starts, durations})),
      starts_(std::move(starts)),
      durations_(std::move(durations)) {
  if (starts_.size() != durations_.size())
    throw std::invalid_argument("no-overlap needs one duration for each start");
}

BACKTRACK_INLINE bool NoOverlap::isMetBy(const Valuation& value) const {
  std::vector<Range> busy;
  for (std::size_t i = 0; i < starts_.size(); ++i) {
    const Value start = value[starts_[i]];
    const Value duration = value[durations_[i]];
    if (duration < 0) return false;
    if (duration > 0) busy.push_back({start, start + duration - 1});
  }
  std::ranges::sort(busy, {}, &Range::least);
  for (std::size_t i = 1; i < busy.size(); ++i) {
    if (busy[i - 1].most >= busy[i].least) return false;
  }
  return true;
}

BACKTRACK_INLINE void NoOverlap::attach(Wiring& wiring) {
  wiring.wakeOn(scope(), Event::bounds);
  wiring.cost = Cost::highest;
}

/// Raises the earliest starts, and then does the same with time running backward.
BACKTRACK_INLINE bool NoOverlap::narrow(Domains& domains) const {
  thread_local std::vector<Task> tasks;
  tasks.clear();
  Value farthest = 0;
  Wide work = 0;
  for (std::size_t i = 0; i < starts_.size(); ++i) {
    if (!durations_[i].keepBetween(domains, 0, maxValue)) return false;
    const auto [earliest, latest] = domains.bounds(starts_[i]);
    const std::int64_t length = durations_[i].min(domains);
    if (length > 0) tasks.push_back({earliest, latest + length, length, earliest, i});
    farthest = std::max({farthest, -earliest, latest + length});
    work += length;
  }
  if (farthest + work > maxValue) return orderPairs(domains, tasks);
  for (int direction = 0; direction < 2; ++direction) {
    std::ranges::sort(tasks, {},
                      [](const Task& task) { return std::pair(task.release, task.index); });
    detectPrecedences(tasks);
    if (!findEdges(tasks)) return false;
    for (Task& task : tasks) task = task.mirrored();
  }
  for (const Task& task : tasks) {
    if (!domains.keepBetween(starts_[task.index], task.release, task.deadline - task.length))
      return false;
  }
  return true;
}

/// If one task cannot end before another starts, it comes after that one. This adds only one length
/// to a time, so it serves where the sum of all could overflow.
BACKTRACK_INLINE bool NoOverlap::orderPairs(Domains& domains,
                                            const std::vector<Task>& tasks) const {
  for (const Task& task : tasks) {
    for (const Task& other : tasks) {
      const bool mayBeFirst = task.release + task.length <= other.deadline - other.length;
      if (&task == &other || mayBeFirst) continue;
      const Value latestStart = task.deadline - task.length;
      if (!domains.removeBelow(starts_[task.index], other.release + other.length)) return false;
      if (!domains.removeAbove(starts_[other.index], latestStart - other.length)) return false;
    }
  }
  return true;
}

/// Detectable precedences: a task waits for all those that must begin before it could end.
BACKTRACK_INLINE void NoOverlap::detectPrecedences(std::vector<Task>& tasks) {
  for (Task& task : tasks) {
    const std::int64_t earliestEnd = task.release + task.length;
    std::int64_t endOfOthers = distantPast;
    for (const Task& other : tasks) {
      if (&other != &task && other.deadline - other.length < earliestEnd)
        endOfOthers = std::max(endOfOthers, other.release) + other.length;
    }
    task.newRelease = std::max(task.newRelease, endOfOthers);
  }
}

/// Edge finding: a task that cannot fit in among those that are due by some time comes after them.
BACKTRACK_INLINE bool NoOverlap::findEdges(std::vector<Task>& tasks) {
  for (const Task& last : tasks) {
    std::int64_t endOfDue = distantPast;
    std::int64_t workLeft = 0;
    for (const Task& task : tasks) {
      if (task.deadline > last.deadline) continue;
      endOfDue = std::max(endOfDue, task.release) + task.length;
      workLeft += task.length;
    }
    if (endOfDue > last.deadline) return false;
    std::int64_t endSoFar = distantPast;
    for (Task& task : tasks) {
      const std::int64_t endWithTask = std::max(endSoFar, task.release) + task.length;
      if (task.deadline <= last.deadline) {
        endSoFar = endWithTask;
        workLeft -= task.length;
      } else if (endWithTask + workLeft > last.deadline) {
        task.newRelease = std::max(task.newRelease, endOfDue);
      }
    }
  }
  return true;
}

}  // namespace backtrack::csp
