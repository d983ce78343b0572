// Sums of variables and of other expressions, written with the ordinary operators. Overflow throws
// std::overflow_error.
//
//   backtrack::csp::Sum weight = 3 * x + 2 * y - 1;
//   for (const Item& item : items) weight += item.weight * item.taken;
#pragma once

#include <backtrack/constraints/propagators/linear_sum.hpp>
#include <backtrack/values/linkage.hpp>

#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

namespace backtrack::csp {

class Comparison;
class Sum;
struct Flattening;

/// A summand that is not linear, such as `x * y`. A model *flattens* it: it adds variables and
/// constraints, and takes a linear sum of those in its place.
struct Subexpression {
  using Flatten = std::function<Sum(const Flattening&)>;

  std::int64_t coefficient;
  std::shared_ptr<const Flatten> flatten;
  bool isComparison = false;
};

class Sum {
 public:
  Sum() = default;

  // NOLINTBEGIN(*-explicit-*)
  Sum(Variable x);
  Sum(std::integral auto constant) { linear_.constant = checkedForSum(constant); }

  /// It is 1 if the comparison holds, and otherwise 0. This needs expressions.hpp.
  Sum(Comparison comparison);
  // NOLINTEND(*-explicit-*)

  explicit Sum(Subexpression subexpression);
  explicit Sum(LinearSum linear);

  /// Returns the sum without its subexpressions.
  const LinearSum& linear() const { return linear_; }
  const std::vector<Subexpression>& subexpressions() const { return subexpressions_; }
  std::int64_t constant() const { return linear_.constant; }
  bool isConstant() const { return linear_.terms.empty() && subexpressions_.empty(); }

  Sum& operator+=(Sum other);
  Sum& operator-=(Sum other);
  Sum& operator*=(std::integral auto factor) {
    multiplyBy(checkedForSum(factor));
    return *this;
  }

  /// Leaves each variable once, in the model's order, and no coefficient of 0.
  void simplify() { linear_.simplify(); }

 private:
  void multiplyBy(std::int64_t factor);

  LinearSum linear_;
  std::vector<Subexpression> subexpressions_;
};

Sum operator+(Sum left, Sum right);
Sum operator-(Sum left, Sum right);
Sum operator-(Sum sum);

Sum operator*(Sum sum, std::integral auto factor) {
  sum *= factor;
  return sum;
}

Sum operator*(std::integral auto factor, Sum sum) {
  sum *= factor;
  return sum;
}

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/model/sum.ipp>
#endif
