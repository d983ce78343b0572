// How much of a search is done. Counting finished tasks would give the bar that sits at 99%.
// Instead the steps done, which are known, are set against an estimate of the steps left.
// Probes know nothing of what a table will spare, so a count that remembers gets no figure. Any
// other search with `neverCycles` gets one as long as its key spares little.
#pragma once

#include <backtrack/engine/memo/key_trial.hpp>
#include <backtrack/runtime/query.hpp>
#include <backtrack/runtime/scheduling/choice_of_rounds.hpp>
#include <backtrack/runtime/scheduling/probe.hpp>
#include <backtrack/values/math.hpp>
#include <backtrack/values/random.hpp>
#include <backtrack/values/snapshot.hpp>

#include <algorithm>
#include <optional>

namespace backtrack::runtime {

template <class Lazy>
class ProgressEstimator {
 public:
  /// `start` is the state in which this run began.
  ProgressEstimator(const Query& query, const Options& options, const Snapshot& start,
                    const Deadline& deadline)
      : query_(query),
        deadline_(deadline),
        canProbe_(isOneWalk<Lazy>(query, options) && query.goal != Goal::ties &&
                  (!query.remembers(options) ||
                   (query.root.members.neverCycles && query.goal != Goal::count))),
        stepsAtStart_(static_cast<double>(start.steps)),
        atStart_(start.progress),
        stepsAtSample_(stepsAtStart_) {}

  /// If so, `measure` needs the tasks.
  bool canProbe() const { return canProbe_; }

  /// Gives the fraction and the time left of a search that is not over.
  Progress measure(const Snapshot& now, const FoundSolution* best) {
    if (!detail::sparesLittle(now.statistics.hits, now.statistics.nodes)) return {};
    const Seconds runTime = deadline_.elapsed();
    const bool mayTakeTime = timeSpent_ < shareOfTime * runTime || probes_ == 0;
    try {
      if (canProbe_ && mayTakeTime) sample(now, best, runTime);
    } catch (const detail::Interrupted&) {
      canProbe_ = false;
    }
    if (!canProbe_) return {};

    const auto done = static_cast<double>(now.steps);
    const double left = std::max(1.0, stepsLeft_ - (done - stepsAtSample_));
    const double fraction = std::max(done / (done + left), atStart_.fraction);
    const Seconds remaining = runTime * left / (done - stepsAtStart_);
    return {.fraction = std::min(fraction, almostDone),
            .remaining = detail::isFinite(remaining.count()) ? remaining : atStart_.remaining};
  }

 private:
  static constexpr double shareOfTime = 0.005;
  static constexpr double almostDone = 0.9999;
  static constexpr Seconds longestSample{0.02};
  static constexpr Seconds patience{0.25};    // with a probe whose moves can be interrupted
  static constexpr double enoughProbes = 64;  // fewer may mislead until there is time for more

  void sample(const Snapshot& now, const FoundSolution* best, Seconds runTime) {
    const Stopwatch& watch = sampleDeadline_.emplace(Options{.timeLimit = patience});
    if (!walker_) walker_.emplace(query_.root, &*sampleDeadline_);
    if (best != nullptr) walker_->costToBeat = best->cost;
    const Seconds ownShare = std::min(shareOfTime * runTime - timeSpent_, longestSample);
    double steps = 0;
    double probes = 0;
    Seconds duration{};
    do {
      const Task& task = now.tasks[random_.below(now.tasks.size())];
      steps += probe(*walker_, task, random_, {.deadline = &deadline_}).steps;
      ++probes;
      duration = probes_ + probes < enoughProbes ? longestSample : ownShare;
    } while (watch.elapsed() < duration);
    timeSpent_ += watch.elapsed();

    const double stepsPerTask = steps / probes;
    blendIn(stepsPerTask * static_cast<double>(now.tasks.size()), probes, now);
  }

  /// Earlier probes still tell something, but less as the work that they saw gets done.
  void blendIn(double freshEstimate, double probes, const Snapshot& now) {
    const double doneSince = static_cast<double>(now.steps) - stepsAtSample_;
    const double oldEstimate = stepsLeft_ - doneSince;
    if (oldEstimate > 0 && detail::isFinite(oldEstimate)) {
      const double shareLeft = oldEstimate / stepsLeft_;
      probes_ = probes + probes_ * shareLeft * shareLeft;
      stepsLeft_ = oldEstimate + (freshEstimate - oldEstimate) * probes / probes_;
    } else {
      probes_ = probes;
      stepsLeft_ = freshEstimate;
    }
    stepsAtSample_ += doneSince;
  }

  const Query& query_;
  const Deadline& deadline_;
  bool canProbe_;
  double stepsAtStart_;
  Progress atStart_;
  std::optional<Deadline> sampleDeadline_;
  std::optional<Walker> walker_;
  Random random_{0};
  Seconds timeSpent_{};
  double probes_ = 0;  // the weight behind `stepsLeft_`
  double stepsLeft_ = 0;
  double stepsAtSample_;
};

}  // namespace backtrack::runtime
