// Expands open nodes on one thread. The depth-first loop does that, under a policy that prunes
// every child: one that is worth a turn is handed to the queue instead.
#pragma once

#include <backtrack/engine/loop.hpp>
#include <backtrack/engine/policies/backjumping.hpp>
#include <backtrack/runtime/frontier/frontier.hpp>
#include <backtrack/runtime/frontier/held.hpp>
#include <backtrack/runtime/frontier/route.hpp>
#include <backtrack/runtime/frontier/visited.hpp>
#include <backtrack/runtime/workers/copies.hpp>
#include <backtrack/runtime/workers/watching.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

namespace backtrack::runtime {

/// The forms that a node takes, for one problem and one ranking.
template <class P, class Ranking>
struct NodeTypes {
  using Priority = decltype(std::declval<Ranking>().priorityOf(std::declval<const P&>(), 0));
  using Cost = decltype(std::declval<Ranking>().costOf(std::declval<const P&>(), 0));
  using Label = runtime::Label<P, Cost>;

  /// A child that has just been found worth a turn.
  struct Arrival {
    NodeId parent;
    Priority priority;
    std::size_t move;
    std::optional<Label> label;
    [[no_unique_address]] Held<P> held;
    bool isDominated = false;  ///< in a beam, by another child of its depth
  };

  /// A node that waits for its turn.
  struct Open {
    NodeId node;
    Priority priority;
    [[no_unique_address]] Held<P> held;
  };
};

template <class P, class Ranking>
class Expander {
 public:
  using Priority = typename NodeTypes<P, Ranking>::Priority;
  using Label = typename NodeTypes<P, Ranking>::Label;
  using Arrival = typename NodeTypes<P, Ranking>::Arrival;
  using Open = typename NodeTypes<P, Ranking>::Open;

  Expander(P root, const Frontier& frontier, const Visited<Label>& visited, bool usesCopies)
      : stack_(std::move(root)),
        frontier_(frontier),
        query_(frontier.setup.query),
        visited_(visited),
        ranking_(query_.goal, frontier.setup.options.order),
        route_(stack_.problem, frontier.lineage, frontier.setup.deadline),
        usesCopies_(usesCopies) {}

  Route<P>& route() { return route_; }

  /// Goes to a node that comes from a file, and reads it.
  Arrival read(NodeId node) {
    const Lineage& lineage = frontier_.lineage;
    route_.goTo(node);
    depth_ = lineage.depthOf(node);
    const P& problem = stack_.problem;
    return {lineage.parentOf(node), ranking_.priorityOf(problem, depth_), lineage.moveTo(node),
            labelOf(problem), Held<P>(problem)};
  }

  void beginSlice(const SliceLimits& limits, Slice& slice) {
    limits_ = &limits;
    slice_ = &slice;
    const AnyValue& toBeat = frontier_.costToBeat(limits);
    limit_ = toBeat && frontier_.isBounded ? &toBeat.template as<Priority>() : nullptr;
    mustPause_ = false;
    stack_.counts = {};
  }

  bool hasStepsLeft() const { return !mustPause_ && stack_.counts.steps < limits_->steps; }

  void endSlice() {
    const detail::Counts& counts = stack_.counts;
    slice_->steps = counts.steps;
    slice_->statistics.tried = counts.steps - counts.effort - counts.roots;
    slice_->statistics.deadEnds += counts.deadEnds;
    if (query_.watcher != nullptr && query_.watcher->hasSeenEnough) slice_->wantsMore = false;
  }

  /// Goes on with the children of the node from candidate `next`, which it advances, or with the
  /// root if there is no node. It calls `admit(arrival)`, and returns whether it got to the end.
  template <class Admit>
  bool expand(const Open* open, std::size_t& next, Admit& admit) {
    parent_ = open != nullptr ? open->node : noNode;
    depth_ = frontier_.lineage.depthBelow(parent_);
    if (open != nullptr && !standAt(*open, next)) return false;
    bool isInterrupted = false;
    try {
      watchAndRun(Screening<Admit>{{}, *this, admit});
    } catch (const detail::Interrupted&) {
      isInterrupted = true;
      mustPause_ = true;
    }
    const std::uint64_t entered = open != nullptr ? std::exchange(stack_.frames[0].entered, 0) : 1;
    countNodes(entered);
    if (isInterrupted || !stack_.finished()) {
      next = stack_.frames[0].index();
      return false;
    }
    if (entered == 0 && next == 0 && !stack_.problem.isComplete()) countDeadEnd();
    next = 0;
    return true;
  }

