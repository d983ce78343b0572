// Says why an entry of the log was made, or why there is a conflict. Explanations are lazy: none is
// worked out before the analysis of a conflict asks for it.
#pragma once

#include <backtrack/constraints/kernel/reason.hpp>
#include <backtrack/constraints/learning/propagation.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <vector>

namespace backtrack::csp {

/// Both calls append premises to a list. None of these holds at the root, and none is a gap.
class Explainer {
 public:
  explicit Explainer(const Propagation& state) : state_(state), log_(state.log()) {}

  void explainConflict(std::vector<Premise>& premises) const {
    const std::size_t first = premises.size();
    askCause(state_.conflict().value(), log_.size(), std::nullopt, premises);
    replaceGaps(premises, first);
  }

  /// The atom may be weaker than that of its entry, and then fewer premises may do.
  void explain(Premise fact, std::vector<Premise>& premises) const {
    const std::size_t first = premises.size();
    const ChangeLog::Entry& entry = log_[fact.position];
    const Variable x = fact.atom.variable;
    if (entry.cause.kind == Cause::Kind::fixing) {
      const Atom fixing = equalTo(x, log_.minBefore(x, ChangeLog::never));
      premises.push_back({fixing, log_.positionOf(fixing)});
    } else if (entry.cause.kind == Cause::Kind::domain) {
      explainByDomain(fact, premises);
    } else {
      askCause(entry.cause, fact.position, !fact.atom, premises);
    }
    replaceGaps(premises, first);
  }

 private:
  void askCause(Cause cause, ChangeLog::Position end, std::optional<Atom> assumption,
                std::vector<Premise>& premises) const {
    if (cause.kind == Cause::Kind::clause) {
      addFalseLiterals(cause.index, premises);
      return;
    }
    const Propagator& constraint = state_.propagator(cause.index);
    const std::size_t first = premises.size();
    Reason reason(log_, end, assumption, premises);
    if (constraint.explainFailure(reason)) return;
    premises.resize(first);
    for (const Variable x : constraint.scope()) reason.addDomain(x);
  }

  void addFalseLiterals(ClauseList::Ref clause, std::vector<Premise>& premises) const {
    const AtomTable& atoms = state_.atoms();
    for (const Lit lit : state_.clauses().literals(clause)) {
      if (atoms.isFalse(lit) && log_[atoms.positionOf(lit)].level > 0)
        premises.push_back({atoms.atomOf(!lit), atoms.positionOf(lit)});
    }
  }

  /// With the opposite assumed, a bound leaves only holes up to the bound before it.
  void explainByDomain(Premise fact, std::vector<Premise>& premises) const {
    const Variable x = fact.atom.variable;
    Reason reason(log_, fact.position, !fact.atom, premises);
    reason.addDomain(x);
  }

  /// A gap follows from the domains that its propagator saw.
  void replaceGaps(std::vector<Premise>& premises, std::size_t first) const {
    const auto isGap = [this](const Premise& premise) {
      return premise.atom.relation == Atom::Relation::notEqual && log_[premise.position].isGap();
    };
    const auto added = [&] { return premises.begin() + static_cast<std::ptrdiff_t>(first); };
    if (std::none_of(added(), premises.end(), isGap)) return;
    std::set<ChangeLog::Position> replaced;
    for (std::size_t i = first; i < premises.size(); ++i) {
      const ChangeLog::Position position = premises[i].position;
      if (!isGap(premises[i]) || !replaced.insert(position).second) continue;
      Reason reason(log_, position, std::nullopt, premises);
      for (const Variable x : state_.propagator(log_[position].cause.index).scope())
        reason.addDomain(x);
    }
    premises.erase(std::remove_if(added(), premises.end(), isGap), premises.end());
  }

  const Propagation& state_;
  const ChangeLog& log_;
};

}  // namespace backtrack::csp
