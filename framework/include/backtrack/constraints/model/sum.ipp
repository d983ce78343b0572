#pragma once

#include <backtrack/constraints/model/sum.hpp>

#include <cstdint>
#include <utility>

namespace backtrack::csp {

BACKTRACK_INLINE Sum::Sum(Variable x) { linear_.terms.push_back({1, x}); }

BACKTRACK_INLINE Sum::Sum(Subexpression subexpression) {
  subexpressions_.push_back(std::move(subexpression));
}

BACKTRACK_INLINE Sum::Sum(LinearSum linear) : linear_(std::move(linear)) {
  checkedForSum(linear_.constant);
  for (const Term& term : linear_.terms) checkedForSum(term.coefficient);
}

BACKTRACK_INLINE Sum& Sum::operator+=(Sum other) {
  linear_.terms.insert(linear_.terms.end(), other.linear_.terms.begin(), other.linear_.terms.end());
  linear_.constant = checkedForSum(linear_.constant + other.linear_.constant);
  for (Subexpression& subexpression : other.subexpressions_)
    subexpressions_.push_back(std::move(subexpression));
  return *this;
}

BACKTRACK_INLINE Sum& Sum::operator-=(Sum other) {
  *this += -std::move(other);
  return *this;
}

BACKTRACK_INLINE void Sum::multiplyBy(std::int64_t factor) {
  for (Term& term : linear_.terms) term.coefficient = checkedProduct(term.coefficient, factor);
  for (Subexpression& subexpression : subexpressions_)
    subexpression.coefficient = checkedProduct(subexpression.coefficient, factor);
  linear_.constant = checkedProduct(linear_.constant, factor);
}

BACKTRACK_INLINE Sum operator+(Sum left, Sum right) {
  left += std::move(right);
  return left;
}

BACKTRACK_INLINE Sum operator-(Sum left, Sum right) {
  left -= std::move(right);
  return left;
}

BACKTRACK_INLINE Sum operator-(Sum sum) {
  sum *= -1;
  return sum;
}

}  // namespace backtrack::csp
