// The clauses, and unit propagation on them with two watched literals.
#pragma once

#include <backtrack/constraints/learning/atom_table.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace backtrack::csp {

/// Clauses in one array. Each is a header and then its literals, and is named by where it begins.
class ClauseList {
 public:
  using Ref = std::uint32_t;

  /// The *glue* of a learned clause is the number of levels among its literals when it was learned.
  Ref add(std::span<const Lit> literals, std::uint32_t glue = 0, std::uint32_t lastUse = 0) {
    const Ref clause = end();
    words_.insert(words_.end(),
                  {Lit{static_cast<std::uint32_t>(literals.size())}, Lit{glue}, Lit{lastUse}});
    words_.insert(words_.end(), literals.begin(), literals.end());
    return clause;
  }

  void clear() { words_.clear(); }

  Ref end() const { return static_cast<Ref>(words_.size()); }
  Ref after(Ref clause) const { return clause + headerSize + size(clause); }

  std::uint32_t size(Ref clause) const { return codeOf(words_[clause]); }
  std::uint32_t glue(Ref clause) const { return codeOf(words_[clause + glueWord]); }
  std::uint32_t lastUse(Ref clause) const { return codeOf(words_[clause + useWord]); }
  void setLastUse(Ref clause, std::uint32_t time) { words_[clause + useWord] = Lit{time}; }

  std::span<Lit> literals(Ref clause) {
    return {words_.data() + clause + headerSize, size(clause)};
  }
  std::span<const Lit> literals(Ref clause) const {
    return {words_.data() + clause + headerSize, size(clause)};
  }

 private:
  static constexpr Ref glueWord = 1;
  static constexpr Ref useWord = 2;
  static constexpr Ref headerSize = 3;

  std::vector<Lit> words_;
};

/// The first two literals of a clause are watched. Nothing follows from it until one of them is
/// false, so only then is it looked at.
class WatchedClauses {
 public:
  using Ref = ClauseList::Ref;

  ClauseList& list() { return list_; }
  const ClauseList& list() const { return list_; }

  /// Counts the watches and literals that were looked at.
  std::uint64_t visits() const { return visits_; }

  /// It keeps the memory, which the next epoch needs again.
  void clear() {
    list_.clear();
    for (std::vector<Watch>& watches : watches_) watches.clear();
    visits_ = 0;
  }

  /// The clause must have at least two literals.
  Ref add(std::span<const Lit> literals, std::uint32_t glue, std::uint32_t lastUse) {
    for (const Lit lit : literals) {
      if (codeOf(lit) >= watches_.size()) watches_.resize(2 * (numberOf(lit) + 1));
    }
    const Ref clause = list_.add(literals, glue, lastUse);
    const bool isPair = literals.size() == 2;
    watches_[codeOf(literals[0])].push_back({literals[1], clause, isPair});
    watches_[codeOf(literals[1])].push_back({literals[0], clause, isPair});
    return clause;
  }

  /// Visits the clauses that watch a literal which has become false. It calls `imply(lit, clause)`
  /// where one literal is left, and returns a clause that has none.
  std::optional<Ref> propagate(Lit falsified, const AtomTable& atoms, const auto& imply) {
    if (codeOf(falsified) >= watches_.size()) return std::nullopt;
    std::vector<Watch>& watches = watches_[codeOf(falsified)];
    visits_ += watches.size();
    std::optional<Ref> broken;
    auto kept = watches.begin();
    auto next = watches.begin();
    for (const auto end = watches.end(); next != end && !broken; ++next) {
      Watch watch = *next;
      if (!atoms.isTrue(watch.blocker)) {
        if (!watch.isPair && movesAway(watch, falsified, atoms)) continue;
        // The blocker is now the only literal that may not be false.
        if (atoms.isFalse(watch.blocker)) {
          broken = Ref{watch.clause};
        } else if (!atoms.isTrue(watch.blocker)) {
          imply(watch.blocker, Ref{watch.clause});
        }
      }
      *kept = watch;
      ++kept;
    }
    watches.erase(kept, next);
    return broken;
  }

 private:
  struct Watch {
    Lit blocker;  ///< another literal of the clause; while it is true, the clause need not be read
    Ref clause : 31;
    Ref isPair : 1;
  };

  /// Makes the other watched literal the blocker. Unless that is true, it looks for a third literal
  /// that is not false, and returns whether the watch has gone there.
  bool movesAway(Watch& watch, Lit falsified, const AtomTable& atoms) {
    const std::span<Lit> literals = list_.literals(watch.clause);
    if (literals[0] == falsified) std::swap(literals[0], literals[1]);
    watch.blocker = literals[0];
    if (atoms.isTrue(watch.blocker)) return false;
    std::size_t i = 2;
    while (i < literals.size() && atoms.isFalse(literals[i])) ++i;
    visits_ += i;
    if (i == literals.size()) return false;
    std::swap(literals[1], literals[i]);
    watches_[codeOf(literals[1])].push_back(watch);
    return true;
  }

  ClauseList list_;
  std::vector<std::vector<Watch>> watches_;  // by literal
  std::uint64_t visits_ = 0;
};

}  // namespace backtrack::csp
