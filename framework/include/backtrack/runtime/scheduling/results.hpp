// What the slices of a search have achieved, and so what the next ones are to do. The runner calls
// it under its lock.
#pragma once

#include <backtrack/options.hpp>
#include <backtrack/rounds/draws.hpp>
#include <backtrack/runtime/query.hpp>
#include <backtrack/runtime/scheduling/choice_of_rounds.hpp>
#include <backtrack/values/snapshot.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace backtrack::detail {

/// Whether the slices must count in the order of the tree. Then all threads give the same answer.
inline bool needsOrder(const runtime::Query& job, const Options& options) {
  return (job.goal != runtime::Goal::count && job.goal != runtime::Goal::best) ||
         RoundSequence(job, options).hasMany();
}

template <class = void>
class Results {
 public:
  using Goal = runtime::Goal;
  using Tasks = std::vector<Task>;

  Results(const runtime::Query& job, const Options& options, Snapshot start)
      : done(std::move(start)), job_(job), options_(options) {
    if (job.goal == Goal::nth) draws_.emplace(job.k);
    if (job.goal == Goal::sample && done.round.number > 0) draw();
    if (job.goal != Goal::best && job.goal != Goal::shortest) return;
    if (done.best) best = job.appraise({done.round, *done.best});
    if (!done.best && !done.kept.empty()) best = job.appraise(done.kept.back());
  }

  /// The solutions after which a slice must pause.
  std::optional<WideCount> solutionsWanted() const {
    if (job_.show && options_.order != Order::depthFirst) return 1;
    if (draws_ && !isSatisfied())
      return WideCount(draws_->ascending()[done.kept.size()]) -= done.total();
    if (!options_.solutionLimit) return std::nullopt;
    return *options_.solutionLimit - std::min(*options_.solutionLimit, done.statistics.solutions);
  }

  bool isSatisfied() const {
    if (draws_) return done.kept.size() >= draws_->ascending().size();
    return !wantsMore_ ||
           (options_.solutionLimit && done.statistics.solutions >= *options_.solutionLimit);
  }

  /// Of two equal costs the earlier in the tree wins, whichever thread found its own first.
  bool winsTies(const Path& position) const {
    return best && !countsInOrder_ && position <= best->finding.path;
  }

  /// A slice that ran ahead may have passed the round's budget; what it found does not count.
  void trim(runtime::Slice& slice) const {
    if (slice.statistics.nodes <= done.round.nodesLeft() || done.round.threshold) return;
    slice.solutions = 0;
    slice.batch = nullptr;
    slice.improvement = nullptr;
  }

  /// If not, the first worker works alone.
  bool sharesWork() const { return !roundNeedsOneWorker() && !tableMayPay(); }

  /// `wasLast` says that no task is left. Returns the tasks that replace all others, if any do.
  std::optional<Tasks> record(const runtime::Slice& slice, bool wasLast) {
    if (missesEndOfRound(slice, wasLast)) {
      walksAgain_ = true;
      return Tasks{slice.start.toEndOfTree()};
    }
    done.statistics += slice.statistics;
    done.steps += slice.steps;
    if (const auto wanted = solutionsWanted(); draws_ && wanted && !(slice.solutions < *wanted)) {
      // A slice that ran ahead could not know where to pause, so its stretch is walked again.
      if (!slice.endsAtWanted || slice.solutions != *wanted)
        return Tasks{slice.start.toEndOfTree()};
      done.kept.emplace_back().path = slice.rest.value().node();
    }
    done.addSolutions(slice.solutions);
    if (job_.needs64Bits) require64Bits(done.wideTotal.fits64Bits());
    wantsMore_ = wantsMore_ && slice.wantsMore;

    const bool improved = slice.improvement && improves(*slice.improvement);
    if (improved) best = slice.improvement;
    if (improved && job_.onImprovement) unreported.push_back(best);
    if (isSatisfied()) return std::nullopt;
    if (wasLast && job_.goal == Goal::sample && !draws_ && done.total() != 0) return startPicking();
    return rounds_.hasMany() ? advanceRound(slice, wasLast, improved) : std::nullopt;
  }

