// Mackworth's AC-3 as textbooks give it: a queue of arcs, of which one at a time is revised. The
// Scheduler gets to the same domains far sooner; this is for watching, and for counting checks.
//
//   backtrack::csp::Ac3 ac3(model, domains);
//   ac3.addAllArcs();
//   const Constraint* broken = ac3.run();
#pragma once

#include <backtrack/constraints/model.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <set>
#include <utility>
#include <vector>

namespace backtrack::csp {

/// One variable of a constraint, whose values need support from the others.
struct Arc {
  const Constraint* constraint;
  std::size_t position;

  Variable variable() const { return constraint->scope()[position]; }
  auto operator<=>(const Arc&) const = default;
};

class Ac3 {
 public:
  /// Hears of each arc once it is revised and the queue is up to date.
  using Listener = std::function<void(Arc arc, const std::vector<int>& removed)>;

  Ac3(const Model& model, Domains& domains) : model_(model), domains_(domains) {}

  void addAllArcs() {
    for (Variable x; x.index < domains_.variableCount(); ++x.index) {
      for (const auto& [constraint, position] : model_.links(x)) add({constraint, position});
    }
  }

  /// After x has lost values. If that was against one other variable, it took no support from it.
  void addArcsTo(Variable x, const Constraint* cause = nullptr) {
    for (const auto& [constraint, position] : model_.links(x)) {
      if (constraint == cause && cause->scope().size() == 2) continue;
      for (std::size_t other = 0; other < constraint->scope().size(); ++other) {
        if (other != position) add({constraint, other});
      }
    }
  }

  /// Returns the constraint that has emptied a domain, or null.
  const Constraint* run(const Listener& hear = {}) {
    while (!queue_.empty()) {
      const Arc arc = queue_.front();
      queue_.pop_front();
      queued_.erase(arc);
      const Variable x = arc.variable();
      const std::vector<int> removed = unsupported(arc);
      for (const int value : removed) domains_.remove(x, value);
      if (!removed.empty() && domains_.size(x) > 0) addArcsTo(x, arc.constraint);
      if (hear) hear(arc, removed);
      if (domains_.size(x) == 0) return arc.constraint;
    }
    return nullptr;
  }

  const std::deque<Arc>& queue() const { return queue_; }
  std::uint64_t checks() const { return checks_; }

 private:
  void add(Arc arc) {
    if (!domains_.isAssigned(arc.variable()) && queued_.insert(arc).second) queue_.push_back(arc);
  }

  std::vector<int> unsupported(Arc arc) {
    const std::vector<Variable>& scope = arc.constraint->scope();
    const Variable x = arc.variable();
    std::vector<int> values;
    for (const int value : domains_.values(x)) values.push_back(value);
    if (scope.size() == 2 && domains_.size(scope[1 - arc.position]) <= mostPartners) {
      std::erase_if(values, [&](int value) { return hasPartner(arc, value); });
      return values;
    }
    // Too many tuples to try. The constraint reasons in its own way, and only x's loss is kept.
    checks_ += values.size();
    const std::size_t mark = domains_.mark();
    bool survives = true;
    for (std::size_t other = 0; other < scope.size() && survives; ++other) {
      if (other == arc.position && scope.size() > 1) continue;
      if (!arc.constraint->waitsUntilFixed() || domains_.isFixed(scope[other]))
        survives = arc.constraint->propagate(domains_, other);
    }
    if (survives) std::erase_if(values, [&](int value) { return domains_.contains(x, value); });
    domains_.restore(mark);
    return values;
  }

  bool hasPartner(Arc arc, int value) {
    std::array pair{value, value};
    for (const int partner : domains_.values(arc.constraint->scope()[1 - arc.position])) {
      pair[1 - arc.position] = partner;
      ++checks_;
      if (arc.constraint->holds(pair)) return true;
    }
    return false;
  }

  static constexpr int mostPartners = 1000;

  const Model& model_;
  Domains& domains_;
  std::deque<Arc> queue_;
  std::set<Arc> queued_;
  std::uint64_t checks_ = 0;
};

}  // namespace backtrack::csp
