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
  Value value = 0;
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
    return domains.removeBelow(variable, value + 1);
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

  bool operator==(const Decision& other) const {
    return variable.index == other.variable.index && value == other.value &&
           relation == other.relation && isRightBranch == other.isRightBranch;
  }
};

/// How far the search has come: all variables of earlier stages are fixed, and so are those of this
/// stage before the one at `first`.
struct StagePosition {
  std::uint32_t stage = 0;
  std::uint32_t first = 0;
  std::uint32_t nextHint = 0;  ///< the hints before it are not to be taken ahead of the stages
};

/// The decisions from the root to a node. Everything to the left of them has been searched.
using DecisionPath = std::vector<Decision>;

}  // namespace backtrack::csp
