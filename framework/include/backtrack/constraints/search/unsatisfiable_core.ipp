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

/// It tries to leave out a block of constraints, from the last to the first, so that of two
/// possible cores the earlier one is kept. The block is halved if the rest then has a solution, and
/// doubled after two deletions in a row. So a run of needless constraints costs a few searches, and
/// a run of needed ones one each. The core has no solution at any time, so a limit still leaves a
/// true answer.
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
      const std::size_t sizeBefore = core_.size();
      doubt_.reset();
      needsMoreNodes_ = false;
      deleteWhatCanGo(candidates);
      candidates = std::exchange(undecided_, {});
      if (!needsMoreNodes_ && core_.size() == sizeBefore) break;
    }
    return {core_, status(), statistics_};
  }

 private:
  enum class Verdict : std::uint8_t { solvable, unsolvable, unknown };

  /// Preparing a search of a large model costs about as much as this many nodes.
  static constexpr std::uint64_t leastBudget = 20'000;

  /// The searches that were cut short then cost a fraction of the one that finishes.
  static constexpr std::uint64_t budgetGrowth = 4;

  Status status() const { return stop_.value_or(doubt_.value_or(Status::exhausted)); }

  void deleteWhatCanGo(std::span<const std::size_t> candidates) {
    std::size_t size = candidates.size() / 2;
    bool wasLastDeleted = false;
    while (!candidates.empty() && !stop_) {
      size = std::clamp<std::size_t>(size, 1, candidates.size());
      Subset rest;
      std::ranges::set_difference(core_, candidates.last(size), std::back_inserter(rest));
      const Verdict verdict = judge(rest);
      const bool isDeleted = verdict == Verdict::unsolvable;
      if (isDeleted) core_ = std::move(rest);
      if (verdict == Verdict::unknown && size == 1) postpone(candidates.back());
      if (isDeleted || size == 1) candidates = candidates.first(candidates.size() - size);
      if (!isDeleted) size /= 2;
      if (isDeleted && wasLastDeleted) size *= 2;
      wasLastDeleted = isDeleted;
    }
  }

  /// A larger budget helps only if the last search ran out of nodes. A smaller core may help
  /// anyway.
  void postpone(std::size_t constraint) {
    undecided_.insert(undecided_.begin(), constraint);
    if (lastStatus_ == Status::nodeLimit) {
      needsMoreNodes_ = true;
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
    limits.seed = options_.seed;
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
  bool needsMoreNodes_ = false;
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
