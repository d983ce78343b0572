// From the learner's Knowledge to its working state at the start of an epoch, and back at the end.
// The way back is also where clauses are forgotten.
#pragma once

#include <backtrack/constraints/learning/activity.hpp>
#include <backtrack/constraints/learning/knowledge.hpp>
#include <backtrack/constraints/learning/propagation.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

namespace backtrack::csp {

/// Only the atoms of a variable with fewer values than this get a number without being in a clause.
/// Every change of a bound visits the numbered atoms that it passes.
inline bool hasFewAtoms(const ChangeLog& log, Variable x) {
  constexpr Value maxWidth = 1000;
  return log.start().max(x) - log.start().min(x) < maxWidth;
}

/// The state must be fresh from `reset`.
inline void recall(const Knowledge& knowledge, const Encoding& encoding, Propagation& state,
                   Activities& activities) {
  const Domains& start = encoding.domains();
  const auto keepsMeaning = [&](Atom atom) {
    if (!encoding.isOwnBoolean(atom.variable)) return true;
    return knowledge.encoding == encoding.fingerprint() &&
           atom.variable.index < start.variableCount();
  };
  for (const Atom fact : knowledge.facts) {
    if (keepsMeaning(fact)) state.addFact(fact);
  }
  const ClauseList& stated = encoding.clauses();
  for (ClauseList::Ref clause = 0; clause != stated.end(); clause = stated.after(clause))
    state.addRootClause(stated.literals(clause), 0, 0);

  // Better propagators than those of the run that wrote a checkpoint may decide an atom at once.
  std::vector<std::optional<Lit>> numbered;
  for (const auto& [atom, activity, phase] : knowledge.atoms) {
    numbered.emplace_back();
    if (!keepsMeaning(atom) || start.holds(atom) || start.holds(!atom)) continue;
    const Lit lit = state.intern(state.log().normalized(atom));
    numbered.back() = lit;
    activities.raise(numberOf(lit), activity);
    activities.reopen(numberOf(lit), phase);
  }
  const ClauseList& learned = knowledge.clauses;
  std::vector<Lit> literals;
  for (ClauseList::Ref clause = 0; clause != learned.end(); clause = learned.after(clause)) {
    literals.clear();
    for (const Lit stored : learned.literals(clause)) {
      if (const std::optional<Lit> lit = numbered[numberOf(stored)])
        literals.push_back(isNegated(stored) ? !*lit : *lit);
    }
    if (literals.size() == learned.size(clause))
      state.addRootClause(literals, learned.glue(clause), learned.lastUse(clause));
  }
}

/// Returns the atoms that hold at the root, and did not at the start.
inline std::vector<Atom> factsOf(const Propagation& state) {
  const ChangeLog& log = state.log();
  std::vector<Atom> facts;
  for (Variable x; x.index < log.start().variableCount(); ++x.index) {
    const auto [least, most] = log.rootBounds(x);
    if (least > log.start().min(x)) facts.push_back(atLeast(x, least));
    if (most < log.start().max(x)) facts.push_back(atMost(x, most));
    log.forEachHole(x, {least, most}, log.size(),
                    [&](ChangeLog::Position hole) { facts.push_back(log[hole].atom); });
  }
  return facts;
}

/// Returns the learned clauses that are worth keeping: those with little glue, and then those that
/// were used last. Their number grows with the conflicts, so that every proof is found in the end.
inline std::vector<ClauseList::Ref> usefulClauses(const Propagation& state,
                                                  std::uint64_t conflicts) {
  constexpr std::uint32_t littleGlue = 3;
  constexpr double clausesAtFirst = 3000;
  constexpr double clausesPerRoot = 20;  // for each unit of the square root of the conflicts
  constexpr std::size_t literalsPerClause = 60;
  const ClauseList& clauses = state.clauses();
  const auto isTrue = [&](Lit lit) { return state.atoms().isTrue(lit); };
  std::vector<ClauseList::Ref> useful;
  for (ClauseList::Ref clause = 0; clause != clauses.end(); clause = clauses.after(clause)) {
    if (clauses.glue(clause) > 0 && std::ranges::none_of(clauses.literals(clause), isTrue))
      useful.push_back(clause);
  }
  const auto worth = [&](ClauseList::Ref clause) {
    return std::tuple(clauses.glue(clause) <= littleGlue, clauses.lastUse(clause), clause);
  };
  std::ranges::sort(useful, std::ranges::greater{}, worth);
  const auto maxClauses = static_cast<std::size_t>(
      clausesAtFirst + clausesPerRoot * std::sqrt(static_cast<double>(conflicts)));
  std::size_t kept = 0;
  std::size_t literals = 0;
  for (; kept < useful.size() && kept < 2 * maxClauses && literals < literalsPerClause * maxClauses;
       ++kept)
    literals += clauses.size(useful[kept]);
  useful.resize(kept);
  std::ranges::sort(useful);
  return useful;
}

/// The state must be at the root. It fills in the facts, atoms and clauses.
inline void memorize(const Propagation& state, const Activities& activities, Knowledge& knowledge) {
  const AtomTable& atoms = state.atoms();
  const ClauseList& clauses = state.clauses();
  knowledge.facts = factsOf(state);
  constexpr std::uint32_t unnumbered = UINT32_MAX;
  std::vector<std::uint32_t> newNumbers(atoms.size(), unnumbered);
  const auto renumbered = [&](Lit lit) {
    const std::uint32_t number = numberOf(lit);
    if (newNumbers[number] == unnumbered) {
      newNumbers[number] = static_cast<std::uint32_t>(knowledge.atoms.size());
      knowledge.atoms.push_back(
          {atoms.atomOf(litOf(number, false)), activities.of(number), activities.phaseOf(number)});
    }
    return litOf(newNumbers[number], isNegated(lit));
  };
  for (std::uint32_t number = 0; number < atoms.size(); ++number) {
    const Lit lit = litOf(number, false);
    const bool isActive = activities.of(number) > 0 && atoms.isOpen(lit);
    if (isActive && hasFewAtoms(state.log(), atoms.atomOf(lit).variable)) renumbered(lit);
  }
  std::vector<Lit> literals;
  for (const ClauseList::Ref clause : usefulClauses(state, knowledge.pace.conflicts)) {
    literals.clear();
    for (const Lit lit : clauses.literals(clause)) literals.push_back(renumbered(lit));
    knowledge.clauses.add(literals, clauses.glue(clause), clauses.lastUse(clause));
  }
}

}  // namespace backtrack::csp
