// The store: the values that each variable may still take, the state of the propagators, and a
// trail that takes changes back.
//
//   const std::size_t mark = domains.mark();
//   if (domains.remove(x, 4) && domains.removeAbove(y, 7)) ...   // false: a domain is empty
//   domains.restore(mark);
#pragma once

#include <backtrack/constraints/kernel/atom.hpp>
#include <backtrack/constraints/kernel/change_log.hpp>
#include <backtrack/constraints/kernel/holes.hpp>
#include <backtrack/constraints/kernel/range.hpp>
#include <backtrack/constraints/kernel/slots.hpp>
#include <backtrack/constraints/kernel/trail_stack.hpp>
#include <backtrack/constraints/kernel/variable.hpp>
#include <backtrack/set_bits.hpp>
#include <backtrack/values/linkage.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <span>
#include <vector>

namespace backtrack::csp {

/// A domain has shrunk, from the old bounds to the new ones or only between them.
struct Change {
  Variable variable;
  Value oldMin;
  Value oldMax;
  Value min;
  Value max;
  std::uint32_t tag = 0;  ///< as given to `Wiring::callOn`
};

/// A domain that is declared with up to 64 values is *narrow*, and is one word of bits. A wider one
/// is its bounds and its Holes. A parameter may lie beyond `maxValue`, so that a computed value
/// needs no range check.
class Domains {
 public:
  class Values;

  std::size_t variableCount() const { return domains_.size(); }
  Value size(Variable x) const { return now(x).size; }

  /// The domain must not be empty, here and for `max`.
  Value min(Variable x) const { return now(x).min; }
  Value max(Variable x) const { return now(x).max; }
  Range bounds(Variable x) const { return {min(x), max(x)}; }

  /// A variable is fixed if only one value is left.
  bool isFixed(Variable x) const { return size(x) == 1; }
  bool hasHoles(Variable x) const { return size(x) <= max(x) - min(x); }

  /// A variable is assigned once the textbook's search has chosen its value. Inference can fix it
  /// long before that.
  bool isAssigned(Variable x) const { return (unassigned_[x.index / 64] >> x.index % 64 & 1) == 0; }

  /// Returns a bit for each variable that is not assigned, 64 to a word.
  std::span<const std::uint64_t> unassigned() const { return unassigned_; }

  [[gnu::always_inline]] bool contains(Variable x, Value value) const {
    const Domain& domain = domains_[x.index];
    if (domain.isNarrow()) [[likely]] {
      // A value below the domain wraps around, so one test without a branch covers both ends.
      const std::uint64_t bit = static_cast<std::uint64_t>(value) - domain.least;
      return (domain.now.bits >> bit % 64 & std::uint64_t{bit < 64}) != 0;
    }
    if (value < min(x) || value > max(x)) return false;
    return domain.holes == noHoles || !holes_[domain.holes].has(value);
  }

  /// Bit i of the result tells whether the domain contains `from + i`.
  [[gnu::always_inline]] std::uint64_t window(Variable x, Value from) const {
    const Domain& domain = domains_[x.index];
    if (domain.isNarrow()) return moved(domain.now.bits, domain.least, from);
    if (from > max(x) || from <= min(x) - 64) return 0;
    const std::uint64_t inside = bitsBetween(min(x) - from, max(x) - from);
    if (!hasHoles(x)) return inside;
    const Value first = std::max(from, min(x));
    return inside & ~(holes_[domain.holes].window(first) << (first - from));
  }

  /// Returns the least value that is not below `least`, or else some number above `max`.
  [[gnu::always_inline]] Value valueFrom(Variable x, Value least) const {
    const Domain& domain = domains_[x.index];
    if (least <= min(x) || least > max(x)) return std::max(least, min(x));
    if (domain.isNarrow()) return least + *SetBits(domain.now.bits >> (least - domain.least));
    return hasHoles(x) ? holes_[domain.holes].nextValue(least) : least;
  }

  /// Returns the greatest value that is not above `most`. There must be one.
  Value valueUpTo(Variable x, Value most) const {
    const Domain& domain = domains_[x.index];
    if (most >= max(x)) return max(x);
    if (domain.isNarrow())
      return most - std::countl_zero(domain.now.bits << (63 - (most - domain.least)));
    return hasHoles(x) ? holes_[domain.holes].previousValue(most) : most;
  }

  std::optional<Value> valueAfter(Variable x, Value value) const {
    const Value next = valueFrom(x, value + 1);
    if (next > max(x)) return std::nullopt;
    return next;
  }

  /// Returns the last of the consecutive values that begin with this value of the domain.
  Value endOfRun(Variable x, Value value) const {
    if (!hasHoles(x)) return max(x);
    const Domain& domain = domains_[x.index];
    if (domain.isNarrow()) return value + std::countr_one(window(x, value)) - 1;
    return std::min(max(x), holes_[domain.holes].nextHole(value, max(x)) - 1);
  }

  /// They come in ascending order. A loop over them may remove values as it goes.
  Values values(Variable x) const;

