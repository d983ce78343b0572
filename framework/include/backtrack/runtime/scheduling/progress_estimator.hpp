// How much of a search is done. Counting finished tasks would give the bar that sits at 99%;
// instead the steps done, which are known, are set against an estimate of the steps left.
// Probes know nothing of what a table will spare, so a search that remembers gets no figure.
#pragma once

#include <backtrack/runtime/query.hpp>
#include <backtrack/runtime/scheduling/probe.hpp>
#include <backtrack/runtime/scheduling/start.hpp>
#include <backtrack/values/math.hpp>
#include <backtrack/values/random.hpp>
#include <backtrack/values/snapshot.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>

namespace backtrack::detail {

class ProgressEstimator {
 public:
  /// `start` is the state in which this run began.
  ProgressEstimator(const runtime::Query& job, const Options& options, const Snapshot& start,
                    const runtime::Deadline& deadline)
      : job_(job),
        deadline_(deadline),
        canProbe_(runtime::isOneWalk(job, options) && !job.remembers(options)),
        stepsAtStart_(static_cast<double>(start.steps)),
        atStart_(start.progress),
        stepsAtSample_(stepsAtStart_) {}

  /// If so, `measure` needs the tasks.
  bool canProbe() const { return canProbe_; }

  Progress measure(const Snapshot& now, bool isOver, const runtime::FoundSolution* best,
                   Seconds runTime) {
    Progress progress{.fraction = 1,
                      .solutions = now.statistics.solutions,
                      .nodes = now.statistics.nodes,
                      .elapsed = atStart_.elapsed + runTime,
                      .remaining = Seconds(0)};
    if (isOver) return progress;
    if (canProbe_ && (timeSpent_ < shareOfTime * runTime || probes_ == 0))
      sample(now, best, runTime);
    if (!canProbe_) return {0, progress.solutions, progress.nodes, progress.elapsed};

    const auto done = static_cast<double>(now.steps);
    const double left = std::max(1.0, stepsLeft_ - (done - stepsAtSample_));
    progress.fraction = std::min(std::max(done / (done + left), atStart_.fraction), 0.9999);
    const Seconds remaining = runTime * left / (done - stepsAtStart_);
    progress.remaining = isFinite(remaining.count()) ? remaining : atStart_.remaining;
    return progress;
  }

 private:
  static constexpr double shareOfTime = 0.005;
  static constexpr Seconds longestSample{0.02};
  static constexpr Seconds patience{0.25};    // with a probe whose moves can be interrupted
  static constexpr double enoughProbes = 64;  // fewer may mislead until there is time for more

  void sample(const Snapshot& now, const runtime::FoundSolution* best, Seconds runTime) try {
    const runtime::Stopwatch& watch = sampleDeadline_.emplace(Options{.timeLimit = patience});
    if (!walker_) walker_.emplace(job_.root, &*sampleDeadline_);
    if (best != nullptr) walker_->costToBeat = best->cost;
    const Seconds duration = std::min(shareOfTime * runTime - timeSpent_, longestSample);
    double sum = 0;
    double probes = 0;
    do {
      const Task& task = now.tasks[random_.below(now.tasks.size())];
      sum += probe(*walker_, task, random_, {.deadline = &deadline_}).steps;
      ++probes;
    } while (watch.elapsed() < (probes_ + probes < enoughProbes ? longestSample : duration));
    timeSpent_ += watch.elapsed();

    // Earlier probes still tell something, but less as the work that they saw gets done.
    const double fresh = sum / probes * static_cast<double>(now.tasks.size());
    const double done = static_cast<double>(now.steps) - stepsAtSample_;
    const double carried = stepsLeft_ - done;
    const bool carries = carried > 0 && isFinite(carried);
    const double share = carries ? carried / stepsLeft_ : 0;
    probes_ = probes + probes_ * share * share;
    stepsLeft_ = carries ? carried + (fresh - carried) * probes / probes_ : fresh;
    stepsAtSample_ += done;
  } catch (const Interrupted&) {
    canProbe_ = false;
  }

  const runtime::Query& job_;
  const runtime::Deadline& deadline_;
  bool canProbe_;
  double stepsAtStart_;
  Progress atStart_;
  std::optional<runtime::Deadline> sampleDeadline_;
  std::optional<Walker> walker_;
  Random random_{0};
  Seconds timeSpent_{};
  double probes_ = 0;  // the weight behind `stepsLeft_`
  double stepsLeft_ = 0;
  double stepsAtSample_;
};

}  // namespace backtrack::detail
