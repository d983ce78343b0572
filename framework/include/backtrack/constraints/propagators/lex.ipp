#pragma once

#include <backtrack/constraints/propagators/explanations.hpp>
#include <backtrack/constraints/propagators/lex.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace backtrack::csp {

BACKTRACK_INLINE Lex::Lex(std::vector<Variable> earlier, std::vector<Variable> later, bool isStrict)
    : Propagator(variablesOf({earlier, later})),
      length_(std::min(earlier.size(), later.size())),
      allowsTie_(isStrict ? earlier.size() < later.size() : earlier.size() <= later.size()),
      x_(std::move(earlier)),
      y_(std::move(later)) {}

BACKTRACK_INLINE bool Lex::isMetBy(const Valuation& value) const {
  for (std::size_t i = 0; i < length_; ++i) {
    if (value[x_[i]] != value[y_[i]]) return value[x_[i]] < value[y_[i]];
  }
  return allowsTie_;
}

BACKTRACK_INLINE void Lex::attach(Wiring& wiring) {
  tiedLength_ = wiring.addSlots(1);
  for (std::size_t i = 0; i < length_; ++i) {
    wiring.wakeOn(x_[i], Event::min);
    wiring.wakeOn(y_[i], Event::max);
  }
}

/// Only the first place that need not be a tie can be narrowed.
BACKTRACK_INLINE bool Lex::narrow(Domains& domains) const {
  const auto tiedBefore = static_cast<std::size_t>(domains.get(tiedLength_));
  std::size_t i = tiedBefore;
  for (; i < length_; ++i) {
    if (x_[i].index == y_[i].index) continue;
    if (!keepApart(domains, i, 0)) return false;
    if (domains.min(x_[i]) != domains.max(y_[i])) break;
  }
  if (i == length_ && !allowsTie_) return false;
  if (i == length_ || domains.max(x_[i]) < domains.min(y_[i])) return markEntailed(domains);
  if (i != tiedBefore) domains.set(tiedLength_, static_cast<std::int64_t>(i));
  if (canBeInOrderFrom(domains, i + 1)) return true;
  return keepApart(domains, i, 1);
}

BACKTRACK_INLINE bool Lex::canBeInOrderFrom(const Domains& domains, std::size_t i) const {
  while (i < length_ && domains.min(x_[i]) == domains.max(y_[i])) ++i;
  if (i == length_) return allowsTie_;
  return domains.min(x_[i]) < domains.max(y_[i]);
}

/// No place can put the lists in order, up to one that puts them out of it.
BACKTRACK_INLINE bool Lex::explainFailure(Reason& reason) const {
  for (std::size_t i = 0; i < length_; ++i) {
    if (x_[i].index == y_[i].index) continue;
    if (reason.min(x_[i]) < reason.max(y_[i])) return false;
    const bool isOutOfOrder = reason.min(x_[i]) > reason.max(y_[i]);
    addOrder(reason, y_[i], isOutOfOrder ? 1 : 0, x_[i]);
    if (isOutOfOrder) return true;
  }
  return !allowsTie_;
}

}  // namespace backtrack::csp
