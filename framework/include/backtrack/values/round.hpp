// A path of child indices names a node, so a tree cannot change while it is walked. A search that
// learns is therefore a sequence of trees, called rounds. Most searches are one round.
#pragma once

#include <backtrack/values/lesson.hpp>
#include <backtrack/values/task.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

namespace backtrack {

struct Round {
  static constexpr std::uint64_t noCut = UINT64_MAX;

  std::uint64_t number = 0;

  // The tree.
  std::optional<std::uint64_t> betterThan{};     ///< the bits of a cost, for `requireBetterThan`
  std::optional<std::uint64_t> seed{};           ///< that shuffles the candidates
  std::optional<std::uint64_t> discrepancies{};  ///< how often a path leaves the first choice

  // How much of it is walked.
  std::optional<std::uint64_t> threshold{};  ///< on the moves made plus `movesLeft()`
  std::optional<std::uint64_t> budget{};     ///< in nodes

  // What the next round is made from.
  std::uint64_t nodes = 0;         ///< so far, under a threshold or a budget
  std::uint64_t leastCut = noCut;  ///< the least value that passed the threshold or discrepancies
  std::vector<std::uint64_t> terms{};

  // For a problem that learns.
  std::optional<Lesson> lesson{};  ///< of the rounds before, which shapes this tree
  Weights deadEnds{};              ///< so far, under a budget

  bool hasTreeOf(const Round& other) const {
    return betterThan == other.betterThan && seed == other.seed &&
           discrepancies == other.discrepancies && (!lesson || number == other.number);
  }
  std::uint64_t nodesLeft() const { return budget ? *budget - std::min(*budget, nodes) : noCut; }
  bool operator==(const Round&) const = default;
};

/// A solution, named by its path in the tree of the round that found it.
struct SolutionPath {
  Round round;
  Path path;

  bool operator==(const SolutionPath&) const = default;
};

}  // namespace backtrack