 private:
  static constexpr bool isErased = std::same_as<P, AnyProblem>;

  template <class Admit>
  struct Screening : Observer {
    static constexpr bool addsUpSolutions = true;

    void countedSolutions(std::uint64_t solutions) const { self.slice_->solutions += solutions; }
    bool skipsSolution(const P& problem) const {
      return self.isNeedless(problem, self.labelOf(problem));
    }
    bool found(const P& problem, const auto& /*solution*/) const {
      self.standsAtSolution_ = self.pausesAt(problem);
      return !self.standsAtSolution_;
    }
    bool prunes(const P& problem) const { return self.screen(problem, admit); }

    Expander& self;
    Admit& admit;
  };

  /// Returns false if the time is up on the way.
  bool standAt(const Open& open, std::size_t next) {
    if constexpr (CheapToCopy<P>) {
      if (usesCopies_) runtime::overwrite(stack_.problem, open.held.state);
    }
    try {
      if (!usesCopies_) route_.goTo(open.node);
    } catch (const detail::Interrupted&) {
      mustPause_ = true;
      return false;
    }
    task_.levels[0].next = next;
    stack_.load(task_, detail::ignoreNode, detail::always);
    if (next == 0) tell(QueueEvent::expand, open.priority);
    return true;
  }

  template <class Policy>
  void watchAndRun(Policy policy) {
    std::uint64_t* const checks =
        frontier_.setup.options.countsChecks ? &slice_->statistics.checks : nullptr;
    if constexpr (isErased) {
      auto counted = detail::both(detail::CheckCounter{{}, checks}, std::move(policy));
      run(Watching<decltype(counted)>{counted, query_.watcher, *limits_, *slice_});
    } else if constexpr (HasConflictsOf<P>) {
      run(detail::both(detail::CheckCounter{{}, checks}, std::move(policy)));
    } else {
      run(policy);
    }
  }

  /// The loop pauses at a solution before it asks whether to prune. So that is asked here, and a
  /// slice of no steps brings the loop back to the parent.
  template <class Policy>
  void run(Policy policy) {
    detail::runSlice<P>(stack_, limits_->steps - stack_.counts.steps, policy);
    if (!standsAtSolution_) return;
    standsAtSolution_ = false;
    mustPause_ = true;
    keepSolution();
    const bool extends = query_.root.members.extendsComplete;
    if (extends && policy.prunes(stack_.problem)) stack_.frames[stack_.depth].endAt(0);
    detail::runSlice<P>(stack_, 0, policy);
  }

  std::optional<Label> labelOf(const P& problem) const {
    if (!frontier_.readsKeys()) return std::nullopt;
    return std::optional<Label>(std::in_place, problem, ranking_.costOf(problem, depth_));
  }

  /// Returns false only for a child without children, which the loop then finds to be a dead end.
  /// A beam drops most children, so it would not pay there to look that far ahead.
  template <class Admit>
  bool screen(const P& problem, Admit& admit) {
    Priority priority = ranking_.priorityOf(problem, depth_);
    if (limit_ != nullptr && !(priority < *limit_)) {
      return detail::cutFor(frontier_.cutByBest(), problem);
    }
    std::optional<Label> label = labelOf(problem);
    if (isNeedless(problem, label)) return true;
    if (!frontier_.isBeam() && !hasChild(problem)) return false;
    tell(QueueEvent::add, priority);
    admit(Arrival{parent_, std::move(priority), lastMove(), std::move(label), Held<P>(problem)});
    return detail::cutFor(Cut::queued, problem);
  }

