#pragma once

#include <backtrack/constraints/kernel/slots.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace backtrack::csp {

BACKTRACK_INLINE Slot Slots::add(std::size_t count, std::int64_t value) {
  const Slot first{static_cast<std::uint32_t>(values_.size())};
  values_.insert(values_.end(), count, value);
  return first;
}

BACKTRACK_INLINE void Slots::compactTrail(std::uint32_t mark) {
  std::uint32_t kept = trail_.size();
  while (kept > 0 && trail_[kept - 1].mark > mark) --kept;
  std::vector<bool> isSaved(values_.size());
  for (std::uint32_t index = kept; index < trail_.size(); ++index) {
    const Entry entry = trail_[index];
    if (isSaved[entry.slot.index]) continue;
    isSaved[entry.slot.index] = true;
    trail_[kept] = {mark + 1, entry.slot, entry.before};
    ++kept;
  }
  trail_.cutTo(kept);
}

}  // namespace backtrack::csp
