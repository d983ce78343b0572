// What compiles and breaks no law, but is probably not what the problem's author meant.
#pragma once

#include <backtrack/problem.hpp>

#include <concepts>
#include <string>
#include <vector>

namespace backtrack::detail {

#define BACKTRACK_WARN(condition, text) \
  if constexpr (condition) warnings.emplace_back(text);

#define BACKTRACK_SUSPECT(condition, typed, meant) \
  BACKTRACK_WARN(condition,                        \
                 "the member `" #typed "` is never used. Is it meant to be `" #meant "`?")

// C++ cannot list a class's members, so each slip has to be asked for by name.
#define BACKTRACK_SLIP(typed, meant)                                                           \
  BACKTRACK_SUSPECT(                                                                           \
      requires { &P::typed; } && !BACKTRACK_IS_DATA(typed) && !requires { &P::meant; }, typed, \
      meant)
#define BACKTRACK_SLIPS(meant, a, b, c, d) \
  BACKTRACK_SLIP(a, meant)                 \
  BACKTRACK_SLIP(b, meant) BACKTRACK_SLIP(c, meant) BACKTRACK_SLIP(d, meant)

template <class P>
std::vector<std::string> likelyMistakes() {
  std::vector<std::string> warnings;
  BACKTRACK_WARN((UndoesAlone<P> && std::same_as<SavedOf<P>, bool>),
                 "apply() returns a bool, which nothing reads: a move is made even if it returns "
                 "false. To reject a move, write `bool allows(move) const`.")
  BACKTRACK_WARN((HasCost<P> && HasStateKey<P> && !HasCostSoFar<P>),
                 "`best` searches a state again each time that it is reached, since there is no "
                 "`costSoFar()` to tell which way there is better.")
  BACKTRACK_SLIPS(allows, allow, Allows, alows, allowes)
  BACKTRACK_SLIPS(solution, solutions, Solution, soluton, solutin)
  BACKTRACK_SLIPS(multiplicity, Multiplicity, multiplicty, multplicity, multipicity)
  BACKTRACK_SLIPS(cost, costs, Cost, cots, coast)
  BACKTRACK_SLIPS(bound, bounds, Bound, bond, boud)
  BACKTRACK_SLIPS(stateKey, statekey, StateKey, state_key, stateKeys)
  BACKTRACK_SLIPS(costSoFar, costsofar, CostSoFar, cost_so_far, costSofar)
  BACKTRACK_SLIPS(resources, resource, Resources, ressources, resouces)
  BACKTRACK_SLIPS(movesLeft, movesleft, MovesLeft, moves_left, movesLft)
  BACKTRACK_SLIPS(describe, describes, Describe, discribe, descibe)
  BACKTRACK_SLIPS(explain, explains, Explain, explane, explan)
  BACKTRACK_SLIPS(view, views, View, veiw, viev)
  BACKTRACK_SUSPECT(
      requires { P::extendComplete; } && !ExtendsComplete<P>, extendComplete, extendsComplete)
  return warnings;
}

#undef BACKTRACK_SLIPS
#undef BACKTRACK_SLIP
#undef BACKTRACK_SUSPECT
#undef BACKTRACK_WARN

}  // namespace backtrack::detail
