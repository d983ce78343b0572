// Where a run begins, and which options make no sense for its job.
#pragma once

#include <backtrack/options.hpp>
#include <backtrack/runtime/query.hpp>
#include <backtrack/runtime/scheduling/choice_of_rounds.hpp>
#include <backtrack/runtime/scheduling/results.hpp>
#include <backtrack/runtime/scheduling/shards.hpp>

#include <optional>
#include <stdexcept>

namespace backtrack::runtime {

/// Whether the search goes once through the tree, from left to right.
inline bool isOneWalk(const Query& job, const Options& options) {
  return options.order == Order::depthFirst && job.goal != Goal::sample &&
         !detail::RoundSequence(job, options).hasMany();
}

/// Throws std::invalid_argument, with the reason.
inline void requireSense(const Query& job, const Options& options) {
  const auto refuse = [](bool isSenseless, const char* reason) {
    if (isSenseless) throw std::invalid_argument(reason);
  };
  const auto [index, count] = options.shard;
  const Goal goal = job.goal;
  const Order order = options.order;
  const detail::Members has = job.root.members;
  refuse(options.threads < 1 || options.threads > maxThreads,
         "Options::threads must be from 1 to backtrack::maxThreads");
  refuse(index < 1 || index > count || count > maxShards || (count > 1 && goal != Goal::count),
         "Options::shard must be I of N, from 1, and serves only count");
  refuse(options.solutionLimit && goal != Goal::count && goal != Goal::list,
         "best, shortest, nth and sample take no solution limit");
  refuse(order != Order::depthFirst && (count > 1 || goal == Goal::nth || goal == Goal::sample),
         "shards, nth and sample go by the depth-first order, and take no other");
  refuse(goal == Goal::shortest && order != Order::depthFirst && !usesQueue(order),
         "restarts and discrepancy cannot prove a way the shortest; search depth-first, best-first "
         "or breadth-first");
  refuse(order == Order::restarts && goal != Goal::best && options.solutionLimit != 1U,
         "restarts would meet a solution more than once, so they find only the first or the best");
  const bool jumps = options.backtracking != BacktrackingRule::chronological;
  refuse(jumps && !has.conflictsOf,
         "backjumping needs a problem that names the moves behind a rejection, with conflictsOf()");
  refuse(jumps && order != Order::depthFirst && order != Order::restarts,
         "backjumping needs whole subtrees, so it goes with the orders depth-first and restarts");
  refuse(order == Order::bestFirst && goal != Goal::shortest && !has.bound && !has.costSoFar &&
             (goal == Goal::best || !has.movesLeft),
         "best-first needs something to sort by: bound(), costSoFar() or, unless a cost is sought, "
         "movesLeft()");
}

/// The state in which a run with these options begins, unless the deadline comes first.
inline std::optional<Snapshot> startOf(const Query& job, const Options& options,
                                       const Deadline& deadline) {
  requireSense(job, options);
  if (!options.resume && options.shard.count > 1) {
    try {
      detail::Walker walker(job.root, &deadline);
      return detail::startOfShard(walker, options.shard, deadline);
    } catch (const detail::Interrupted&) {
      return std::nullopt;
    }
  }
  const Round first = detail::RoundSequence(job, options).first();
  Snapshot start = options.resume.value_or(Snapshot{});
  Round& round = start.round;
  if (start.steps == 0 && round == Round{}) round = first;
  const bool hasOneTask = detail::needsOrder(job, options) && !usesQueue(options.order);
  if ((hasOneTask && start.tasks.size() > 1) || !round.seed != !first.seed ||
      !round.discrepancies != !first.discrepancies || !round.threshold != !first.threshold ||
      !round.lesson != !first.lesson) {
    throw std::invalid_argument(
        "the snapshot is of another call or order, so it cannot be resumed");
  }
  return start;
}

}  // namespace backtrack::runtime
