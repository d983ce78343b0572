#pragma once

#include <backtrack/constraints/propagators/linear_sum.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <vector>

namespace backtrack::csp {

BACKTRACK_INLINE std::vector<Variable> LinearSum::variables() const {
  std::vector<Variable> all;
  all.reserve(terms.size());
  for (const Term& term : terms) all.push_back(term.variable);
  return all;
}

BACKTRACK_INLINE Range LinearSum::bounds(const Domains& domains) const {
  return boundsOfSum(terms, constant, domains);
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

BACKTRACK_INLINE void LinearSum::requireInRange(const Domains& domains) const {
  std::int64_t reach = std::abs(constant);
  for (const auto& [coefficient, x] : terms) {
    if (domains.size(x) == 0) continue;
    const int farthest = std::max(-domains.min(x), domains.max(x));
    reach = checkedForSum(reach + checkedProduct(std::abs(coefficient), farthest));
  }
}

}  // namespace backtrack::csp
