// Applies and undoes moves, and keeps what `apply` returns for a problem whose `undo` wants it.
#pragma once

#include <backtrack/problem.hpp>

#include <utility>
#include <vector>

namespace backtrack::detail {

template <class P>
class Mover {
 public:
  void apply(P& problem, const MoveOf<P>& move) { saved_.push_back({problem.apply(move)}); }

  void undo(P& problem, const MoveOf<P>& move) {
    SavedOf<P>& saved = saved_.back().value;
    if constexpr (requires { problem.undo(move, std::move(saved)); }) {
      problem.undo(move, std::move(saved));
    } else {
      problem.undo(move, saved);
    }
    saved_.pop_back();
  }

 private:
  struct Saved {
    SavedOf<P> value;  // wrapped, since std::vector<bool> holds no bool
  };

  std::vector<Saved> saved_;
};

template <UndoesAlone P>
class Mover<P> {
 public:
  [[gnu::always_inline]] static void apply(P& problem, const MoveOf<P>& move) {
    problem.apply(move);
  }
  [[gnu::always_inline]] static void undo(P& problem, const MoveOf<P>& move) { problem.undo(move); }
};

}  // namespace backtrack::detail
