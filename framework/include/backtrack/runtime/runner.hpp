// Everything that happens between slices: sharing work, delivering solutions, limits, progress and
// snapshots. Workers run slices; the calling thread supervises. With one thread it does both.
//
// Why it cannot hang: the first worker may always work, and could finish the search alone. It waits
// only when there is no piece to claim. That changes only when a slice ends or is delivered, and
// both are followed by `wakeWorkers`. The helpers add nothing but speed, and the supervisor never
// waits longer than a tick.
#pragma once

#include <backtrack/options.hpp>
#include <backtrack/runtime/joining_thread.hpp>
#include <backtrack/runtime/query.hpp>
#include <backtrack/runtime/scheduling/agenda.hpp>
#include <backtrack/runtime/scheduling/first_worker.hpp>
#include <backtrack/runtime/scheduling/progress_estimator.hpp>
#include <backtrack/runtime/scheduling/queue_agenda.hpp>
#include <backtrack/runtime/scheduling/results.hpp>
#include <backtrack/runtime/scheduling/slice_sizer.hpp>
#include <backtrack/runtime/scheduling/start.hpp>
#include <backtrack/runtime/ticker.hpp>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

namespace backtrack::runtime {

/// A template, like the agendas, only so that a program that does not use it does not compile it.
template <class = void>
class Runner {
 public:
  /// The `remote` workers, such as those of other processes, join the job's own.
  Runner(const Query& job, const Options& options, Workers remote = {})
      : job_(job),
        options_(options),
        remote_(std::move(remote)),
        nodesToGive_(options.nodeLimit.value_or(unlimited)) {
    std::optional<Snapshot> start = startOf(job, options, watch_);
    if (!start) return;
    gauge_.emplace(job, options, *start, watch_);
    // Workers that ran ahead would spend a node limit on slices that never count.
    if (usesQueue(options.order) || (detail::needsOrder(job, options) && options.nodeLimit)) {
      remote_.clear();
      threads_ = 1;
    }
    first_.emplace(job, options, isAlone(), watch_, *start);
    const std::vector<Task> tasks = std::exchange(start->tasks, {});
    ledger_.emplace(job, options, std::move(*start));
    openAgenda(tasks);
  }

  Result<Answer> run() {
    if (!agenda_) return {.status = watch_.reached().value()};
    std::optional<Ticker> ticker;
    if (options_.timeLimit || options_.stopToken.stop_possible() || options_.onProgress ||
        options_.onSnapshot) {
      ticker.emplace(tick, [this] { ++ticks_; });
    }
    if (isAlone()) {
      runAlone();
    } else {
      runOnThreads();
    }
    Lock lock(mutex_);
    Status status = status_.value_or(Status::exhausted);
    // Slices that were under way when a limit struck may have finished the search.
    if (isPartial(status) && isOver())
      status = ledger_->isSatisfied() ? Status::solutionLimit : Status::exhausted;
    deliverNews(lock, nullptr);
    if (options_.onSnapshot) options_.onSnapshot(takeSnapshot(lock, true));
    return {ledger_->answer(), status, std::move(ledger_->done.statistics)};
  }

 private:
  using Lock = std::unique_lock<std::mutex>;
  using SliceSizer = detail::SliceSizer;
  static constexpr Seconds tick{0.02};

  bool isAlone() const { return threads_ + remote_.size() == 1; }

  /// Slices that are under way for the agenda before will not count.
  void openAgenda(const std::vector<Task>& tasks) {
    if (usesQueue(options_.order)) {
      agenda_.reset(new detail::QueueAgenda<>(job_, options_, ledger_->done.round, tasks));
    } else if (detail::needsOrder(job_, options_)) {
      agenda_.reset(new detail::OrderedAgenda<>(tasks, threads_ + remote_.size()));
    } else {
      agenda_.reset(new detail::UnorderedAgenda<>(tasks));
    }
  }

  void runAlone() {
    Worker& worker = *first_;
    Worker* toRewind = job_.mayShareState ? &worker : nullptr;
    SliceSizer pace(worker.sliceLength(), options_.sliceSteps);
    Lock lock(mutex_);
    while (goesOn()) {
      if (reportIsDue()) {
        if (toRewind != nullptr) worker.rewind();
        report(lock);
      }
      work(lock, worker, pace);
      deliver(lock, toRewind);
    }
    if (toRewind != nullptr) worker.rewind();
  }

