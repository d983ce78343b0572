// The store: the values that each variable may still take, the state of the propagators, and a
// trail that takes changes back.
//
//   const std::size_t mark = domains.mark();
//   if (domains.remove(x, 4) && domains.removeAbove(y, 7)) ...   // false: a domain is empty
//   domains.restore(mark);
#pragma once

#include <backtrack/constraints/kernel/holes.hpp>
#include <backtrack/constraints/kernel/log.hpp>
#include <backtrack/constraints/kernel/slots.hpp>
#include <backtrack/set_bits.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <span>
#include <vector>

namespace backtrack::csp {

/// Names one variable of a Model, which numbers them from 0.
struct Variable {
  std::uint32_t index = 0;
};

/// A domain has shrunk, from the old bounds to the new ones or only between them.
struct Change {
  Variable variable;
  int oldMin;
  int oldMax;
  int min;
  int max;
  std::uint32_t tag = 0;  ///< as given to `Wiring::callOn`
};

/// Values are `int`s. Parameters are wider, so that a computed value needs no range check.
class Domains {
 public:
  class Values;

  std::size_t variableCount() const { return domains_.size(); }
  int size(Variable x) const { return now(x).size; }

  /// The domain must not be empty, here and for `max`.
  int min(Variable x) const { return now(x).min; }
  int max(Variable x) const { return now(x).max; }
  Range bounds(Variable x) const { return {min(x), max(x)}; }

  /// Only one value is left.
  bool isFixed(Variable x) const { return size(x) == 1; }
  bool hasHoles(Variable x) const { return size(x) <= max(x) - min(x); }

  /// A Satisfaction has chosen the value. Inference can fix a variable long before that.
  bool isAssigned(Variable x) const { return (unassigned_[x.index / 64] >> x.index % 64 & 1) == 0; }

  /// A bit for each variable that is not assigned, 64 to a word.
  std::span<const std::uint64_t> unassigned() const { return unassigned_; }

  [[gnu::always_inline]] bool contains(Variable x, std::int64_t value) const {
    const Domain& domain = domains_[x.index];
    const std::uint64_t bit = static_cast<std::uint64_t>(value) - domain.least;
    if (domain.isNarrow()) [[likely]]
      return (domain.now.bits >> bit % 64 & std::uint64_t{bit < 64}) != 0;
    if (value < min(x) || value > max(x)) return false;
    return domain.holes == noHoles || !holes_[domain.holes].has(static_cast<int>(value));
  }

  /// Bit i tells whether it contains `from + i`.
  [[gnu::always_inline]] std::uint64_t window(Variable x, std::int64_t from) const {
    const Domain& domain = domains_[x.index];
    if (domain.isNarrow()) return shifted(domain.now.bits, domain.least - from);
    const std::uint64_t inside = bitsBetween(min(x) - from, max(x) - from);
    if (inside == 0 || !hasHoles(x)) return inside;
    const int first = static_cast<int>(std::max<std::int64_t>(from, min(x)));
    return inside & ~(holes_[domain.holes].window(first) << (first - from));
  }

  /// The least value that is not below `least`; or else something above `max`.
  [[gnu::always_inline]] std::int64_t valueFrom(Variable x, std::int64_t least) const {
    const Domain& domain = domains_[x.index];
    if (least <= min(x) || least > max(x)) return std::max<std::int64_t>(least, min(x));
    if (domain.isNarrow()) return least + *SetBits(domain.now.bits >> (least - domain.least));
    return hasHoles(x) ? holes_[domain.holes].nextValue(static_cast<int>(least)) : least;
  }

  std::optional<int> valueAfter(Variable x, int value) const {
    const std::int64_t next = valueFrom(x, std::int64_t{value} + 1);
    return next <= max(x) ? std::optional(static_cast<int>(next)) : std::nullopt;
  }

