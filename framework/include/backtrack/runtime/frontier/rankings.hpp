// What a queue reads of a node. The priority sorts the open nodes, the least first. The cost tells
// which of two ways to a state is better. The value is that of a solution, where one is sought.
#pragma once

#include <backtrack/engine/policies/threshold.hpp>
#include <backtrack/options.hpp>
#include <backtrack/problem.hpp>
#include <backtrack/runtime/query.hpp>
#include <backtrack/runtime/state/any_problem.hpp>

#include <concepts>
#include <cstdint>

namespace backtrack::runtime {

/// If not, the nodes are ranked by cost.
inline bool ranksByMoves(const Query& query, Order order) {
  if (query.goal == Goal::best) return false;
  return query.goal == Goal::shortest || order == Order::breadthFirst ||
         query.root.members.movesLeft;
}

class ByMoves {
 public:
  ByMoves(Goal goal, Order order)
      : seeksShortest_(goal == Goal::shortest), sorts_(order != Order::breadthFirst) {}

  std::uint64_t priorityOf(const auto& problem, std::uint32_t depth) const {
    if (seeksShortest_) return depth + detail::movesToGo(problem);
    return sorts_ ? detail::movesToGo(problem) : 0;
  }
  std::uint32_t costOf(const auto& /*problem*/, std::uint32_t depth) const {
    return seeksShortest_ ? depth : 0;
  }
  static AnyValue valueOf(const auto& /*problem*/, std::uint32_t depth) {
    return AnyValue::ordered<std::uint64_t>(depth);
  }

 private:
  bool seeksShortest_;
  bool sorts_;
};

class ByCost {
 public:
  ByCost(Goal goal, Order /*order*/) : seeksBest_(goal == Goal::best) {}

  template <class P>
  auto priorityOf(const P& problem, [[maybe_unused]] std::uint32_t depth) const {
    if constexpr (std::same_as<P, AnyProblem>) {
      return detail::has(problem).bound ? problem.bound() : problem.costSoFar();
    } else if constexpr (HasBound<P>) {
      return problem.bound();
    } else {
      return costOf(problem, depth);
    }
  }

  template <class P>
  auto costOf([[maybe_unused]] const P& problem, std::uint32_t /*depth*/) const {
    if constexpr (std::same_as<P, AnyProblem>) {
      return seeksBest_ ? problem.costSoFar() : AnyValue::ordered(0);
    } else if constexpr (HasCostSoFar<P>) {
      return problem.costSoFar();
    } else {
      return 0;
    }
  }

  static AnyValue valueOf(const auto& problem, std::uint32_t /*depth*/) {
    return AnyValue::ordered(problem.cost());
  }

 private:
  bool seeksBest_;
};

}  // namespace backtrack::runtime