  void runOnThreads() {
    std::vector<JoiningThread> threads;
    guarded([&] {
      for (unsigned i = 0; i < threads_ + remote_.size(); ++i)
        threads.emplace_back([this, i] { guarded([&] { runThread(i); }); });
      Lock lock(mutex_);
      while (goesOn()) {
        if (!deliver(lock, nullptr)) news_.wait_for(lock, tick);
        if (!status_ && reportIsDue()) report(lock);
      }
    });
    threads.clear();
    if (error_) std::rethrow_exception(error_);
  }

  /// The first exception stops everyone, and is kept for the caller.
  void guarded(const auto& action) {
    try {
      action();
    } catch (...) {
      const Lock lock(mutex_);
      if (!error_) error_ = std::current_exception();
      stop(Status::canceled);
    }
  }

  void runThread(unsigned number) {
    if (number == 0) {
      serve(*first_);
    } else if (number < threads_) {
      RoundWorker helper(job_, options_, number, false);
      serve(helper);
    } else {
      serve(*remote_[number - threads_]);
    }
  }

  void serve(Worker& worker) {
    const bool isFirst = &worker == &*first_;
    SliceSizer pace(worker.sliceLength(), options_.sliceSteps);
    Lock lock(mutex_);
    while (goesOn()) {
      const bool mayWork = isFirst || ledger_->sharesWork();
      if (mayWork && work(lock, worker, pace)) {
        wakeWorkers();
      } else {
        ++idle_;
        (isFirst ? firstMayWork_ : helpersMayWork_).wait(lock);
        --idle_;
      }
    }
  }

  /// One helper is enough, since each worker that claims a piece wakes the next.
  void wakeWorkers() {
    firstMayWork_.notify_one();
    if (ledger_->sharesWork()) helpersMayWork_.notify_one();
  }

  /// Runs one slice, if there is one to run.
  bool work(Lock& lock, Worker& worker, SliceSizer& pace) {
    // With a node limit, a worker takes its steps out of a common allowance beforehand. The very
    // last slice has none, and only finds out whether any node is left.
    const Round& round = ledger_->done.round;
    const std::uint64_t steps = std::min({pace.steps(), nodesToGive_, round.nodesLeft()});
    if (steps == 0 && busy_ > 0) return false;
    const std::shared_ptr<detail::Agenda> agenda = agenda_;
    // The longer a round has lasted, the more may be risked on work that its end would void.
    const std::uint64_t share = std::clamp(round.nodes / 32, pace.nodes(), 8 * pace.nodes());
    const auto ticket = agenda->claim(ledger_->sharesWork() ? share : 0);
    if (!ticket) return false;
    nodesToGive_ -= steps;
    ++busy_;
    wakeWorkers();  // there may be more
    const Task& task = (*ticket)->todo.value();
    const SliceLimits allowance{steps,
                                ledger_->solutionsWanted(),
                                Alarm(ticks_),
                                &watch_,
                                round,
                                ledger_->best,
                                ledger_->best && ledger_->winsTies(task.start()),
                                &hasStopped_};

    lock.unlock();
    const Stopwatch watch;
    Slice slice = worker.run(task, allowance);
    pace.adapt(slice, watch.elapsed());
    slice.endsAtWanted = slice.solutions == allowance.solutions;
    lock.lock();

    --busy_;
    nodesToGive_ += steps - slice.statistics.nodes;
    if (steps == 0 && slice.rest) stop(Status::nodeLimit);
    if (agenda != agenda_) return true;
    const bool someoneIdles = idle_ > 0 && ledger_->sharesWork();
    const auto counted = agenda->handBack(*ticket, std::move(slice), someoneIdles);
    if (counted) record(*counted);
    if (!counted || !ledger_->unreported.empty()) news_.notify_one();
    return true;
  }

  /// Counts the next slice in order, if it is there, and hands its solutions to the visitor.
  bool deliver(Lock& lock, Worker* toRewind) {
    std::optional<Slice> slice = agenda_->nextDelivery();
    if (slice) {
      ledger_->trim(*slice);
      if (slice->batch || (job_.show && slice->solutions != 0))
        showSolutions(lock, *slice, toRewind);
      record(*slice);
      wakeWorkers();
    }
    return deliverNews(lock, toRewind) || slice;
  }

