// Turning and mirroring a solution gives up to eight: its class. This lists one from each class.
//
//   backtrack::all(backtrack::UniqueQueens(backtrack::MarkersQueens(8))).value.size();   // 12
#pragma once

#include <backtrack/node_facts.hpp>
#include <backtrack/problem.hpp>
#include <backtrack/problems/queens/placement.hpp>

#include <utility>

namespace backtrack {

/// Whether none of its eight images comes before it in lexicographic order.
bool isLeastOfClass(const Placement& queens);

/// The strategy's own tree, in which a solution that is not the least of its class is a dead end.
/// The strategy needs a `solution()`, and a board that `isSymmetric()`.
template <class Strategy>
class UniqueQueens : public Strategy {
 public:
  /// Without `filters` every solution stays, so a program needs one type for both cases.
  explicit UniqueQueens(Strategy strategy, bool filters = true)
      : Strategy(std::move(strategy)), filters_(filters) {}

  [[gnu::always_inline]] CandidatesOf<Strategy> candidates() const {
    if (filters_ && Strategy::isComplete()) return {};
    return Strategy::candidates();
  }

  [[gnu::always_inline]] bool isComplete() const {
    return Strategy::isComplete() && (!filters_ || isLeast(this->solution()));
  }

  NodeFacts nodeFacts() const {
    if (Strategy::isComplete() && !isComplete())
      return {.failure = "a turn or a mirror image of this solution comes before it"};
    if constexpr (HasNodeFacts<Strategy>) return Strategy::nodeFacts();
    return {};
  }

 private:
  static bool isLeast(const Placement& queens) { return isLeastOfClass(queens); }
  bool isLeast(const Squares& queens) const {
    return this->board().variant().leastOfClass(queens) == queens;
  }

  bool filters_;
};

}  // namespace backtrack
