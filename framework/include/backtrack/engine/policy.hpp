// A policy is an Observer that may also steer. Policies compose, and know nothing of each other.
#pragma once

#include <backtrack/observer.hpp>
#include <backtrack/problem.hpp>

#include <concepts>
#include <cstdint>
#include <type_traits>

namespace backtrack::detail {

/// The further hooks are called only on classes derived from this one, because an Observer of a
/// user's may use their names for something else.
struct Policy : Observer {
  /// A complete node stands for this many solutions.
  static void counted(std::uint64_t /*solutions*/) {}

  /// Asked of a complete node that extends. Return true to leave out the node itself, too.
  static bool skips(const auto& /*problem*/) { return false; }

  /// Asked after each undo. To skip the other candidates there, return the conflicts that doom
  /// them.
  static const ConflictSet* jumps(const auto& /*problem*/) { return nullptr; }

  /// Whether the policy adds the solutions up itself, in a type of its own, so that the loop need
  /// not.
  static constexpr bool keepsTotal = false;
};

template <class O>
concept IsPolicy = std::derived_from<std::remove_cvref_t<O>, Policy>;

enum class Cut : std::uint8_t {
  bound,
  threshold,
  cycle,
  remembered,
  discrepancies,  ///< more than the round's
  foundBefore,    ///< a solution with fewer
  queued,
};

/// What a policy returns when it prunes. It leaves the reason for whoever watches.
template <class P>
bool cutFor([[maybe_unused]] Cut reason, [[maybe_unused]] const P& problem) {
  if constexpr (std::same_as<P, runtime::AnyProblem>) problem.cut = reason;
  return true;
}

template <class O>
concept KeepsTotal = IsPolicy<O> && std::remove_cvref_t<O>::keepsTotal;

/// Both hear of each event, the first one first, and either may pause or prune. Each is a value,
/// which can live in registers, or a reference. The first may be a plain Observer.
template <class First, class Second>
struct Both : Policy {
  static constexpr bool keepsTotal = KeepsTotal<First> || KeepsTotal<Second>;

#define BACKTRACK_TELL_BOTH(hook)                          \
  [[gnu::always_inline]] void hook(const auto&... event) { \
    first.hook(event...);                                  \
    second.hook(event...);                                 \
  }
  BACKTRACK_TELL_BOTH(rejected)
  BACKTRACK_TELL_BOTH(applying)
  BACKTRACK_TELL_BOTH(entered)
  BACKTRACK_TELL_BOTH(deadEnd)
  BACKTRACK_TELL_BOTH(undone)
#undef BACKTRACK_TELL_BOTH

  [[gnu::always_inline]] void counted(std::uint64_t solutions) {
    if constexpr (IsPolicy<First>) first.counted(solutions);
    second.counted(solutions);
  }
  [[gnu::always_inline]] bool skips(const auto& problem) {
    if constexpr (IsPolicy<First>) {
      if (first.skips(problem)) return true;
    }
    return second.skips(problem);
  }
  [[gnu::always_inline]] const ConflictSet* jumps(const auto& problem) {
    if constexpr (IsPolicy<First>) {
      if (const ConflictSet* conflicts = first.jumps(problem)) return conflicts;
    }
    return second.jumps(problem);
  }
  [[gnu::always_inline]] bool found(const auto& problem, const auto& solution) {
    const bool goesOn = first.found(problem, solution);
    return second.found(problem, solution) && goesOn;
  }
  [[gnu::always_inline]] bool prunes(const auto& problem) {
    return first.prunes(problem) || second.prunes(problem);
  }

  First first;
  Second second;
};

template <class First, class Second>
Both<First, Second> both(First&& first, Second&& second) {
  return {{}, static_cast<First&&>(first), static_cast<Second&&>(second)};
}

}  // namespace backtrack::detail
