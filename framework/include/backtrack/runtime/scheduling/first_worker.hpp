// The worker of the first thread, which works alone while a table pays. So its table is the one
// that goes into a snapshot, and comes back from it.
#pragma once

#include <backtrack/options.hpp>
#include <backtrack/runtime/clock.hpp>
#include <backtrack/runtime/scheduling/choice_of_rounds.hpp>
#include <backtrack/runtime/scheduling/subtotals.hpp>
#include <backtrack/runtime/workers/round_worker.hpp>
#include <backtrack/values/snapshot.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

namespace backtrack::runtime {

template <class Lazy>
class FirstWorker final : public Worker {
 public:
  /// Takes the subtotals out of `start`.
  FirstWorker(const Query& query, const Options& options, bool isAlone, const Deadline& deadline,
              Snapshot& start)
      : query_(query),
        deadline_(deadline),
        worker_(query, options, 0, isAlone),
        keepsSubtotals_(canKeepSubtotals(query, options)),
        startRound_(start.round),
        toRestore_(std::exchange(start.subtotals, {})) {
    if (!keepsSubtotals_) toRestore_.clear();
    if (query.goal != Goal::best || start.kept.empty()) return;
    for (const Task& task : start.tasks) {
      if (!detail::comesBefore(start.kept.back().path, task.start())) bestWinsTies_ = false;
    }
  }

  Slice run(const Task& task, const SliceLimits& limits) override {
    if (!keepsSubtotals_) return worker_.run(task, limits);
    const std::scoped_lock lock(mutex_);
    if (!restore(limits.round)) return {.rest = task};
    Slice slice = worker_.run(task, limits);
    position_ = slice.rest ? slice.rest->start() : task.end();
    return slice;
  }

  void rewind() override { worker_.rewind(); }

  /// For that snapshot, whose best solution is `best`. `status` says why the run ends, if it does.
  /// Another thread may call this, and then waits for the end of the slice.
  std::vector<Subtotal> subtotals(const Snapshot& snapshot, const FoundSolution* best,
                                  std::optional<Status> status) {
    if (!keepsSubtotals_) return {};
    const std::scoped_lock lock(mutex_);
    if (!toRestore_.empty() && snapshot.round.hasTreeOf(startRound_)) return toRestore_;
    const std::unique_ptr<SubtotalTable> table = worker_.workerFor(snapshot.round).subtotalTable();
    if (!table) return {};

    const Seconds worked =
        status ? std::max(deadline_.elapsed(), shortestRun) : sinceSnapshot_.elapsed();
    const Seconds overtime = std::clamp(worked * shareOfOvertime, leastOvertime, mostOvertime);
    const Stopwatch watch;
    const auto goesOn = [&] { return !deadline_.reached() || watch.elapsed() < overtime; };
    const std::unique_ptr<State> root = query_.root.rootOf(snapshot.round);
    const AnyValue costToBeat = best != nullptr ? best->cost : query_.betterThan;
    const std::uint64_t words =
        status == Status::nodeLimit ? wordsAfter(snapshot.statistics) : wordsAfter(worked);
    std::vector<Subtotal> kept =
        SubtotalCollector<Lazy>(*root, *table, position_, costToBeat, words).collect(goesOn);
    sinceSnapshot_ = {};
    return kept;
  }

 private:
  static constexpr Seconds shortestRun{1};  // a shorter one keeps as much as this

  // How long the collecting may go on past the deadline.
  static constexpr double shareOfOvertime = 0.05;
  static constexpr Seconds leastOvertime{0.2};
  static constexpr Seconds mostOvertime{1};

  static constexpr std::uint64_t wordsPerSecond = 1 << 17;  // about a tenth of what can be saved
  static constexpr std::uint64_t mostWords = 1 << 21;

  /// So that saving and loading take a small share of the time.
  static std::uint64_t wordsAfter(Seconds worked) {
    return std::min(static_cast<std::uint64_t>(worked.count() * wordsPerSecond), mostWords);
  }

  /// A run under a node limit depends on no clock. States that are noted again count again, so a
  /// search that does not get on keeps more each time.
  static std::uint64_t wordsAfter(const Statistics& allRuns) {
    constexpr std::uint64_t wordsPerState = 4;
    return std::clamp(wordsPerState * allRuns.states, wordsPerSecond, mostWords);
  }

  /// In rounds, a slice of `best` that ran ahead may have met a solution that no snapshot has.
  static bool canKeepSubtotals(const Query& query, const Options& options) {
    if (!query.mayBeResumed || (!options.onSnapshot && !options.resume)) return false;
    if (!query.remembers(options) || options.order != Order::depthFirst) return false;
    if (query.goal == Goal::ties) return false;
    return query.goal != Goal::best || isOneWalk<Lazy>(query, options);
  }

  /// Returns false if the deadline comes first.
  bool restore(const Round& round) {
    if (toRestore_.empty()) return true;
    const std::unique_ptr<SubtotalTable> table = worker_.workerFor(round).subtotalTable();
    if (table && round.hasTreeOf(startRound_)) {
      const std::unique_ptr<State> root = query_.root.rootOf(round);
      const auto goesOn = [this] { return !deadline_.reached(); };
      if (!restoreSubtotals(*root, *table, toRestore_, bestWinsTies_, goesOn)) return false;
    }
    toRestore_ = std::vector<Subtotal>();
    return true;
  }

  const Query& query_;
  const Deadline& deadline_;
  RoundWorker worker_;
  bool keepsSubtotals_;
  Round startRound_;
  bool bestWinsTies_ = true;

  std::mutex mutex_;  // guards the worker's table, and the rest
  std::vector<Subtotal> toRestore_;
  Path position_;
  Stopwatch sinceSnapshot_;
};

}  // namespace backtrack::runtime
