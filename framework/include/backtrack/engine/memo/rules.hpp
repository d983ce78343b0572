// What each call remembers of a state, and when that spares it a node. docs/design.md says why no
// rule changes an answer.
#pragma once

#include <backtrack/engine/policies/total.hpp>
#include <backtrack/problem.hpp>
#include <backtrack/values/equality.hpp>
#include <backtrack/values/heap_bytes.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <type_traits>

namespace backtrack::detail {

/// What a walk has seen below the node that it leaves.
struct Seen {
  bool all;        ///< it began above the node, and gave nothing away
  bool keyAbove;   ///< a move led to the key of a node above it
  bool itsOwnKey;  ///< or to that node's own, and no higher

  /// Then the subtree is the same wherever the state turns up.
  bool allAndNoCycle() const { return all && !keyAbove && !itsOwnKey; }
};

/// The rules' base, which by itself keeps no note. A node on the path carries the note that the
/// table may get when it is left.
struct NoNotes {
  struct Note {};

  static Note noteFor(const auto& /*problem*/, std::size_t /*depth*/, const auto* /*parent*/) {
    return {};
  }
  static void countedSolutions(std::uint64_t /*solutions*/, auto* /*note*/) {}
  static void returned(const auto& /*note*/, const auto& /*ofSameKeyAbove*/) {}

  /// If so, a state can stand for one with its key and no fewer resources spent. As an ancestor of
  /// that one, it does so if it `isNoDearer`.
  static bool skipsWorse() { return false; }
  static bool isNoDearer(const auto& /*ofAncestor*/, const auto& /*note*/) { return true; }

  /// Whether the table's note makes this node needless, and whether it would on any path.
  static bool spares(const auto& /*known*/, const auto& /*note*/, auto& /*parent*/) {
    return false;
  }
  static bool isExact(const auto& /*known*/) { return true; }

  /// Returns whether the table is to get the note.
  static bool leaves(auto& /*note*/, auto& /*parent*/, Seen /*seen*/) { return false; }

  /// From now on, the walk is another than the one that made the notes so far.
  void breakWalk() {
    ++now;
    unbrokenSince = now;
  }

  void jumped(bool forward) {
    breakWalk();
    if (!forward) orderedSince = now;
  }

  // A note carries a time, since some hold only within one walk from left to right.
  std::uint64_t now = 0;
  std::uint64_t orderedSince = 0;   ///< each node entered since then comes before the current one
  std::uint64_t unbrokenSince = 0;  ///< no node has been left out since then

  bool wantsOnlyFirst = false;
};

/// For counting: a subtree's total.
template <class T>
struct Totals : NoNotes {
  using Note = T;

  static T noteFor(const auto& /*problem*/, std::size_t /*depth*/, const T* /*parent*/) {
    return T(0);
  }
  static void countedSolutions(std::uint64_t solutions, T* note) {
    if (note != nullptr) *note += T(solutions);
  }
  bool spares(const T& known, const T& /*note*/, T& parent) const {
    if (!sum.hasRoomFor(known)) return false;
    *sum.total += known;
    parent += known;
    return true;
  }
  static bool leaves(T& note, T& parent, Seen seen) {
    parent += note;
    return seen.allAndNoCycle();
  }

  Total<T> sum{};
};

/// For listing: that a subtree has no solution. If it ran into the path, that holds until the
/// search leaves a node that has or may have one.
struct Failures : NoNotes {
  struct Note {
    std::uint64_t time;
    bool isExact;
  };

  Note noteFor(const auto& /*problem*/, std::size_t /*depth*/, const Note* /*parent*/) const {
    return {now, false};
  }
  void countedSolutions(std::uint64_t /*solutions*/, Note* /*note*/) {
    ++now;
    lastSolution = now;
  }
  static bool isExact(const Note& known) { return known.isExact; }
  bool skipsWorse() const { return wantsOnlyFirst; }

  bool spares(const Note& known, const Note& /*note*/, Note& /*parent*/) const {
    return known.isExact || known.time >= (wantsOnlyFirst ? orderedSince : unbrokenSince);
  }
  bool leaves(Note& note, Note& /*parent*/, Seen seen) {
    const bool fails = seen.all && note.time >= lastSolution;
    if (!fails) breakWalk();
    note.isExact = fails && !seen.keyAbove;
    return fails || wantsOnlyFirst;
  }

  std::uint64_t lastSolution = 0;
};

/// For `shortest`: the least depth of each state.
struct LeastDepths : NoNotes {
  struct Note {
    std::uint64_t time;
    std::size_t depth;
  };

  Note noteFor(const auto& /*problem*/, std::size_t depth, const Note* /*parent*/) const {
    return {now, depth};
  }
  static bool skipsWorse() { return true; }
  bool spares(const Note& known, const Note& note, Note& /*parent*/) const {
    return known.depth < note.depth || (known.depth == note.depth && known.time >= orderedSince);
  }
  static bool leaves(Note& /*note*/, Note& /*parent*/, Seen /*seen*/) { return true; }
};

/// The moves that a worse state can make might be such a cycle for a better one, which may not
/// take it. Then the better one could not do all that the other can.
[[noreturn]] inline void refuseGainWithResources() {
  throw std::invalid_argument(
      "a cycle of moves may lower costSoFar(), so resources() cannot be used");
}

/// For `best`: the least cost so far of each state. On a cycle, that counts only while every move
/// has been seen to keep or raise the cost.
template <class P>
struct LeastCosts : NoNotes {
  struct Note {
    std::remove_cvref_t<decltype(std::declval<const P&>().costSoFar())> cost;
    std::uint64_t time;
    bool isExact;

    std::size_t heapBytes() const { return detail::heapBytes(cost); }
  };

  Note noteFor(const P& problem, std::size_t /*depth*/, const Note* parent) {
    Note note{problem.costSoFar(), now, false};
    refusesGains = detail::has(problem).resources && detail::has(problem).costSoFar;
    if (parent != nullptr && !detail::isProvedAtMost(parent->cost, note.cost)) costsMayFall = true;
    return note;
  }
  void returned(const Note& note, const Note& ofSameKeyAbove) const {
    if (refusesGains && !isNoDearer(ofSameKeyAbove, note)) refuseGainWithResources();
  }
  static bool skipsWorse() { return true; }
  static bool isNoDearer(const Note& ofAncestor, const Note& note) {
    return detail::isProvedAtMost(ofAncestor.cost, note.cost);
  }
  static bool isExact(const Note& known) { return known.isExact; }

  bool spares(const Note& known, const Note& note, Note& /*parent*/) const {
    const bool winsTie = known.time >= orderedSince && detail::isProvedEqual(known.cost, note.cost);
    const bool wins = winsTie || known.cost < note.cost;
    return wins && (known.isExact || (!costsMayFall && known.time >= unbrokenSince));
  }
  bool leaves(Note& note, Note& /*parent*/, Seen seen) {
    if (!seen.all) breakWalk();
    note.isExact = seen.allAndNoCycle();
    return seen.all;
  }

  bool costsMayFall = false;
  bool refusesGains = false;
};

/// Without `costSoFar()`, nothing shows that one way to a state is as good as another.
template <class P>
using RuleForBest = std::conditional_t<HasCostSoFar<P>, LeastCosts<P>, NoNotes>;

}  // namespace backtrack::detail
