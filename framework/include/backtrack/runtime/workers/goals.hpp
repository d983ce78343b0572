// A worker for each goal, which puts that goal's policy on the loop.
#pragma once

#include <backtrack/engine/policies/bound.hpp>
#include <backtrack/engine/policies/threshold.hpp>
#include <backtrack/engine/policies/total.hpp>
#include <backtrack/runtime/query.hpp>
#include <backtrack/runtime/workers/copies.hpp>
#include <backtrack/runtime/workers/local_worker.hpp>
#include <backtrack/values/linkage.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>

namespace backtrack::runtime {

/// Passes each solution to `take`. It pauses when that returns false, or at the slice's limits.
template <class Take>
struct Collector : Observer {
  Collector(const SliceLimits& limits, Take taker)
      : wanted(limits.solutions ? limits.solutions->saturated() : UINT64_MAX),
        alarm(limits.alarm),
        take(taker) {}

  bool found(const auto& /*problem*/, const auto& solution) {
    if (!take(solution)) return false;
    --wanted;
    return wanted > 0 && !alarm.rang();
  }

  std::uint64_t wanted;
  Alarm alarm;
  Take take;
};

inline constexpr auto takeNothing = [](const auto& /*solution*/) { return true; };

template <class P>
class CountWorker final : public WorkerOn<P, detail::Totals<WideCount>> {
  using WorkerOn<P, detail::Totals<WideCount>>::WorkerOn;

  void search(const SliceLimits& limits, Slice& slice) override {
    if constexpr (HasMultiplicity<P> || HasStateKey<P>) {
      const WideCount* const limit = limits.solutions ? &*limits.solutions : nullptr;
      detail::Total<WideCount> sum{{}, &slice.solutions, limit};
      if constexpr (HasStateKey<P>) this->walk.memo.rule.sum = sum;
      this->runSlice(limits, slice,
                     detail::both(Collector(limits, takeNothing), detail::Total(sum)));
    } else {
      this->runSlice(limits, slice, Collector(limits, takeNothing));
    }
  }
};

/// Calls `visit(solution)` at once, until that returns false.
template <class P, class Visit>
class VisitWorker final : public WorkerOn<P, detail::Failures> {
 public:
  VisitWorker(const P& root, const Setup& given, Visit visit)
      : WorkerOn<P, detail::Failures>(root, given), visit_(visit) {}

 private:
  void search(const SliceLimits& limits, Slice& slice) override {
    const auto take = [&slice, visit = visit_](const auto& solution) {
      if (visit(solution())) return true;
      slice.wantsMore = false;
      return false;
    };
    this->runSlice(limits, slice, Collector(limits, take));
  }

  Visit visit_;
};

/// Adds the solutions of each slice to a copy of the Batch `empty`, where they wait for their turn.
template <class P, class Buffer>
class BatchWorker final : public WorkerOn<P, detail::Failures> {
 public:
  BatchWorker(const P& root, const Setup& given, Buffer empty)
      : WorkerOn<P, detail::Failures>(root, given), empty_(std::move(empty)) {}

 private:
  void search(const SliceLimits& limits, Slice& slice) override {
    auto* const batch = new Buffer(empty_);
    slice.batch.reset(batch);
    const auto take = [batch](const auto& solution) { return batch->add(solution()); };
    this->runSlice(limits, slice, Collector(limits, take));
  }

  Buffer empty_;
};

/// Lists the solutions of AnyProblem for `Query::show`. Without that, it only counts them.
template <class P>
class ListWorker final : public WorkerOn<P, detail::Failures> {
  using WorkerOn<P, detail::Failures>::WorkerOn;

  void search(const SliceLimits& limits, Slice& slice) override {
    const Render& render = this->setup.render;
    const Show& show = this->setup.show;
    auto* const batch = show ? new Copies<AnyValue, Show>(show) : nullptr;
    slice.batch.reset(batch);
    const auto take = [batch, &render](const auto& solution) {
      return batch == nullptr || batch->add(render ? render(solution(), {}) : solution());
    };
    this->runSlice(limits, slice, Collector(limits, take));
  }
};

/// A slice ends at each improvement, which is how the other workers come to hear of it.
template <class P>
class BestWorker final : public WorkerOn<P, detail::RuleForBest<P>> {
  using WorkerOn<P, detail::RuleForBest<P>>::WorkerOn;

  void search(const SliceLimits& limits, Slice& slice) override {
    bool improved = false;
    const AnyValue& toBeat = limits.best ? limits.best->cost : this->setup.betterThan;
    const auto* const limit = toBeat ? &toBeat.as<CostOf<P>>() : nullptr;
    this->runSlice(limits, slice,
                   detail::both(detail::Bound<P>{{}, limit, limits.tieWins, &improved},
                                Collector(limits, takeNothing)));
    if (!improved) return;
    const AnyValue cost = AnyValue::ordered(this->walk.problem.cost());
    slice.improvement = this->keepSolution(limits.round, cost);
  }
};

/// The cost of its solutions is their number of moves.
template <class P>
class ShortestWorker final : public WorkerOn<P, detail::LeastDepths> {
  using WorkerOn<P, detail::LeastDepths>::WorkerOn;

  void search(const SliceLimits& limits, Slice& slice) override {
    bool improved = false;
    const std::uint64_t tooMany = detail::tooManyMoves(limits.round, lengthOf(limits.best.get()));
    this->runSlice(limits, slice,
                   detail::Threshold{{}, this->walk.depth, tooMany, &slice.leastCut, &improved});
    if (!improved) return;
    const AnyValue length = AnyValue::ordered<std::uint64_t>(this->walk.depth);
    slice.improvement = this->keepSolution(limits.round, length);
  }
};

/// Unlike std::make_unique, this compiles no smart pointer for each kind of worker.
template <class W>
std::unique_ptr<Worker> newWorker(const auto&... arguments) {
  return std::unique_ptr<Worker>(new W(arguments...));
}

/// A worker of that kind on AnyProblem. It serves every order, and can be watched.
template <template <class> class W>
std::unique_ptr<Worker> workerOnState(const State& root, const Setup& setup,
                                      Watcher* watcher = nullptr);

/// A query whose depth-first workers know the problem's type, and so run at its full speed.
template <template <class> class W, class P>
Query typedQuery(const StateOf<P>& root, Goal goal) {
  const auto makeWorker = [&root](const Setup& setup) {
    if (setup.order != Order::depthFirst) return workerOnState<W>(root, setup);
    return newWorker<W<P>>(root.problem(), setup);
  };
  return {.goal = goal,
          .root = root,
          .makeWorker = makeWorker,
          .mayShareState = detail::mayShareState<P>};
}

}  // namespace backtrack::runtime

#if BACKTRACK_HEADER_ONLY
#include <backtrack/runtime/workers/goals.ipp>
#endif
