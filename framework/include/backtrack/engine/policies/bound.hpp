// Branch and bound: prunes what cannot beat the limit, and pauses at a solution that does.
#pragma once

#include <backtrack/engine/policy.hpp>
#include <backtrack/problem.hpp>

namespace backtrack::detail {

template <class P>
struct Bound : Observer {
  const CostOf<P>* limit;  ///< null while any solution will do
  bool tieWins;            ///< the limit comes from a solution that is later in the tree
  bool* improved;

  bool couldWin(const CostOf<P>& cost) const {
    if (limit == nullptr) return true;
    return tieWins ? !(*limit < cost) : cost < *limit;
  }
  bool found(const P& problem, const auto& /*solution*/) const {
    *improved = couldWin(problem.cost());
    return !*improved;
  }
  bool prunes(const P& problem) const {
    if constexpr (HasBound<P>) {
      if (!detail::has(problem).bound || couldWin(problem.bound())) return false;
      return cutFor(Cut::bound, problem);
    }
    return false;
  }
};

}  // namespace backtrack::detail
