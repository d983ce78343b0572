// Arithmetic, logic, indexing and counting, on top of sums and their comparisons.
//
//   model.require(abs(x - y) * z == 12 || x % 2 == 1);
//   model.require((x == 1) + (y == 1) + (z == 1) <= 2);   // in a sum, a comparison counts 0 or 1
//
// Where a divisor is 0 or an index is out of range, the nearest comparison is false.
#pragma once

#include <backtrack/constraints/model/comparison.hpp>
#include <backtrack/values/linkage.hpp>

#include <concepts>
#include <initializer_list>
#include <ranges>
#include <vector>

namespace backtrack::csp {

/// It is made from a list of numbers, variables, expressions or comparisons.
struct Sums : std::vector<Sum> {
  Sums(std::initializer_list<Sum> list) : vector(list) {}

  template <std::ranges::input_range List>
    requires std::convertible_to<std::ranges::range_value_t<List>, Sum>
  Sums(List&& list) {  // NOLINT(*-explicit-*,*-forwarding-reference-*)
    for (auto&& item : list) emplace_back(item);
  }
};

Comparison operator!(const Comparison& a);
Comparison operator||(const Comparison& a, const Comparison& b);
Comparison operator&&(const Comparison& a, const Comparison& b);
Comparison implies(const Comparison& a, const Comparison& b);

Sum operator*(const Sum& a, const Sum& b);

/// Both round toward zero, as they do for `int`.
Sum operator/(const Sum& a, const Sum& b);
Sum operator%(const Sum& a, const Sum& b);

Sum abs(const Sum& sum);
Sum min(Sums items);
Sum max(Sums items);
Sum min(const Sum& a, const Sum& b);
Sum max(const Sum& a, const Sum& b);
Sum sum(const Sums& items);

/// Returns `items[index]`, counting from 0.
Sum element(Sums items, const Sum& index);

/// Returns how many of the items equal the value.
Sum count(Sums items, const Sum& value);

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/model/expressions.ipp>
#endif
