// What the slices of a search have achieved, and so what the next ones are to do. It is used under
// the runner's lock.
#pragma once

#include <backtrack/options.hpp>
#include <backtrack/rounds/draws.hpp>
#include <backtrack/rounds/rounds.hpp>
#include <backtrack/runtime/query.hpp>
#include <backtrack/runtime/scheduling/choice_of_rounds.hpp>
#include <backtrack/values/snapshot.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace backtrack::runtime {

template <class Lazy>
class Results {
 public:
  using Tasks = std::vector<Task>;
  using Found = std::shared_ptr<const FoundSolution>;

  Results(const Query& query, const Options& options, const Snapshot& start)
      : query_(query),
        options_(options),
        rounds_(roundsFor<Lazy>(query, options)),
        needsOrder_(runtime::needsOrder(query, *rounds_)),
        remembers_(query.remembers(options) && !usesQueue(options.order)),
        statistics_(start.statistics),
        total_(start.total),
        steps_(start.steps),
        round_(start.round) {
    rounds_->restore(start.roundState);
    const bool optimizes = query.goal == Goal::best || query.goal == Goal::shortest;
    for (const SolutionPath& place : start.kept) {
      if (optimizes) best_ = query.replay(place);
      if (rounds_->draws() != nullptr) picks_.push_back(query.replay(place));
    }
  }

  const Round& round() const { return round_; }
  const Statistics& statistics() const { return statistics_; }
  const Found& best() const { return best_; }
  bool needsOrder() const { return needsOrder_; }
  std::optional<std::uint64_t> provedMoves() const {
    return runtime::provedMoves(round_, *rounds_);
  }

  /// No value while any solution would do.
  const AnyValue& costToBeat() const { return best_ ? best_->cost : query_.betterThan; }

  /// The solutions after which a slice must pause.
  std::optional<WideCount> solutionsWanted() const {
    if (query_.show && options_.order != Order::depthFirst) return 1;
    if (rounds_->draws() != nullptr && !isSatisfied()) {
      WideCount toNextPick = rounds_->draws()->ascending()[picks_.size()];
      toNextPick -= total_;
      return toNextPick;
    }
    const std::optional<std::uint64_t> limit = options_.solutionLimit;
    if (!limit) return std::nullopt;
    return *limit - std::min(*limit, total_.saturated());
  }

  /// Whether all the solutions that were asked for are found.
  bool isSatisfied() const {
    if (const auto* draws = rounds_->draws()) return picks_.size() >= draws->ascending().size();
    if (!wantsMore_) return true;
    return options_.solutionLimit && total_.saturated() >= *options_.solutionLimit;
  }

  /// Of two equal costs the earlier in the tree wins, whichever thread found its own first. Where
  /// slices count in order, that is the one that is already there.
  bool winsTies(const Path& position) const {
    if (!best_ || needsOrder_ || usesQueue(options_.order)) return false;
    return !detail::comesBefore(best_->place.path, position);
  }

  /// If not, the first worker works alone.
  bool sharesWork() const { return !roundNeedsOneWorker() && !tableMayPay(); }

  /// A slice that ran ahead may have passed the round's budget. Then what it found does not count.
  void trim(Slice& slice) const {
    if (slice.statistics.nodes <= round_.nodesLeft()) return;
    if (rounds_->overrun() == detail::Overrun::counts) return;
    slice.solutions = 0;
    slice.batch = nullptr;
    slice.improvement = nullptr;
  }

  /// `wasLast` says that no task is left. Returns the tasks that replace all others, if any do.
  std::optional<Tasks> record(const Slice& slice, bool wasLast) {
    if (missesEndOfRound(slice, wasLast)) {
      walksAgain_ = true;
      return Tasks{slice.start.toEndOfTree()};
    }
    statistics_ += slice.statistics;
    steps_ += slice.steps;
    if (reachesNextPick(slice)) {
      // A slice that ran ahead could not know where to pause, so its stretch is walked again.
      const bool hasPausedThere = slice.pick && slice.solutions == solutionsWanted();
      if (!hasPausedThere) return Tasks{slice.start.toEndOfTree()};
      picks_.push_back(slice.pick);
    }
    total_ += slice.solutions;
    statistics_.solutions = total_.saturated();
    if (query_.needs64Bits) detail::require64Bits(total_.fits64Bits());
    if (!slice.wantsMore) wantsMore_ = false;

    const bool improved = slice.improvement && beatsBest(*slice.improvement);
    if (improved) best_ = slice.improvement;
    if (improved && query_.onImprovement) news_.push_back(best_);
    if (isSatisfied() || !rounds_->mayBeMany()) return std::nullopt;
    return recordInRound(slice, wasLast, improved);
  }

