// Turns a conflict into a *nogood*: atoms that are true now, and cannot all be true in a solution.
// Their negations are the clause to learn.
#pragma once

#include <backtrack/constraints/learning/explainer.hpp>
#include <backtrack/constraints/learning/propagation.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace backtrack::csp {

class ConflictAnalysis {
 public:
  explicit ConflictAnalysis(Propagation& state)
      : state_(state), log_(state.log()), explainer_(state) {}

  /// `time` goes to the clauses that take part, as their last use. The nogood is empty if the
  /// conflict needs no decision. Otherwise its first atom is the only one of its level, and its
  /// second is the latest of the others.
  std::span<const Premise> analyze(std::uint32_t time) {
    time_ = time;
    met_.clear();
    nogood_.clear();
    if (state_.level() == 0) return {};
    marks_.resize(std::max<std::size_t>(marks_.size(), log_.size()));
    resolveToFirstUip();
    if (!nogood_.empty()) {
      dropRedundant();
      dropWeaker();
      putLatestSecond();
    }
    for (const Position position : std::exchange(judged_, {})) marks_[position] = {};
    for (const Premise& premise : met_) marks_[premise.position] = {};
    return nogood_;
  }

  /// Every atom that has had a part in the last conflict.
  std::span<const Premise> met() const { return met_; }

  /// Returns the number of levels in the nogood.
  std::uint32_t glue() {
    markLevels();
    return levelCount_;
  }

  std::uint64_t ticks() const { return ticks_; }
  void resetTicks() { ticks_ = 0; }

 private:
  using Position = ChangeLog::Position;

  enum class Verdict : std::uint8_t { unknown, redundant, needed };

  struct Mark {
    std::uint32_t place = 0;  ///< in `met_`, from 1, if the nogood has an atom of this entry
    Verdict verdict = Verdict::unknown;
  };

  std::uint32_t levelOf(const Premise& premise) const { return log_[premise.position].level; }

  /// Replaces the latest atom by its premises, until one atom of the conflict's level is left. That
  /// is the first unique implication point.
  void resolveToFirstUip() {
    premises_.clear();
    explainer_.explainConflict(premises_);
    noteUse(state_.conflict().value());
    if (premises_.empty()) return;
    Position position = std::ranges::max(premises_, {}, &Premise::position).position;
    const std::uint32_t level = log_[position].level;
    std::size_t openOnLevel = 0;
    while (true) {
      for (const Premise& premise : premises_) {
        if (meet(premise) && levelOf(premise) == level) ++openOnLevel;
      }
      while (marks_[position].place == 0) --position;
      if (openOnLevel == 1) break;
      premises_.clear();
      explain(met_[marks_[position].place - 1]);
      noteUse(log_[position].cause);
      marks_[position].place = 0;
      --openOnLevel;
    }
    nogood_.push_back(met_[marks_[position].place - 1]);
    for (const Premise& premise : met_) {
      if (levelOf(premise) < level) nogood_.push_back(premise);
    }
  }

  /// The nogood has one atom for each entry, which is the weakest that serves all its uses. Returns
  /// whether the entry is new to it.
  bool meet(const Premise& premise) {
    std::uint32_t& place = marks_[premise.position].place;
    if (place == 0) {
      met_.push_back(premise);
      place = static_cast<std::uint32_t>(met_.size());
      return true;
    }
    Atom& known = met_[place - 1].atom;
    if (known.implies(premise.atom)) return false;
    // Only the entry of a bound makes several atoms true.
    const Atom::Relation side = log_[premise.position].atom.relation;
    const Atom first = asBound(known, side);
    const Atom second = asBound(premise.atom, side);
    known = first.implies(second) ? first : second;
    return false;
  }

  /// Returns the weakest bound on this side that implies the atom.
  static Atom asBound(Atom atom, Atom::Relation side) {
    if (atom.isBound()) return atom;
    if (side == Atom::Relation::above) return atLeast(atom.variable, atom.value + 1);
    return atMost(atom.variable, atom.value - 1);
  }

  void explain(Premise fact) {
    constexpr std::uint64_t ticksPerVariable = 3;
    const std::size_t before = premises_.size();
    explainer_.explain(fact, premises_);
    ticks_ += ticksPerVariable * (premises_.size() - before + widthOf(log_[fact.position].cause));
  }

