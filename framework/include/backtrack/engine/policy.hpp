// A policy is an Observer of the engine's own. Policies compose, and know nothing of each other.
#pragma once

#include <backtrack/observer.hpp>
#include <backtrack/problem.hpp>

#include <concepts>
#include <cstdint>
#include <type_traits>

namespace backtrack::detail {

/// Why a policy has pruned a node.
enum class Cut : std::uint8_t {
  bound,
  threshold,
  cycle,
  remembered,
  discrepancies,  ///< the path has more than the round allows
  foundBefore,    ///< a round with fewer discrepancies found this solution
  queued,
  width,  ///< a beam has no room for it
};

/// What a policy returns when it prunes. It leaves the reason for whoever watches.
template <class P>
bool cutFor([[maybe_unused]] Cut reason, [[maybe_unused]] const P& problem) {
  if constexpr (std::same_as<P, runtime::AnyProblem>) problem.cut = reason;
  return true;
}

/// Both observers hear of each event, the first one first, and either may pause or prune. Each is a
/// value, which can live in registers, or a reference.
template <class First, class Second>
struct Both {
  static constexpr bool addsUpSolutions = std::remove_reference_t<First>::addsUpSolutions ||
                                          std::remove_reference_t<Second>::addsUpSolutions;

  [[gnu::always_inline]] void rejected(const auto&... event) {
    first.rejected(event...);
    second.rejected(event...);
  }
  [[gnu::always_inline]] void applying(const auto&... event) {
    first.applying(event...);
    second.applying(event...);
  }
  [[gnu::always_inline]] void entered(const auto&... event) {
    first.entered(event...);
    second.entered(event...);
  }
  [[gnu::always_inline]] void countedSolutions(const auto&... event) {
    first.countedSolutions(event...);
    second.countedSolutions(event...);
  }
  [[gnu::always_inline]] void deadEnd(const auto&... event) {
    first.deadEnd(event...);
    second.deadEnd(event...);
  }
  [[gnu::always_inline]] void undone(const auto&... event) {
    first.undone(event...);
    second.undone(event...);
  }

  [[gnu::always_inline]] bool skipsSolution(const auto& problem) {
    return first.skipsSolution(problem) || second.skipsSolution(problem);
  }
  [[gnu::always_inline]] bool found(const auto& problem, const auto& solution) {
    const bool firstGoesOn = first.found(problem, solution);
    const bool secondGoesOn = second.found(problem, solution);
    return firstGoesOn && secondGoesOn;
  }
  [[gnu::always_inline]] bool prunes(const auto& problem) {
    return first.prunes(problem) || second.prunes(problem);
  }
  [[gnu::always_inline]] const ConflictSet* jumpsBack(const auto& problem) {
    const ConflictSet* conflicts = first.jumpsBack(problem);
    return conflicts != nullptr ? conflicts : second.jumpsBack(problem);
  }

  First first;
  Second second;
};

template <class First, class Second>
Both<First, Second> both(First&& first, Second&& second) {
  return {static_cast<First&&>(first), static_cast<Second&&>(second)};
}

}  // namespace backtrack::detail