  /// The last of the consecutive values that begin with this one of the domain.
  int endOfRun(Variable x, int value) const {
    if (!hasHoles(x)) return max(x);
    const Domain& domain = domains_[x.index];
    if (domain.isNarrow()) return value + std::countr_one(window(x, value)) - 1;
    return std::min(max(x), holes_[domain.holes].nextHole(value, max(x)) - 1);
  }

  /// In ascending order. A loop over them may remove values as it goes.
  Values values(Variable x) const;

  // Each way to narrow a domain returns whether a value is left.

  [[gnu::always_inline]] bool remove(Variable x, std::int64_t value) {
    return contains(x, value) ? removePresent(x, value) : size(x) > 0;
  }

  /// For a value that the domain contains.
  bool removePresent(Variable x, std::int64_t value) {
    const Domain& domain = domains_[x.index];
    if (!domain.isNarrow()) return removeBetween(x, value, value);
    return narrowTo(x, domain.now.bits ^ std::uint64_t{1} << (value - domain.least));
  }

  bool removeBelow(Variable x, std::int64_t least) { return keepBetween(x, least, max(x)); }
  bool removeAbove(Variable x, std::int64_t most) { return keepBetween(x, min(x), most); }
  bool keepOnly(Variable x, std::int64_t value) { return keepBetween(x, value, value); }

  [[gnu::always_inline]] bool keepBetween(Variable x, std::int64_t least, std::int64_t most) {
    return least <= min(x) && max(x) <= most ? size(x) > 0 : cut(x, least, most);
  }

  [[gnu::noinline]] bool removeAll(Variable x) {
    if (size(x) == 0) return false;
    lastEmptied_ = x;
    State& state = change(x);
    state = {.min = 1, .max = 0, .size = 0, .latest = state.latest, .bits = 0};
    return false;
  }

  [[gnu::noinline]] bool removeBetween(Variable x, std::int64_t least, std::int64_t most) {
    if (least > most || most < min(x) || least > max(x)) return size(x) > 0;
    if (least <= min(x)) return removeBelow(x, std::min<std::int64_t>(most, max(x)) + 1);
    if (most >= max(x)) return removeAbove(x, least - 1);
    const Domain& domain = domains_[x.index];
    if (domain.isNarrow())
      return keepWindow(x, domain.least, ~bitsBetween(least - domain.least, most - domain.least));
    for (std::int64_t first = valueFrom(x, least); first <= most;) {
      const auto last = std::min<std::int64_t>(most, endOfRun(x, static_cast<int>(first)));
      punch(x, static_cast<int>(first), static_cast<int>(last));
      first = valueFrom(x, last + 1);
    }
    return true;
  }

  /// Keeps `from + i` for each bit i that is set, and nothing else.
  bool keepWindow(Variable x, std::int64_t from, std::uint64_t bits) {
    const Domain& domain = domains_[x.index];
    if (domain.isNarrow()) {
      bits = domain.now.bits & shifted(bits, from - domain.least);
      return bits == domain.now.bits ? bits != 0 : narrowTo(x, bits);
    }
    if (!keepBetween(x, from + std::countr_zero(bits), from + 63 - std::countl_zero(bits)))
      return false;
    for (const int bit : SetBits(window(x, from) & ~bits)) remove(x, from + bit);
    return size(x) > 0;
  }

  // The state of propagators.

  std::int64_t get(Slot slot) const { return slots_[slot]; }

  [[gnu::always_inline]] void set(Slot slot, std::int64_t value) {
    slots_.saveAndSet(slot, value, trail_.size());
  }

  /// A slot that is never restored. It may speed a propagator up, but must not change what it does.
  std::int64_t& hint(Slot slot) { return slots_[slot]; }

  // The rest is for the model and the search. A propagator has no use for it.

  Variable add(int least, int most) {
    const int width = most - least + 1;
    const State all{least, most, width, 0, width <= 64 ? bitsBetween(0, width - 1) : 0};
    domains_.push_back({all, least, width <= 64 ? inOneWord : noHoles});
    declaredMost_.push_back(most);
    const Variable x{static_cast<std::uint32_t>(domains_.size() - 1)};
    unassigned_.resize(x.index / 64 + 1);
    setAssigned(x, false);
    return x;
  }

