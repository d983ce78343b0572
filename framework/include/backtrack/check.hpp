// Tests a problem against the laws of the contract, and says where it breaks one.
//
//   std::cout << backtrack::check(PrimeRing(8));
//   // Fault: undo() does not restore the state: what allows() accepts is [4 6], but was [2 4 6].
#pragma once

#include <backtrack/checking/checker.hpp>
#include <backtrack/checking/report.hpp>
#include <backtrack/contract/diagnostics.hpp>
#include <backtrack/options.hpp>

#include <utility>

namespace backtrack {

/// Checks `options.nodeLimit` nodes (by default 100,000) or for `options.timeLimit` (5 s).
template <class P>
CheckReport check(P problem, const Options& options = {}) {
  if constexpr (detail::diagnoseCopyable<P>()) {
    const runtime::DescribedStateOf<P> root(std::move(problem));
    return runtime::Checker(root, options).run();
  } else {
    return {};
  }
}

}  // namespace backtrack
