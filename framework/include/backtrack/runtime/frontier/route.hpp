// Brings a problem from one node to another: up to their common ancestor, and down from there.
#pragma once

#include <backtrack/contract/interruption.hpp>
#include <backtrack/engine/mover.hpp>
#include <backtrack/engine/moves.hpp>
#include <backtrack/problem.hpp>
#include <backtrack/runtime/frontier/lineage.hpp>
#include <backtrack/runtime/state/any_problem.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace backtrack::runtime {

template <class P>
class Route {
 public:
  /// The problem stands at the root.
  Route(P& problem, const Lineage& lineage, const detail::Interrupter& interrupter)
      : problem_(problem), lineage_(lineage), interrupter_(interrupter) {}

  /// Throws detail::Interrupted if the time is up on the way.
  void goTo(NodeId node) {
    below_.clear();
    for (; !passes(node); node = lineage_.parentOf(node)) below_.push_back(node);
    while (steps_.size() > lineage_.depthOf(node)) ascend();
    for (auto next = below_.rbegin(); next != below_.rend(); ++next) descend(*next);
  }

  void rewind() {
    while (!steps_.empty()) ascend();
  }

  std::vector<MoveOf<P>> moves() const {
    std::vector<MoveOf<P>> made;
    made.reserve(steps_.size());
    for (const Step& step : steps_) made.push_back(moves_.front(step.cursor));
    return made;
  }

  bool doubtsMoves = false;  ///< they come from a file, so `allows` must be asked

 private:
  using Cursor = typename detail::MovesOf<P>::Cursor;

  /// The clock takes longer than a move of a problem whose type is known.
  static constexpr std::uint64_t movesBetweenLooks = std::same_as<P, AnyProblem> ? 1 : 64;

  struct Step {
    NodeId node;
    Cursor cursor;  ///< it starts with the move that led there
  };

  bool passes(NodeId node) const {
    const std::size_t depth = lineage_.depthOf(node);
    return depth == 0 || (depth <= steps_.size() && steps_[depth - 1].node == node);
  }

  void ascend() {
    mover_.undo(problem_, moves_.front(steps_.back().cursor));
    steps_.pop_back();
  }

  void descend(NodeId child) {
    ++movesMade_;
    if (movesMade_ % movesBetweenLooks == 0 && interrupter_.isDue()) throw detail::Interrupted();
    const P& state = problem_;
    if (doubtsMoves) detail::requireFit(!detail::isLeaf(state));
    Cursor cursor =
        moves_.open(state.candidates(), steps_.empty() ? Cursor{} : steps_.back().cursor);
    detail::requireFit(lineage_.moveTo(child) < cursor.size());
    cursor.skip(lineage_.moveTo(child));
    if constexpr (HasAllows<P>) {
      if (doubtsMoves) detail::requireFit(state.allows(moves_.front(cursor)));
    }
    mover_.apply(problem_, moves_.front(cursor));
    steps_.push_back({child, cursor});
  }

  P& problem_;
  const Lineage& lineage_;
  const detail::Interrupter& interrupter_;
  detail::MovesOf<P> moves_{};
  detail::Mover<P> mover_{};
  std::vector<Step> steps_;
  std::vector<NodeId> below_;  // the rest of the way, from its end
  std::uint64_t movesMade_ = 0;
};

}  // namespace backtrack::runtime
