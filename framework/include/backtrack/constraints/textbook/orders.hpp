// The textbook's orders: minimum remaining values and degree for variables, and the least
// constraining value.
#pragma once

#include <backtrack/constraints/model/model.hpp>
#include <backtrack/constraints/textbook/heuristics.hpp>
#include <backtrack/constraints/textbook/inference.hpp>
#include <backtrack/set_bits.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace backtrack::csp {

/// Counts the values of x that fit the assignments so far, without removing any.
inline int countConsistent(const Model& model, const Domains& domains, Variable x) {
  int count = 0;
  for (const Value value : domains.values(x)) {
    if (findConflict(model, domains, {x, value}) == nullptr) ++count;
  }
  return count;
}

/// Counts the unassigned neighbors of x, each once for every constraint that they share.
inline std::ptrdiff_t countUnassignedNeighbors(const Model& model, const Domains& domains,
                                               Variable x) {
  std::ptrdiff_t neighbors = 0;
  for (const Model::Link& link : model.links(x))
    neighbors += link.constraint->unassignedCount(domains) - 1;
  return neighbors;
}

inline Variable firstUnassigned(const Domains& domains) {
  std::uint32_t word = 0;
  while (domains.unassigned()[word] == 0) ++word;
  return {64 * word + *SetBits(domains.unassigned()[word])};
}

Variable firstUnassignedWithLeast(const Domains& domains, const auto& keyOf) {
  Variable best;
  std::int64_t least = INT64_MAX;
  for (std::uint32_t word = 0; word < domains.unassigned().size(); ++word) {
    for (const int bit : SetBits(domains.unassigned()[word])) {
      // This has no branch, because the processor could not predict it.
      const Variable x{64 * word + bit};
      const std::int64_t key = keyOf(x);
      best = key < least ? x : best;
      least = std::min(key, least);
    }
  }
  return best;
}

/// Some variable must be unassigned.
inline Variable chooseVariable(const Model& model, const Domains& domains, Heuristics heuristics) {
  if (heuristics.variableOrder == VariableOrder::input) return firstUnassigned(domains);
  const bool isFiltered = heuristics.inference != Inference::none;
  const auto remainingValues = [&](Variable x) {
    return isFiltered ? domains.size(x) : countConsistent(model, domains, x);
  };
  const Variable tightest = firstUnassignedWithLeast(domains, remainingValues);
  if (heuristics.variableOrder == VariableOrder::mrv) return tightest;
  const Value fewest = remainingValues(tightest);
  return firstUnassignedWithLeast(domains, [&](Variable x) -> std::int64_t {
    if (remainingValues(x) != fewest) return INT64_MAX;
    return -countUnassignedNeighbors(model, domains, x);
  });
}

/// Counts the values that forward checking would remove after the move. Emptying a domain counts as
/// more than any number of them.
inline Value countRuledOut(const Model& model, Domains& domains, Assignment move) {
  const std::size_t beforeMove = domains.mark();
  domains.keepOnly(move.variable, move.value);
  domains.setAssigned(move.variable, true);
  const std::size_t afterMove = domains.mark();
  const bool fails = checkForward(model, domains, move.variable) != nullptr;
  Wide removed = 0;
  for (std::size_t change = afterMove; change < domains.mark(); ++change)
    removed += domains.removedBy(change);
  domains.setAssigned(move.variable, false);
  domains.restore(beforeMove);
  return fails ? INT64_MAX : saturated(removed);
}

/// Sorts the moves of one variable, with ties in ascending order. The domains end as they began.
inline void sortLeastConstraining(const Model& model, Domains& domains,
                                  std::span<Assignment> moves) {
  std::vector<std::pair<Value, Value>> ranked;
  for (const Assignment move : moves)
    ranked.emplace_back(countRuledOut(model, domains, move), move.value);
  std::ranges::sort(ranked);
  for (std::size_t i = 0; i < moves.size(); ++i) moves[i].value = ranked[i].second;
}

}  // namespace backtrack::csp
