// The compile errors for the four members that every problem needs.
#pragma once

#include <backtrack/contract/declared_names.hpp>
#include <backtrack/problem.hpp>

#include <concepts>

namespace backtrack::detail {

template <class P>
consteval bool diagnoseRequiredMembers() {
  constexpr bool hasCandidates = requires(P& problem) { problem.candidates(); };
  constexpr bool constCandidates = requires(const P& state) { state.candidates(); };
  constexpr bool hasMoves = requires { typename MoveOf<P>; };
  // After an error in a function that returns `auto`, it is there but cannot be called.
  constexpr bool namesCandidates = BACKTRACK_DECLARES(candidates);
  static_assert(hasCandidates || namesCandidates,
                "backtrack: add the public member `std::vector<Move> candidates() "
                "const`, which returns the moves to try next");
  static_assert(hasCandidates || !namesCandidates,
                "backtrack: `candidates()` cannot be called. If an error above is inside it, mend "
                "that one: in `std::views::iota(0, v.size())`, for one, both ends need the same "
                "type. Otherwise make it public, with no parameter");
  static_assert(!hasCandidates || constCandidates,
                "backtrack: `candidates()` must be const: write `candidates() const`");
  static_assert(!constCandidates || hasMoves,
                "backtrack: `candidates()` must return a range of moves, such as std::vector<int>");

  constexpr bool hasIsComplete = requires(P& problem) {
    { problem.isComplete() } -> std::convertible_to<bool>;
  };
  constexpr bool namesIsComplete = BACKTRACK_DECLARES(isComplete);
  static_assert(hasIsComplete || namesIsComplete,
                "backtrack: add the public member `bool isComplete() const`");
  static_assert(hasIsComplete || !namesIsComplete,
                "backtrack: `isComplete()` cannot be called. If an error above is inside it, mend "
                "that one. Otherwise make it public, and write `bool isComplete() const`");
  static_assert(
      !hasIsComplete || requires(const P& state) { state.isComplete(); },
      "backtrack: `isComplete()` must be const: write `bool isComplete() const`");

  if constexpr (hasMoves) {
    static_assert(
        requires(P& problem, const MoveOf<P>& move) { problem.apply(move); },
        "backtrack: the problem needs the public member `void apply(Move move)`, where "
        "Move is the element type of `candidates()`");
    static_assert(
        Undoes<P>,
        "backtrack: the problem needs the public member `void undo(Move move)`, taking "
        "the same move as `apply`, or `void undo(Move move, T saved)` if `apply` returns a T");
  }
  return true;
}

}  // namespace backtrack::detail
