#pragma once

#include <backtrack/constraints/propagators/cumulative.hpp>
#include <backtrack/constraints/propagators/timetable.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

namespace backtrack::csp {

struct Cumulative::Task {
  std::int64_t earliestStart;
  std::int64_t latestStart;
  std::int64_t length;
  std::int64_t demand;
  std::size_t index;
  std::int64_t workBefore = 0;  ///< in the timetable, before its earliest start
  std::int64_t workByEnd = 0;   ///< in the timetable, before its latest end

  std::int64_t earliestEnd() const { return earliestStart + length; }
  std::int64_t latestEnd() const { return latestStart + length; }

  /// Returns for how long it runs before `end`, if it begins at `start`.
  std::int64_t lengthBefore(std::int64_t end, std::int64_t start) const {
    return std::clamp<std::int64_t>(end - start, 0, length);
  }

  /// Returns the same task with time running backward.
  Task mirrored() const {
    return {-latestEnd(), -earliestEnd(), length, demand, index, -workByEnd, -workBefore};
  }
};

BACKTRACK_INLINE Cumulative::Cumulative(std::vector<Variable> starts, Operands durations,
                                        Operands demands, Operand capacity)
    : Propagator(variablesOf({starts, durations, demands, {capacity}})),
      starts_(std::move(starts)),
      durations_(std::move(durations)),
      demands_(std::move(demands)),
      capacity_(capacity) {
  if (starts_.size() != durations_.size() || starts_.size() != demands_.size())
    throw std::invalid_argument("cumulative needs one duration and one demand for each start");
}

BACKTRACK_INLINE bool Cumulative::isMetBy(const Valuation& value) const {
  Timetable timetable;
  for (std::size_t i = 0; i < starts_.size(); ++i) {
    const Value start = value[starts_[i]];
    const Value duration = value[durations_[i]];
    const Value demand = value[demands_[i]];
    if (duration < 0 || demand < 0) return false;
    timetable.add(start, start + duration, demand);
  }
  return timetable.accumulate() <= value[capacity_];
}

BACKTRACK_INLINE void Cumulative::attach(Wiring& wiring) {
  wiring.wakeOn(scope(), Event::bounds);
  wiring.cost = Cost::high;
}

BACKTRACK_INLINE bool Cumulative::narrow(Domains& domains) const {
  thread_local std::vector<Task> openTasks;
  thread_local Timetable timetable;
  openTasks.clear();
  timetable.clear();
  Range horizon{maxValue, -maxValue};
  for (std::size_t i = 0; i < starts_.size(); ++i) {
    if (!durations_[i].keepBetween(domains, 0, maxValue)) return false;
    if (!demands_[i].keepBetween(domains, 0, maxValue)) return false;
    const Task task{domains.min(starts_[i]), domains.max(starts_[i]), durations_[i].min(domains),
                    demands_[i].min(domains), i};
    if (task.length == 0 || task.demand == 0) continue;
    horizon.least = std::min(horizon.least, task.earliestStart);
    horizon.most = std::max(horizon.most, task.latestEnd());
    timetable.add(task.latestStart, task.earliestEnd(), task.demand);
    if (task.earliestStart != task.latestStart) openTasks.push_back(task);
  }
  const std::int64_t peak = timetable.accumulate();
  if (!capacity_.keepBetween(domains, peak, maxValue)) return false;
  for (const Task& task : openTasks) {
    if (!avoidPeaks(domains, task, timetable)) return false;
  }
  // If a task has moved, this will run again, on a timetable that is up to date.
  for (const Task& task : openTasks) {
    if (domains.bounds(starts_[task.index]) != Range{task.earliestStart, task.latestStart})
      return true;
  }
  // Edge finding only speeds the search up, so it waits until all the work fits in a value.
  const Wide mostWork = (Wide{horizon.most} - horizon.least) * capacity_.max(domains);
  if (mostWork > maxValue) return true;
  return findEdges(domains, openTasks, timetable);
}

/// Moves both bounds of the task's start past the steps that leave it no room.
BACKTRACK_INLINE bool Cumulative::avoidPeaks(Domains& domains, const Task& task,
                                             const Timetable& timetable) const {
  if (!capacity_.keepBetween(domains, task.demand, maxValue)) return false;
  const std::span<const Timetable::Step> steps = timetable.steps();
  const std::int64_t room = capacity_.max(domains) - task.demand;
  const auto isTooFull = [&](const Timetable::Step& step) {
    const bool includesTask = task.latestStart <= step.time && step.time < task.earliestEnd();
    return step.load > room && !includesTask;
  };
  std::int64_t earliest = task.earliestStart;
  for (std::size_t i = 0; i + 1 < steps.size() && steps[i].time - task.length < earliest; ++i) {
    if (steps[i + 1].time > earliest && isTooFull(steps[i])) earliest = steps[i + 1].time;
  }
  std::int64_t latest = task.latestStart;
  for (std::size_t i = steps.size(); i > 1 && steps[i - 1].time > latest; --i) {
    const Timetable::Step& step = steps[i - 2];
    if (step.time < latest + task.length && isTooFull(step)) latest = step.time - task.length;
  }
  return domains.keepBetween(starts_[task.index], earliest, latest);
}

/// Timetable edge finding raises the earliest starts, and then does so with time running backward.
BACKTRACK_INLINE bool Cumulative::findEdges(Domains& domains, std::span<Task> tasks,
                                            const Timetable& timetable) const {
  for (Task& task : tasks) {
    task.workBefore = timetable.workUntil(task.earliestStart);
    task.workByEnd = timetable.workUntil(task.latestEnd());
  }
  for (const bool isMirrored : {false, true}) {
    std::ranges::sort(tasks, {},
                      [](const Task& task) { return std::pair(-task.earliestStart, task.index); });
    for (const Task& last : tasks) {
      if (!fitWindowsEndingWith(domains, last, tasks, isMirrored)) return false;
    }
    for (Task& task : tasks) task = task.mirrored();
  }
  return true;
}

/// Tries each window from a task's earliest start to the latest end of `last`. The task that would
/// add the most work to it by starting early may add no more than is to spare.
BACKTRACK_INLINE bool Cumulative::fitWindowsEndingWith(Domains& domains, const Task& last,
                                                       std::span<const Task> latestFirst,
                                                       bool isMirrored) const {
  const std::int64_t capacity = capacity_.max(domains);
  const std::int64_t end = last.latestEnd();
  std::int64_t workOutsideTimetable = 0;
  std::int64_t mostAdded = 0;
  const Task* greediest = nullptr;
  for (const Task& task : latestFirst) {
    if (task.earliestStart >= end) continue;
    const std::int64_t leastInside = task.lengthBefore(end, task.latestStart);
    const std::int64_t mostInside = task.lengthBefore(end, task.earliestStart);
    const std::int64_t compulsory =
        std::max<std::int64_t>(0, std::min(end, task.earliestEnd()) - task.latestStart);
    workOutsideTimetable += task.demand * (leastInside - compulsory);
    const std::int64_t added = task.demand * (mostInside - leastInside);
    if (added > mostAdded) {
      mostAdded = added;
      greediest = &task;
    }

    const std::int64_t workInTimetable = last.workByEnd - task.workBefore;
    const std::int64_t spare =
        capacity * (end - task.earliestStart) - workOutsideTimetable - workInTimetable;
    if (spare < 0) return false;
    if (spare >= mostAdded) continue;

    const std::int64_t allowedInside =
        greediest->lengthBefore(end, greediest->latestStart) + spare / greediest->demand;
    const std::int64_t start = end - allowedInside;
    const Variable x = starts_[greediest->index];
    const bool hasValueLeft = isMirrored ? domains.removeAbove(x, -start - greediest->length)
                                         : domains.removeBelow(x, start);
    if (!hasValueLeft) return false;
  }
  return true;
}

}  // namespace backtrack::csp