  /// Returns the first variable that has no value left.
  std::optional<Variable> findEmpty() const;

  /// Returns whether the atom is true for every value that is left.
  bool holds(Atom atom) const {
    const Variable x = atom.variable;
    if (atom.relation == Atom::Relation::equal) return isFixed(x) && min(x) == atom.value;
    if (atom.relation == Atom::Relation::notEqual) return !contains(x, atom.value);
    if (atom.relation == Atom::Relation::atMost) return max(x) <= atom.value;
    return min(x) > atom.value;
  }

  /// While the clause learner is at work, a propagator may leave out what it cannot explain well.
  bool isLogged() const { return log_.target != nullptr; }

  // Each way to narrow a domain returns whether a value is left.

  [[gnu::always_inline]] bool remove(Variable x, Value value) {
    return contains(x, value) ? removePresent(x, value) : size(x) > 0;
  }

  /// The domain must contain the value.
  bool removePresent(Variable x, Value value) {
    const Domain& domain = domains_[x.index];
    if (!domain.isNarrow()) return removeBetween(x, value, value);
    if (isLogged()) [[unlikely]] {
      log_.target->noteRemoval(*this, x, value, value);
    }
    return narrowTo(x, domain.now.bits ^ std::uint64_t{1} << (value - domain.least));
  }

  bool removeBelow(Variable x, Value least) { return keepBetween(x, least, max(x)); }
  bool removeAbove(Variable x, Value most) { return keepBetween(x, min(x), most); }
  bool removeBetween(Variable x, Value least, Value most);
  bool removeAll(Variable x);

  [[gnu::always_inline]] bool keepOnly(Variable x, Value value) {
    if (value <= min(x) && max(x) <= value) return size(x) > 0;
    return fix(x, value);
  }

  [[gnu::always_inline]] bool keepBetween(Variable x, Value least, Value most) {
    if (least <= min(x) && max(x) <= most) return size(x) > 0;
    return tightenBounds(x, least, most);
  }

  /// Keeps `from + i` for each bit i that is set, and nothing else.
  bool keepWindow(Variable x, Value from, std::uint64_t bits) {
    const Domain& domain = domains_[x.index];
    if (!domain.isNarrow()) return keepWindowOfWide(x, from, bits);
    const std::uint64_t kept = domain.now.bits & moved(bits, from, domain.least);
    if (kept == domain.now.bits) return kept != 0;
    if (isLogged()) [[unlikely]] {
      log_.target->noteWindow(*this, x, domain.least, kept, domain.now.bits ^ kept);
    }
    return narrowTo(x, kept);
  }

  bool impose(Atom atom) {
    if (atom.relation == Atom::Relation::equal) return keepOnly(atom.variable, atom.value);
    if (atom.relation == Atom::Relation::notEqual) return remove(atom.variable, atom.value);
    if (atom.relation == Atom::Relation::atMost) return removeAbove(atom.variable, atom.value);
    return removeBelow(atom.variable, atom.value + 1);
  }

  // These hold the state of propagators.

  std::int64_t get(Slot slot) const { return slots_[slot]; }

  [[gnu::always_inline]] void set(Slot slot, std::int64_t value) {
    slots_.saveAndSet(slot, value, trail_.size());
  }

  /// A hint is never restored. It may speed a propagator up, but must not change what it does.
  std::int64_t& hint(Slot slot) { return slots_[slot]; }

  // The rest is for the model and the search. A propagator has no use for it.

  /// From now on every change goes to this log too, unless it is null.
  void logTo(ChangeLog* log) { log_.target = log; }

  Variable add(Value least, Value most);
  Slot addSlots(std::size_t count, std::int64_t value) { return slots_.add(count, value); }

  void setAssigned(Variable x, bool assigned) {
    const std::uint64_t bit = std::uint64_t{1} << x.index % 64;
    std::uint64_t& word = unassigned_[x.index / 64];
    word = assigned ? word & ~bit : word | bit;
  }

  /// If a domain is empty after a failure, this is the one.
  Variable lastEmptied() const { return lastEmptied_; }

  /// A mark is the number of changes so far.
  std::size_t mark() const { return trail_.size(); }

  /// Returns how many values the change with this number, from 0, has removed.
  Value removedBy(std::size_t change) const;

  /// Takes back every change since `mark`, and the changes of slots that followed from them.
  void restore(std::size_t mark);

  /// Makes all changes so far final, so that a copy need not carry them.
  void forgetTrail();

  /// Between these two calls the trail is also a queue, in which a variable waits at most once.
  void openQueue() {
    queueStart_ = trail_.size();
    queueHead_ = queueStart_;
  }
  void closeQueue() { queueHead_ = queueIsClosed; }

  bool hasQueued() const { return queueHead_ < trail_.size(); }

  Change takeQueued() {
    if (queueHead_ - queueStart_ > changesPerVariable * domains_.size() + spareChanges)
        [[unlikely]] {
      compactTrail();
    }
    const auto& [before, previous, x] = trail_[queueHead_];
    ++queueHead_;
    return {x, before.min, before.max, min(x), max(x)};
  }

