// How to search a model: how much to infer, which variable to take next, and which value first.
//
//   backtrack::csp::Satisfaction(model, {.inference = backtrack::csp::Inference::forward,
//                                        .variableOrder = backtrack::csp::VariableOrder::input});
#pragma once

#include <backtrack/constraints/inference.hpp>
#include <backtrack/constraints/model.hpp>
#include <backtrack/constraints/search/plan.hpp>
#include <backtrack/set_bits.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

namespace backtrack::csp {

enum class Inference : std::uint8_t {
  none,     ///< test each value against the assignments so far
  forward,  ///< remove the values that an assignment rules out
  arc,      ///< go on removing until every value has support; bounds only, for linear sums
  ac3,      ///< the same by the textbook's queue of arcs, which is slower and can be traced
};

struct Heuristics {
  Inference inference = Inference::arc;
  VariableOrder variableOrder = VariableOrder::mrv;
  ValueOrder valueOrder = ValueOrder::ascending;
};

/// The values of x that fit the assignments so far, counted without removing any.
inline int countConsistent(const Model& model, const Domains& domains, Variable x) {
  int count = 0;
  for (const int value : domains.values(x)) {
    if (findConflict(model, domains, {x, value}) == nullptr) ++count;
  }
  return count;
}

/// The unassigned neighbors of x, each once for every constraint that they share.
inline std::ptrdiff_t degree(const Model& model, const Domains& domains, Variable x) {
  std::ptrdiff_t neighbors = 0;
  for (const Model::Link& link : model.links(x)) {
    neighbors += link.constraint->unassignedCount(domains) - 1;
  }
  return neighbors;
}

/// The first of the unassigned variables with the least key.
Variable firstWithLeast(const Domains& domains, const auto& key) {
  Variable best;
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  for (std::uint32_t word = 0; word < domains.unassigned().size(); ++word) {
    for (const int bit : SetBits(domains.unassigned()[word])) {
      const Variable x{64 * word + bit};
      const std::int64_t candidate = key(x);
      best = candidate < least ? x : best;
      least = std::min(candidate, least);
    }
  }
  return best;
}

inline Variable firstUnassigned(const Domains& domains) {
  std::uint32_t word = 0;
  while (domains.unassigned()[word] == 0) ++word;
  return {64 * word + *SetBits(domains.unassigned()[word])};
}

/// Some variable must be unassigned.
inline Variable chooseVariable(const Model& model, const Domains& domains, Heuristics heuristics) {
  if (heuristics.variableOrder == VariableOrder::input) return firstUnassigned(domains);
  const bool isFiltered = heuristics.inference != Inference::none;
  const auto remaining = [&](Variable x) {
    return isFiltered ? domains.size(x) : countConsistent(model, domains, x);
  };
  const Variable tightest = firstWithLeast(domains, remaining);
  if (heuristics.variableOrder == VariableOrder::mrv) return tightest;
  return firstWithLeast(domains, [&, fewest = remaining(tightest)](Variable x) {
    return remaining(x) == fewest ? -degree(model, domains, x) : 1;
  });
}

/// How many values forward checking would remove after the move. Emptying a domain is the worst.
inline int countRuledOut(const Model& model, Domains& domains, Assignment move) {
  const std::size_t before = domains.mark();
  domains.keepOnly(move.variable, move.value);
  domains.setAssigned(move.variable, true);
  const std::size_t assigned = domains.mark();
  const bool fails = checkForward(model, domains, move.variable) != nullptr;
  int removed = 0;
  for (std::size_t change = assigned; change < domains.mark(); ++change) {
    removed += domains.removedBy(change);
  }
  domains.setAssigned(move.variable, false);
  domains.restore(before);
  return fails ? std::numeric_limits<int>::max() : removed;
}

/// Sorts the moves of one variable, with ties in ascending order. The domains end as they began.
inline void sortLeastConstraining(const Model& model, Domains& domains,
                                  std::span<Assignment> moves) {
  std::vector<std::pair<int, int>> ranked;
  for (const Assignment move : moves) {
    ranked.emplace_back(countRuledOut(model, domains, move), move.value);
  }
  std::ranges::sort(ranked);
  for (std::size_t i = 0; i < moves.size(); ++i) moves[i].value = ranked[i].second;
}

}  // namespace backtrack::csp
