// The bound of a search for an optimum. A solution has been found, has been ruled out by one that
// is no worse, or lies in what is still open. So none costs less than both the best so far and the
// least bound of the open nodes.
#pragma once

#include <backtrack/runtime/agenda.hpp>
#include <backtrack/runtime/clock.hpp>
#include <backtrack/runtime/query.hpp>
#include <backtrack/values/any_value.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>

namespace backtrack::runtime {

/// Replays tasks, to find the least bound of the children that they have yet to enter. Where that
/// would take too long, the bound of a node stands for all that lies below it.
template <class Lazy>
class OpenBound {
 public:
  /// The result is at most `ceiling`, if that has a value.
  OpenBound(State& root, Goal goal, const Deadline& deadline, AnyValue ceiling)
      : state_(root), goal_(goal), deadline_(deadline), least_(std::move(ceiling)) {}

  /// No value if there is no ceiling and nothing is open.
  const AnyValue& least() const { return least_; }

  void add(const Task& task) {
    if (task.levels.empty()) {
      addSolution();
      addLevels({{{0, Task::noEnd}}});
    } else {
      addLevels(task);
    }
    state_.rewind();
  }

 private:
  static constexpr std::size_t mostChildren = 10'000;  // a level may have no end

  /// The floor is the greatest bound on the path, since each of them holds for all below it.
  void addLevels(const Task& task) {
    AnyValue floor;
    for (std::size_t depth = 0; depth < task.levels.size() && state_.width() > 0; ++depth) {
      floor = greaterOf(floor, boundHere());
      if (!isBelowLeast(floor)) return;
      const Task::Level level = task.levels[depth];
      if (!addChildren(level, floor)) {
        least_ = lesserOf(least_, floor);
        return;
      }
      if (depth + 1 < task.levels.size()) state_.follow({level.next - 1});
    }
  }

  /// Returns false if it gives up.
  bool addChildren(Task::Level level, const AnyValue& floor) {
    const std::size_t end = std::min(level.end, state_.width());
    for (std::size_t move = level.next; move < end; ++move) {
      if (deadline_.reached() || move - level.next == mostChildren) return false;
      if (!state_.allows(move)) continue;
      state_.apply(move);
      addSolution();
      if (state_.hasChildBefore(Task::noEnd))
        least_ = lesserOf(least_, greaterOf(floor, boundHere()));
      state_.undo();
    }
    return !deadline_.reached();
  }

  void addSolution() {
    if (!state_.isComplete()) return;
    least_ = lesserOf(least_, goal_ == Goal::shortest ? moves(state_.depth()) : state_.cost());
  }

  AnyValue boundHere() const {
    return goal_ == Goal::shortest ? moves(state_.depth() + state_.movesToGo()) : state_.bound();
  }

  bool isBelowLeast(const AnyValue& bound) const { return !least_ || bound < least_; }
  static AnyValue moves(std::uint64_t count) { return AnyValue::ordered(count); }

  State& state_;
  Goal goal_;
  const Deadline& deadline_;
  AnyValue least_;
};

/// Keeps the highest bound that has been proved, since a restart opens the whole tree again.
template <class Lazy>
class BoundTracker {
 public:
  explicit BoundTracker(const Query& query) : query_(query) {}

  bool canBound() const {
    return query_.goal == Goal::shortest ||
           (query_.goal == Goal::best && query_.root.members.bound);
  }

  /// Whether another look at the open nodes is worth its time.
  bool isDue() const { return canBound() && timeSpent_ <= shareOfTime * age_.elapsed(); }

  /// No value if none is known. `costToBeat` has none while any solution would do.
  AnyValue bound(const AnyValue& costToBeat) const {
    return proved_ ? lesserOf(costToBeat, proved_) : AnyValue();
  }

  void raiseTo(const AnyValue& proved) { proved_ = greaterOf(proved_, proved); }

  /// The tasks lie in the tree of that round. The problem's other copies must be rewound if they
  /// may share their state.
  void raise(const OpenWork& open, const Round& round, const AnyValue& costToBeat) {
    const Deadline deadline(Options{.timeLimit = patience});
    std::unique_ptr<State> root;
    try {
      root = query_.root.rootOf(round, &deadline);
      OpenBound<Lazy> openBound(*root, query_.goal, deadline,
                                lesserOf(costToBeat, open.leastBound));
      for (const Task& task : open.tasks) openBound.add(task);
      raiseTo(openBound.least());
    } catch (const detail::Interrupted&) {
      if (root && query_.mayShareState) root->rewind();
    }
    raiseToBoundOfRoot();
    timeSpent_ += deadline.elapsed();
  }

  /// For the time that it took to gather the open work.
  void charge(Seconds time) { timeSpent_ += time; }

 private:
  static constexpr double shareOfTime = 0.01;
  static constexpr Seconds patience{0.1};  // so that a search still stops promptly

  /// A root without children may have any bound, and one that is complete may cost less.
  void raiseToBoundOfRoot() {
    if (hasSeenRoot_) return;
    hasSeenRoot_ = true;
    const std::unique_ptr<State> root = query_.root.copy();
    if (root->isComplete() || !root->hasChildBefore(Task::noEnd)) return;
    raiseTo(query_.goal == Goal::shortest ? AnyValue::ordered(root->movesToGo()) : root->bound());
  }

  const Query& query_;
  Stopwatch age_;
  Seconds timeSpent_{};
  AnyValue proved_;
  bool hasSeenRoot_ = false;
};

}  // namespace backtrack::runtime