  bool isNeedless(const P& problem, const std::optional<Label>& label) {
    const NodeId rival = label ? visited_.rivalOf(*label, parent_) : noNode;
    if (rival == noNode) return false;
    if constexpr (isErased) {
      if (frontier_.isWatched()) problem.rival = frontier_.lineage.pathTo(rival);
    }
    if (!frontier_.keys.remembers) return detail::cutFor(Cut::cycle, problem);
    ++slice_->statistics.hits;
    return detail::cutFor(Cut::remembered, problem);
  }

  static bool hasChild(const P& problem) {
    for ([[maybe_unused]] const MoveOf<P>& move : problem.candidates()) {
      if constexpr (HasAllows<P>) {
        if (!problem.allows(move)) continue;
      }
      return true;
    }
    return false;
  }

  std::size_t lastMove() const { return stack_.frames[0].index(); }

  /// A slice ends at each better solution, and at each that is to be shown.
  [[gnu::noinline]] bool pausesAt(const P& problem) const {
    if (frontier_.optimizes()) {
      const AnyValue& toBeat = frontier_.costToBeat(*limits_);
      return !toBeat || ranking_.valueOf(problem, depth_) < toBeat;
    }
    const bool hasEnough = limits_->solutions && !(slice_->solutions < *limits_->solutions);
    return query_.show || hasEnough || limits_->alarm.rang();
  }

  [[gnu::noinline]] void keepSolution() {
    if (frontier_.optimizes()) {
      slice_->improvement = readSolution();
    } else if (query_.show) {
      auto batch = std::make_unique<Copies<AnyValue, Show>>(query_.show);
      batch->add(readSolution()->value);
      slice_->batch = std::move(batch);
    }
  }

  /// A copy knows nothing of the moves that led to it, so its path is replayed.
  std::shared_ptr<const FoundSolution> readSolution() {
    SolutionPath place{limits_->round, frontier_.lineage.pathTo(parent_, lastMove())};
    if (usesCopies_) return query_.replay(place);
    AnyValue value;
    if constexpr (HasSolution<P>) {
      value = AnyValue::of<SolutionOf<P>>(stack_.solution());
    } else {
      std::vector<MoveOf<P>> moves = route_.moves();
      for (const MoveOf<P>& last : stack_.solution()) moves.push_back(last);
      value = AnyValue::of(std::move(moves));
    }
    const AnyValue cost =
        frontier_.optimizes() ? ranking_.valueOf(stack_.problem, depth_) : AnyValue();
    return foundSolution(std::move(place), std::move(value), cost, query_.goal, query_.render);
  }

  void countNodes(std::uint64_t nodes) {
    Statistics& statistics = slice_->statistics;
    if (nodes == 0) return;
    if (statistics.profile.size() <= depth_) statistics.profile.resize(depth_ + 1);
    statistics.profile[depth_] += nodes;
    statistics.nodes += nodes;
  }

  void countDeadEnd() {
    ++slice_->statistics.deadEnds;
    if constexpr (isErased) {
      if (!frontier_.isWatched()) return;
      query_.watcher->see({Event::deadEnd, stack_.problem, *limits_, *slice_});
    }
  }

  /// Tells of the node at which the problem stands.
  void tell([[maybe_unused]] QueueEvent event, [[maybe_unused]] const Priority& priority) const {
    if constexpr (isErased) {
      if (!frontier_.isWatched()) return;
      query_.watcher->seeQueue(
          {event, stack_.problem.path(), AnyValue::ordered(priority), *limits_});
    }
  }

  detail::Stack<P> stack_;  // its root is the node that is being expanded
  const Frontier& frontier_;
  const Query& query_;
  const Visited<Label>& visited_;
  Ranking ranking_;
  Route<P> route_;
  bool usesCopies_;
  Task task_{{{0, Task::noEnd}}};

  // These belong to one slice.
  const SliceLimits* limits_ = nullptr;
  Slice* slice_ = nullptr;
  const Priority* limit_ = nullptr;  // a child's priority must be less
  bool mustPause_ = false;

  // These belong to one expansion.
  NodeId parent_ = noNode;
  std::uint32_t depth_ = 0;  // of the children
  bool standsAtSolution_ = false;
};

}  // namespace backtrack::runtime