  /// All but the tasks and the progress.
  Snapshot snapshot() const {
    Snapshot snapshot = done;
    if (!best) return snapshot;
    const bool isOfThisRound = best->finding.round.number == done.round.number;
    snapshot.best = isOfThisRound ? std::optional(best->finding.path) : std::nullopt;
    snapshot.kept.assign(isOfThisRound ? 0 : 1, best->finding);
    return snapshot;
  }

  runtime::Answer answer() const {
    const auto limit = options_.solutionLimit;
    return {limit ? std::min<WideCount>(done.total(), *limit) : done.total(), best,
            draws_ ? draws_->asDrawn(done.kept) : std::vector<SolutionPath>{}};
  }

  Snapshot done;
  std::shared_ptr<const runtime::FoundSolution> best;
  std::vector<std::shared_ptr<const runtime::FoundSolution>> unreported;

 private:
  /// The rounds of a problem that learns are often too short to share. And what it learns depends
  /// on the very node at which one ends, so the last stretch must not be cut into pieces.
  bool roundNeedsOneWorker() const {
    constexpr std::uint64_t shortRound = 200;
    constexpr std::uint64_t lastStretch = 1000;
    const Round& round = done.round;
    return round.lesson &&
           (walksAgain_ || round.nodes < shortRound || round.nodesLeft() < lastStretch);
  }

  /// While hits are frequent, or it is too early to tell, threads with a table each would do the
  /// same work twice.
  bool tableMayPay() const {
    constexpr std::uint64_t nodesPerRareHit = 32;
    constexpr std::uint64_t trialNodes = 10'000;
    const Statistics& counters = done.statistics;
    return remembers_ && counters.nodes <= nodesPerRareHit * counters.hits + trialNodes;
  }

  bool improves(const runtime::FoundSolution& rival) const {
    return !best || rival.cost < best->cost ||
           (!(best->cost < rival.cost) && winsTies(rival.finding.path) &&
            rival.finding.path != best->finding.path);
  }

  bool missesEndOfRound(const runtime::Slice& slice, bool wasLast) const {
    const std::uint64_t left = done.round.nodesLeft();
    return done.round.lesson && slice.statistics.nodes >= left &&
           (slice.statistics.nodes > left || !(slice.lesson || wasLast));
  }

  std::optional<Tasks> advanceRound(const runtime::Slice& slice, bool wasLast, bool improved) {
    done.round.nodes += slice.statistics.nodes;
    done.round.leastCut = std::min(done.round.leastCut, slice.leastCut);
    for (const Weight weight : slice.deadEnds) addWeight(done.round.deadEnds, weight);
    if (!wasLast && !rounds_.endsEarly(done.round, improved ? best.get() : nullptr))
      return std::nullopt;
    std::optional<Round> next = rounds_.next(done.round, slice, wasLast, best.get());
    walksAgain_ = false;
    if (next) done.round = std::move(*next);
    return Tasks(next ? 1 : 0);
  }

  /// `sample` counts in its first round, and picks in its second.
  Tasks startPicking() {
    done.round = {.number = 1, .terms = done.total().words()};
    done.statistics.solutions = 0;
    done.wideTotal = 0;
    draw();
    return Tasks(1);
  }

  void draw() { draws_.emplace(WideCount(done.round.terms), job_.k.saturated(), options_.seed); }

  const runtime::Query& job_;
  const Options& options_;
  RoundSequence rounds_{job_, options_};
  bool countsInOrder_ = needsOrder(job_, options_) || usesQueue(options_.order);
  bool remembers_ = job_.remembers(options_);
  std::optional<Draws<>> draws_;
  bool wantsMore_ = true;
  bool walksAgain_ = false;
};

}  // namespace backtrack::detail
