// Turns a mistake in a problem's members into one compile error that names the fix.
#pragma once

#include <backtrack/contract/declared_names.hpp>
#include <backtrack/contract/required_members.hpp>
#include <backtrack/problem.hpp>

#include <concepts>

namespace backtrack::detail {

/// A template around another problem, or one whose parameters are flags, may switch its members
/// off with `requires`.
template <class P>
inline constexpr bool maySwitchOff = false;

template <template <class...> class Wrapper, class... Inner>
inline constexpr bool maySwitchOff<Wrapper<Inner...>> = (Problem<Inner> || ...);

template <template <bool...> class WithFlags, bool... Flags>
inline constexpr bool maySwitchOff<WithFlags<Flags...>> = true;

// From outside a class, a private data member cannot be told from a private function.
#define BACKTRACK_REQUIRE(name, Concept, signature, ...)                                       \
  static_assert(                                                                               \
      Concept<P> || !BACKTRACK_DECLARES(name) || (maySwitchOff<P> && !requires { &P::name; }), \
      "backtrack: the optional member must be public and read `" signature "`. If `" #name     \
      "` is a helper or a private data member, rename it");

template <class P>
consteval void diagnoseOptionalMembers() {
  BACKTRACK_OPTIONAL_MEMBERS(BACKTRACK_REQUIRE)
}

#undef BACKTRACK_REQUIRE

/// True for a valid problem. Callers branch on it with `if constexpr`, so that the static_assert
/// that fails here is not followed by pages of consequences.
template <class P>
consteval bool diagnose() {
  static_assert(diagnoseRequiredMembers<P>());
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
