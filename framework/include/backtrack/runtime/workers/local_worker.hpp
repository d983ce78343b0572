// What the workers of this process share, whatever their goal: a problem on a stack, and the steps
// of one slice.
#pragma once

#include <backtrack/engine/policies/backjumping.hpp>
#include <backtrack/engine/policies/culprit_counter.hpp>
#include <backtrack/engine/search_with.hpp>
#include <backtrack/rounds/root.hpp>
#include <backtrack/runtime/workers/discrepancy_limit.hpp>
#include <backtrack/runtime/workers/subtotal_table.hpp>
#include <backtrack/runtime/workers/watching.hpp>
#include <backtrack/runtime/workers/worker.hpp>

#include <concepts>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

namespace backtrack::runtime {

/// The part that knows no problem type.
class LocalWorker : public Worker {
 public:
  Slice run(const Task& task, const SliceLimits& limits) final {
    const Stopwatch watch;
    if (backjumping.isOn() && task != pausedAt_) backjumping.standAt(task.levels.size());
    pausedAt_.reset();
    if (!load(task, limits.deadline)) return {.rest = task};

    const Seconds loaded = watch.elapsed();
    Slice slice;
    try {
      search(limits, slice);
    } catch (const detail::Interrupted&) {  // NOLINT(*-empty-catch): what came before still counts
    }
    const Seconds searching = watch.elapsed() - loaded;

    slice.rest = rest();
    if (backjumping.isOn()) pausedAt_ = slice.rest;
    slice.statistics += takeStatistics();
    slice.solutions += slice.statistics.solutions;
    slice.statistics.solutions = 0;
    if (standsAtPick(slice, limits, setup.goal)) slice.pick = keepSolution(Round{}, AnyValue());
    if (watcher != nullptr && watcher->hasSeenEnough) slice.wantsMore = false;
    slice.overhead = watch.elapsed() - searching;
    return slice;
  }

  Watcher* watcher = nullptr;  ///< only for a worker on AnyProblem

 protected:
  explicit LocalWorker(Setup given) : setup(std::move(given)), backjumping(setup.backtracking) {}

  /// Gives up on a long path at the deadline.
  virtual bool load(const Task& task, const Deadline* deadline) = 0;
  virtual void search(const SliceLimits& limits, Slice& slice) = 0;
  virtual std::optional<Task> rest() const = 0;
  virtual Statistics takeStatistics() = 0;
  virtual AnyValue solution() = 0;

  /// Reads the solution at which the slice has paused, so that its path need not be replayed.
  std::shared_ptr<const FoundSolution> keepSolution(const Round& round, const AnyValue& cost) {
    return foundSolution({round, rest().value().node()}, solution(), cost, setup.goal,
                         setup.render);
  }

  Setup setup;
  detail::Backjumping backjumping;

 private:
  std::optional<Task> pausedAt_;
};

/// The root of the round's tree, from that of the problem: a P, or a State for AnyProblem.
template <class P>
P rootFor(const auto& root, const Round& round, const detail::Interrupter* interrupter) {
  if constexpr (std::same_as<P, AnyProblem>) {
    return AnyProblem(root, round, interrupter);
  } else {
    P copy(root);
    detail::interruptBy(copy, interrupter);
    detail::prepareRoot(copy, round);
    return copy;
  }
}

/// The part that knows the problem, and the rule by which its states are remembered.
template <class P, class Rule>
class WorkerWith : public LocalWorker {
  static constexpr bool keepsNotes = HasStateKey<P> && !std::same_as<Rule, detail::NoNotes>;

 public:
  WorkerWith(const auto& root, const Setup& given)
      : LocalWorker(given),
        walk(rootFor<P>(root, given.round, given.interrupter), given.memoryLimit) {
    if constexpr (keepsNotes) walk.memo.rule.wantsOnlyFirst = setup.wantsOnlyFirst;
  }

  void rewind() final { walk.rewind(); }

  std::unique_ptr<SubtotalTable> subtotalTable() final {
    // The least depths hold only under one round's threshold.
    if constexpr (keepsNotes && !std::same_as<Rule, detail::LeastDepths>) {
      return std::unique_ptr<SubtotalTable>(new SubtotalTableOf<P, Rule>(walk.memo));
    }
    return nullptr;
  }

 protected:
  /// Runs the loop under the goal's policy, and under those that the problem's members call for.
  template <class Policy>
  void runSlice(const SliceLimits& limits, Slice& slice, Policy ofGoal) {
    const Round& round = limits.round;
    Weights* const deadEnds = round.lesson && round.budget ? &slice.deadEnds : nullptr;
    auto policies = detail::withCulprits<P>(std::move(ofGoal), deadEnds);
    if constexpr (HasConflictsOf<P>) {
      detail::CheckCounter counter{{}, setup.countsChecks ? &slice.statistics.checks : nullptr};
      auto jumping = detail::both(backjumping, counter);
      runLoop(limits, slice, detail::both(std::move(jumping), std::move(policies)));
    } else {
      runLoop(limits, slice, std::move(policies));
    }
    if constexpr (detail::MayLearn<P>) {
      if (round.lesson && endsRound(round)) slice.lesson = walk.problem.lessonLearned();
    }
  }

  detail::SearchWith<P, Rule> walk;

 private:
  /// Only AnyProblem is searched in the other orders, and watched.
  template <class Policy>
  void runLoop(const SliceLimits& limits, Slice& slice, Policy policy) {
    if constexpr (!std::same_as<P, AnyProblem>) {
      slice.steps = walk.run(limits.steps, std::move(policy));
    } else {
      using detail::both;
      DiscrepancyLimit discrepancyLimit{{}, setup.round.discrepancies, slice};
      auto policies = both(both(discrepancyLimit, std::move(policy)), walk.memo);
      Watching<decltype(policies)> watching{policies, watcher, limits, slice};
      slice.steps = detail::runSlice<P>(walk, limits.steps, std::move(watching));
    }
  }

  bool endsRound(const Round& round) const {
    if (walk.finished()) return false;
    return walk.problem.isComplete() || walk.statistics().nodes == round.nodesLeft();
  }

  bool load(const Task& task, const Deadline* deadline) final {
    return walk.load(task, [deadline] { return deadline == nullptr || !deadline->reached(); });
  }

  std::optional<Task> rest() const final { return walk.rest(); }
  AnyValue solution() final { return AnyValue::of<SolutionOf<P>>(walk.solution()); }

  Statistics takeStatistics() final {
    Statistics counters = walk.statistics();
    walk.resetStatistics();
    return counters;
  }
};

/// Without a key no rule is used, and the goals share one base.
template <class P, class Rule>
using WorkerOn = WorkerWith<P, std::conditional_t<HasStateKey<P>, Rule, void>>;

}  // namespace backtrack::runtime
