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
#include <backtrack/runtime/clock.hpp>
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

/// Gives the model hints near `last`, or returns false if it is refuted without a search. It
/// may throw Interrupted.
bool prepareSearch(Model& model, const Solution& last, const detail::Interrupter& interrupter);

/// Seeks any solution of a model from which constraints were left out. `last` is empty, or a
/// solution with other constraints left out. The search begins there, and puts its own in its
/// place. It is a template only so that a program that never asks why compiles no runner.
template <class Lazy = Solver>
Result<std::optional<Solution>> decide(Model model, Solution& last, Options limits) {
  const runtime::Deadline deadline(limits);
  std::optional<Lazy> solver;
  try {
    if (!prepareSearch(model, last, deadline)) return {std::nullopt, Status::exhausted, {}};
    // The model's stages were meant for all of its constraints.
    const SolverSettings settings{.searchesFreely = true, .seed = limits.seed};
    solver.emplace(std::move(model), settings, &deadline);
  } catch (const detail::Interrupted&) {
    return {std::nullopt, deadline.reached().value(), {}};
  }
  if (const std::optional<Status> status = deadline.reached()) return {std::nullopt, *status, {}};
  limits.timeLimit = deadline.timeLeft();
  Result<std::optional<Solution>> found = backtrack::first(std::move(*solver), limits);
  if (found.value) last = *found.value;
  return found;
}

}  // namespace explaining

/// Each `require` and each `give` is a constraint, and those with the same name count as one. The
/// domains and the definitions always hold. There is no value if the model has a solution, or if a
/// limit came first, which the status tells. It runs on one thread.
template <class Lazy = Solver>
Result<std::optional<UnsatisfiableCore>> whyUnsolvable(const Model& model,
                                                       const Options& options = {}) {
  Solution last;
  const auto search = [&last](Model subset, const Options& limits) {
    return explaining::decide<Lazy>(std::move(subset), last, limits);
  };
  return explaining::coreOf(model, search, options);
}

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/search/why.ipp>
#endif
