// The typed side of a job: a worker for each goal, which puts that goal's policies on the loop.
#pragma once

#include <backtrack/engine/policies/backjumping.hpp>
#include <backtrack/engine/policies/bound.hpp>
#include <backtrack/engine/policies/culprit_counter.hpp>
#include <backtrack/engine/policies/threshold.hpp>
#include <backtrack/engine/policies/total.hpp>
#include <backtrack/engine/search_with.hpp>
#include <backtrack/runtime/query.hpp>
#include <backtrack/runtime/workers/orders.hpp>
#include <backtrack/runtime/workers/subtotal_table.hpp>
#include <backtrack/runtime/workers/watching.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>

namespace backtrack::runtime {

/// What the workers of this process share, whatever their problem.
class LocalWorker : public Worker {
 public:
  Slice run(const Task& task, const SliceLimits& allowance) final {
    const Stopwatch watch;
    if (backjumping.isOn() && task != pausedAt_) backjumping.standAt(task.levels.size());
    pausedAt_.reset();
    if (!load(task, allowance.deadline)) return {.rest = task};
    const Seconds loaded = watch.elapsed();
    Slice slice;
    try {
      search(allowance, slice);
    } catch (const detail::Interrupted&) {  // NOLINT(*-empty-catch): what came before still counts
    }
    const Seconds searching = watch.elapsed() - loaded;
    slice.rest = rest();
    if (backjumping.isOn()) pausedAt_ = slice.rest;
    slice.statistics += takeStatistics();
    slice.solutions += std::exchange(slice.statistics.solutions, 0);
    slice.wantsMore = slice.wantsMore && (watcher == nullptr || !watcher->hasSeenEnough);
    slice.overhead = watch.elapsed() - searching;
    return slice;
  }

  Watcher* watcher = nullptr;  ///< only for a worker on AnyProblem

 protected:
  explicit LocalWorker(BacktrackingRule rule) : backjumping(rule) {}

  /// Gives up on a long path at the deadline.
  virtual bool load(const Task& task, const Deadline* deadline) = 0;
  virtual void search(const SliceLimits& allowance, Slice& slice) = 0;
  virtual std::optional<Task> rest() const = 0;
  virtual Statistics takeStatistics() = 0;

  detail::Backjumping backjumping;

 private:
  std::optional<Task> pausedAt_;
};

/// The root of the round's tree, from that of the problem: a P, or a State for AnyProblem.
template <class P>
P rootFor(const auto& root, const Setup& setup) {
  if constexpr (std::same_as<P, AnyProblem>) {
    return AnyProblem(root, setup.round, setup.interrupter);
  } else {
    P copy(root);
    detail::interruptBy(copy, setup.interrupter);
    detail::tighten(copy, setup.round);
    return copy;
  }
}

template <class P, class Rule>
class WorkerWith : public LocalWorker {
  static constexpr bool keepsNotes = HasStateKey<P> && !std::same_as<Rule, detail::NoNotes>;

 public:
  WorkerWith(const auto& root, const Setup& given)
      : LocalWorker(given.backtracking),
        setup(given),
        walk(rootFor<P>(root, given), given.memoryLimit) {
    if constexpr (keepsNotes) {
      walk.memory.rule.isQueued = usesQueue(setup.order) && setup.memoryLimit > 0;
      walk.memory.rule.wantsOnlyFirst = setup.wantsOnlyFirst;
    }
  }

  void rewind() final { walk.rewind(); }

  std::unique_ptr<SubtotalTable> subtotalTable() final {
    // The least depths hold only under one round's threshold.
    if constexpr (keepsNotes && !std::same_as<Rule, detail::LeastDepths>) {
      return std::unique_ptr<SubtotalTable>(new SubtotalTableOf<P, Rule>(walk.memory));
    }
    return nullptr;
  }

 protected:
  template <class Steering>
  void runSlice(const SliceLimits& allowance, Slice& slice, Steering steering) {
    const Round& round = allowance.round;
    Weights* deadEnds = round.lesson && round.budget ? &slice.deadEnds : nullptr;
    auto policies = detail::withBlame<P>(std::move(steering), deadEnds);
    if constexpr (HasConflictsOf<P>) {
      detail::CheckCounter counter{{}, setup.countsChecks ? &slice.statistics.checks : nullptr};
      walkWith(allowance, slice,
               detail::both(detail::both(backjumping, counter), std::move(policies)));
    } else {
      walkWith(allowance, slice, std::move(policies));
    }
    if constexpr (detail::MayLearn<P>) {
      if (round.lesson && !walk.finished() &&
          (walk.problem.isComplete() || walk.statistics().nodes == round.nodesLeft())) {
        slice.lesson = walk.problem.lessonLearned();
      }
    }
  }

  template <class Steering>
  void walkWith(const SliceLimits& allowance, Slice& slice, Steering steering) {
    if constexpr (!std::same_as<P, AnyProblem>) {
      slice.steps = walk.run(allowance.steps, std::move(steering));
    } else {
      using detail::both;
      Queueing queueing{{}, setup, slice};
      auto policies =
          both(both(DiscrepancyLimit{{}, setup.round.discrepancies, slice}, std::move(steering)),
               both(walk.memory, queueing));
      slice.steps = detail::runSlice<P>(
          walk, allowance.steps, Watching<decltype(policies)>{policies, watcher, allowance, slice});
      // A pause at a solution comes before the node could go into the queue.
      if (queueing.isAtSolution && !walk.finished() && queueing.prunes(walk.problem))
        walk.frames[walk.depth].endAt(0);
    }
  }

  /// Of the solution at which the slice has paused.
  void improve(const SliceLimits& allowance, Slice& slice, AnyValue cost) const {
    slice.improvement = std::make_shared<const FoundSolution>(
        FoundSolution{{allowance.round, walk.task().node()}, std::move(cost)});
  }

