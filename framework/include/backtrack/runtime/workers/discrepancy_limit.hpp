// The policy behind limited discrepancy search.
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

}  // namespace backtrack::runtime
