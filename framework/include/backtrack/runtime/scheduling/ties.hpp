// All optimal solutions, in two searches. The first finds the optimum, in any order. The second
// lists, depth-first, the solutions that tie with it. So none needs to be held back.
#pragma once

#include <backtrack/options.hpp>
#include <backtrack/runtime/clock.hpp>
#include <backtrack/runtime/query.hpp>
#include <backtrack/runtime/workers/tie_worker.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <utility>

namespace backtrack::runtime {

/// `Search` takes a query and options, and runs them.
template <class Search, class Problem = AnyProblem>
class TieSearch {
 public:
  TieSearch(const Query& query, const Options& options, Search search)
      : query_(query), options_(options), search_(search), deadline_(options) {}

  Result<Answer> run() const {
    const Snapshot& before = options_.resume ? *options_.resume : Snapshot();
    if (before.tiesWith) return listTies(query_.replay(*before.tiesWith), before, 0);

    Result<Answer> sought = seekOptimum();
    sought.value.total = 0;
    sought.statistics.solutions = 0;
    if (isPartial(sought.status) || !sought.value.best) return sought;

    Snapshot start{.statistics = sought.statistics, .round = roundOfTies(*sought.value.best)};
    start.progress.elapsed = before.progress.elapsed + deadline_.elapsed();
    return listTies(sought.value.best, start, sought.statistics.nodes - before.statistics.nodes);
  }

 private:
  Result<Answer> seekOptimum() const {
    Query query = query_;
    query.listsTies = false;
    query.needsTree = true;  // for the path to the optimum
    query.show = nullptr;
    Options options = options_;
    options.solutionLimit.reset();
    if (options_.onSnapshot) {
      options.onSnapshot = [this](const Snapshot& snapshot) {
        const bool tiesComeNext = snapshot.isFinished() && !snapshot.kept.empty();
        if (!tiesComeNext) options_.onSnapshot(snapshot);
      };
    }
    return search_(query, options);
  }

  /// A problem that can tighten is told the next cost above the optimum.
  Round roundOfTies(const FoundSolution& best) const {
    if (query_.goal != Goal::best) return {};
    const AnyValue above = query_.root.costAbove(best.cost);
    if (!above) return {};
    return {.betterThan = query_.root.bitsOf(above)};
  }

  Result<Answer> listTies(const std::shared_ptr<const FoundSolution>& best, const Snapshot& start,
                          std::uint64_t nodesSpent) const {
    const bool hasCost = query_.goal == Goal::best;
    const KnownOptimum optimum{query_.goal,
                               hasCost ? query_.root.highestTie(best->cost) : best->cost};
    Query query = query_;
    query.goal = Goal::ties;
    query.listsTies = false;
    query.betterThan = {};
    query.optimum = optimum;
    query.makeWorker = [&](const Setup& setup) {
      return newWorker<TieWorker<Problem>>(query_.root, setup, optimum);
    };

    Options options = options_;
    options.order = Order::depthFirst;
    options.resume = start;
    options.timeLimit = deadline_.timeLeft();
    if (options.nodeLimit) *options.nodeLimit -= std::min(*options.nodeLimit, nodesSpent);
    if (options_.onSnapshot) {
      options.onSnapshot = [&](Snapshot snapshot) {
        snapshot.tiesWith = best->place;
        options_.onSnapshot(snapshot);
      };
    }

    Result<Answer> listed = search_(query, options);
    if (listed.status == Status::exhausted && listed.statistics.solutions == 0) {
      throw std::invalid_argument(
          "the search for ties has not met the optimum again, so a bound is too high or an undo is "
          "inexact; the checker can find out which");
    }
    listed.value.best = best;
    return listed;
  }

  const Query& query_;
  const Options& options_;
  Search search_;
  Deadline deadline_;
};

}  // namespace backtrack::runtime