  void showSolutions(Lock& lock, Slice& slice, Worker* toRewind) {
    const std::uint64_t wanted = ledger_->solutionsWanted().value_or(UINT64_MAX).saturated();
    delivering_ = true;
    lock.unlock();
    if (const std::unique_ptr<Batch> batch = std::move(slice.batch)) {
      const Delivery delivery = batch->deliver(wanted);
      slice.solutions = delivery.solutions;
      slice.wantsMore = delivery.wantsMore;
    } else {
      if (toRewind != nullptr) toRewind->rewind();
      job_.visit({ledger_->done.round, slice.rest.value().node()},
                 [&](const State& state) { slice.wantsMore = job_.show(state); });
    }
    lock.lock();
    delivering_ = false;
  }

  bool deliverNews(Lock& lock, Worker* toRewind) {
    if (ledger_->unreported.empty()) return false;
    const auto improvements = std::exchange(ledger_->unreported, {});
    lock.unlock();
    if (toRewind != nullptr) toRewind->rewind();
    for (const auto& improvement : improvements) job_.onImprovement(*improvement);
    lock.lock();
    return true;
  }

  void record(const Slice& slice) {
    if (const auto tasks = ledger_->record(slice, agenda_->empty())) openAgenda(*tasks);
  }

  bool isOver() const { return ledger_->isSatisfied() || (agenda_->empty() && !delivering_); }

  bool goesOn() {
    if (isOver()) stop(ledger_->isSatisfied() ? Status::solutionLimit : Status::exhausted);
    if (agenda_->isFull()) stop(Status::memoryLimit);
    if (const auto status = watch_.reached()) stop(*status);
    return !status_;
  }

  void stop(Status status) {
    if (status_) return;
    status_ = status;
    hasStopped_ = true;
    ++ticks_;
    firstMayWork_.notify_one();
    helpersMayWork_.notify_all();
    news_.notify_one();
  }

  bool progressIsDue() const {
    return options_.onProgress && watch_.elapsed() >= lastProgress_ + options_.progressEvery;
  }
  bool snapshotIsDue() const {
    return options_.onSnapshot && watch_.elapsed() >= lastSnapshot_ + options_.snapshotEvery;
  }
  bool reportIsDue() const { return progressIsDue() || snapshotIsDue(); }

  void report(Lock& lock) {
    const bool saves = snapshotIsDue();
    const Snapshot snapshot = takeSnapshot(lock, saves);
    if (progressIsDue()) {
      options_.onProgress(snapshot.progress);
      lastProgress_ = watch_.elapsed();
    }
    if (saves) {
      options_.onSnapshot(snapshot);
      lastSnapshot_ = watch_.elapsed();
    }
    lock.lock();
  }

  /// Releases the lock, so that the workers go on meanwhile.
  Snapshot takeSnapshot(Lock& lock, bool isForSaving) {
    const bool over = isOver();
    Snapshot snapshot = ledger_->snapshot();
    if (!over && (isForSaving || gauge_->canProbe())) snapshot.tasks = agenda_->openTasks();
    const std::shared_ptr<const FoundSolution> best = ledger_->best;
    if (!over && isForSaving) snapshot.subtotals = first_->subtotals(snapshot, best.get(), status_);
    lock.unlock();
    snapshot.progress = gauge_->measure(snapshot, over, best.get(), watch_.elapsed());
    return snapshot;
  }

  const Query& job_;
  const Options& options_;
  Workers remote_;
  unsigned threads_ = options_.threads;
  Deadline watch_{options_};
  std::atomic<unsigned> ticks_ = 0;
  std::atomic<bool> hasStopped_ = false;
  Seconds lastProgress_{};
  Seconds lastSnapshot_{};
  std::optional<FirstWorker<>> first_;

  std::mutex mutex_;  // guards the rest
  std::condition_variable firstMayWork_;
  std::condition_variable helpersMayWork_;
  std::condition_variable news_;
  std::optional<detail::Results<>> ledger_;
  std::optional<detail::ProgressEstimator> gauge_;
  std::shared_ptr<detail::Agenda> agenda_;
  std::uint64_t nodesToGive_;
  unsigned busy_ = 0;
  unsigned idle_ = 0;
  bool delivering_ = false;
  std::optional<Status> status_;
  std::exception_ptr error_;
};

}  // namespace backtrack::runtime
