// Which queue or beam serves a query. Those on AnyProblem serve all, and are compiled once. A
// problem with a key gets its own, since to erase the type of a key takes an allocation.
#pragma once

#include <backtrack/runtime/frontier/beam.hpp>
#include <backtrack/runtime/frontier/queue.hpp>
#include <backtrack/runtime/frontier/rankings.hpp>

#include <concepts>
#include <memory>

namespace backtrack::runtime {

template <class P, class Ranking>
std::unique_ptr<Agenda> newFrontier(const auto& root, const FrontierSetup& setup) {
  using Owner = std::unique_ptr<Agenda>;
  if (setup.options.order == Order::beam) return Owner(new Beam<P, Ranking>(root, setup));
  return Owner(new Queue<P, Ranking>(root, setup));
}

/// For `Goal::best`. Like the next, it returns null where AnyProblem is to serve.
template <class P>
std::unique_ptr<Agenda> typedFrontierByCost([[maybe_unused]] const P& root,
                                            [[maybe_unused]] const FrontierSetup& setup) {
  if constexpr (HasStateKey<P> && HasCost<P>) {
    if constexpr (std::copyable<typename NodeTypes<P, ByCost>::Priority>) {
      return newFrontier<P, ByCost>(root, setup);
    }
  }
  return nullptr;
}

/// For the other goals, for which a beam is too rare to be compiled for each problem.
template <class P>
std::unique_ptr<Agenda> typedFrontierByMoves([[maybe_unused]] const P& root,
                                             [[maybe_unused]] const FrontierSetup& setup) {
  if constexpr (HasStateKey<P>) {
    const Order order = setup.options.order;
    if (order != Order::beam && ranksByMoves(setup.query, order)) {
      return std::unique_ptr<Agenda>(new Queue<P, ByMoves>(root, setup));
    }
  }
  return nullptr;
}

template <class Lazy, class Problem = AnyProblem>
std::unique_ptr<Agenda> frontierFor(const FrontierSetup& setup) {
  const Query& query = setup.query;
  std::unique_ptr<Agenda> typed = query.makeFrontier ? query.makeFrontier(setup) : nullptr;
  if (typed) return typed;
  if (ranksByMoves(query, setup.options.order)) {
    return newFrontier<Problem, ByMoves>(query.root, setup);
  }
  return newFrontier<Problem, ByCost>(query.root, setup);
}

}  // namespace backtrack::runtime
