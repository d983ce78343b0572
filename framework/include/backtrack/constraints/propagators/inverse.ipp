#pragma once

#include <backtrack/constraints/propagators/inverse.hpp>
#include <backtrack/set_bits.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace backtrack::csp {

BACKTRACK_INLINE Inverse::Inverse(std::vector<Variable> f, std::vector<Variable> g, Value firstOfF,
                                  Value firstOfG)
    : Propagator(variablesOf({f, g})),
      sides_{std::move(f), std::move(g)},
      first_{checkedValue(firstOfF), checkedValue(firstOfG)} {}

BACKTRACK_INLINE bool Inverse::isMetBy(const Valuation& value) const {
  if (!haveSameSize()) return false;
  for (std::int64_t i = 0; i < size(); ++i) {
    const std::int64_t j = value[sides_[0][i]] - first_[1];
    if (j < 0 || j >= size() || value[sides_[1][j]] != first_[0] + i) return false;
  }
  return true;
}

BACKTRACK_INLINE void Inverse::attach(Wiring& wiring) {
  if (!haveSameSize()) return;
  for (std::size_t tag = 0; tag < 2 * sides_[0].size(); ++tag) {
    known_.emplace_back(wiring, sides_[0].size());
    wiring.callOn<&Inverse::onChange>(sides_[tag % 2][tag / 2], Event::any, tag);
  }
}

BACKTRACK_INLINE bool Inverse::narrow(Domains& domains) const {
  if (!haveSameSize()) return false;
  for (std::size_t tag = 0; tag < known_.size(); ++tag) {
    if (!channel(domains, tag)) return false;
  }
  return true;
}

/// Tells the other side what one variable has lost.
BACKTRACK_INLINE bool Inverse::channel(Domains& domains, std::size_t tag) const {
  const std::size_t side = tag % 2;
  const std::size_t index = tag / 2;
  const Variable x = sides_[side][index];
  const std::vector<Variable>& others = sides_[1 - side];
  const std::int64_t place = first_[side] + static_cast<std::int64_t>(index);
  const std::int64_t least = first_[1 - side];
  if (!domains.keepBetween(x, least, least + size() - 1)) return false;
  for (std::int64_t from = 0; from < size(); from += 64) {
    const std::uint64_t known = known_[tag].word(domains, from / 64);
    const std::uint64_t lost = known & ~domains.window(x, least + from);
    known_[tag].keep(domains, from / 64, ~lost);
    for (const int bit : SetBits(lost)) {
      if (!domains.remove(others[from + bit], place)) return false;
    }
  }
  if (!domains.isFixed(x)) return true;
  return domains.keepOnly(others[domains.min(x) - least], place);
}

}  // namespace backtrack::csp
