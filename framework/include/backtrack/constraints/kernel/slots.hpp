// The state of the propagators: numbers that are restored with the domains.
#pragma once

#include <backtrack/constraints/kernel/log.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace backtrack::csp {

/// Names one number of a propagator's state. Those that were added together are consecutive.
struct Slot {
  std::uint32_t index = 0;

  Slot operator+(std::size_t offset) const { return {index + static_cast<std::uint32_t>(offset)}; }
};

/// A mark is a number of changes of domains, and serves as the clock.
class Slots {
 public:
  Slot add(std::size_t count, std::int64_t value) {
    values_.insert(values_.end(), count, value);
    return {static_cast<std::uint32_t>(values_.size() - count)};
  }

  std::int64_t operator[](Slot slot) const { return values_[slot.index]; }
  std::int64_t& operator[](Slot slot) { return values_[slot.index]; }

  [[gnu::always_inline]] void saveAndSet(Slot slot, std::int64_t value, std::uint32_t mark) {
    trail_.push({mark, slot, values_[slot.index]});
    values_[slot.index] = value;
  }

  void restore(std::size_t mark) {
    while (trail_.size() > 0 && trail_[trail_.size() - 1].mark > mark) {
      const Entry& entry = trail_.pop();
      values_[entry.slot.index] = entry.before;
    }
  }

  void forgetTrail() { trail_ = {}; }

  /// Keeps only each slot's first change after the mark, as if it had followed at once.
  void dropRepeats(std::uint32_t mark) {
    std::uint32_t kept = trail_.size();
    while (kept > 0 && trail_[kept - 1].mark > mark) --kept;
    std::vector<bool> isSaved(values_.size());
    for (std::uint32_t index = kept; index < trail_.size(); ++index) {
      const Entry entry = trail_[index];
      if (!isSaved[entry.slot.index]) trail_[kept++] = {mark + 1, entry.slot, entry.before};
      isSaved[entry.slot.index] = true;
    }
    trail_.cutTo(kept);
  }

 private:
  struct Entry {
    std::uint32_t mark;
    Slot slot;
    std::int64_t before;
  };

  std::vector<std::int64_t> values_;
  Log<Entry> trail_;
};

}  // namespace backtrack::csp
