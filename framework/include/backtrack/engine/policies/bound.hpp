// Branch and bound: prunes what cannot beat the limit, and pauses at a solution that does.
#pragma once

#include <backtrack/engine/policy.hpp>
#include <backtrack/problem.hpp>

namespace backtrack::detail {

template <class P>
struct Bound : Policy {
  const CostOf<P>* limit;  ///< null while any solution will do
  bool tieWins;            ///< the limit comes from a solution that is later in the tree
  bool* improved;

  bool couldWin(const CostOf<P>& cost) const {
    return limit == nullptr || (tieWins ? !(*limit < cost) : cost < *limit);
  }
  bool found(const P& problem, const auto& /*solution*/) const {
    return !(*improved = couldWin(problem.cost()));
  }
  bool prunes(const P& problem) const {
    if constexpr (HasBound<P>) {
      return detail::has(problem).bound && !couldWin(problem.bound()) &&
             cutFor(Cut::bound, problem);
    }
    return false;
  }
};

}  // namespace backtrack::detail
