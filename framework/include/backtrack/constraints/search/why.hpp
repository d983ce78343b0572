// Why a model has no solution: some of its constraints that cannot hold together.
//
//   model.require(count(monday, night) >= 1, "someone works on Monday night");
//   if (const auto conflict = backtrack::csp::whyUnsolvable(model).value)
//     for (const std::string& name : conflict->constraints) std::cout << name << '\n';
#pragma once

#include <backtrack/calls.hpp>
#include <backtrack/constraints/model/model.hpp>
#include <backtrack/constraints/search/solver.hpp>
#include <backtrack/options.hpp>
#include <backtrack/values/linkage.hpp>
#include <backtrack/values/statistics.hpp>

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace backtrack::csp {

struct UnsatisfiableCore {
  /// Their names, as they were required, and then the givens. There are none if the domains and the
  /// definitions alone leave no solution.
  std::vector<std::string> constraints;

  /// Whether it is proved that none of them can be left out. Only a limit makes it false.
  bool isMinimal = false;
};

namespace explaining {

using ModelSearch = std::function<Result<std::optional<Solution>>(Model, const Options&)>;

Result<std::optional<UnsatisfiableCore>> coreOf(const Model& model, const ModelSearch& search,
                                                const Options& options);

}  // namespace explaining

/// Each `require` and each `give` is a constraint, and those with the same name count as one. The
/// domains and the definitions always hold. There is no value if the model has a solution, or if a
/// limit came first, which the status tells. It runs on one thread.
template <class Lazy = Solver>
Result<std::optional<UnsatisfiableCore>> whyUnsolvable(const Model& model,
                                                       const Options& options = {}) {
  const auto search = [&options](Model subset, const Options& limits) {
    // The model's advice on the search was meant for all of its constraints.
    const SolverSettings settings{.searchesFreely = true, .seed = options.seed};
    return backtrack::first(Lazy(std::move(subset), settings), limits);
  };
  return explaining::coreOf(model, search, options);
}

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/search/why.ipp>
#endif
