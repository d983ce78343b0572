// The learner's domains, with the clauses and propagators that narrow them, and the log of all
// that.
#pragma once

#include <backtrack/constraints/kernel/scheduler.hpp>
#include <backtrack/constraints/learning/atom_table.hpp>
#include <backtrack/constraints/learning/clauses.hpp>
#include <backtrack/constraints/learning/encoding.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace backtrack::csp {

/// Two bounds can push each other a billion times in one node, and no log could hold that.
struct LogIsFull {};

class Propagation {
 public:
  explicit Propagation(const Encoding& encoding)
      : encoding_(encoding), scheduler_(encoding.network(), encoding.domains().variableCount()) {}

  const Domains& domains() const { return domains_; }
  const ChangeLog& log() const { return log_; }
  const AtomTable& atoms() const { return atoms_; }
  ClauseList& clauses() { return clauses_.list(); }
  const ClauseList& clauses() const { return clauses_.list(); }
  const Propagator& propagator(std::uint32_t number) const {
    return *encoding_.network().entries()[number].propagator;
  }

  std::uint32_t level() const { return log_.level(); }

  /// The clause or propagator that cannot hold, if there is one. At the root, any cause may stand
  /// here.
  const std::optional<Cause>& conflict() const { return conflict_; }

  /// The work since `reset`.
  std::uint64_t ticks() const {
    constexpr std::uint64_t ticksPerEntry = 8;
    return ticksPerEntry * (entriesCut_ + log_.size()) + clauses_.visits() + scheduler_.ticks();
  }

  void interruptBy(const detail::Interrupter* interrupter) { scheduler_.interruptBy(interrupter); }

  /// Goes back to the encoding's own domains and atoms, without any clause.
  void reset() {
    scheduler_.reset();
    domains_ = encoding_.domains();
    log_.startFrom(encoding_.domains());
    domains_.logTo(&log_);
    domains_.openQueue();
    atoms_ = encoding_.atoms();
    clauses_.clear();
    levels_.clear();
    conflict_.reset();
    propagated_ = 0;
    entriesCut_ = 0;
    scheduler_.wakeFrom(encoding_.firstAdded(), domains_);
  }

  Lit intern(Atom atom) { return atoms_.intern(atom, log_); }

  /// Lends the domains to a function that leaves them as they were.
  auto probe(const auto& function) {
    domains_.logTo(nullptr);
    domains_.closeQueue();
    const auto result = function(domains_);
    domains_.openQueue();
    domains_.logTo(&log_);
    return result;
  }

  // These two are for the root.

  void addFact(Atom atom) {
    if (!conflict_) impose(atom, {});
  }

  void addRootClause(std::span<const Lit> literals, std::uint32_t glue, std::uint32_t lastUse) {
    open_.clear();
    for (const Lit lit : literals) {
      if (atoms_.isTrue(lit)) return;
      if (!atoms_.isFalse(lit)) open_.push_back(lit);
    }
    if (open_.empty()) {
      conflict_ = Cause{};
    } else if (open_.size() == 1) {
      addFact(atoms_.atomOf(open_[0]));
    } else {
      clauses_.add(open_, glue, lastUse);
    }
  }

  /// The first literal must be open, and the second must be the latest of the others to be false.
  void addAssertingClause(std::span<const Lit> literals, std::uint32_t glue,
                          std::uint32_t lastUse) {
    Cause cause;
    if (literals.size() > 1) cause = {Cause::Kind::clause, clauses_.add(literals, glue, lastUse)};
    impose(atoms_.atomOf(literals[0]), cause);
  }

  /// The atom must be open.
  void decide(Atom atom) {
    levels_.push_back({domains_.mark(), log_.size(), atoms_.trail().size()});
    log_.openLevel();
    domains_.openQueue();
    impose(atom, {Cause::Kind::decision});
  }

  /// Clauses are the cheapest, so they go first after every change. Throws LogIsFull.
  void propagate() {
    while (!conflict_) {
      propagateClauses();
      if (conflict_ || scheduler_.isIdle(domains_)) return;
      if (!scheduler_.step(domains_, log_)) conflict_ = log_.blamed();
      atoms_.catchUp(log_);
      if (log_.size() > spareEntries + entriesPerVariable * domains_.variableCount())
        throw LogIsFull{};
    }
  }

  /// Takes back the levels above this one, and reports each literal that is then no longer true.
  void backjump(std::uint32_t level, const auto& onReopened) {
    if (level >= levels_.size()) return;
    const Level first = levels_[level];
    levels_.resize(level);
    scheduler_.clearQueues();
    domains_.restore(first.mark);
    domains_.openQueue();
    entriesCut_ += log_.size() - first.logSize;
    log_.cutTo(first.logSize, level);
    atoms_.cutTo(first.logSize, first.trailSize, onReopened);
    propagated_ = atoms_.trail().size();
    conflict_.reset();
  }

 private:
  // The log may take about 80 MB, and more for a large model.
  static constexpr std::size_t spareEntries = 2'000'000;
  static constexpr std::size_t entriesPerVariable = 16;

  /// How far everything had come before a decision.
  struct Level {
    std::size_t mark;
    ChangeLog::Position logSize;
    std::size_t trailSize;
  };

  void impose(Atom atom, Cause cause) {
    log_.blame(cause);
    if (!domains_.impose(atom)) conflict_ = cause;
    atoms_.catchUp(log_);
  }

  void propagateClauses() {
    const auto imply = [this](Lit lit, ClauseList::Ref clause) {
      impose(atoms_.atomOf(lit), {Cause::Kind::clause, clause});
    };
    for (; propagated_ < atoms_.trail().size() && !conflict_; ++propagated_) {
      const auto broken = clauses_.propagate(!atoms_.trail()[propagated_], atoms_, imply);
      if (broken) conflict_ = Cause{Cause::Kind::clause, *broken};
    }
  }

  const Encoding& encoding_;
  Scheduler scheduler_;
  Domains domains_;
  ChangeLog log_;
  AtomTable atoms_;
  WatchedClauses clauses_;
  std::vector<Level> levels_;
  std::optional<Cause> conflict_;
  std::size_t propagated_ = 0;  // of the atoms' trail
  std::uint64_t entriesCut_ = 0;
  std::vector<Lit> open_;
};

}  // namespace backtrack::csp
