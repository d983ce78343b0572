// Where a run begins, and which options make no sense for its query.
#pragma once

#include <backtrack/options.hpp>
#include <backtrack/runtime/agenda.hpp>
#include <backtrack/runtime/query.hpp>
#include <backtrack/runtime/scheduling/choice_of_rounds.hpp>
#include <backtrack/runtime/scheduling/shards.hpp>

#include <optional>
#include <stdexcept>

namespace backtrack::runtime {

inline void refuseIf(bool isSenseless, const char* reason) {
  if (isSenseless) throw std::invalid_argument(reason);
}

inline void requireSenseOfOrder(const Query& query, const Options& options) {
  const Goal goal = query.goal;
  const Order order = options.order;
  if (order == Order::depthFirst) return;
  refuseIf(options.shard.count > 1 || goal == Goal::nth || goal == Goal::sample,
           "shards, nth and sample go by the depth-first order, and take no other");
  refuseIf(order == Order::alternating &&
               (goal == Goal::best || goal == Goal::shortest || options.solutionLimit != 1U),
           "the alternating order seeks one solution of any cost, so it finds only the first");
  refuseIf(goal == Goal::shortest && !usesQueue(order),
           "restarts and discrepancy cannot prove a way the shortest; search depth-first, "
           "best-first, breadth-first or with a beam");
  refuseIf(
      order == Order::restarts && goal != Goal::best && options.solutionLimit != 1U,
      "restarts would meet a solution more than once, so they find only the first or the best");
  const bool optimizes = goal == Goal::best || goal == Goal::shortest;
  refuseIf(order == Order::beam && !optimizes && options.solutionLimit != 1U,
           "a beam would meet a solution more than once, so it finds only the first, the best or "
           "the shortest");

  const detail::Members has = query.root.members;
  const bool sortsByMoves = goal == Goal::shortest || (goal != Goal::best && has.movesLeft);
  const bool canSort = sortsByMoves || has.bound || has.costSoFar;
  refuseIf(order == Order::bestFirst && !canSort,
           "best-first needs something to sort by: bound(), costSoFar() or, unless a cost is "
           "sought, movesLeft()");
  refuseIf(order == Order::beam && !canSort,
           "a beam needs something to sort by: bound(), costSoFar() or, unless a cost is "
           "sought, movesLeft()");
}

/// Throws std::invalid_argument, with the reason.
inline void requireSense(const Query& query, const Options& options) {
  refuseIf(options.threads < 1 || options.threads > maxThreads,
           "Options::threads must be from 1 to backtrack::maxThreads");

  const auto [index, count] = options.shard;
  const bool isShard = index >= 1 && index <= count && count <= maxShards;
  refuseIf(!isShard || (count > 1 && query.goal != Goal::count),
           "Options::shard must be I of N, from 1, and serves only count");
  const bool lists = query.goal == Goal::list || query.goal == Goal::ties || query.listsTies;
  refuseIf(options.solutionLimit && query.goal != Goal::count && !lists,
           "best, shortest, nth and sample take no solution limit");

  if (options.backtracking != BacktrackingRule::chronological) {
    refuseIf(
        !query.root.members.conflictsOf,
        "backjumping needs a problem that names the moves behind a rejection, with conflictsOf()");
    refuseIf(options.order != Order::depthFirst && !shuffles(options.order),
             "backjumping needs whole subtrees, so it goes with the orders depth-first, restarts "
             "and alternating");
  }
  requireSenseOfOrder(query, options);
}

/// Whether the two rounds could belong to one search.
inline bool areOfOneKind(const Round& one, const Round& other, Order order) {
  return (order == Order::alternating || one.seed.has_value() == other.seed.has_value()) &&
         one.discrepancies.has_value() == other.discrepancies.has_value() &&
         one.threshold.has_value() == other.threshold.has_value() &&
         one.lesson.has_value() == other.lesson.has_value();
}

/// The state in which a run with these options begins, unless the deadline comes first.
template <class Lazy = void>
std::optional<Snapshot> startOf(const Query& query, const Options& options,
                                const Deadline& deadline) {
  requireSense(query, options);
  if (options.resume && options.resume->tiesWith && query.goal != Goal::ties) {
    refuseIf(!query.listsTies, "the snapshot is of a listing of ties, so it cannot be resumed");
    return options.resume;
  }
  const bool hasStoredPaths = options.resume && options.resume->steps > 0;
  if (hasStoredPaths || options.shard.count > 1) query.root.requireNamedTree();
  if (!options.resume && options.shard.count > 1) {
    try {
      return ShardDealer<Lazy>(query.root, deadline).startOf(options.shard);
    } catch (const detail::Interrupted&) {
      return std::nullopt;
    }
  }

  const auto rounds = roundsFor<Lazy>(query, options);
  Round first{.betterThan = costForRounds(query, query.betterThan)};
  rounds->start(first);
  Snapshot start = options.resume.value_or(Snapshot{});
  if (start.steps == 0 && start.round == Round{}) {
    start.round = first;
    start.roundState = rounds->state();
  }
  const bool needsOneTask = needsOrder(query, *rounds) && !usesQueue(options.order);
  requireSameKind((!needsOneTask || start.tasks.size() <= 1) &&
                  areOfOneKind(start.round, first, options.order));
  requireSameKind(start.frontier.empty() || usesQueue(options.order));
  return start;
}

}  // namespace backtrack::runtime
