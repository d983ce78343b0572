// A problem of ours may bring a search of its own for the first or the best solution, as the
// constraint solver does with its clause learner. Every other question goes to its tree.
#pragma once

#include <backtrack/options.hpp>
#include <backtrack/runtime/query.hpp>

namespace backtrack::runtime {

class OwnSearch {
 public:
  virtual ~OwnSearch() = default;

  /// It keeps its state in `Snapshot::jobState`, and shows a first solution through `Query::show`.
  virtual Result<Answer> run(const Query& query, const Options& options) const = 0;
};

/// A snapshot goes on with the kind of search that made it.
inline bool usesOwnSearch(const Query& query, const Options& options) {
  const bool seeksOne = query.goal == Goal::list && options.solutionLimit == 1U;
  if ((!seeksOne && query.goal != Goal::best) || query.listsTies) return false;
  if (options.order != Order::depthFirst || !query.root.ownSearch()) return false;
  if (options.resume && !options.resume->jobState.empty()) return true;
  const bool resumesTree =
      options.resume && (options.resume->steps > 0 || options.resume->isFinished());
  return !resumesTree && !query.needsTree;
}

}  // namespace backtrack::runtime
