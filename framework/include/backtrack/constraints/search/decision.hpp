// A move of the Solver. Each node has two: a decision, its left branch, and then the negation of
// that, its right branch.
#pragma once

#include <backtrack/constraints/kernel/domains.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace backtrack::csp {

struct Decision {
  /// Each differs from its negation only in the lowest bit.
  enum class Relation : std::uint8_t { equal, notEqual, atMost, above };

  Variable variable;
  int value = 0;
  Relation relation = Relation::equal;
  bool isRightBranch = false;  ///< then everything below the left branch has been searched

  Decision negation() const {
    const auto opposite = static_cast<Relation>(static_cast<int>(relation) ^ 1);
    return {variable, value, opposite, !isRightBranch};
  }

  /// Returns whether a value is left.
  bool impose(Domains& domains) const {
    if (relation == Relation::equal) return domains.keepOnly(variable, value);
    if (relation == Relation::notEqual) return domains.remove(variable, value);
    if (relation == Relation::atMost) return domains.removeAbove(variable, value);
    return domains.removeBelow(variable, std::int64_t{value} + 1);
  }

  /// Returns whether imposing it would change nothing.
  bool holds(const Domains& domains) const {
    if (relation == Relation::equal)
      return domains.isFixed(variable) && domains.min(variable) == value;
    if (relation == Relation::notEqual) return !domains.contains(variable, value);
    if (relation == Relation::atMost) return domains.max(variable) <= value;
    return domains.min(variable) > value;
  }

  std::string_view symbol() const {
    return std::array{"=", "!=", "<=", ">"}.at(static_cast<std::size_t>(relation));
  }

  // A Lesson holds a decision as one number, whose lowest 32 bits are the value. Checkpoints store
  // these numbers, so the layout must not change.
  static constexpr int branchShift = 32;
  static constexpr int relationShift = 33;
  static constexpr int variableShift = 35;

  std::uint64_t packed() const {
    std::uint64_t bits = static_cast<std::uint32_t>(value);
    bits |= std::uint64_t{isRightBranch} << branchShift;
    bits |= static_cast<std::uint64_t>(relation) << relationShift;
    bits |= std::uint64_t{variable.index} << variableShift;
    return bits;
  }

  static Decision unpacked(std::uint64_t bits) {
    return {.variable = {static_cast<std::uint32_t>(bits >> variableShift)},
            .value = static_cast<int>(bits),
            .relation = static_cast<Relation>(bits >> relationShift & 0b11),
            .isRightBranch = (bits >> branchShift & 1) != 0};
  }

  bool operator==(const Decision& other) const { return packed() == other.packed(); }
};

/// How far the search has come: all variables of earlier stages are fixed, and so are those of this
/// stage before the one at `first`.
struct StagePosition {
  std::uint32_t stage = 0;
  std::uint32_t first = 0;
};

/// The decisions from the root to a node. Everything to the left of them has been searched.
using DecisionPath = std::vector<Decision>;

}  // namespace backtrack::csp