  Setup setup;
  detail::SearchWith<P, Rule> walk;

 private:
  bool load(const Task& task, const Deadline* deadline) final {
    return walk.load(task, [deadline] { return deadline == nullptr || !deadline->reached(); });
  }
  std::optional<Task> rest() const final { return walk.rest(); }
  Statistics takeStatistics() final {
    Statistics counters = walk.statistics();
    walk.resetStatistics();
    return counters;
  }
};

/// Without a key no rule is used, and the goals share one base.
template <class P, class Rule>
using WorkerOn = WorkerWith<P, std::conditional_t<HasStateKey<P>, Rule, void>>;

/// Passes each solution to `take`, and pauses when that returns false or the allowance is spent.
template <class Take>
struct Collector : detail::Policy {
  Collector(const SliceLimits& allowance, Take taker)
      : wanted(allowance.solutions ? allowance.solutions->saturated() : UINT64_MAX),
        alarm(allowance.alarm),
        take(taker) {}

  bool found(const auto& problem, const auto& solution) {
    return take(problem, solution) && --wanted > 0 && !alarm.rang();
  }

  std::uint64_t wanted;
  Alarm alarm;
  Take take;
};

inline constexpr auto takeNothing = [](const auto& /*problem*/, const auto& /*solution*/) {
  return true;
};

template <class P>
class CountWorker final : public WorkerOn<P, detail::Totals<WideCount>> {
  using WorkerOn<P, detail::Totals<WideCount>>::WorkerOn;

  void search(const SliceLimits& allowance, Slice& slice) override {
    if constexpr (HasMultiplicity<P> || HasStateKey<P>) {
      detail::Total<WideCount> sum{
          {}, &slice.solutions, allowance.solutions ? &*allowance.solutions : nullptr};
      if constexpr (HasStateKey<P>) this->walk.memory.rule.sum = sum;
      this->runSlice(allowance, slice,
                     detail::both(Collector(allowance, takeNothing), detail::Total(sum)));
    } else {
      this->runSlice(allowance, slice, Collector(allowance, takeNothing));
    }
  }
};

/// Calls `take(problem, solution)` at once, until it returns false.
template <class P, class Take = decltype(takeNothing)>
class VisitWorker final : public WorkerOn<P, detail::Failures> {
 public:
  VisitWorker(const auto& root, const Setup& given, Take take = {})
      : WorkerOn<P, detail::Failures>(root, given), take_(take) {}

 private:
  void search(const SliceLimits& allowance, Slice& slice) override {
    const auto take = [&slice, take = take_](const P& problem, const auto& solution) {
      if (take(problem, solution)) return true;
      slice.wantsMore = false;
      return false;
    };
    this->runSlice(allowance, slice, Collector(allowance, take));
  }

  Take take_;
};

/// Adds the solutions of each slice to a copy of the Batch `empty`, where they wait for their turn.
template <class P, class Buffer>
class BatchWorker final : public WorkerOn<P, detail::Failures> {
 public:
  BatchWorker(const P& root, const Setup& given, Buffer empty)
      : WorkerOn<P, detail::Failures>(root, given), empty_(std::move(empty)) {}

 private:
  void search(const SliceLimits& allowance, Slice& slice) override {
    auto* batch = new Buffer(empty_);
    slice.batch.reset(batch);
    const auto take = [batch](const P& /*problem*/, const auto& solution) {
      return batch->add(solution());
    };
    this->runSlice(allowance, slice, Collector(allowance, take));
  }

  Buffer empty_;
};

/// A slice ends at each improvement, which is how the other workers come to hear of it.
template <class P>
class BestWorker final : public WorkerOn<P, detail::RuleForBest<P>> {
  using WorkerOn<P, detail::RuleForBest<P>>::WorkerOn;

  void search(const SliceLimits& allowance, Slice& slice) override {
    bool improved = false;
    const AnyValue& toBeat = allowance.best ? allowance.best->cost : this->setup.betterThan;
    const auto* limit = toBeat ? &toBeat.as<CostOf<P>>() : nullptr;
    this->runSlice(allowance, slice,
                   detail::both(detail::Bound<P>{{}, limit, allowance.tieWins, &improved},
                                Collector(allowance, takeNothing)));
    if (improved) this->improve(allowance, slice, AnyValue::ordered(this->walk.problem.cost()));
  }
};

/// The cost of its solutions is their number of moves.
template <class P>
class ShortestWorker final : public WorkerOn<P, detail::LeastDepths> {
  using WorkerOn<P, detail::LeastDepths>::WorkerOn;

  void search(const SliceLimits& allowance, Slice& slice) override {
    bool improved = false;
    const std::size_t& depth = this->walk.depth;
    const std::uint64_t tooMany =
        detail::tooManyMoves(allowance.round, lengthOf(allowance.best.get()));
    this->runSlice(allowance, slice,
                   detail::Threshold{{}, depth, tooMany, &slice.leastCut, &improved});
    if (improved) this->improve(allowance, slice, AnyValue::ordered<std::uint64_t>(depth));
  }
};

/// Unlike std::make_unique, this compiles no smart pointer for each kind of worker.
template <class W>
std::unique_ptr<Worker> newWorker(const auto&... arguments) {
  return std::unique_ptr<Worker>(new W(arguments...));
}

/// For `Query::makeWorker`: one on the problem's own type, or for another order one on AnyProblem.
template <template <class> class W, class P>
auto workersOn(const StateOf<P>& root) {
  return [&root](const Setup& setup) {
    return setup.order == Order::depthFirst ? newWorker<W<P>>(root.problem(), setup)
                                            : newWorker<W<AnyProblem>>(root, setup);
  };
}

}  // namespace backtrack::runtime
