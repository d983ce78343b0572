// The color split with a plan and a counter of the caller's choice. `SplitQueens` picks its own.
#pragma once

#include <backtrack/calls.hpp>
#include <backtrack/problems/queens/split.hpp>

#include <cstdint>
#include <random>
#include <vector>

#include "queens/split/answers.hpp"

namespace backtrack::detail::split {

void visitTerms(const Plan& plan, const auto& visit, const std::vector<int>& below = {}) {
  Answers<Term> terms(plan, [&plan](Plan::Path path, Counter&) { return plan.term(path); });
  for (const int move : below) terms.apply(move);
  forEach(terms, visit);
}

inline std::uint64_t sumOfTerms(const Plan& plan, const Lists& lists = Lists()) {
  Counter counter(lists);
  std::uint64_t total = 0;
  visitTerms(plan, [&](const Term& term) { total += counter.count(term); });
  return total;
}

inline Plan emptyPlan(int n, Grain grain = {}) {
  return {QueensBoard(n), SplitQueens::latestRevision, grain};
}

inline Term randomTerm(const Plan& plan, int balance, std::mt19937& random) {
  std::vector<int> path{balance};
  while (path.size() < plan.levels().size()) {
    const int children = plan.children(path);
    if (children > 0) {
      path.push_back(static_cast<int>(random() % children));
    } else {
      path.resize(1);
    }
  }
  return plan.term(path);
}

}  // namespace backtrack::detail::split
