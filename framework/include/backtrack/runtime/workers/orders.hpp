// The policies behind limited discrepancy search, and behind the orders that use a queue.
#pragma once

#include <backtrack/engine/policy.hpp>
#include <backtrack/runtime/state/any_problem.hpp>
#include <backtrack/runtime/workers/worker.hpp>

#include <cstdint>
#include <optional>

namespace backtrack::runtime {

struct DiscrepancyLimit : Observer {
  bool prunes(const AnyProblem& problem) const {
    if (!most) return false;
    if (problem.discrepancies() > *most) {
      slice.leastCut = *most + 1;
      return detail::cutFor(detail::Cut::discrepancies, problem);
    }
    const bool isSolvedLeaf = problem.state().isComplete() && problem.state().width() == 0;
    if (!isSolvedLeaf) return false;
    return detail::cutFor(detail::Cut::foundBefore, problem);
  }

  std::optional<std::uint64_t> most;
  Slice& slice;
};

/// What a best-first search sorts by, the least first; no value if the problem has no such member.
inline AnyValue priorityOf(const State& state, Goal goal) {
  if (goal == Goal::shortest)
    return AnyValue::ordered<std::uint64_t>(state.depth() + state.movesToGo());
  if (goal != Goal::best && state.members.movesLeft) return AnyValue::ordered(state.movesToGo());
  return state.members.bound ? state.bound() : state.costSoFar();
}

/// Puts each node that has a child into the queue, instead of going down.
struct Queueing : Observer {
  bool found(const AnyProblem& /*problem*/, const auto& /*solution*/) {
    isAtSolution = true;
    return true;
  }
  void undone(const AnyProblem& /*problem*/, std::size_t /*move*/) { isAtSolution = false; }

  bool prunes(const AnyProblem& problem) {
    isAtSolution = false;
    if (!usesQueue(setup.order) || !problem.state().hasChildBefore(Task::noEnd)) return false;
    Task children = Task::at(problem.path());
    children.levels.back().end = Task::noEnd;
    slice.opened.push_back({std::move(children), priorityOf(problem.state(), setup.goal)});
    return detail::cutFor(detail::Cut::queued, problem);
  }

  const Setup& setup;
  Slice& slice;
  bool isAtSolution = false;
};

}  // namespace backtrack::runtime
