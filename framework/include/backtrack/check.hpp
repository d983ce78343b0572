// Tests a problem against the laws of the contract, and says where it breaks one.
//
//   std::cout << backtrack::check(PrimeRing(8));
//   // Fault: undo() does not restore the state: what allows() accepts is [4 6], but was [2 4 6].
#pragma once

#include <backtrack/checking/checker.hpp>  // IWYU pragma: export
#include <backtrack/contract/diagnostics.hpp>
#include <backtrack/options.hpp>

#include <concepts>
#include <utility>

namespace backtrack {

/// Checks `options.nodeLimit` nodes (by default 100,000) or for `options.timeLimit` (5 s).
template <detail::Typed P>
CheckReport check(P problem, const Options& options = {}) {
  if constexpr (detail::diagnoseCopyable<P>()) {
    return checking::check(runtime::DescribedStateOf<P>(std::move(problem)), options);
  } else {
    return {};
  }
}

template <std::derived_from<runtime::DescribedState> S>
CheckReport check(const S& state, const Options& options = {}) {
  return checking::check(state, options);
}

}  // namespace backtrack
