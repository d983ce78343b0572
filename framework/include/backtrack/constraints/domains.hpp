// The values that each variable may still take, and a trail that takes removals back.
//
//   const std::size_t mark = domains.mark();
//   if (domains.remove(x, 4) && domains.removeAbove(y, 7)) ...   // false: a domain is empty
//   domains.restore(mark);
#pragma once

#include <boost/dynamic_bitset.hpp>

#include <algorithm>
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

/// Values are `int`s. Parameters are wider, so that a computed value needs no range check.
class Domains {
 public:
  class Values;

  std::size_t variableCount() const { return domains_.size(); }
  int size(Variable x) const { return domains_[x.index].window.size; }

  /// Only one value is left.
  bool isFixed(Variable x) const { return size(x) == 1; }

  /// The search has chosen the value. Inference can fix a variable long before that.
  bool isAssigned(Variable x) const { return (unassigned_[x.index / 64] >> x.index % 64 & 1) == 0; }

  /// A bit for each variable that is not assigned, 64 to a word.
  std::span<const std::uint64_t> unassigned() const { return unassigned_; }

  bool contains(Variable x, std::int64_t value) const {
    const Domain& domain = domains_[x.index];
    const auto width = static_cast<std::uint64_t>(domain.window.end - domain.window.begin);
    return static_cast<std::uint64_t>(value) - domain.window.begin < width && domain.has(value);
  }

  /// The domain must not be empty, here and for `max`.
  int min(Variable x) const {
    const Domain& domain = domains_[x.index];
    int value = domain.window.begin;
    while (!domain.has(value)) ++value;
    return value;
  }

  int max(Variable x) const {
    const Domain& domain = domains_[x.index];
    int value = domain.window.end - 1;
    while (!domain.has(value)) --value;
    return value;
  }

  /// The least value above one that the variable was declared with.
  std::optional<int> valueAfter(Variable x, int value) const {
    const Domain& domain = domains_[x.index];
    const int next = domain.next(value);
    return next < domain.window.end ? std::optional(next) : std::nullopt;
  }

  /// In ascending order. A loop over them may remove values as it goes.
  Values values(Variable x) const;

  // Each way to narrow a domain returns whether a value is left.

  bool remove(Variable x, std::int64_t value) {
    if (!contains(x, value)) return size(x) > 0;
    Domain& domain = domains_[x.index];
    const auto bit = static_cast<std::uint32_t>(value - domain.least);
    record({x, domain.window.size - 1, domain.window, bit});
    domain.bits.reset(bit);
    return --domain.window.size > 0;
  }

  bool removeBelow(Variable x, std::int64_t least) { return keepBetween(x, least, INT64_MAX); }
  bool removeAbove(Variable x, std::int64_t most) { return keepBetween(x, INT64_MIN, most); }
  bool removeAll(Variable x) { return narrow(x, {}); }

  bool keepOnly(Variable x, std::int64_t value) {
    if (!contains(x, value)) return removeAll(x);
    return narrow(x, {static_cast<int>(value), static_cast<int>(value) + 1, 1});
  }

  bool keepBetween(Variable x, std::int64_t least, std::int64_t most) {
    const Domain& domain = domains_[x.index];
    Window window = domain.window;
    if (least > most || least >= window.end || most < window.begin) return removeAll(x);
    const auto begin = static_cast<int>(std::max<std::int64_t>(least, window.begin));
    const auto end = static_cast<int>(std::min<std::int64_t>(most, window.end - 1) + 1);
    if (window.size == window.end - window.begin) return narrow(x, {begin, end, end - begin});
    while (window.begin < begin) window.size -= domain.has(window.begin++) ? 1 : 0;
    while (window.end > end) window.size -= domain.has(--window.end) ? 1 : 0;
    return narrow(x, window);
  }

  // The rest is for the model and the search. A propagator has no use for it.

  Variable add(int least, int most) {
    const int width = most - least + 1;
    domains_.push_back({{least, most + 1, width}, least, {}});
    domains_.back().bits.resize(width, true);
    const Variable x{static_cast<std::uint32_t>(domains_.size() - 1)};
    unassigned_.resize(x.index / 64 + 1);
    setAssigned(x, false);
    return x;
  }

  void setAssigned(Variable x, bool assigned) {
    const std::uint64_t bit = std::uint64_t{1} << x.index % 64;
    std::uint64_t& word = unassigned_[x.index / 64];
    word = assigned ? word & ~bit : word | bit;
  }

  /// The number of changes so far.
  std::size_t mark() const { return changes_; }

  /// The variable that a change narrowed.
  Variable changed(std::size_t change) const { return trail_[change].variable; }

  int removedBy(std::size_t change) const {
    return trail_[change].before.size - trail_[change].sizeAfter;
  }

  /// Whether its variable has not changed since.
  bool isLatest(std::size_t change) const {
    return trail_[change].sizeAfter == size(changed(change));
  }

  /// Takes back every change since `mark`, the latest first.
  void restore(std::size_t mark) {
    while (changes_ > mark) {
      const Change& change = trail_[--changes_];
      Domain& domain = domains_[change.variable.index];
      domain.window = change.before;
      if (change.clearedBit != noBit) domain.bits.set(change.clearedBit);
    }
  }

 private:
  static constexpr std::uint32_t noBit = UINT32_MAX;

  /// Only the bits from `begin` up to `end` count, so a wide domain is cut down in one change.
  struct Window {
    int begin = 0;
    int end = 0;
    int size = 0;  ///< the set bits inside
  };

  struct Domain {
    Window window;
    int least;  ///< the value of bit 0
    boost::dynamic_bitset<> bits;

    bool has(std::int64_t value) const { return bits[static_cast<std::size_t>(value - least)]; }

    /// At or past the end of the window if there is none.
    int next(int value) const {
      value = std::max(value + 1, window.begin);
      while (value < window.end && !has(value)) ++value;
      return value;
    }
  };

  struct Change {
    Variable variable;
    int sizeAfter;
    Window before;
    std::uint32_t clearedBit;
  };

  [[gnu::noinline]] void growTrail() { trail_.resize(2 * changes_ + 16); }

  void record(Change change) {
    if (changes_ == trail_.size()) [[unlikely]]
      growTrail();
    trail_[changes_++] = change;
  }

  bool narrow(Variable x, Window window) {
    Window& current = domains_[x.index].window;
    if (window.size < current.size) {
      record({x, window.size, current, noBit});
      current = window;
    }
    return window.size > 0;
  }

  std::vector<Domain> domains_;
  std::vector<std::uint64_t> unassigned_;
  std::vector<Change> trail_;  // the first `changes_` are in use
  std::size_t changes_ = 0;
};

/// Its own iterator, which reads the domain anew at each step.
class Domains::Values {
 public:
  using value_type = int;
  using difference_type = std::ptrdiff_t;

  explicit Values(const Domain& domain) : domain_(&domain), value_(domain.next(domain.least - 1)) {}

  Values begin() const { return *this; }
  static std::default_sentinel_t end() { return {}; }
  bool operator==(std::default_sentinel_t) const { return value_ >= domain_->window.end; }

  int operator*() const { return value_; }
  void operator++(int) { ++*this; }
  Values& operator++() {
    value_ = domain_->next(value_);
    return *this;
  }

 private:
  const Domain* domain_;
  int value_;
};

inline Domains::Values Domains::values(Variable x) const { return Values(domains_[x.index]); }

}  // namespace backtrack::csp