  std::size_t widthOf(Cause cause) const {
    return cause.kind == Cause::Kind::propagator ? state_.propagator(cause.index).scope().size()
                                                 : 1;
  }

  void noteUse(Cause cause) {
    if (cause.kind == Cause::Kind::clause) state_.clauses().setLastUse(cause.index, time_);
  }

  void markLevels() {
    hasLevel_.assign(state_.level() + 1, false);
    levelCount_ = 0;
    for (const Premise& premise : nogood_) {
      if (!hasLevel_[levelOf(premise)]) ++levelCount_;
      hasLevel_[levelOf(premise)] = true;
    }
  }

  /// Drops the atoms that follow from earlier ones of the nogood.
  void dropRedundant() {
    markLevels();
    const auto isRedundant = [this](const Premise& premise) {
      return followsFromNogood(premise, 0);
    };
    nogood_.erase(std::remove_if(nogood_.begin() + 1, nogood_.end(), isRedundant), nogood_.end());
  }

  bool followsFromNogood(Premise fact, int depth) {
    // A deeper or wider search costs more than a shorter clause saves.
    constexpr int maxDepth = 24;
    constexpr std::size_t maxWidth = 6;
    const Cause cause = log_[fact.position].cause;
    if (cause.kind == Cause::Kind::decision || depth == maxDepth || widthOf(cause) > maxWidth)
      return false;
    const std::size_t first = premises_.size();
    explain(fact);
    bool follows = true;
    for (std::size_t i = first; i < premises_.size() && follows; ++i)
      follows = isCovered(premises_[i], depth + 1);
    premises_.resize(first);
    return follows;
  }

  bool isCovered(Premise premise, int depth) {
    Mark& mark = marks_[premise.position];
    if (mark.place != 0 && met_[mark.place - 1].atom.implies(premise.atom)) return true;
    if (!hasLevel_[levelOf(premise)]) return false;
    if (mark.verdict == Verdict::unknown) {
      const bool follows =
          followsFromNogood({log_[premise.position].atom, premise.position}, depth);
      mark.verdict = follows ? Verdict::redundant : Verdict::needed;
      judged_.push_back(premise.position);
    }
    return mark.verdict == Verdict::redundant;
  }

  /// Drops the atoms that another one on the same variable implies, as x >= 5 does x >= 3.
  void dropWeaker() {
    const auto byVariable = [](const Premise& premise) {
      return std::pair(premise.atom.variable.index, ChangeLog::never - premise.position);
    };
    const auto isWide = [this](const Premise& premise) {
      return !log_.isBinary(premise.atom.variable);
    };
    premises_.clear();
    std::ranges::copy_if(nogood_.begin() + 1, nogood_.end(), std::back_inserter(premises_), isWide);
    nogood_.erase(std::remove_if(nogood_.begin() + 1, nogood_.end(), isWide), nogood_.end());
    std::ranges::sort(premises_, {}, byVariable);
    // Of a variable's atoms the latest come first, and only a later one can imply an earlier one.
    std::vector<Atom> strong;
    for (const Premise& premise : premises_) {
      if (!strong.empty() && strong[0].variable.index != premise.atom.variable.index)
        strong.clear();
      const auto implies = [&](Atom atom) { return atom.implies(premise.atom); };
      if (implies(nogood_[0].atom) || std::ranges::any_of(strong, implies)) continue;
      nogood_.push_back(premise);
      if (premise.atom.relation != Atom::Relation::notEqual) strong.push_back(premise.atom);
    }
  }

  void putLatestSecond() {
    if (nogood_.size() < 2) return;
    std::iter_swap(nogood_.begin() + 1, std::ranges::max_element(nogood_.begin() + 1, nogood_.end(),
                                                                 {}, &Premise::position));
  }

  Propagation& state_;
  const ChangeLog& log_;
  Explainer explainer_;
  std::vector<Mark> marks_;  // by position
  std::vector<Premise> met_;
  std::vector<Premise> nogood_;
  std::vector<Premise> premises_;
  std::vector<Position> judged_;
  std::vector<bool> hasLevel_;
  std::uint32_t levelCount_ = 0;
  std::uint32_t time_ = 0;
  std::uint64_t ticks_ = 0;
};

}  // namespace backtrack::csp
