// Shrinks a set of constraints that cannot hold together, until none of them can be left out. It
// knows the constraints only by their numbers, so it serves a Model and a MiniZinc file alike.
//
//   backtrack::csp::findCore(constraints.size(), [&](const auto& subset, const Options& limits) {
//     return backtrack::first(backtrack::csp::Solver(modelOf(subset)), limits);
//   }, options);
#pragma once

#include <backtrack/constraints/model/model.hpp>
#include <backtrack/options.hpp>
#include <backtrack/values/linkage.hpp>
#include <backtrack/values/statistics.hpp>

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

namespace backtrack::csp {

/// Numbers of constraints, in rising order.
using Subset = std::vector<std::size_t>;

/// Seeks one solution of some constraints, within the limits. If it can never tell whether there is
/// one, it returns a partial status other than `Status::nodeLimit`.
using SubsetSearch = std::function<Result<std::optional<Solution>>(const Subset&, const Options&)>;

/// The value is a subset that is proved to have no solution. It is proved minimal exactly if the
/// status is `Status::exhausted`. There is no value if all constraints can hold together, or if a
/// limit came before that was known. The limits hold for all searches together.
Result<std::optional<Subset>> findCore(std::size_t constraints, const SubsetSearch& search,
                                       const Options& options);

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/search/unsatisfiable_core.ipp>
#endif
