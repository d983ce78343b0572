// Mackworth's AC-3 as textbooks give it: a queue of arcs, of which one at a time is revised. The
// Scheduler gets to the same domains far sooner; this is for watching, and for counting checks.
//
//   backtrack::csp::Ac3 ac3(model, domains);
//   ac3.addAllArcs();
//   const Propagator* broken = ac3.run();
#pragma once

#include <backtrack/constraints/model/model.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <set>
#include <vector>

namespace backtrack::csp {

/// One variable of a constraint, whose values need support from the others.
struct Arc {
  const Propagator* constraint;
  std::size_t position;

  Variable variable() const { return constraint->scope()[position]; }

  /// The constraint must be on two variables.
  Variable otherVariable() const { return constraint->scope()[1 - position]; }

  auto operator<=>(const Arc&) const = default;
};

class Ac3 {
 public:
  /// It is told of each arc once that is revised and the queue is up to date.
  using OnRevision = std::function<void(Arc arc, const std::vector<Value>& removed)>;

  Ac3(const Model& model, Domains& domains) : model_(model), domains_(domains) {}

  void addAllArcs() {
    for (Variable x; x.index < domains_.variableCount(); ++x.index) {
      for (const auto& [constraint, position] : model_.links(x)) add({constraint, position});
    }
  }

  /// Queues the arcs that may have lost support now that x has lost values. If the cause was a
  /// constraint with one other variable, those values supported nothing in that variable.
  void addArcsTo(Variable x, const Propagator* cause = nullptr) {
    for (const auto& [constraint, position] : model_.links(x)) {
      if (constraint == cause && cause->scope().size() == 2) continue;
      for (std::size_t other = 0; other < constraint->scope().size(); ++other) {
        if (other != position) add({constraint, other});
      }
    }
  }

  /// Returns the constraint that has emptied a domain, or null.
  const Propagator* run(const OnRevision& onRevision = {}) {
    while (!queue_.empty()) {
      const Arc arc = queue_.front();
      queue_.pop_front();
      queued_.erase(arc);
      const Variable x = arc.variable();
      const std::vector<Value> removed = unsupportedValues(arc);
      for (const Value value : removed) domains_.remove(x, value);
      if (!removed.empty() && domains_.size(x) > 0) addArcsTo(x, arc.constraint);
      if (onRevision) onRevision(arc, removed);
      if (domains_.size(x) == 0) return arc.constraint;
    }
    return nullptr;
  }

  const std::deque<Arc>& queue() const { return queue_; }
  std::uint64_t checks() const { return checks_; }

 private:
  /// Trying every pair takes quadratic time, so it is done only against this many values.
  static constexpr int maxPartners = 1000;

  void add(Arc arc) {
    if (domains_.isAssigned(arc.variable())) return;
    const bool isNew = queued_.insert(arc).second;
    if (isNew) queue_.push_back(arc);
  }

  std::vector<Value> unsupportedValues(Arc arc) {
    const Variable x = arc.variable();
    std::vector<Value> values;
    for (const Value value : domains_.values(x)) values.push_back(value);
    const bool isBinary = arc.constraint->scope().size() == 2;
    if (isBinary && domains_.size(arc.otherVariable()) <= maxPartners) {
      std::erase_if(values, [&](Value value) { return hasPartner(arc, value); });
      return values;
    }
    // There are too many tuples to try. The constraint reasons in its own way, which is then taken
    // back, because a revision may narrow only x.
    checks_ += values.size();
    const std::size_t mark = domains_.mark();
    if (propagateFromOthers(arc))
      std::erase_if(values, [&](Value value) { return domains_.contains(x, value); });
    domains_.restore(mark);
    return values;
  }

  bool hasPartner(Arc arc, Value value) {
    std::array pair{value, value};
    for (const Value partner : domains_.values(arc.otherVariable())) {
      pair[1 - arc.position] = partner;
      ++checks_;
      if (arc.constraint->holds(pair)) return true;
    }
    return false;
  }

  bool propagateFromOthers(Arc arc) {
    const std::vector<Variable>& scope = arc.constraint->scope();
    for (std::size_t other = 0; other < scope.size(); ++other) {
      if (other == arc.position && scope.size() > 1) continue;
      if (arc.constraint->waitsUntilFixed() && !domains_.isFixed(scope[other])) continue;
      if (!arc.constraint->propagate(domains_, other)) return false;
    }
    return true;
  }

  const Model& model_;
  Domains& domains_;
  std::deque<Arc> queue_;
  std::set<Arc> queued_;
  std::uint64_t checks_ = 0;
};

}  // namespace backtrack::csp
