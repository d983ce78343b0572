// What a Solver can be told besides its model.
//
//   backtrack::csp::Solver(model, {.searchesFreely = true, .seed = 1});
#pragma once

#include <cstdint>

namespace backtrack::csp {

/// Who looks for the first or the best solution.
enum class Searchers : std::uint8_t { both, learner, tree };

struct SolverSettings {
  bool searchesFreely = false;  ///< the search may depart from the model's branchings and restarts
  std::uint64_t seed = 0;
  Searchers searchers = Searchers::both;

  /// Other values for the auxiliary variables make no other solution. This matters only where the
  /// rest leave them a choice, as FlatZinc can, and only for counting and listing.
  bool hidesAuxiliaries = false;

  /// The auxiliary variables come last even where a branching or the objective names them, so that
  /// all of them can be hidden.
  bool postponesAuxiliaries = false;

  bool takesHints = true;  ///< stored searches from before there were hints do not

  /// Restart, and every other time take the branchings from the last to the first. Only revision 1
  /// of `flatzinc --strategy solver` does, so that its stored searches keep their tree.
  bool turnsAround = false;
};

}  // namespace backtrack::csp
