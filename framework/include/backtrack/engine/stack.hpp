// The frames together with the problem that stands at the last of them.
#pragma once

#include <backtrack/engine/frames.hpp>
#include <backtrack/engine/mover.hpp>
#include <backtrack/engine/moves.hpp>
#include <backtrack/problem.hpp>
#include <backtrack/values/task.hpp>

#include <cstddef>
#include <utility>
#include <vector>

namespace backtrack::detail {

// These are for a caller of `load` that wants no news of it, and never stops it.
inline constexpr auto ignoreNode = [](const auto& /*problem*/, std::size_t /*depth*/) {};
inline constexpr auto always = [] { return true; };

template <class P>
struct Stack : Frames<typename MovesOf<P>::Cursor> {
  using Cursor = typename MovesOf<P>::Cursor;
  using Frames<Cursor>::frames;
  using Frames<Cursor>::depth;

  explicit Stack(P&& root) : problem(std::move(root)) {}

  P problem;
  MovesOf<P> moves{};
  Mover<P> mover{};
  std::vector<MoveOf<P>> path{};  ///< the solution of a problem without `solution()`

  decltype(auto) solutionAt(const P& state, const Frame<Cursor>* top) {
    if constexpr (HasSolution<P>) {
      return state.solution();
    } else {
      path.clear();
      for (const Frame<Cursor>* frame = frames.data(); frame != top; ++frame) {
        path.push_back(moves.front(frame->rest));
      }
      return std::as_const(path);
    }
  }

  /// Of the node at which it stands, which must be complete.
  decltype(auto) solution() { return solutionAt(problem, &frames[depth]); }

  /// Calls `reaches(problem, depth)` at each node that it replays. It asks `goesOn()` at each move;
  /// if that returns false, so does this, and another task must be loaded.
  bool load(const Task& task, const auto& reaches, const auto& goesOn) {
    const std::size_t kept = this->narrowTo(task);
    while (depth > kept) {
      ascend();
      if (!goesOn()) return false;
    }
    for (std::size_t level = kept; level < task.levels.size(); ++level) {
      if (!goesOn()) return false;
      reaches(std::as_const(problem), depth);
      replay(task.levels[level], level + 1 < task.levels.size());
    }
    this->stage = task.levels.empty() ? Stage::beforeRoot : Stage::running;
    return true;
  }

  /// Undoes all moves.
  void rewind() {
    while (depth > 0) ascend();
    this->stage = Stage::beforeRoot;
  }

 private:
  void ascend() {
    --depth;
    mover.undo(problem, moves.front(frames[depth].rest));
  }

  /// Opens the candidates of one level of a task and, unless it is the last, makes its move.
  void replay(Task::Level level, bool descends) {
    const P& state = problem;
    Frame<Cursor>& frame = frames[depth];
    const Cursor parent = depth == 0 ? Cursor{} : frames[depth - 1].rest;
    frame.all = detail::isLeaf(state) ? Cursor{} : moves.open(state.candidates(), parent);
    frame.rest = frame.all;
    frame.endAt(level.end);
    requireFit(level.next <= frame.all.size());
    if (!descends) {
      frame.rest.skip(level.next);
      return;
    }
    requireFit(level.next > 0);
    frame.rest.skip(level.next - 1);
    if constexpr (HasAllows<P>) requireFit(state.allows(moves.front(frame.rest)));
    mover.apply(problem, moves.front(frame.rest));
    ++depth;
    if (depth == frames.size()) this->grow();
  }
};

}  // namespace backtrack::detail
