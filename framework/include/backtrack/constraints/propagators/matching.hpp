// All-different in full, after Régin: a value stays only if some matching of all the variables to
// different values uses it.
#pragma once

#include <backtrack/constraints/kernel/domains.hpp>
#include <backtrack/constraints/propagators/digraph.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace backtrack::csp {

/// It only holds scratch space, so one serves all the constraints of a thread.
class Matching {
 public:
  /// The values, each plus its offset, must lie in `all`. The hints hold the last matching.
  bool narrow(Domains& domains, std::span<const Variable> variables,
              std::span<const std::int64_t> offsets, Range all, Slot hints) {
    const int count = static_cast<int>(variables.size());
    owners_.assign(all.most - all.least + 1, nobody);
    const auto ownerOf = [&](int i, std::int64_t value) -> int& {
      return owners_[value + offsets[i] - all.least];
    };

    // Most of the last matching still fits, and only the rest is matched anew.
    unmatched_.clear();
    for (int i = 0; i < count; ++i) {
      const std::int64_t value = domains.hint(hints + i);
      if (domains.contains(variables[i], value) && ownerOf(i, value) == nobody) {
        ownerOf(i, value) = i;
      } else {
        unmatched_.push_back(i);
      }
    }
    for (const int i : unmatched_) {
      if (!augment(domains, variables, hints, i, ownerOf)) return false;
    }

    // Each variable points to the owner of each of its values. One more node owns the free values,
    // and points to every variable. An arc on a cycle can be swapped into the matching.
    const int ownerOfFree = count;
    graph_.clear();
    for (int i = 0; i < count; ++i) {
      for (const Value value : domains.values(variables[i])) {
        const int owner = ownerOf(i, value);
        graph_.addArc(owner == nobody ? ownerOfFree : owner);
      }
      graph_.endNode();
    }
    for (int i = 0; i < count; ++i) graph_.addArc(i);
    graph_.endNode();

    const std::span<const int> component = graph_.components();
    for (int i = 0; i < count; ++i) {
      for (const Value value : domains.values(variables[i])) {
        const int owner = ownerOf(i, value);
        if (owner != nobody && component[owner] != component[i])
          domains.remove(variables[i], value);
      }
    }
    return true;
  }

 private:
  static constexpr int nobody = -1;

  struct Edge {
    int variable;
    Value value;
  };

  /// Looks, breadth first, for an augmenting path: a chain of variables that each can take the
  /// value of the next, and of which the last can take a free value.
  bool augment(Domains& domains, std::span<const Variable> variables, Slot hints, int start,
               const auto& ownerOf) {
    const auto match = [&](Edge edge) {
      ownerOf(edge.variable, edge.value) = edge.variable;
      domains.hint(hints + edge.variable) = edge.value;
    };
    reachedBy_.assign(variables.size(), {nobody, 0});
    reachedBy_[start].variable = start;
    queue_.assign(1, start);
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      const int i = queue_[next];
      for (const Value value : domains.values(variables[i])) {
        const int owner = ownerOf(i, value);
        if (owner == nobody) {
          match({i, value});
          for (int moved = i; moved != start; moved = reachedBy_[moved].variable)
            match(reachedBy_[moved]);
          return true;
        }
        if (reachedBy_[owner].variable != nobody) continue;
        reachedBy_[owner] = {i, value};
        queue_.push_back(owner);
      }
    }
    return false;
  }

  std::vector<int> owners_;
  std::vector<int> unmatched_;
  std::vector<int> queue_;
  std::vector<Edge> reachedBy_;  // for each variable, another one that wants its value
  Digraph graph_;
};

}  // namespace backtrack::csp