 private:
  static constexpr std::uint32_t inOneWord = UINT32_MAX;
  static constexpr std::uint32_t noHoles = UINT32_MAX - 1;
  static constexpr std::uint32_t queueIsClosed = UINT32_MAX;

  // One propagation may make this many changes before its part of the trail is compacted. Random
  // choices depend on the length of the trail, so stored searches depend on these two numbers.
  static constexpr std::size_t changesPerVariable = 4;
  static constexpr std::size_t spareChanges = 65536;

  struct State {
    Value min;
    Value max;
    Value size;
    std::uint64_t bits;  ///< the values of a narrow domain
  };

  struct Domain {
    State now;
    Value least;           ///< the least value as declared, for which bit 0 stands
    std::uint32_t latest;  ///< the number of its last change, from 1
    std::uint32_t holes;   ///< an index into `holes_`, or `inOneWord`, or `noHoles`

    bool isNarrow() const { return holes == inOneWord; }
  };

  struct TrailEntry {
    State before;
    std::uint32_t previous;  ///< the number of the variable's change before this one, from 1
    Variable variable;
  };

  /// Consecutive values that were removed from between the bounds of a wide domain.
  struct RemovedRun {
    std::uint32_t mark;
    std::uint32_t holes;
    Value first;
    Value last;
  };

  /// A copy of the domains writes to no log.
  struct LogLink {
    LogLink() = default;
    LogLink(const LogLink& /*other*/) noexcept {}
    LogLink& operator=(const LogLink& other) noexcept {
      if (this != &other) target = nullptr;
      return *this;
    }

    ChangeLog* target = nullptr;
  };

  /// Takes bits of which the lowest stands for `from`, and makes the lowest stand for `to`.
  static std::uint64_t moved(std::uint64_t bits, Value from, Value to) {
    // One of the two is a value, so a difference that wraps around is still far from 0.
    const auto up = static_cast<std::int64_t>(static_cast<std::uint64_t>(from) - to);
    if (up <= -64 || up >= 64) return 0;
    return up < 0 ? bits >> -up : bits << up;
  }

  const State& now(Variable x) const { return domains_[x.index].now; }

  /// Returns the state for the caller to narrow. A variable that still waits in the queue is saved
  /// already.
  [[gnu::always_inline]] State& saveForChange(Variable x) {
    Domain& domain = domains_[x.index];
    const bool isWaiting = domain.latest > queueHead_;
    trail_.pushIf(!isWaiting, {domain.now, domain.latest, x});
    domain.latest = std::max(domain.latest, isWaiting ? 0 : trail_.size());
    return domain.now;
  }

  /// Gives a narrow domain these bits, which must be fewer than it had.
  [[gnu::always_inline]] bool narrowTo(Variable x, std::uint64_t bits) {
    if (bits == 0) return removeAll(x);
    const Value least = domains_[x.index].least;
    State& state = saveForChange(x);
    state.min = least + std::countr_zero(bits);
    state.max = least + 63 - std::countl_zero(bits);
    state.size = std::popcount(bits);
    state.bits = bits;
    return true;
  }

  bool tightenBounds(Variable x, Value least, Value most);
  bool fix(Variable x, Value value);
  bool cutToBounds(Variable x, Value least, Value most);
  bool keepWindowOfWide(Variable x, Value from, std::uint64_t bits);
  void removeRun(Variable x, Value first, Value last);
  void compactTrail();

  std::vector<Domain> domains_;
  TrailStack<TrailEntry> trail_;
  std::uint32_t queueStart_ = 0;
  std::uint32_t queueHead_ = queueIsClosed;
  Variable lastEmptied_;
  LogLink log_;
  Slots slots_;
  std::vector<Holes> holes_;
  std::vector<RemovedRun> removedRuns_;
  std::vector<Value> declaredMost_;
  std::vector<std::uint64_t> unassigned_;
};

/// This range is its own iterator, and reads the domain anew at each step.
class Domains::Values {
 public:
  using value_type = Value;
  using difference_type = std::ptrdiff_t;

  Values(const Domains& domains, Variable x) : domains_(&domains), x_(x), value_(domains.min(x)) {}

  Values begin() const { return *this; }
  static std::default_sentinel_t end() { return {}; }
  bool operator==(std::default_sentinel_t) const {
    return value_ > domains_->max(x_) || domains_->size(x_) == 0;
  }

  Value operator*() const { return value_; }
  void operator++(int) { ++*this; }
  Values& operator++() {
    value_ = domains_->valueFrom(x_, value_ + 1);
    return *this;
  }

 private:
  const Domains* domains_;
  Variable x_;
  Value value_;
};

inline Domains::Values Domains::values(Variable x) const { return {*this, x}; }

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/kernel/change_log.ipp>
#include <backtrack/constraints/kernel/domains.ipp>
#endif
