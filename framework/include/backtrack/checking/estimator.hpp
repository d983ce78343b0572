// The door to the estimator.
#pragma once

#include <backtrack/options.hpp>
#include <backtrack/runtime/query.hpp>
#include <backtrack/values/linkage.hpp>

#include <cstdint>

namespace backtrack {

/// The figures are of the whole tree, without bounds or remembered states. Each error is one
/// standard error. A tree too large for a double, or too deep to probe, gives infinity. Only the
/// times vary between runs with one seed.
struct Estimate {
  double nodes = 0;
  double nodesError = 0;
  double solutions = 0;
  double solutionsError = 0;
  double seconds = 0;  ///< to count on `Options::threads` cores
  double secondsError = 0;
  std::uint64_t probes = 0;
  bool mayBeFarTooHigh = false;  ///< the nodes and the time, since a bound or a key will prune
};

namespace checking {

/// The query must count.
template <class Lazy = void>
Result<Estimate> estimate(const runtime::Query& query, const Options& options);

}  // namespace checking

}  // namespace backtrack

#if BACKTRACK_HEADER_ONLY
#include <backtrack/checking/estimator.ipp>
#endif
