// The one place that knows which kind of round serves which query.
#pragma once

#include <backtrack/options.hpp>
#include <backtrack/rounds/alternating.hpp>
#include <backtrack/rounds/deepening.hpp>
#include <backtrack/rounds/discrepancies.hpp>
#include <backtrack/rounds/learning.hpp>
#include <backtrack/rounds/picking.hpp>
#include <backtrack/rounds/restarts.hpp>
#include <backtrack/rounds/tightening.hpp>
#include <backtrack/rounds/widening.hpp>
#include <backtrack/runtime/query.hpp>

#include <cstdint>
#include <memory>
#include <optional>

namespace backtrack::runtime {

inline bool tightens(const Query& query) {
  return query.goal == Goal::best && query.root.members.requireBetterThan;
}

/// A search for one solution learns only if the problem gives its first round a budget.
inline bool learns(const Query& query, const Options& options) {
  if (!query.root.members.lessonLearned || options.order != Order::depthFirst) return false;
  const bool seeksOne = query.goal == Goal::list && options.solutionLimit == 1U;
  return query.goal == Goal::best || (seeksOne && query.root.lessonLearned().budget);
}

template <class Lazy = void>
std::unique_ptr<detail::Rounds> roundsFor(const Query& query, const Options& options) {
  using namespace detail;
  using Owner = std::unique_ptr<Rounds>;
  const State& root = query.root;
  if (query.goal == Goal::nth) return Owner(new Picking<>(query.k));
  if (query.goal == Goal::sample) return Owner(new Sampling<>(query.k.saturated(), options.seed));
  if (query.goal == Goal::shortest && !usesQueue(options.order)) {
    return Owner(new Deepening(root.isComplete() ? 0 : root.movesToGo()));
  }
  if (options.order == Order::beam) return Owner(new Widening);
  if (options.order == Order::restarts) return Owner(new Restarts(options.seed));
  if (options.order == Order::alternating) return Owner(new Alternating(options.seed));
  if (options.order == Order::discrepancy) return Owner(new Discrepancies);
  if (learns(query, options)) return Owner(new Learning<>(root.lessonLearned()));
  if (tightens(query)) return Owner(new Tightening);
  return Owner(new Rounds);
}

/// A cost as `RoundEnd::best` and `Round::betterThan` hold it, if the rounds have a use for it.
inline std::optional<std::uint64_t> costForRounds(const Query& query, const AnyValue& cost) {
  if (!cost) return std::nullopt;
  if (query.goal == Goal::shortest) return cost.as<std::uint64_t>();
  return tightens(query) ? query.root.bitsOf(cost) : std::nullopt;
}

/// The moves that the finished rounds have proved to be needed, if they are those of `Deepening`.
inline std::optional<std::uint64_t> provedMoves(const Round& round, const detail::Rounds& rounds) {
  if (!round.threshold) return std::nullopt;
  return rounds.state().front();
}

/// Whether the slices must count in the order of the tree. Then all threads give the same answer.
inline bool needsOrder(const Query& query, const detail::Rounds& rounds) {
  return rounds.mayBeMany() || (query.goal != Goal::count && query.goal != Goal::best);
}

/// Whether the search goes once through the tree, from left to right.
template <class Lazy = void>
bool isOneWalk(const Query& query, const Options& options) {
  return options.order == Order::depthFirst && !roundsFor<Lazy>(query, options)->mayBeMany();
}

}  // namespace backtrack::runtime
