// Min-conflicts as a job for the runner, which gives it limits, progress and snapshots. A node is
// one step of the local search.
#pragma once

#include <backtrack/problems/queens/board.hpp>
#include <backtrack/runtime/job.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>

#include "conflict_repair.hpp"

namespace backtrack::detail {

class RepairJob final : public runtime::Job {
 public:
  RepairJob(const QueensBoard& board, const Options& options)
      : repair_(board, options.seed), nodesLeft_(options.nodeLimit.value_or(unlimited)) {
    if (!options.resume || options.resume->jobState.empty()) return;
    repair_.restore(options.resume->jobState);
    nodes_ = options.resume->statistics.nodes;
  }

  runtime::Work work(runtime::Turn& /*turn*/) override {
    const std::uint64_t steps = repair_.run(std::min(stepsPerSlice, nodesLeft_));
    nodes_ += steps;
    nodesLeft_ -= steps;
    return runtime::Work::done;
  }

  std::optional<Status> ending() const override {
    if (repair_.isSolved()) return Status::solutionLimit;
    if (repair_.hasGivenUp() || nodesLeft_ == 0) return Status::nodeLimit;
    return std::nullopt;
  }

  Snapshot snapshot(runtime::Lock& /*lock*/, const runtime::Occasion& occasion) override {
    Snapshot snapshot{.statistics = statistics(), .total = statistics().solutions};
    if (occasion.isForSaving) snapshot.jobState = repair_.state();
    return snapshot;
  }

  /// Runs the job until it ends, or up to a limit.
  Result<std::optional<Placement>> run(const Options& options) {
    const Status status = runtime::runJob(*this, options, runtime::Deadline(options));
    if (!repair_.isSolved()) return {std::nullopt, status, statistics()};
    return {repair_.solution(), status, statistics()};
  }

  bool hasGivenUp() const { return repair_.hasGivenUp() && !repair_.isSolved(); }
  std::uint64_t nodesLeft() const { return nodesLeft_; }

 private:
  static constexpr std::uint64_t stepsPerSlice = 8192;

  Statistics statistics() const {
    return {.solutions = repair_.isSolved() ? 1U : 0U, .nodes = nodes_};
  }

  ConflictRepair repair_;
  std::uint64_t nodes_ = 0;
  std::uint64_t nodesLeft_;
};

}  // namespace backtrack::detail
