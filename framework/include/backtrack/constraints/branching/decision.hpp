// A move of the Solver. Each node has two: a decision, its left branch, and then the negation of
// that, its right branch.
#pragma once

#include <backtrack/constraints/kernel/atom.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace backtrack::csp {

struct Decision : Atom {
  Decision() = default;
  Decision(Variable x, Value v, Relation r = Relation::equal) : Atom(x, v, r) {}
  explicit Decision(Atom atom, bool isRight = false) : Atom(atom), isRightBranch(isRight) {}

  Decision negation() const { return Decision(!*this, !isRightBranch); }

  std::string_view symbol() const {
    return std::array{"=", "!=", "<=", ">"}.at(static_cast<std::size_t>(relation));
  }

  bool operator==(const Decision&) const = default;

  bool isRightBranch = false;  ///< then everything below the left branch has been searched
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
