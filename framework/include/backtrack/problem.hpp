// The contract between a problem and the engine: four members, and a few optional ones.
//
//   std::vector<int> candidates() const;   // the moves to try from here, as any input range
//   void apply(int move);  void undo(int move);
//   bool isComplete() const;
#pragma once

#include <backtrack/grid.hpp>

#include <concepts>
#include <cstdint>
#include <ranges>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace backtrack {

template <class P>
using CandidatesOf = std::remove_cvref_t<decltype(std::declval<const P&>().candidates())>;

template <class P>
using MoveOf = std::ranges::range_value_t<CandidatesOf<P>>;

/// The laws, which `check` tests:
///  1. `undo(m)` after `apply(m)` restores everything that the other members can see.
///  2. `candidates()` depends on the state alone, so a path of child indices names a node.
///  3. Copies share nothing that changes an answer.
template <class P>
concept Problem = requires(P& problem, const P& state, const MoveOf<P>& move) {
  { state.candidates() } -> std::ranges::input_range;
  problem.apply(move);
  problem.undo(move);
  { state.isComplete() } -> std::convertible_to<bool>;
};

/// Lets the engine keep a candidates range's iterator in its frame instead of copying the moves.
/// Opt in with `static constexpr bool selfContained = true` in the range, or by specializing this.
/// The iterator must point neither into the range object nor into the problem object (the
/// problem's heap memory is fine), and `*iterator` must not change when a move is applied.
template <class Range>
inline constexpr bool enableSelfContained = requires { requires Range::selfContained; };

template <class First, class Last>
inline constexpr bool enableSelfContained<std::ranges::iota_view<First, Last>> = true;

// A data member never counts as an optional member, even one that can be called.
#define BACKTRACK_IS_DATA(name)                                                  \
  requires {                                                                     \
    requires !std::is_member_function_pointer_v<decltype(&P::name)> &&           \
                 !std::is_function_v<std::remove_pointer_t<decltype(&P::name)>>; \
  }

template <class P>
concept HasAllows = !BACKTRACK_IS_DATA(allows) && requires(const P& state, const MoveOf<P>& move) {
  { state.allows(move) } -> std::convertible_to<bool>;
};

template <class P>
concept HasSolution = !BACKTRACK_IS_DATA(solution) && requires(const P& state) {
  requires std::copy_constructible<std::remove_cvref_t<decltype(state.solution())>>;
  requires !std::ranges::view<std::remove_cvref_t<decltype(state.solution())>>;
};

template <class P>
concept ExtendsComplete = requires { requires P::extendsComplete; };

template <class P>
concept HasMultiplicity = !BACKTRACK_IS_DATA(multiplicity) && requires(const P& state) {
  requires std::integral<std::remove_cvref_t<decltype(state.multiplicity())>>;
};

/// `effort()` says how many engine steps a slow `multiplicity()` is worth, for progress and slices.
template <class P>
concept HasEffort = HasMultiplicity<P> && !BACKTRACK_IS_DATA(effort) && requires(const P& state) {
  { state.effort() } -> std::integral;
};

template <class P>
concept HasCost = !BACKTRACK_IS_DATA(cost) && requires(const P& state) {
  { state.cost() < state.cost() } -> std::convertible_to<bool>;
};

template <class P>
using CostOf = std::remove_cvref_t<decltype(std::declval<const P&>().cost())>;

template <class P>
concept HasBound = HasCost<P> && !BACKTRACK_IS_DATA(bound) && requires(const P& state) {
  requires std::same_as<std::remove_cvref_t<decltype(state.bound())>, CostOf<P>>;
};

/// `describe` and `explain` are called before the move is applied.
template <class P>
concept HasDescribe =
    !BACKTRACK_IS_DATA(describe) &&
    requires(const P& state, const MoveOf<P>& move) { std::string(state.describe(move)); };

template <class P>
concept HasExplain =
    !BACKTRACK_IS_DATA(explain) &&
    requires(const P& state, const MoveOf<P>& move) { std::string(state.explain(move)); };

template <class P>
concept HasView = !BACKTRACK_IS_DATA(view) && requires(const P& state) {
  { state.view() } -> std::convertible_to<View>;
};

namespace detail {

template <class P>
struct SolutionType {
  using Type = std::vector<MoveOf<P>>;
};

template <HasSolution P>
struct SolutionType<P> {
  using Type = std::remove_cvref_t<decltype(std::declval<const P&>().solution())>;
};

}  // namespace detail

/// What `solution()` returns or, without that member, the moves on the path.
template <class P>
using SolutionOf = typename detail::SolutionType<P>::Type;

}  // namespace backtrack
