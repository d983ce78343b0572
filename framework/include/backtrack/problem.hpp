// The contract between a problem and the engine: four members, and a few optional ones.
//
//   std::vector<int> candidates() const;   // the moves to try from here, as any input range
//   void apply(int move);  void undo(int move);
//   bool isComplete() const;
#pragma once

#include <backtrack/values/key.hpp>
#include <backtrack/values/lesson.hpp>
#include <backtrack/values/resources.hpp>
#include <backtrack/view.hpp>

#include <concepts>
#include <cstdint>
#include <ranges>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace backtrack {

// Each is in the header of its name.
class ConflictSet;
struct NodeFacts;

template <class P>
using CandidatesOf = std::remove_cvref_t<decltype(std::declval<const P&>().candidates())>;

template <class P>
using MoveOf = std::ranges::range_value_t<CandidatesOf<P>>;

namespace detail {

template <class P>
concept UndoesAlone = requires(P& problem, const MoveOf<P>& move) { problem.undo(move); };

template <class P>
using SavedOf =
    std::remove_cvref_t<decltype(std::declval<P&>().apply(std::declval<const MoveOf<P>&>()))>;

template <class P, class Saved>
concept UndoesWith = requires(P& problem, const MoveOf<P>& move, Saved&& saved) {
  problem.undo(move, std::forward<Saved>(saved));
};

/// In place of `undo(move)`, a problem may have `undo(move, saved)`, which gets what `apply`
/// returned.
template <class P>
concept Undoes = UndoesAlone<P> || UndoesWith<P, SavedOf<P>&> || UndoesWith<P, SavedOf<P>>;

}  // namespace detail

