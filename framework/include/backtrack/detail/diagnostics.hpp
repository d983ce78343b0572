// Turns a mistake in a problem's members into one compile error that names the fix.
#pragma once

#include <backtrack/problem.hpp>

#include <concepts>
#include <type_traits>

namespace backtrack::detail {

struct OptionalNames {
  int allows, solution, multiplicity, effort, cost, bound, describe, explain, view, extendsComplete;
};

struct NoNames {};

// A name is ambiguous in this class exactly when P declares it too, even overloaded or private.
template <class P>
struct NameProbe : std::conditional_t<std::is_final_v<P>, NoNames, P>, OptionalNames {};

#define BACKTRACK_DECLARES(name) \
  ((!requires { &NameProbe<P>::name; } || requires { &P::name; }) && !BACKTRACK_IS_DATA(name))

// From outside a class, a private data member cannot be told from a private function.
#define BACKTRACK_REQUIRE(name, valid, signature)                                    \
  static_assert((valid) || !BACKTRACK_DECLARES(name),                                \
                "backtrack: the optional member must be public and read `" signature \
                "`. "                                                                \
                "If `" #name "` is a helper or a private data member, rename it")

template <class P>
consteval void diagnoseOptionalMembers() {
  BACKTRACK_REQUIRE(allows, HasAllows<P>, "bool allows(Move move) const");
  BACKTRACK_REQUIRE(solution, HasSolution<P>,
                    "T solution() const` or `const T& solution() const`, where T is no `view");
  BACKTRACK_REQUIRE(multiplicity, HasMultiplicity<P>, "std::uint64_t multiplicity() const");
  BACKTRACK_REQUIRE(effort, HasEffort<P> || !HasMultiplicity<P>, "std::uint64_t effort() const");
  BACKTRACK_REQUIRE(cost, HasCost<P>, "T cost() const`, where T has `<");
  BACKTRACK_REQUIRE(bound, HasBound<P>, "T bound() const`, with the same T as `T cost() const");
  BACKTRACK_REQUIRE(describe, HasDescribe<P>, "std::string describe(Move move) const");
  BACKTRACK_REQUIRE(explain, HasExplain<P>, "std::string explain(Move move) const");
  BACKTRACK_REQUIRE(view, HasView<P>, "std::string view() const` or `backtrack::Grid view() const");
  BACKTRACK_REQUIRE(extendsComplete, false, "static constexpr bool extendsComplete = true");
}

#undef BACKTRACK_REQUIRE
#undef BACKTRACK_DECLARES

/// True for a valid problem. Callers branch on it with `if constexpr`, so that the static_assert
/// that fails here is not followed by pages of consequences.
template <class P>
consteval bool diagnose() {
  constexpr bool hasCandidates = requires(P& problem) { problem.candidates(); };
  constexpr bool constCandidates = requires(const P& state) { state.candidates(); };
  constexpr bool hasMoves = requires { typename MoveOf<P>; };
  static_assert(hasCandidates,
                "backtrack: add the public member `std::vector<Move> candidates() "
                "const`, which returns the moves to try next");
  static_assert(!hasCandidates || constCandidates,
                "backtrack: `candidates()` must be const: write `candidates() const`");
  static_assert(!constCandidates || hasMoves,
                "backtrack: `candidates()` must return a range of moves, such as std::vector<int>");

  constexpr bool hasIsComplete = requires(P& problem) {
    { problem.isComplete() } -> std::convertible_to<bool>;
  };
  static_assert(hasIsComplete, "backtrack: add the public member `bool isComplete() const`");
  static_assert(
      !hasIsComplete || requires(const P& state) { state.isComplete(); },
      "backtrack: `isComplete()` must be const: write `bool isComplete() const`");

  if constexpr (hasMoves) {
    static_assert(
        requires(P& problem, const MoveOf<P>& move) { problem.apply(move); },
        "backtrack: the problem needs the public member `void apply(Move move)`, where "
        "Move is the element type of `candidates()`");
    static_assert(
        requires(P& problem, const MoveOf<P>& move) { problem.undo(move); },
        "backtrack: the problem needs the public member `void undo(Move move)`, taking "
        "the same move as `apply`");
  }
  if constexpr (Problem<P>) diagnoseOptionalMembers<P>();
  return Problem<P>;
}

/// Every call but `solutions` copies the problem, once for each thread.
template <class P>
consteval bool diagnoseCopyable() {
  static_assert(std::copy_constructible<P>,
                "backtrack: the problem must be copyable; only `solutions` and `Search` take a "
                "move-only one");
  return diagnose<P>() && std::copy_constructible<P>;
}

template <class P>
consteval void diagnoseListable() {
  static_assert(!HasMultiplicity<P>,
                "backtrack: a problem with `multiplicity()` can be counted but not listed");
}

}  // namespace backtrack::detail
