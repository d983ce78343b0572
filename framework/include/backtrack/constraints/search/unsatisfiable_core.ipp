#pragma once

#include <backtrack/constraints/search/unsatisfiable_core.hpp>
#include <backtrack/runtime/clock.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <numeric>
#include <optional>
#include <span>
#include <stdexcept>
#include <utility>

namespace backtrack::csp {

/// This is Junker's QuickXplain, stated as deletion: try to leave out a block of constraints, and
/// halve the block if the rest then has a solution. So the core has none at any time, and a search
/// that a limit ends still has a true answer.
///
/// Fewer constraints can be far harder to refute than all. So each search has a budget, and what
/// remains undecided is tried again with a larger one, once all the easy deletions are done.
class CoreShrinker {
 public:
  CoreShrinker(std::size_t constraints, const SubsetSearch& search, const Options& options)
      : search_(search), options_(options), deadline_(options), core_(constraints) {
    std::iota(core_.begin(), core_.end(), 0);
  }

  Result<std::optional<Subset>> run() && {
    const Verdict ofAll = judge(core_);
    if (ofAll == Verdict::solvable) return {std::nullopt, Status::solutionLimit, statistics_};
    if (ofAll == Verdict::unknown) return {std::nullopt, status(), statistics_};

    budget_ = std::max(leastBudget, statistics_.nodes);
    Subset candidates = core_;
    while (!candidates.empty() && !stop_) {
      budget_ = std::min(budget_, unlimited / budgetGrowth) * budgetGrowth;
      tryToDelete(candidates, /*isKnownToMatter=*/false);
      candidates = std::exchange(undecided_, {});
    }
    return {core_, status(), statistics_};
  }

 private:
  enum class Verdict : std::uint8_t { solvable, unsolvable, unknown };

  /// Setting a search up costs about as much as this many nodes, so less would save nothing.
  static constexpr std::uint64_t leastBudget = 2500;

  /// The searches that were cut short then cost a fraction of the one that finishes.
  static constexpr std::uint64_t budgetGrowth = 4;

  Status status() const { return stop_.value_or(doubt_.value_or(Status::exhausted)); }

  /// Deletes what it can of the block, and returns whether that was all of it. A block matters if
  /// the core has a solution without it.
  bool tryToDelete(std::span<const std::size_t> block, bool isKnownToMatter) {
    if (stop_) return false;
    Subset rest;
    std::ranges::set_difference(core_, block, std::back_inserter(rest));
    const Verdict verdict = isKnownToMatter ? Verdict::solvable : judge(rest);
    if (verdict == Verdict::unsolvable) {
      core_ = std::move(rest);
      return true;
    }
    if (block.size() == 1) {
      if (verdict == Verdict::unknown) postpone(block.front());
      return false;
    }
    // The later half goes first, so that of two possible cores the earlier one is kept.
    const std::size_t half = block.size() / 2;
    const bool isLaterHalfGone = tryToDelete(block.subspan(half), false);
    const bool isEarlierHalfGone =
        tryToDelete(block.first(half), isLaterHalfGone && verdict == Verdict::solvable);
    return isLaterHalfGone && isEarlierHalfGone;
  }

  /// A larger budget helps only if the last search ran out of nodes.
  void postpone(std::size_t constraint) {
    if (lastStatus_ == Status::nodeLimit) {
      undecided_.insert(undecided_.begin(), constraint);
    } else {
      doubt_ = lastStatus_;
    }
  }

  Verdict judge(const Subset& subset) {
    stop_ = limitReached();
    if (stop_) return Verdict::unknown;
    const std::uint64_t nodesLeft = options_.nodeLimit.value_or(unlimited) - statistics_.nodes;
    Options limits;
    limits.timeLimit = deadline_.timeLeft();
    limits.stopToken = options_.stopToken;
    if (std::min(budget_, nodesLeft) < unlimited) limits.nodeLimit = std::min(budget_, nodesLeft);

    const auto [solution, itsStatus, itsStatistics] = search_(subset, limits);
    statistics_ += itsStatistics;
    lastStatus_ = itsStatus;
    if (solution) return Verdict::solvable;
    if (itsStatus == Status::exhausted) return Verdict::unsolvable;
    stop_ = limitReached();
    const bool wasLastChance =
        budget_ == unlimited || (itsStatus == Status::nodeLimit && nodesLeft <= budget_);
    if (!stop_ && wasLastChance) stop_ = itsStatus;
    return Verdict::unknown;
  }

  std::optional<Status> limitReached() const {
    if (statistics_.nodes >= options_.nodeLimit.value_or(unlimited)) return Status::nodeLimit;
    return deadline_.reached();
  }

  const SubsetSearch& search_;
  const Options& options_;
  runtime::Deadline deadline_;
  Subset core_;
  Subset undecided_;  // in rising order, since they are met from the last to the first
  std::uint64_t budget_ = unlimited;
  Statistics statistics_;
  Status lastStatus_ = Status::exhausted;
  std::optional<Status> stop_;   // a limit of the caller's
  std::optional<Status> doubt_;  // why a member of the core may not be needed
};

BACKTRACK_INLINE Result<std::optional<Subset>> findCore(std::size_t constraints,
                                                        const SubsetSearch& search,
                                                        const Options& options) {
  if (options.resume || options.onSnapshot)
    throw std::invalid_argument("finding out why takes many searches, and so has no snapshots");
  return CoreShrinker(constraints, search, options).run();
}

}  // namespace backtrack::csp
