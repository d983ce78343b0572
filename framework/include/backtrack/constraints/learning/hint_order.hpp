// The order in which the learner takes the hints. It takes all that it can before any other
// decision, so a hint is given up only where other hints rule it out. Those that were in the most
// conflicts come first, which settles the damaged part of an old plan before it can spread.
#pragma once

#include <backtrack/constraints/branching/brancher.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

namespace backtrack::csp {

class HintOrder {
 public:
  /// The brancher must outlive it.
  HintOrder(const Brancher& brancher, std::size_t variableCount)
      : brancher_(brancher), order_(brancher.hintedVariables().size()), conflicts_(variableCount) {
    std::iota(order_.begin(), order_.end(), 0);
  }

  void reset() { std::ranges::fill(conflicts_, 0); }

  void noteConflictOn(Variable x) {
    if (x.index < conflicts_.size()) ++conflicts_[x.index];
  }

  /// Only the root may do this, since the other nodes keep their places in the order.
  void reorder(StagePosition& root) {
    const std::vector<Variable>& hinted = brancher_.hintedVariables();
    std::ranges::sort(order_, {}, [&](std::size_t place) {
      return std::pair(-conflicts_[hinted[place].index], place);
    });
    root.nextHint = 0;
  }

  /// Moves the position to the next hint that is neither true nor false, and returns that.
  std::optional<Atom> next(const Domains& domains, StagePosition& position) const {
    for (; position.nextHint < order_.size(); ++position.nextHint) {
      const Variable x = brancher_.hintedVariables()[order_[position.nextHint]];
      const Value value = *brancher_.hintFor(x);
      if (!domains.isFixed(x) && domains.contains(x, value)) return equalTo(x, value);
    }
    return std::nullopt;
  }

 private:
  const Brancher& brancher_;
  std::vector<std::size_t> order_;       // of places among the hinted variables
  std::vector<std::int64_t> conflicts_;  // by variable, in this epoch
};

}  // namespace backtrack::csp
