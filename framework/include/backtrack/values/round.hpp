// A path of child indices names a node, so a tree cannot change while it is walked. A search that
// learns is therefore a sequence of trees, called rounds. Most searches are one round.
#pragma once

#include <backtrack/values/lesson.hpp>
#include <backtrack/values/task.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>

namespace backtrack {

/// All that a worker needs to know of a round, of whatever kind.
struct Round {
  static constexpr std::uint64_t noCut = UINT64_MAX;

  std::uint64_t number = 0;

  // These shape the tree.
  std::optional<std::uint64_t> betterThan{};     ///< the bits of a cost, for `requireBetterThan`
  std::optional<std::uint64_t> seed{};           ///< shuffles the candidates
  std::optional<std::uint64_t> discrepancies{};  ///< how often a path leaves the first choice
  std::optional<Lesson> lesson{};                ///< what the problem learned in the rounds before

  // These say how much of the tree is walked.
  std::optional<std::uint64_t> threshold{};  ///< on the moves made plus `movesLeft()`
  std::optional<std::uint64_t> budget{};     ///< in nodes

  // These count what the walk has met so far.
  std::uint64_t nodes = 0;
  std::uint64_t leastCut =
      noCut;           ///< the least value that passed a threshold, discrepancies or width
  Weights deadEnds{};  ///< by their culprits, under a lesson and a budget

  bool hasTreeOf(const Round& other) const {
    const bool hasSameLesson = !lesson || number == other.number;
    return hasSameLesson && betterThan == other.betterThan && seed == other.seed &&
           discrepancies == other.discrepancies;
  }

  std::uint64_t nodesLeft() const { return budget ? *budget - std::min(*budget, nodes) : noCut; }

  /// Starts the next round on the same tree.
  void advance() {
    ++number;
    nodes = 0;
    leastCut = noCut;
    deadEnds.clear();
  }

  bool operator==(const Round&) const = default;
};

/// Names a solution by its path in the tree of the round that found it.
struct SolutionPath {
  Round round;
  Path path;

  bool operator==(const SolutionPath&) const = default;
};

}  // namespace backtrack
