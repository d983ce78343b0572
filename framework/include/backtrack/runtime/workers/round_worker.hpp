// The worker of one thread, through all rounds. It makes a new one for each tree.
#pragma once

#include <backtrack/options.hpp>
#include <backtrack/runtime/query.hpp>
#include <backtrack/runtime/workers/worker.hpp>

#include <atomic>
#include <cstddef>
#include <memory>

namespace backtrack::runtime {

class RoundWorker final : public Worker, detail::Interrupter {
 public:
  /// Threads are numbered from 0.
  RoundWorker(const Query& query, const Options& options, unsigned thread, bool isAlone)
      : query_(query),
        setup_{.goal = query.goal,
               .order = options.order,
               .memoryLimit = query.remembers(options) ? tableBytes(options, thread, isAlone) : 0,
               .isAlone = isAlone,
               .wantsOnlyFirst = options.solutionLimit == 1U,
               .betterThan = query.betterThan,
               .backtracking = options.backtracking,
               .countsChecks = options.countsChecks,
               .render = query.render,
               .show = query.show,
               .interrupter = this} {}

  Worker& workerFor(const Round& round) {
    if (!worker_ || !setup_.round.hasTreeOf(round)) {
      if (query_.mayShareState) rewind();
      worker_.reset();
      setup_.round = round;
      worker_ = query_.makeWorker(setup_);
    }
    return *worker_;
  }

  Slice run(const Task& task, const SliceLimits& limits) override {
    deadline_ = limits.deadline;
    hasStopped_ = limits.hasStopped;
    try {
      return workerFor(limits.round).run(task, limits);
    } catch (const detail::Interrupted&) {
      return {.rest = task};  // it was still on the way to the task
    }
  }

  void rewind() override {
    if (worker_) worker_->rewind();
  }

 private:
  /// The first thread works alone while tables pay, so it gets as much as all the others together.
  static std::size_t tableBytes(const Options& options, unsigned thread, bool isAlone) {
    if (isAlone) return options.memoryLimit;
    const std::size_t half = options.memoryLimit / 2;
    return thread == 0 ? half : half / (options.threads - 1);
  }

  bool isDue() const override {
    if (deadline_ != nullptr && deadline_->reached()) return true;
    return hasStopped_ != nullptr && *hasStopped_;
  }

  const Query& query_;
  Setup setup_;
  std::unique_ptr<Worker> worker_;

  // These are those of the latest slice.
  const Deadline* deadline_ = nullptr;
  const std::atomic<bool>* hasStopped_ = nullptr;
};

}  // namespace backtrack::runtime
