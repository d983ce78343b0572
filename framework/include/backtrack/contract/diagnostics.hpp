// Turns a mistake in a problem's members into one compile error that names the fix.
#pragma once

#include <backtrack/problem.hpp>

#include <concepts>
#include <type_traits>

namespace backtrack::detail {

struct MemberNames {
  int candidates;
  int isComplete;
#define BACKTRACK_NAME(name, ...) int name;
  BACKTRACK_OPTIONAL_MEMBERS(BACKTRACK_NAME)
#undef BACKTRACK_NAME
};

struct NoNames {};

// A name is ambiguous in this class exactly when P declares it too, even overloaded or private.
template <class P>
struct NameProbe : std::conditional_t<std::is_final_v<P>, NoNames, P>, MemberNames {};

#define BACKTRACK_DECLARES(name) \
  ((!requires { &NameProbe<P>::name; } || requires { &P::name; }) && !BACKTRACK_IS_DATA(name))

/// A template around another problem may switch its members off, with `requires`.
template <class P>
inline constexpr bool isWrapper = false;

template <template <class...> class Wrapper, class... Inner>
inline constexpr bool isWrapper<Wrapper<Inner...>> = (Problem<Inner> || ...);

#define BACKTRACK_IS_OFF(name) (isWrapper<P> && !requires { &P::name; })

// From outside a class, a private data member cannot be told from a private function.
#define BACKTRACK_REQUIRE(name, Concept, signature, ...)                             \
  static_assert(Concept<P> || !BACKTRACK_DECLARES(name) || BACKTRACK_IS_OFF(name),   \
                "backtrack: the optional member must be public and read `" signature \
                "`. If `" #name "` is a helper or a private data member, rename it");

template <class P>
consteval void diagnoseOptionalMembers() {
  BACKTRACK_OPTIONAL_MEMBERS(BACKTRACK_REQUIRE)
}

#undef BACKTRACK_REQUIRE
#undef BACKTRACK_IS_OFF

/// True for a valid problem. Callers branch on it with `if constexpr`, so that the static_assert
/// that fails here is not followed by pages of consequences.
template <class P>
consteval bool diagnose() {
  [[maybe_unused]] constexpr bool hasCandidates = requires(P& problem) { problem.candidates(); };
  [[maybe_unused]] constexpr bool constCandidates =
      requires(const P& state) { state.candidates(); };
  constexpr bool hasMoves = requires { typename MoveOf<P>; };
  // After an error in a function that returns `auto`, it is there but cannot be called.
  [[maybe_unused]] constexpr bool namesCandidates = BACKTRACK_DECLARES(candidates);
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

  [[maybe_unused]] constexpr bool hasIsComplete = requires(P& problem) {
    { problem.isComplete() } -> std::convertible_to<bool>;
  };
  [[maybe_unused]] constexpr bool namesIsComplete = BACKTRACK_DECLARES(isComplete);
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
consteval bool diagnoseOnlyCounts() {
  static_assert(!HasMultiplicity<P>,
                "backtrack: a problem with `multiplicity()` can be counted but not listed");
  return true;
}

template <class P>
consteval bool diagnoseListable() {
  return diagnoseCopyable<P>() && diagnoseOnlyCounts<P>();
}

template <class P>
consteval bool diagnoseCost() {
  static_assert(!Problem<P> || HasCost<P>,
                "backtrack: `best` needs the public member `T cost() const`");
  return diagnoseCopyable<P>() && HasCost<P>;
}

}  // namespace backtrack::detail
