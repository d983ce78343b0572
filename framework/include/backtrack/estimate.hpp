// Predicts the size of a search from seeded random probes (Knuth, 1975), in about a second.
//
//   auto guess = backtrack::estimate(problem, {.seed = 1}).value;
//   std::cout << guess.nodes << " +- " << guess.nodesError << " nodes\n";
#pragma once

#include <backtrack/calls/on_state.hpp>
#include <backtrack/checking/estimator.hpp>  // IWYU pragma: export
#include <backtrack/contract/diagnostics.hpp>
#include <backtrack/options.hpp>
#include <backtrack/runtime/workers/goals.hpp>

#include <utility>

namespace backtrack {

/// Reads the seed, the probes, the threads, `memo`, the time limit and the stop token of the
/// options.
template <detail::Typed P>
Result<Estimate> estimate(P problem, const Options& options = {}) {
  if constexpr (detail::diagnoseCopyable<P>()) {
    using namespace runtime;
    const StateOf<P> root(std::move(problem));
    const auto makeWorker = [&root](const Setup& setup) {
      return newWorker<CountWorker<P>>(root.problem(), setup);
    };
    return checking::estimate({Goal::count, root, makeWorker}, options);
  } else {
    return {};
  }
}

template <detail::Erased S>
Result<Estimate> estimate(const S& state, const Options& options = {}) {
  return checking::estimate(runtime::queryOn(state, runtime::Goal::count), options);
}

}  // namespace backtrack
