// The color split with a plan and a counter of the caller's choice. `SplitQueens` picks its own.
#pragma once

#include <backtrack/calls.hpp>

#include <cstdint>
#include <memory>
#include <ranges>
#include <vector>

#include "queens/split/counter.hpp"
#include "queens/split/plan.hpp"

namespace backtrack::detail::split {

/// The problem whose solutions are the paths to a plan's terms.
struct TermPaths {
  const Plan* plan;
  std::vector<int> path{};

  auto candidates() const { return std::views::iota(0, plan->children(path)); }
  void apply(int move) { path.push_back(move); }
  void undo(int /*move*/) { path.pop_back(); }
  bool isComplete() const { return path.size() == Plan::levels; }
};

void visitTerms(const Plan& plan, const auto& visit) {
  forEach(TermPaths{&plan}, [&](const std::vector<int>& path) { visit(plan.term(path)); });
}

inline std::uint64_t sumOfTerms(const Plan& plan, Counter&& counter) {
  std::shared_ptr<const EvenRows> kept;
  std::uint64_t total = 0;
  visitTerms(plan, [&](const Term& term) { total += counter.count(term, kept); });
  return total;
}

}  // namespace backtrack::detail::split
