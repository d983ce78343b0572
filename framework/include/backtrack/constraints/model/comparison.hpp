// Comparisons of sums. Each of the six operators states a constraint.
//
//   model.require(3 * x + 2 * y == 20);
//   model.require(start + 4 <= end);
#pragma once

#include <backtrack/constraints/model/sum.hpp>
#include <backtrack/values/linkage.hpp>

#include <utility>

namespace backtrack::csp {

/// A simplified sum, compared with zero.
class Comparison {
 public:
  Comparison(Sum sum, LinearRelation relation) : sum_(std::move(sum)), relation_(relation) {
    sum_.simplify();
  }

  const Sum& sum() const { return sum_; }
  LinearRelation relation() const { return relation_; }

 private:
  Sum sum_;
  LinearRelation relation_;
};

Comparison operator==(const Sum& a, const Sum& b);
Comparison operator!=(const Sum& a, const Sum& b);
Comparison operator<=(const Sum& a, const Sum& b);
Comparison operator>=(const Sum& a, const Sum& b);
Comparison operator<(const Sum& a, const Sum& b);
Comparison operator>(const Sum& a, const Sum& b);

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/model/comparison.ipp>
#endif
