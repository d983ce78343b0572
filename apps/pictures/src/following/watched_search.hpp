// A question about a problem, with its defaults filled in. This is all that the pictures know of
// the runner.
#pragma once

#include <backtrack/pictures.hpp>
#include <backtrack/runtime/workers/watching.hpp>

#include <cstdint>

namespace backtrack::pictures {

/// The number by which a search prunes or sorts its nodes.
enum class Measure : std::uint8_t { none, bound, movesInAll, movesLeft, costSoFar };

class WatchedSearch {
 public:
  /// Throws std::invalid_argument for a search that cannot be watched. `root` must outlive this.
  WatchedSearch(const runtime::DescribedState& root, Question question, Options options);

  const Question& question() const { return question_; }
  const Wording& wording() const { return question_.wording; }
  const Options& options() const { return options_; }
  Goal goal() const { return question_.goal.value(); }

  bool hasRounds() const;
  bool usesQueue() const { return backtrack::usesQueue(options_.order); }
  Measure measure() const;

  /// Whether the run has shown that no solution is better than its last.
  bool provesOptimum(const Result<runtime::Answer>& result) const;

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
