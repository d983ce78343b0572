// A problem together with what is wanted from it. A job never changes, so all threads share it.
#pragma once

#include <backtrack/options.hpp>
#include <backtrack/runtime/state/state.hpp>
#include <backtrack/runtime/workers/worker.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace backtrack::runtime {

struct Answer {
  WideCount total;  ///< of the solutions, up to their limit
  std::shared_ptr<const FoundSolution> best;
  std::vector<SolutionPath> picks{};  ///< of `nth` or `sample`
};

struct Query {
  Goal goal;
  const State& root;
  std::function<std::unique_ptr<Worker>(const Setup&)> makeWorker;

  /// For a listing: takes the solution at which a slice without a batch ends, and returns whether
  /// more are wanted. Like `onImprovement`, it runs on the calling thread.
  std::function<bool(const State&)> show{};
  std::function<void(const FoundSolution&)> onImprovement{};

  AnyValue betterThan{};  ///< for `best`: a cost to start from
  WideCount k{};          ///< of `nth` or `sample`

  /// A problem with globals needs its moves undone before another copy moves, and at the end.
  bool mayShareState = true;
  bool needs64Bits = false;  ///< a wider total throws std::overflow_error
  bool mayBeResumed = true;  ///< if not, its snapshots need no subtotals

  /// Calls `look` with the problem at that solution.
  void visit(const SolutionPath& finding, const std::function<void(const State&)>& look) const {
    const std::unique_ptr<State> state = root.rootOf(finding.round);
    for (const std::size_t move : finding.path) {
      detail::requireFit(move < state->width() && state->allows(move));
      state->apply(move);
    }
    detail::requireFit(state->isComplete());
    look(*state);
    state->rewind();
  }

  /// For a solution that comes from a file or another process.
  std::shared_ptr<const FoundSolution> appraise(const SolutionPath& finding) const {
    AnyValue cost;
    visit(finding, [&](const State& state) {
      cost = goal == Goal::best ? state.cost() : AnyValue::ordered<std::uint64_t>(state.depth());
    });
    return std::make_shared<const FoundSolution>(FoundSolution{finding, cost});
  }

  /// Whether the workers keep tables. They do not where a table could change which solution comes
  /// first: under a budget of nodes or discrepancies, or in a queue sorted by more than the key.
  bool remembers(const Options& options) const {
    if (!root.members.stateKey || !options.memo) return false;
    if (goal == Goal::best && !root.members.costSoFar) return false;
    if (!usesQueue(options.order)) return options.order == Order::depthFirst;
    return goal != Goal::count &&
           (goal != Goal::list || options.order == Order::breadthFirst || root.members.movesLeft);
  }
};

/// The worker of one thread, numbered from 0, through all rounds: it makes a new one for each tree.
class RoundWorker final : public Worker, detail::Interrupter {
 public:
  RoundWorker(const Query& job, const Options& options, unsigned thread, bool alone)
      : job_(job),
        setup_{job.goal,
               options.order,
               0,
               alone,
               options.solutionLimit == 1U,
               job.betterThan,
               options.backtracking,
               options.countsChecks} {
    setup_.interrupter = this;
    if (!job.remembers(options)) return;
    // The first thread, which works alone while tables pay, gets as much as the others or a queue.
    setup_.memoryLimit = options.memoryLimit / (alone && !usesQueue(options.order) ? 1 : 2);
    if (thread > 0) setup_.memoryLimit /= options.threads - 1;
  }

  Worker& workerFor(const Round& round) {
    if (!worker_ || !setup_.round.hasTreeOf(round)) {
      if (job_.mayShareState) rewind();
      worker_.reset();
      setup_.round = round;
      worker_ = job_.makeWorker(setup_);
    }
    return *worker_;
  }

  Slice run(const Task& task, const SliceLimits& allowance) override try {
    deadline_ = allowance.deadline;
    hasStopped_ = allowance.hasStopped;
    return workerFor(allowance.round).run(task, allowance);
  } catch (const detail::Interrupted&) {
    return {.rest = task};  // it was still on the way to the task
  }

  void rewind() override {
    if (worker_) worker_->rewind();
  }

 private:
  bool isDue() const override {
    return (deadline_ != nullptr && deadline_->reached()) ||
           (hasStopped_ != nullptr && *hasStopped_);
  }

  const Query& job_;
  Setup setup_;
  const Deadline* deadline_ = nullptr;  // these two are those of the latest allowance
  const std::atomic<bool>* hasStopped_ = nullptr;
  std::unique_ptr<Worker> worker_;
};

}  // namespace backtrack::runtime