/// The laws, which `check` tests:
///  1. `undo(m)` after `apply(m)` restores everything that the other members can see.
///  2. `candidates()` depends on the state alone, so a path of child indices names a node.
///  3. Copies share nothing that changes an answer.
template <class P>
concept Problem = requires(P& problem, const P& state, const MoveOf<P>& move) {
  { state.candidates() } -> std::ranges::input_range;
  problem.apply(move);
  requires detail::Undoes<P>;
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

// A data member never counts as an optional function, even one that can be called.
#define BACKTRACK_IS_DATA(name)                                                  \
  requires {                                                                     \
    requires !std::is_member_function_pointer_v<decltype(&P::name)> &&           \
                 !std::is_function_v<std::remove_pointer_t<decltype(&P::name)>>; \
  }

template <class P>
using CostOf = std::remove_cvref_t<decltype(std::declval<const P&>().cost())>;

template <class P>
using KeyOf = detail::OwnedType<decltype(std::declval<const P&>().stateKey())>;

namespace detail {

/// A call that ends early undoes its moves, for a problem that keeps its state in globals. That may
/// take as long as making them did, so a problem with long paths of slow moves sets this to false.
template <class P>
inline constexpr bool mayShareState = true;

template <class T>
concept Number = std::is_arithmetic_v<std::remove_cvref_t<T>>;

template <class T>
concept Owning =
    std::copy_constructible<std::remove_cvref_t<T>> && !std::ranges::view<std::remove_cvref_t<T>>;

template <class T, class Plain>
concept Is = std::same_as<std::remove_cvref_t<T>, Plain>;

constexpr bool isFlag(std::string_view signature) { return signature.starts_with("static"); }

template <class T>
concept Integer = std::integral<std::remove_cvref_t<T>>;

}  // namespace detail

// The optional members, a row for each: its name, its concept, how to write it, and what `state`
// must offer. The concepts, the compile errors and the checker's report all come from this table.
// clang-format off
#define BACKTRACK_OPTIONAL_MEMBERS(MEMBER)                                                        \
  MEMBER(allows, HasAllows, "bool allows(Move move) const",                                       \
         { state.allows(move) } -> std::convertible_to<bool>)                                     \
  MEMBER(solution, HasSolution, "T solution() const` or `const T& solution() const`, "            \
         "where T is no `view", { state.solution() } -> detail::Owning)                           \
  MEMBER(extendsComplete, ExtendsComplete, "static constexpr bool extendsComplete = true",        \
         requires P::extendsComplete)                                                             \
  MEMBER(multiplicity, HasMultiplicity, "std::uint64_t multiplicity() const",                     \
         { state.multiplicity() } -> detail::Integer)                                             \
  MEMBER(effort, HasEffort, "std::uint64_t effort() const",                                       \
         requires HasMultiplicity<P>; { state.effort() } -> std::integral)                        \
  MEMBER(cost, HasCost, "T cost() const`, where T has `<",                                        \
         { state.cost() < state.cost() } -> std::convertible_to<bool>)                            \
  MEMBER(bound, HasBound, "T bound() const`, with the same T as `T cost() const",                 \
         requires HasCost<P>; { state.bound() } -> detail::Is<CostOf<P>>)                         \
  MEMBER(maximizesValue, MaximizesValue, "static constexpr bool maximizesValue = true",           \
         requires HasCost<P> && P::maximizesValue)                                                \
  MEMBER(requireBetterThan, HasRequireBetterThan, "void requireBetterThan(T cost)`, where T is "  \
         "the number type, of up to 64 bits, of `T cost() const",                                 \
         requires detail::Number<CostOf<P>> && sizeof(CostOf<P>) <= 8;                            \
         std::declval<P&>().requireBetterThan(state.cost()))                                      \
  MEMBER(lessonLearned, Learns, "backtrack::Lesson lessonLearned() const`, beside `takeLesson`, " \
         "`culprit` and `requireBetterThan",                                                      \
         requires HasRequireBetterThan<P>; { state.lessonLearned() } -> std::same_as<Lesson>;     \
         std::declval<P&>().takeLesson(Lesson{}); *state.culprit())                               \
  MEMBER(stateKey, HasStateKey, "T stateKey() const`, where T, or each part of a pair, tuple, "   \
         "array or vector, has `==` and `std::hash",                                              \
         { state.stateKey() } -> detail::Key)                                                     \
  MEMBER(neverCycles, NeverCycles, "static constexpr bool neverCycles = true`, beside `stateKey", \
         requires HasStateKey<P> && P::neverCycles)                                               \
  MEMBER(costSoFar, HasCostSoFar, "T costSoFar() const`, where T has `<",                         \
         { state.costSoFar() < state.costSoFar() } -> std::convertible_to<bool>)                  \
  MEMBER(resources, HasResources, "std::array<int, N> resources() const`, or a pair, tuple or "   \
         "vector of numbers, beside `stateKey",                                                   \
         requires HasStateKey<P>; { state.resources() } -> detail::Numbers)                       \
  MEMBER(movesLeft, HasMovesLeft, "int movesLeft() const",                                        \
         { state.movesLeft() } -> detail::Number)                                                 \
  MEMBER(conflictsOf, HasConflictsOf, "backtrack::ConflictSet conflictsOf(Move move) const",      \
         { state.conflictsOf(move) } -> std::same_as<ConflictSet>)                                \
  MEMBER(conflictsHere, HasConflictsHere, "backtrack::ConflictSet conflictsHere() const`, "       \
         "beside `conflictsOf",                                                                   \
         requires HasConflictsOf<P>; { state.conflictsHere() } -> std::same_as<ConflictSet>)      \
  MEMBER(checksOf, HasChecksOf, "int checksOf(Move move) const`, beside `conflictsOf",            \
         requires HasConflictsOf<P>; { state.checksOf(move) } -> std::integral)                   \
  MEMBER(checksHere, HasChecksHere, "int checksHere() const`, beside `conflictsOf",               \
         requires HasConflictsOf<P>; { state.checksHere() } -> std::integral)                     \
  MEMBER(describe, HasDescribe, "std::string describe(Move move) const",                          \
         std::string(state.describe(move)))                                                       \
  MEMBER(explain, HasExplain, "std::string explain(Move move) const",                             \
         std::string(state.explain(move)))                                                        \
  MEMBER(view, HasView, "std::string view() const` or `backtrack::Grid view() const",             \
         { state.view() } -> std::convertible_to<View>)                                           \
  MEMBER(nodeFacts, HasNodeFacts, "backtrack::NodeFacts nodeFacts() const",                       \
         { state.nodeFacts() } -> std::same_as<NodeFacts>)                                        \
  MEMBER(moveFacts, HasMoveFacts, "backtrack::MoveFacts moveFacts(Move move) const",              \
         { state.moveFacts(move) } -> std::same_as<MoveFacts>)
// clang-format on

#define BACKTRACK_CONCEPT(name, Concept, signature, ...)                       \
  template <class P>                                                           \
  concept Concept = (detail::isFlag(signature) || !BACKTRACK_IS_DATA(name)) && \
                    requires(const P& state, const MoveOf<P>& move) { __VA_ARGS__; };
BACKTRACK_OPTIONAL_MEMBERS(BACKTRACK_CONCEPT)
#undef BACKTRACK_CONCEPT

namespace runtime {
class AnyProblem;
class State;
}  // namespace runtime

namespace detail {

/// Each call has one form for a problem of the user's type, and one for a State.
template <class P>
concept Typed = !std::is_base_of_v<runtime::State, P>;

/// Which of the optional members a problem has.
struct Members {
#define BACKTRACK_FLAG(name, ...) bool name;
  BACKTRACK_OPTIONAL_MEMBERS(BACKTRACK_FLAG)
#undef BACKTRACK_FLAG
};

/// A constant, except for the one problem that stands for any other.
template <class P>
constexpr Members has(const P& problem) {
#define BACKTRACK_VALUE(name, Concept, ...) Concept<P>,
  if constexpr (std::same_as<P, runtime::AnyProblem>) return problem.state().members;
  return {BACKTRACK_OPTIONAL_MEMBERS(BACKTRACK_VALUE)};
#undef BACKTRACK_VALUE
}

template <class P>
bool isLeaf(const P& problem) {
  return !detail::has(problem).extendsComplete && problem.isComplete();
}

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
