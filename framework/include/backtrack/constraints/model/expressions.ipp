#pragma once

#include <backtrack/constraints/model/expressions.hpp>
#include <backtrack/constraints/model/model.hpp>
#include <backtrack/constraints/model/reification.hpp>
#include <backtrack/constraints/propagators/absolute.hpp>
#include <backtrack/constraints/propagators/cardinality.hpp>
#include <backtrack/constraints/propagators/division.hpp>
#include <backtrack/constraints/propagators/element.hpp>
#include <backtrack/constraints/propagators/extremum.hpp>
#include <backtrack/constraints/propagators/product.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <utility>
#include <vector>

namespace backtrack::csp {

// Each of these adds the variables and constraints of one kind of expression to a model, and
// returns the variable that has its value.
namespace flattening {

inline Sum deferred(Subexpression::Flatten flatten, bool isComparison = false) {
  auto shared = std::make_shared<const Subexpression::Flatten>(std::move(flatten));
  return Sum(Subexpression{1, std::move(shared), isComparison});
}

inline Variable variableOf(const Flattening& context, const Sum& sum) {
  return context.model.variableFor(sum, context.guards);
}

inline std::vector<Variable> variablesOf(const Flattening& context, const Sums& sums) {
  std::vector<Variable> variables;
  for (const Sum& sum : sums) variables.push_back(variableOf(context, sum));
  return variables;
}

/// A comparison is true only if its guards are true as well.
inline Variable truthOf(Model& model, const Comparison& comparison) {
  std::vector<Comparison> guards;
  const Comparison flat(Sum(model.linearize(comparison.sum(), &guards)), comparison.relation());
  const Variable truth = model.auxiliary({0, 1});
  reify(model, flat, {truth});
  if (guards.empty()) return truth;
  Sum trueCount = truth;
  for (const Comparison& guard : guards) trueCount += guard;
  return truthOf(model, trueCount > std::ssize(guards));
}

inline Variable productOf(const Flattening& context, const Sum& a, const Sum& b) {
  Model& model = context.model;
  const Variable x = variableOf(context, a);
  const Variable y = variableOf(context, b);
  Range range = csp::productOf(model.domains().bounds(x), model.domains().bounds(y));
  const bool isSquare = x.index == y.index;
  if (isSquare) range.least = 0;
  range.least = std::max(range.least, context.wanted.least);
  range.most = std::min(range.most, context.wanted.most);
  const Variable product = model.auxiliary(range);
  model.require(Product(x, y, product));
  return product;
}

struct DivisionResult {
  Variable quotient;
  Variable remainder;
};

inline DivisionResult divisionOf(const Flattening& context, const Sum& dividend,
                                 const Sum& divisor) {
  Model& model = context.model;
  const Variable x = variableOf(context, dividend);
  Variable y = variableOf(context, divisor);
  if (context.guards != nullptr && model.domains().contains(y, 0)) {
    // A divisor of 0 must only make the condition false, so the division then takes 1 instead.
    context.guards->push_back(y != 0);
    const Variable nonzero =
        model.auxiliary({model.domains().min(y), std::max<Value>(1, model.domains().max(y))});
    model.require(nonzero == y + (y == 0));
    y = nonzero;
  }
  const std::int64_t most = magnitudeOf(model.domains().bounds(x)).most;
  const Variable quotient = model.auxiliary({-most, most});
  const Variable remainder = model.auxiliary({-most, most});
  model.require(Division(x, y, quotient, remainder));
  return {quotient, remainder};
}

inline Variable absoluteOf(const Flattening& context, const Sum& sum) {
  Model& model = context.model;
  const Variable x = variableOf(context, sum);
  const Variable result = model.auxiliary(magnitudeOf(model.domains().bounds(x)));
  model.require(Absolute(x, result));
  return result;
}

template <int Sign>
Variable extremumOf(const Flattening& context, const Sums& items) {
  const std::vector<Variable> variables = variablesOf(context, items);
  const Domains& domains = context.model.domains();
  const auto extreme = [](std::int64_t a, std::int64_t b) {
    return Sign > 0 ? std::max(a, b) : std::min(a, b);
  };
  Range range = domains.bounds(variables[0]);
  for (const Variable x : variables) {
    range.least = extreme(range.least, domains.min(x));
    range.most = extreme(range.most, domains.max(x));
  }
  const Variable result = context.model.auxiliary(range);
  context.model.require(Extremum<Sign>(variables, result));
  return result;
}

inline Variable elementOf(const Flattening& context, const Sums& items, const Sum& index) {
  Model& model = context.model;
  Variable place = variableOf(context, index);
  const std::int64_t last = std::ssize(items) - 1;
  const bool mayBeOutside = model.domains().min(place) < 0 || model.domains().max(place) > last;
  if (context.guards != nullptr && mayBeOutside) {
    // An index outside must only make the condition false, so the lookup takes the nearest inside.
    const Variable clamped = model.variableFor(min(max(place, 0), last));
    context.guards->push_back(place == clamped);
    place = clamped;
  }
  Operands operands;
  Range range{maxValue, -maxValue};
  for (const Sum& item : items) {
    if (item.isConstant()) {
      operands.emplace_back(item.constant());
    } else {
      operands.emplace_back(variableOf(context, item));
    }
    range.least = std::min(range.least, operands.back().min(model.domains()));
    range.most = std::max(range.most, operands.back().max(model.domains()));
  }
  const Variable result = model.auxiliary(range);
  model.require(Element(std::move(operands), place, 0, result));
  return result;
}

inline Variable countOf(const Flattening& context, const Sums& items, Value value) {
  const std::vector<Variable> variables = variablesOf(context, items);
  const Variable result = context.model.auxiliary({0, std::ssize(items)});
  context.model.require(Cardinality(variables, {value}, {result}));
  return result;
}

/// Returns a sum that is positive exactly if the condition holds. For a result of `||`, that is the
/// number of its true alternatives, so that a long chain becomes one sum and not a deep tree.
inline Sum trueAlternativesOf(const Comparison& condition) {
  const Sum& sum = condition.sum();
  const auto isAlternative = [](const Subexpression& subexpression) {
    return subexpression.isComparison && subexpression.coefficient == -1;
  };
  const bool isDisjunction = condition.relation() == LinearRelation::atMost &&
                             sum.constant() == 1 && sum.linear().terms.empty() &&
                             std::ranges::all_of(sum.subexpressions(), isAlternative);
  return isDisjunction ? 1 - sum : Sum(condition);
}

}  // namespace flattening

BACKTRACK_INLINE Sum::Sum(Comparison comparison) {
  auto flatten = [comparison = std::move(comparison)](const Flattening& context) {
    return flattening::truthOf(context.model, comparison);
  };
  *this = flattening::deferred(std::move(flatten), /*isComparison=*/true);
}

BACKTRACK_INLINE Comparison operator!(const Comparison& a) { return Sum(a) == 0; }

BACKTRACK_INLINE Comparison operator||(const Comparison& a, const Comparison& b) {
  return flattening::trueAlternativesOf(a) + flattening::trueAlternativesOf(b) >= 1;
}

BACKTRACK_INLINE Comparison operator&&(const Comparison& a, const Comparison& b) {
  return Sum(a) + Sum(b) >= 2;
}

BACKTRACK_INLINE Comparison implies(const Comparison& a, const Comparison& b) {
  return Sum(a) <= Sum(b);
}

BACKTRACK_INLINE Sum operator*(const Sum& a, const Sum& b) {
  return flattening::deferred(
      [a, b](const Flattening& context) { return flattening::productOf(context, a, b); });
}

BACKTRACK_INLINE Sum operator/(const Sum& a, const Sum& b) {
  return flattening::deferred(
      [a, b](const Flattening& context) { return flattening::divisionOf(context, a, b).quotient; });
}

BACKTRACK_INLINE Sum operator%(const Sum& a, const Sum& b) {
  return flattening::deferred([a, b](const Flattening& context) {
    return flattening::divisionOf(context, a, b).remainder;
  });
}

BACKTRACK_INLINE Sum abs(const Sum& sum) {
  return flattening::deferred(
      [sum](const Flattening& context) { return flattening::absoluteOf(context, sum); });
}

BACKTRACK_INLINE Sum min(Sums items) {
  if (items.empty()) throw std::invalid_argument("min and max need at least one value");
  return flattening::deferred([items = std::move(items)](const Flattening& context) {
    return flattening::extremumOf<-1>(context, items);
  });
}

BACKTRACK_INLINE Sum max(Sums items) {
  if (items.empty()) throw std::invalid_argument("min and max need at least one value");
  return flattening::deferred([items = std::move(items)](const Flattening& context) {
    return flattening::extremumOf<1>(context, items);
  });
}

BACKTRACK_INLINE Sum min(const Sum& a, const Sum& b) { return min({a, b}); }
BACKTRACK_INLINE Sum max(const Sum& a, const Sum& b) { return max({a, b}); }

BACKTRACK_INLINE Sum sum(const Sums& items) {
  Sum total;
  for (const Sum& item : items) total += item;
  return total;
}

BACKTRACK_INLINE Sum element(Sums items, const Sum& index) {
  if (items.empty()) throw std::invalid_argument("element needs at least one value");
  return flattening::deferred([items = std::move(items), index](const Flattening& context) {
    return flattening::elementOf(context, items, index);
  });
}

BACKTRACK_INLINE Sum count(Sums items, const Sum& value) {
  if (!value.isConstant()) {
    Sum matches;
    for (const Sum& item : items) matches += item == value;
    return matches;
  }
  const Value number = value.constant();
  return flattening::deferred([items = std::move(items), number](const Flattening& context) {
    return flattening::countOf(context, items, number);
  });
}

}  // namespace backtrack::csp
