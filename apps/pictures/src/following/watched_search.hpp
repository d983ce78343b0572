// A question about a problem, with its defaults filled in. This is all that the pictures know of
// the runner.
#pragma once

#include <backtrack/pictures.hpp>
#include <backtrack/runtime/workers/watching.hpp>

namespace backtrack::pictures {

class WatchedSearch {
 public:
  /// Throws std::invalid_argument for a search that cannot be watched. `root` must outlive this.
  WatchedSearch(const runtime::DescribedState& root, Question question, Options options);

  const Question& question() const { return question_; }
  const Wording& wording() const { return question_.wording; }
  const Options& options() const { return options_; }
  Goal goal() const { return question_.goal.value(); }

  /// Whether the search goes once through the tree, and not in rounds or from a queue.
  bool isOneWalk() const;

  /// Whether skipping a subtree leaves the rest of the search as it is.
  bool hasIndependentSubtrees() const;

  Result<runtime::Answer> run(runtime::Watcher& watcher) const;

 private:
  runtime::Query query(runtime::Watcher* watcher = nullptr) const;

  const runtime::DescribedState& root_;
  Question question_;
  Options options_;
};

}  // namespace backtrack::pictures
