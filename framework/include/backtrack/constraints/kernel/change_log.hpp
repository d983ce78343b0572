// What has become true during a search, in which order, and by whose doing. The trail of the
// Domains merges a variable's changes, so conflict analysis needs this log beside it.
#pragma once

#include <backtrack/constraints/kernel/atom.hpp>
#include <backtrack/constraints/kernel/range.hpp>
#include <backtrack/values/linkage.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace backtrack::csp {

class Domains;

struct Cause {
  enum class Kind : std::uint8_t {
    decision,
    propagator,
    clause,
    fixing,  ///< a bound follows from `x = v`
    domain,  ///< a bound has moved over holes, or both bounds have met
  };

  Kind kind = Kind::decision;
  std::uint32_t index = 0;  ///< of the propagator or the clause
};

/// Each entry is one atom that was not true before it. A cause answers only for what it asked for,
/// and what follows from that within the domain has entries of its own. A variable that starts with
/// two consecutive values is *binary*, and gets a single entry, which is a bound.
class ChangeLog {
 public:
  using Position = std::uint32_t;

  static constexpr Position atRoot = 0;  ///< of an atom that was true from the start
  static constexpr Position never = UINT32_MAX;

  struct Entry {
    Atom atom;
    Value other =
        0;  ///< the bound that a bound replaces, or the last of the values that are removed
    Cause cause{};
    Position previous = atRoot;  ///< the variable's last entry with the same relation
    std::uint32_t level = 0;     ///< the number of decisions so far

    /// No atom says that many consecutive values are gone, so no clause can hold such an entry.
    bool isGap() const { return atom.relation == Atom::Relation::notEqual && other != atom.value; }
  };

  /// Empties the log. The domains must outlive it, and must not change.
  void startFrom(const Domains& start);

  const Domains& start() const { return *start_; }
  Position size() const { return static_cast<Position>(entries_.size()); }
  const Entry& operator[](Position position) const { return entries_[position]; }

  // The search says who acts, and takes entries back.

  void blame(Cause cause) { cause_ = cause; }
  Cause blamed() const { return cause_; }
  std::uint32_t level() const { return level_; }
  void openLevel() { ++level_; }
  void cutTo(Position size, std::uint32_t level);

  // The Domains call these just before they change. Once a domain is to be emptied, nothing more is
  // logged, so the log always describes domains that have values.

  void noteBounds(const Domains& domains, Variable x, Value least, Value most);
  void noteFixing(const Domains& domains, Variable x, Value value);
  void noteRemoval(const Domains& domains, Variable x, Value first, Value last);

  /// Bit i of both words stands for `from + i`.
  void noteWindow(const Domains& domains, Variable x, Value from, std::uint64_t kept,
                  std::uint64_t lost);

  // Explanations ask about the past.

  bool isBinary(Variable x) const { return histories_[x.index].isBinary; }

  /// Returns the bounds that hold without any decision.
  Range rootBounds(Variable x) const { return histories_[x.index].root; }

  Value minBefore(Variable x, Position end) const {
    const History& history = histories_[x.index];
    const Position last = lastBefore(history.lastMin, end);
    return last == atRoot ? history.root.least : entries_[last].atom.value + 1;
  }

  Value maxBefore(Variable x, Position end) const {
    const History& history = histories_[x.index];
    const Position last = lastBefore(history.lastMax, end);
    return last == atRoot ? history.root.most : entries_[last].atom.value;
  }

  /// Returns the latest entry that removes values of x. The others follow by `previous`.
  Position lastHoleBefore(Variable x, Position end) const {
    return lastBefore(histories_[x.index].lastHole, end);
  }

  /// An atom on a binary variable becomes a bound.
  Atom normalized(Atom atom) const {
    if (atom.isBound() || !isBinary(atom.variable)) return atom;
    return asBound(atom);
  }

  /// Returns the first entry from which the atom is true, or `never`. It must be normalized.
  Position positionOf(Atom atom) const;

 private:
  /// A run of removed values that is longer than this is one entry, a gap.
  static constexpr Value maxSingleHoles = 64;

  struct History {
    Range root;
    Position lastMin = atRoot;
    Position lastMax = atRoot;
    Position lastHole = atRoot;
    Position fixing = atRoot;
    bool isBinary = false;
  };

  Position lastBefore(Position last, Position end) const {
    while (last >= end) last = entries_[last].previous;
    return last;
  }

  Atom asBound(Atom atom) const;
  Position positionOfMin(Variable x, Value least) const;
  Position positionOfMax(Variable x, Value most) const;
  Position positionOfHole(Variable x, Value value) const;

  void append(Atom atom, Value other, Cause cause, Position& last);
  void appendMin(Variable x, Value least, Value before, Cause cause);
  void appendMax(Variable x, Value most, Value before, Cause cause);
  void appendHoles(Variable x, Value first, Value last);
  void appendBounds(Variable x, Range before, Range after, Cause cause);
  void appendIfFixed(Variable x, Range bounds);

  const Domains* start_ = nullptr;
  std::vector<Entry> entries_;
  std::vector<History> histories_;
  Cause cause_;
  std::uint32_t level_ = 0;
  bool hasFailed_ = false;
};

}  // namespace backtrack::csp