  /// The news are the improvements that the caller has not heard of.
  bool hasNews() const { return !news_.empty(); }
  std::vector<Found> takeNews() { return std::exchange(news_, {}); }

  /// It has no tasks, subtotals or progress.
  Snapshot snapshot() const {
    Snapshot snapshot{.tasks = {},
                      .statistics = statistics_,
                      .total = total_,
                      .steps = steps_,
                      .round = round_,
                      .roundState = rounds_->state()};
    if (best_) snapshot.kept.push_back(best_->place);
    for (const Found& pick : picks_) snapshot.kept.push_back(pick->place);
    return snapshot;
  }

  Answer answer() const {
    Answer answer{total_, best_};
    if (options_.solutionLimit) answer.total = std::min<WideCount>(total_, *options_.solutionLimit);
    if (rounds_->draws() == nullptr) return answer;
    for (const Found& pick : rounds_->draws()->asDrawn(picks_)) answer.picks.push_back(pick->value);
    return answer;
  }

 private:
  bool needsExactEnd() const { return rounds_->overrun() == detail::Overrun::isWalkedAgain; }

  /// Rounds that must end at an exact node are often too short to share, and their last stretch
  /// must not be cut into pieces.
  bool roundNeedsOneWorker() const {
    constexpr std::uint64_t shortRound = 200;
    constexpr std::uint64_t lastStretch = 1000;
    if (!needsExactEnd()) return false;
    return walksAgain_ || round_.nodes < shortRound || round_.nodesLeft() < lastStretch;
  }

  /// While hits are frequent, or it is too early to tell, threads with a table each would do the
  /// same work twice.
  bool tableMayPay() const {
    constexpr std::uint64_t nodesPerRareHit = 32;
    constexpr std::uint64_t trialNodes = 10'000;
    return remembers_ && statistics_.nodes <= nodesPerRareHit * statistics_.hits + trialNodes;
  }

  bool beatsBest(const FoundSolution& rival) const {
    if (!best_ || rival.cost < best_->cost) return true;
    if (best_->cost < rival.cost) return false;
    return rival.place.path != best_->place.path && winsTies(rival.place.path);
  }

  bool reachesNextPick(const Slice& slice) const {
    if (rounds_->draws() == nullptr || isSatisfied()) return false;
    return !(slice.solutions < solutionsWanted().value());
  }

  /// Whether the slice reached the round's budget without stopping there to write the lesson.
  bool missesEndOfRound(const Slice& slice, bool wasLast) const {
    const std::uint64_t left = round_.nodesLeft();
    if (!needsExactEnd() || slice.statistics.nodes < left) return false;
    return slice.statistics.nodes > left || (!slice.lesson && !wasLast);
  }

  std::optional<Tasks> recordInRound(const Slice& slice, bool wasLast, bool improved) {
    round_.nodes += slice.statistics.nodes;
    round_.leastCut = std::min(round_.leastCut, slice.leastCut);
    for (const Weight weight : slice.deadEnds) addWeight(round_.deadEnds, weight);

    const auto toBeat = costForRounds(query_, costToBeat());
    const bool endsHere = improved && rounds_->endsAtImprovement(toBeat);
    if (!wasLast && !endsHere && round_.nodesLeft() > 0) return std::nullopt;

    walksAgain_ = false;
    const Lesson* const lesson = slice.lesson ? &*slice.lesson : nullptr;
    if (!rounds_->advance(round_, {wasLast, toBeat, lesson, &total_})) return Tasks();
    if (rounds_->draws() != nullptr) {  // the solutions are numbered from the start of the round
      total_ = 0;
      statistics_.solutions = 0;
    }
    return Tasks{Task()};
  }

  const Query& query_;
  const Options& options_;
  std::unique_ptr<detail::Rounds> rounds_;
  bool needsOrder_;
  bool remembers_;  // in a table for each thread

  Statistics statistics_;
  WideCount total_;
  std::uint64_t steps_;
  Round round_;
  Found best_;
  std::vector<Found> picks_;
  std::vector<Found> news_;
  bool wantsMore_ = true;
  bool walksAgain_ = false;
};

}  // namespace backtrack::runtime
