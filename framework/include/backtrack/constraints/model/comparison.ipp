#pragma once

#include <backtrack/constraints/model/comparison.hpp>

namespace backtrack::csp {

BACKTRACK_INLINE Comparison operator==(const Sum& a, const Sum& b) {
  return {a - b, LinearRelation::equal};
}
BACKTRACK_INLINE Comparison operator!=(const Sum& a, const Sum& b) {
  return {a - b, LinearRelation::notEqual};
}
BACKTRACK_INLINE Comparison operator<=(const Sum& a, const Sum& b) {
  return {a - b, LinearRelation::atMost};
}
BACKTRACK_INLINE Comparison operator>=(const Sum& a, const Sum& b) { return b <= a; }
BACKTRACK_INLINE Comparison operator<(const Sum& a, const Sum& b) { return a + 1 <= b; }
BACKTRACK_INLINE Comparison operator>(const Sum& a, const Sum& b) { return b < a; }

}  // namespace backtrack::csp
