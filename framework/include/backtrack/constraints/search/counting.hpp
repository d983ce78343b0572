// Proofs by counting. If 28 nights need three nurses each, and 16 nurses take at most five each,
// then the sum of these 44 inequalities is 84 <= 80. Neither propagation nor learned clauses see
// that before they have tried a vast number of rosters.
//
//   const backtrack::csp::Solver solver(model);
//   backtrack::csp::reasonByCounting(model, solver.domains(), {}).isRefuted;
#pragma once

#include <backtrack/constraints/model/model.hpp>
#include <backtrack/contract/interruption.hpp>
#include <backtrack/values/linkage.hpp>

#include <vector>

namespace backtrack::csp {

struct CountingResult {
  bool isRefuted = false;  ///< true is a proof that there is no solution; false tells nothing

  /// Otherwise these values nearly meet the inequalities. The surest come first. Where the numbers
  /// only just add up, a search without them is as lost as where they do not.
  std::vector<Assignment> hints{};
};

/// Seeks, with a bounded amount of work, multiples of the constraints' inequalities whose sum no
/// values in the domains can meet. No domain may be empty. The hints stay close to `start`, which
/// is empty or has a value for each variable. It ends early when the interrupter is due.
CountingResult reasonByCounting(const Model& model, const Domains& domains, const Solution& start,
                                const detail::Interrupter* interrupter = nullptr);

/// Does the same with a tenth of the work, and seeks no hints.
bool isSoonRefutedByCounting(const Model& model, const Domains& domains);

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/search/counting.ipp>
#endif
