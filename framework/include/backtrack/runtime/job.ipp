// The runner. Workers run a job's slices, and the calling thread supervises: it delivers results,
// heeds the limits, and reports progress and snapshots. With one worker, it does both.
//
// Why it cannot hang: the first worker may always work, and could finish the job alone. It waits
// only when the job has nothing for it. That changes only when a slice ends or is delivered, and
// both are followed by `wakeWorkers`. The helpers add nothing but speed, and the supervisor never
// waits longer than a tick.
#pragma once

#include <backtrack/runtime/job.hpp>
#include <backtrack/runtime/joining_thread.hpp>
#include <backtrack/runtime/ticker.hpp>

#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <optional>
#include <vector>

namespace backtrack::runtime {

template <class Lazy>
class Runner {
 public:
  Runner(Job& job, const Options& options, const Deadline& deadline)
      : job_(job), options_(options), deadline_(deadline) {}

  Status run() {
    std::optional<Ticker> ticker;
    if (needsClock()) ticker.emplace(tick, [this] { ++ticks_; });
    if (job_.workers() == 1) {
      runAlone();
    } else {
      runOnThreads();
    }

    Lock lock(mutex_);
    Status status = status_.value();
    // Slices that were under way when a limit struck may have finished the job.
    if (isPartial(status) && isOver()) status = job_.ending().value();
    job_.finish(lock);
    if (options_.onSnapshot) options_.onSnapshot(takeSnapshot(lock, true));
    return status;
  }

 private:
  static constexpr Seconds tick{0.02};

  class WorkersTurn final : public Turn {
   public:
    WorkersTurn(Runner& runner, unsigned worker)
        : runner_(runner), worker_(worker), lock_(runner.mutex_) {}

    unsigned worker() const override { return worker_; }
    Lock& lock() override { return lock_; }
    Alarm alarm() const override { return Alarm(runner_.ticks_); }
    const std::atomic<bool>& hasStopped() const override { return runner_.hasStopped_; }
    bool isAnyoneIdle() const override { return runner_.idleWorkers_ > 0; }
    void wakeWorkers() override { runner_.wakeWorkers(); }

   private:
    Runner& runner_;
    unsigned worker_;
    Lock lock_;
  };

  bool needsClock() const {
    return options_.timeLimit || options_.stopToken.stop_possible() || options_.onProgress ||
           options_.onSnapshot;
  }

  void runAlone() {
    WorkersTurn turn(*this, 0);
    while (goesOn()) {
      reportIfDue(turn.lock());
      job_.work(turn);
      job_.deliver(turn.lock());
    }
    job_.retire(turn);
  }

  void runOnThreads() {
    std::vector<JoiningThread> threads;
    guarded([&] {
      const unsigned workers = job_.workers();
      for (unsigned worker = 0; worker < workers; ++worker) {
        threads.emplace_back([this, worker] { guarded([&] { serve(worker); }); });
      }
      supervise();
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

  void supervise() {
    Lock lock(mutex_);
    while (goesOn()) {
      if (job_.deliver(lock)) {
        wakeWorkers();
      } else {
        hasDelivery_.wait_for(lock, tick);
      }
      if (!status_) reportIfDue(lock);
    }
  }

  void serve(unsigned worker) {
    const bool isFirst = worker == 0;
    std::condition_variable& mayWork = isFirst ? firstMayWork_ : helpersMayWork_;
    WorkersTurn turn(*this, worker);
    while (goesOn()) {
      const Work work = isFirst || job_.sharesWork() ? job_.work(turn) : Work::none;
      if (work == Work::none) {
        ++idleWorkers_;
        mayWork.wait(turn.lock());
        --idleWorkers_;
        continue;
      }
      if (work == Work::awaitsDelivery) hasDelivery_.notify_one();
      wakeWorkers();
    }
    job_.retire(turn);
  }

  /// One helper is enough, since each worker that gets work wakes the next.
  void wakeWorkers() {
    firstMayWork_.notify_one();
    if (job_.sharesWork()) helpersMayWork_.notify_one();
  }

  bool isOver() const {
    const std::optional<Status> ending = job_.ending();
    return ending && !isPartial(*ending);
  }

  bool goesOn() {
    if (const std::optional<Status> ending = job_.ending()) stop(*ending);
    if (const std::optional<Status> limit = deadline_.reached()) stop(*limit);
    return !status_;
  }

  /// The first reason to stop is the one that counts.
  void stop(Status status) {
    if (status_) return;
    status_ = status;
    hasStopped_ = true;
    ++ticks_;
    firstMayWork_.notify_one();
    helpersMayWork_.notify_all();
    hasDelivery_.notify_one();
  }

  bool isProgressDue() const {
    return options_.onProgress && deadline_.elapsed() >= lastProgress_ + options_.progressEvery;
  }
  bool isSnapshotDue() const {
    return options_.onSnapshot && deadline_.elapsed() >= lastSnapshot_ + options_.snapshotEvery;
  }

  /// The workers go on while the callbacks run.
  void reportIfDue(Lock& lock) {
    const bool saves = isSnapshotDue();
    if (!saves && !isProgressDue()) return;
    const Snapshot snapshot = takeSnapshot(lock, saves);
    lock.unlock();
    if (isProgressDue()) {
      options_.onProgress(snapshot.progress);
      lastProgress_ = deadline_.elapsed();
    }
    if (saves) {
      options_.onSnapshot(snapshot);
      lastSnapshot_ = deadline_.elapsed();
    }
    lock.lock();
  }

  Snapshot takeSnapshot(Lock& lock, bool isForSaving) {
    const bool wasOver = isOver();  // the job may release the lock
    Snapshot snapshot = job_.snapshot(lock, {isForSaving, status_});
    Progress& progress = snapshot.progress;
    progress.solutions = snapshot.statistics.solutions;
    progress.nodes = snapshot.statistics.nodes;
    progress.elapsed = deadline_.elapsed();
    if (options_.resume) progress.elapsed += options_.resume->progress.elapsed;
    if (wasOver) {
      snapshot.tasks.clear();
      progress.fraction = 1;
      progress.remaining = Seconds(0);
    }
    return snapshot;
  }

  Job& job_;
  const Options& options_;
  const Deadline& deadline_;
  std::atomic<unsigned> ticks_ = 0;
  std::atomic<bool> hasStopped_ = false;
  Seconds lastProgress_{};
  Seconds lastSnapshot_{};

  std::mutex mutex_;  // guards the job, and the rest
  std::condition_variable firstMayWork_;
  std::condition_variable helpersMayWork_;
  std::condition_variable hasDelivery_;
  unsigned idleWorkers_ = 0;
  std::optional<Status> status_;
  std::exception_ptr error_;
};

template <class Lazy>
Status runJob(Job& job, const Options& options, const Deadline& deadline) {
  return Runner<Lazy>(job, options, deadline).run();
}

}  // namespace backtrack::runtime
