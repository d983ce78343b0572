// Gives a number to each atom that occurs in a clause, and keeps its truth value in step with the
// log. So clauses are lists of small numbers, and no value needs a Boolean until a clause has it.
#pragma once

#include <backtrack/constraints/kernel/atom.hpp>
#include <backtrack/constraints/kernel/change_log.hpp>
#include <backtrack/constraints/kernel/domains.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace backtrack::csp {

/// A literal of a clause: twice the number of an atom `x = v` or `x <= v`, plus 1 for its negation.
enum class Lit : std::uint32_t {};

inline std::uint32_t codeOf(Lit lit) { return static_cast<std::uint32_t>(lit); }
inline std::uint32_t numberOf(Lit lit) { return codeOf(lit) / 2; }
inline bool isNegated(Lit lit) { return codeOf(lit) % 2 == 1; }
inline Lit litOf(std::uint32_t number, bool negated) { return Lit{2 * number + (negated ? 1 : 0)}; }
inline Lit operator!(Lit lit) { return Lit{codeOf(lit) ^ 1}; }

class AtomTable {
 public:
  using Position = ChangeLog::Position;

  AtomTable() = default;
  explicit AtomTable(const ChangeLog& log) {
    for (Variable x; x.index < log.start().variableCount(); ++x.index) {
      places_.push_back(log.isBinary(x) ? none : static_cast<std::uint32_t>(lists_.size()));
      if (!log.isBinary(x)) lists_.emplace_back();
    }
  }

  std::uint32_t size() const { return static_cast<std::uint32_t>(atoms_.size()); }
  Atom atomOf(Lit lit) const {
    return isNegated(lit) ? !atoms_[numberOf(lit)] : atoms_[numberOf(lit)];
  }

  bool isTrue(Lit lit) const { return isTrue_[codeOf(lit)] != 0; }
  bool isFalse(Lit lit) const { return isTrue(!lit); }
  bool isOpen(Lit lit) const { return !isTrue(lit) && !isFalse(lit); }

  /// Returns the entry of the log that decided the literal.
  Position positionOf(Lit lit) const { return positions_[numberOf(lit)]; }

  /// The literals that are true, in the order in which that was noticed.
  std::span<const Lit> trail() const { return trail_; }

  /// The atom must be normalized, here and for `intern`, and open in the log's first domains.
  std::optional<Lit> find(Atom atom, const ChangeLog& log) const {
    const std::uint32_t place = places_[atom.variable.index];
    if (log.isBinary(atom.variable)) {
      if (place == none) return std::nullopt;
      return litOf(place, isNegation(atom));
    }
    const List& list = atom.isBound() ? lists_[place].bounds : lists_[place].values;
    const auto found = firstFrom(list, atom.value);
    if (found == list.end() || found->value != atom.value) return std::nullopt;
    return litOf(found->number, isNegation(atom));
  }

  Lit intern(Atom atom, const ChangeLog& log) {
    if (const std::optional<Lit> known = find(atom, log)) return *known;
    const Lit lit = litOf(size(), isNegation(atom));
    std::uint32_t& place = places_[atom.variable.index];
    if (log.isBinary(atom.variable)) {
      place = size();
    } else {
      List& list = atom.isBound() ? lists_[place].bounds : lists_[place].values;
      list.insert(firstFrom(list, atom.value), {atom.value, size()});
    }
    atoms_.push_back(isNegation(atom) ? !atom : atom);
    positions_.push_back(ChangeLog::never);
    isTrue_.resize(2 * atoms_.size());
    for (const Lit side : {lit, !lit}) {
      const Position position = log.positionOf(atomOf(side));
      if (position != ChangeLog::never) makeTrue(side, position);
    }
    return lit;
  }

  /// Decides the literals that the new entries of the log decide.
  void catchUp(const ChangeLog& log) {
    for (; caughtUp_ < log.size(); ++caughtUp_) {
      const ChangeLog::Entry& entry = log[caughtUp_];
      const std::uint32_t place = places_[entry.atom.variable.index];
      if (!log.isBinary(entry.atom.variable)) {
        decideAmong(lists_[place], entry);
      } else if (place != none) {
        makeTrue(litOf(place, isNegation(entry.atom)), caughtUp_);
      }
    }
  }

  /// Reopens the literals that the entries from `logSize` on have decided, and reports each. None
  /// of them is among the first `trailSize` of the trail.
  void cutTo(Position logSize, std::size_t trailSize, const auto& onReopened) {
    std::size_t kept = trailSize;
    for (const Lit lit : trail().subspan(trailSize)) {
      if (positionOf(lit) < logSize) {  // it got its number long after it became true
        trail_[kept] = lit;
        ++kept;
      } else {
        isTrue_[codeOf(lit)] = 0;
        onReopened(lit);
      }
    }
    trail_.resize(kept);
    caughtUp_ = logSize;
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  struct Numbered {
    Value value;
    std::uint32_t number;
  };

  using List = std::vector<Numbered>;  // by value

  struct Lists {
    List bounds;  ///< the atoms `x <= v`
    List values;  ///< the atoms `x = v`
  };

  static bool isNegation(Atom atom) {
    return atom.relation == Atom::Relation::notEqual || atom.relation == Atom::Relation::above;
  }

  /// The values are distinct, so each end of the list limits the place. A full list needs no
  /// search.
  static List::const_iterator firstFrom(const List& list, Value value) {
    if (list.empty() || value <= list.front().value) return list.begin();
    if (value > list.back().value) return list.end();
    const Value last = std::ssize(list) - 1;
    const auto earliest = list.begin() + std::max<Value>(0, last - (list.back().value - value));
    const auto latest = list.begin() + std::min(last, value - list.front().value);
    return std::ranges::lower_bound(earliest, latest, value, {}, &Numbered::value);
  }

  void makeTrue(Lit lit, Position position) {
    if (isTrue(lit)) return;
    isTrue_[codeOf(lit)] = 1;
    positions_[numberOf(lit)] = position;
    trail_.push_back(lit);
  }

  void decideBetween(const List& list, Value first, Value last, bool negated) {
    for (auto atom = firstFrom(list, first); atom != list.end() && atom->value <= last; ++atom)
      makeTrue(litOf(atom->number, negated), caughtUp_);
  }

  void decideAmong(const Lists& lists, const ChangeLog::Entry& entry) {
    constexpr bool negated = true;
    const Value value = entry.atom.value;
    switch (entry.atom.relation) {
      case Atom::Relation::equal:
        decideBetween(lists.values, value, value, !negated);
        break;
      case Atom::Relation::notEqual:
        decideBetween(lists.values, value, entry.other, negated);
        break;
      case Atom::Relation::atMost:
        decideBetween(lists.bounds, value, entry.other - 1, !negated);
        decideBetween(lists.values, value + 1, entry.other, negated);
        break;
      case Atom::Relation::above:
        decideBetween(lists.bounds, entry.other, value, negated);
        decideBetween(lists.values, entry.other, value, negated);
        break;
    }
  }

  /// For a binary variable, the number of its one atom. For any other, its place in `lists_`.
  std::vector<std::uint32_t> places_;
  std::vector<Lists> lists_;
  std::vector<Atom> atoms_;
  std::vector<Position> positions_;
  std::vector<std::uint8_t> isTrue_;  // by literal
  std::vector<Lit> trail_;
  Position caughtUp_ = 1;
};

}  // namespace backtrack::csp