  Slot addSlots(std::size_t count, std::int64_t value) { return slots_.add(count, value); }

  void setAssigned(Variable x, bool assigned) {
    const std::uint64_t bit = std::uint64_t{1} << x.index % 64;
    std::uint64_t& word = unassigned_[x.index / 64];
    word = assigned ? word & ~bit : word | bit;
  }

  /// If a domain is empty after a failure, this is the one.
  Variable lastEmptied() const { return lastEmptied_; }

  /// The number of changes so far.
  std::size_t mark() const { return trail_.size(); }

  /// The variable that a change narrowed.
  Variable changed(std::size_t change) const { return trail_[change].variable; }

  int removedBy(std::size_t change) const {
    const State* after = &now(changed(change));
    while (after->latest != change + 1) after = &trail_[after->latest - 1].before;
    return trail_[change].before.size - after->size;
  }

  /// Whether its variable has not changed since.
  bool isLatest(std::size_t change) const { return now(changed(change)).latest == change + 1; }

  /// Takes back every change since `mark`, the latest first, and the state that followed from them.
  void restore(std::size_t mark) {
    for (std::size_t left = trail_.size(); left > mark; --left) {
      const Entry& entry = trail_[left - 1];
      domains_[entry.variable.index].now = entry.before;
    }
    trail_.cutTo(std::min(trail_.size(), static_cast<std::uint32_t>(mark)));
    slots_.restore(mark);
    for (; !punched_.empty() && punched_.back().after > mark; punched_.pop_back())
      holes_[punched_.back().holes].toggle(punched_.back().first, punched_.back().last);
  }

  /// Makes all changes so far final, so that a copy need not carry them.
  void forgetTrail() {
    for (Domain& domain : domains_) domain.now.latest = 0;
    trail_ = {};
    slots_.forgetTrail();
    punched_ = {};
  }

  /// Between these two calls the trail is also a queue, in which a variable waits at most once.
  void openQueue() { queueStart_ = handedOut_ = trail_.size(); }
  void closeQueue() { handedOut_ = UINT32_MAX; }
  bool hasQueued() const { return handedOut_ < trail_.size(); }

  Change takeQueued() {
    if (handedOut_ - queueStart_ > 4 * domains_.size() + 65536) [[unlikely]]
      dropRepeats();
    const auto& [before, x] = trail_[handedOut_++];
    return {x, before.min, before.max, min(x), max(x)};
  }

 private:
  static constexpr std::uint32_t inOneWord = UINT32_MAX;
  static constexpr std::uint32_t noHoles = UINT32_MAX - 1;

  struct State {
    int min;
    int max;
    int size;
    std::uint32_t latest;  ///< its last change, from 1
    std::uint64_t bits;    ///< of a narrow domain
  };

  struct Domain {
    State now;
    int least;  ///< as declared, and so the value of bit 0
    std::uint32_t holes;

    bool isNarrow() const { return holes == inOneWord; }
  };

  struct Entry {
    State before;
    Variable variable;
  };

  struct Punched {
    std::uint32_t after;  ///< the number of changes that came before
    std::uint32_t holes;
    int first;
    int last;
  };

  static std::uint64_t shifted(std::uint64_t bits, std::int64_t up) {
    return up <= -64 || up >= 64 ? 0 : up < 0 ? bits >> -up : bits << up;
  }

  const State& now(Variable x) const { return domains_[x.index].now; }

  /// Saves the state, which the caller then narrows.
  [[gnu::always_inline]] State& change(Variable x) {
    State& state = domains_[x.index].now;
    const bool isWaiting = state.latest > handedOut_;
    trail_.pushIf(!isWaiting, {state, x});
    state.latest = std::max(state.latest, isWaiting ? 0 : trail_.size());
    return state;
  }

