#pragma once

#include <backtrack/constraints/propagators/linear_sum.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>
#include <vector>

namespace backtrack::csp {

BACKTRACK_INLINE std::vector<Variable> LinearSum::variables() const {
  std::vector<Variable> all;
  all.reserve(terms.size());
  for (const Term& term : terms) all.push_back(term.variable);
  return all;
}

BACKTRACK_INLINE WideRange LinearSum::wideBounds(const Domains& domains) const {
  WideRange total{constant, constant};
  for (const auto& [coefficient, x] : terms) {
    total.least += Wide{coefficient} * (coefficient > 0 ? domains.min(x) : domains.max(x));
    total.most += Wide{coefficient} * (coefficient > 0 ? domains.max(x) : domains.min(x));
  }
  return total;
}

BACKTRACK_INLINE Range LinearSum::bounds(const Domains& domains) const {
  const auto [least, most] = wideBounds(domains);
  return {saturated(least), saturated(most)};
}

BACKTRACK_INLINE void LinearSum::simplify() {
  std::ranges::sort(terms, {}, [](const Term& term) { return term.variable.index; });
  for (std::size_t i = 1; i < terms.size(); ++i) {
    Term& previous = terms[i - 1];
    if (previous.variable.index != terms[i].variable.index) continue;
    terms[i].coefficient = checkedForSum(terms[i].coefficient + previous.coefficient);
    previous.coefficient = 0;
  }
  std::erase_if(terms, [](const Term& term) { return term.coefficient == 0; });
}

BACKTRACK_INLINE Wide LinearSum::reach(const Domains& domains) const {
  Wide total = std::abs(constant);
  for (const auto& [coefficient, x] : terms) {
    const Value farthest = std::max(-domains.min(x), domains.max(x));
    total += Wide{std::abs(coefficient)} * farthest;
    if (total > maxWideMagnitude) break;
  }
  return total;
}

BACKTRACK_INLINE void LinearSum::requireInRange(const Domains& domains) const {
  if (isWide(domains))
    throw std::overflow_error("a linear sum can leave the range from -4e18 to 4e18");
}

BACKTRACK_INLINE void LinearSum::requireInWideRange(const Domains& domains) const {
  if (reach(domains) > maxWideMagnitude)
    throw std::overflow_error("a linear sum can leave the range from -8e37 to 8e37");
}

}  // namespace backtrack::csp
