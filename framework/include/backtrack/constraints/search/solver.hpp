// The search of a model for speed, as a Problem. It follows the model's branchings, propagates its
// objective, and learns from one round to the next.
//
//   model.minimize(makespan);
//   const auto schedule = backtrack::best(backtrack::csp::Solver(model)).value;
#pragma once

#include <backtrack/calls.hpp>
#include <backtrack/constraints/branching/decision.hpp>
#include <backtrack/constraints/branching/history.hpp>
#include <backtrack/constraints/branching/settings.hpp>
#include <backtrack/constraints/kernel/scheduler.hpp>
#include <backtrack/constraints/model/model.hpp>
#include <backtrack/node_facts.hpp>
#include <backtrack/runtime/own_search.hpp>
#include <backtrack/values/lesson.hpp>
#include <backtrack/values/linkage.hpp>
#include <backtrack/view.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace backtrack::csp {

class Brancher;

/// A node is complete once every variable is fixed. A move that empties a domain leads to a dead
/// end.
class Solver {
 public:
  /// This propagates at the root. If `limits` is due before that ends, it throws Interrupted.
  explicit Solver(Model model, SolverSettings settings = {},
                  const detail::Interrupter* limits = nullptr);

  std::span<const Decision> candidates() const {
    if (failed_ || isComplete_) return {};
    return moves_;
  }

  void apply(Decision move);
  void undo(Decision move);
  bool isComplete() const { return isComplete_; }
  Solution solution() const;

  /// The cost is the objective, negated if that is to be maximized. Without an objective it is 0.
  std::int64_t cost() const { return bound(); }

  /// A node that has failed is left to count as the dead end that it is.
  std::int64_t bound() const { return failed_ ? INT64_MIN : model_->plan().leastCost(domains_); }

  void requireBetterThan(std::int64_t cost);

  /// A round ends at a solution or at its budget. The next one goes on from there, or restarts.
  Lesson lessonLearned() const;
  void takeLesson(const Lesson& lesson) { takeLesson(lesson, {}); }

  /// The first and the best solution come from this tree and the clause learner together. The
  /// Solver must outlive the result, which is null if the settings leave all to the tree.
  std::shared_ptr<const runtime::OwnSearch> ownSearch() const;

  // The tree needs these four to take turns with the learner.

  /// The next round goes on from here, without a restart. The caller gives it its budget.
  Lesson lessonAtPause() const { return historyHere().toLesson(); }

  /// A free search is to try the values of this solution first, if it has any.
  void takeLesson(const Lesson& lesson, const Solution& best);

  bool isOnResumePath() const { return nodes_.back().resumeIndex != offResumePath; }
  std::uint64_t ticks() const { return scheduler_.ticks() + choiceTicks_; }

  std::optional<std::size_t> culprit() const {
    if (scheduler_.culprit() == Scheduler::nobody) return std::nullopt;
    return scheduler_.culprit();
  }

  /// The runner calls this, so that a limit also ends a propagation or the search for auxiliary
  /// values.
  void interruptBy(const detail::Interrupter* interrupter) { scheduler_.interruptBy(interrupter); }

  /// Tells the move and what follows: "x = 1 leaves y {3,4}; all-different on x, y, z empties z".
  std::string describe(Decision move) const;
  MoveFacts moveFacts(Decision move) const;
  NodeFacts nodeFacts() const;
  View view() const;

  const Model& model() const { return *model_; }
  const Domains& domains() const { return domains_; }

 private:
  static constexpr std::uint32_t offResumePath = UINT32_MAX;

  struct Node {
    std::uint32_t mark = 0;                     ///< of the domains before the move that led here
    std::uint32_t pathLength = 0;               ///< before that move
    std::uint32_t resumeIndex = offResumePath;  ///< its place on the path to the last round's end
    StagePosition position{};
    Decision parentsChoice{};
  };

  class SharedSearch;

  void openNode();
  SearchHistory historyHere() const;
  void completeAuxiliaries();
  std::optional<Restarts> restartsToFollow() const;
  std::string nameOf(Decision move) const;

  // These return whether a solution may still exist.
  bool propagateRoot(const detail::Interrupter* limits);
  bool avoidNogoods();
  bool followResumePath(Node& node);
  bool impose(Decision decision) {
    return scheduler_.propagateAfter(domains_, [&] { return domains_.impose(decision); });
  }

  std::shared_ptr<const Model> model_;
  SolverSettings settings_;
  Domains domains_;
  Scheduler scheduler_;
  std::shared_ptr<const Brancher> brancher_;
  std::shared_ptr<const SearchHistory> history_;
  std::vector<Node> nodes_;
  DecisionPath path_;  // the moves, and the right branches of the resume path, which take no move
  std::array<Decision, 2> moves_{};
  Solution completion_;  // with the values that `completeAuxiliaries` has found
  std::optional<std::int64_t> costToBeat_;
  std::uint64_t choiceTicks_ = 0;
  bool failed_ = false;
  bool isComplete_ = false;
  bool hasSearchedLeftBranch_ = false;
  bool hasLesson_ = false;
};

}  // namespace backtrack::csp

namespace backtrack {

// The learner runs under the runner, so these two calls go there also without Options. They are
// templates only so that a program that calls neither compiles no runner.

template <class Lazy = Options>
auto first(csp::Solver solver) {
  return backtrack::first(std::move(solver), Lazy{});
}

template <class Lazy = Options>
auto best(csp::Solver solver) {
  return backtrack::best(std::move(solver), Lazy{});
}

}  // namespace backtrack

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/search/solver.ipp>
#endif