  /// The bits must be fewer than before.
  [[gnu::always_inline]] bool narrowTo(Variable x, std::uint64_t bits) {
    if (bits == 0) return removeAll(x);
    const int least = domains_[x.index].least;
    State& state = change(x);
    state.min = least + std::countr_zero(bits);
    state.max = least + 63 - std::countl_zero(bits);
    state.size = std::popcount(bits);
    state.bits = bits;
    return true;
  }

  [[gnu::noinline]] bool cut(Variable x, std::int64_t least, std::int64_t most) {
    const Domain& domain = domains_[x.index];
    least = std::max<std::int64_t>(least, min(x));
    most = std::min<std::int64_t>(most, max(x));
    if (least > most) return removeAll(x);
    auto first = static_cast<int>(least);
    auto last = static_cast<int>(most);
    if (domain.isNarrow()) {
      return narrowTo(x, domain.now.bits & UINT64_MAX << (first - domain.least) &
                             UINT64_MAX >> (63 - (last - domain.least)));
    }
    int size = last - first + 1;
    if (hasHoles(x)) {
      const Holes& holes = holes_[domain.holes];
      if (first = holes.nextValue(first); first > last) return removeAll(x);
      last = holes.previousValue(last);
      size = first == last ? 1
                           : domain.now.size - holes.countValues(min(x), first - 1) -
                                 holes.countValues(last + 1, max(x));
    }
    State& state = change(x);
    state.min = first;
    state.max = last;
    state.size = size;
    return true;
  }

  /// Removes a run of values from between the bounds of a wide domain.
  void punch(Variable x, int first, int last) {
    Domain& domain = domains_[x.index];
    if (domain.holes == noHoles) {
      domain.holes = static_cast<std::uint32_t>(holes_.size());
      holes_.emplace_back(domain.least, declaredMost_[x.index]);
    }
    change(x).size -= last - first + 1;
    holes_[domain.holes].toggle(first, last);
    punched_.push_back({trail_.size(), domain.holes, first, last});
  }

  /// Two bounds can push each other a billion times in one node. Only a variable's first change
  /// there is needed to undo them all.
  [[gnu::noinline]] void dropRepeats() {
    const std::uint32_t waiting = trail_.size() - handedOut_;
    std::uint32_t kept = queueStart_;
    for (std::uint32_t index = queueStart_; index < trail_.size(); ++index) {
      Entry entry = trail_[index];
      std::uint32_t& latest = domains_[entry.variable.index].now.latest;
      if (entry.before.latest > queueStart_) {
        if (index < handedOut_) continue;
        entry.before.latest = latest;
      }
      trail_[kept] = entry;
      latest = ++kept;
    }
    trail_.cutTo(kept);
    handedOut_ = kept - waiting;
    slots_.dropRepeats(queueStart_);
    for (Punched& run : punched_) run.after = std::min(run.after, queueStart_ + 1);
  }

  std::vector<Domain> domains_;
  Log<Entry> trail_;
  std::uint32_t queueStart_ = 0;
  std::uint32_t handedOut_ = UINT32_MAX;
  Variable lastEmptied_;
  Slots slots_;
  std::vector<Holes> holes_;
  std::vector<Punched> punched_;
  std::vector<int> declaredMost_;
  std::vector<std::uint64_t> unassigned_;
};

/// Its own iterator, which reads the domain anew at each step.
class Domains::Values {
 public:
  using value_type = int;
  using difference_type = std::ptrdiff_t;

  Values(const Domains& domains, Variable x) : domains_(&domains), x_(x), value_(domains.min(x)) {}

  Values begin() const { return *this; }
  static std::default_sentinel_t end() { return {}; }
  bool operator==(std::default_sentinel_t) const {
    return value_ > domains_->max(x_) || domains_->size(x_) == 0;
  }

  int operator*() const { return value_; }
  void operator++(int) { ++*this; }
  Values& operator++() {
    value_ = static_cast<int>(domains_->valueFrom(x_, value_ + 1));
    return *this;
  }

 private:
  const Domains* domains_;
  Variable x_;
  int value_;
};

inline Domains::Values Domains::values(Variable x) const { return {*this, x}; }

}  // namespace backtrack::csp
