// The state of the propagators: numbers that are restored together with the domains.
#pragma once

#include <backtrack/constraints/kernel/trail_stack.hpp>
#include <backtrack/values/linkage.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace backtrack::csp {

/// Names one number of a propagator's state. Slots that were added together are consecutive.
struct Slot {
  std::uint32_t index = 0;

  Slot operator+(std::size_t offset) const { return {index + static_cast<std::uint32_t>(offset)}; }
};

/// Each change is stamped with a mark, which is the number of changes of domains before it. So one
/// mark restores both the domains and the slots.
class Slots {
 public:
  /// Returns the first of `count` new slots.
  Slot add(std::size_t count, std::int64_t value);

  std::int64_t operator[](Slot slot) const { return values_[slot.index]; }
  std::int64_t& operator[](Slot slot) { return values_[slot.index]; }

  [[gnu::always_inline]] void saveAndSet(Slot slot, std::int64_t value, std::uint32_t mark) {
    trail_.push({mark, slot, values_[slot.index]});
    values_[slot.index] = value;
  }

  void restore(std::size_t mark) {
    while (trail_.size() > 0 && trail_.top().mark > mark) {
      values_[trail_.top().slot.index] = trail_.top().before;
      trail_.pop();
    }
  }

  void forgetTrail() { trail_ = {}; }

  /// Keeps only each slot's first change after the mark, as if it had followed the mark at once.
  void compactTrail(std::uint32_t mark);

 private:
  struct Entry {
    std::uint32_t mark;
    Slot slot;
    std::int64_t before;
  };

  std::vector<std::int64_t> values_;
  TrailStack<Entry> trail_;
};

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/kernel/slots.ipp>
#endif
