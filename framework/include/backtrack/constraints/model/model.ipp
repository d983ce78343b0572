#pragma once

#include <backtrack/constraints/model/model.hpp>
#include <backtrack/constraints/propagators/equation.hpp>
#include <backtrack/constraints/propagators/linear.hpp>
#include <backtrack/constraints/propagators/support.hpp>
#include <backtrack/constraints/propagators/wide_linear.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace backtrack::csp {

BACKTRACK_INLINE Solution::operator std::vector<int>() const {
  std::vector<int> ints;
  ints.reserve(size());
  for (const Value value : *this) {
    if (!std::in_range<int>(value))
      throw std::overflow_error("the value " + std::to_string(value) + " is too large for an int");
    ints.push_back(static_cast<int>(value));
  }
  return ints;
}

BACKTRACK_INLINE void Model::requireAtMost(std::int64_t size, int limit, const char* what) {
  if (size <= limit) return;
  throw std::invalid_argument(std::string(what) + " is above the limit of " +
                              std::to_string(limit));
}

BACKTRACK_INLINE void Model::requireOwn(Variable x) const {
  if (x.index >= declarations_.size())
    throw std::invalid_argument("a variable belongs to another model");
}

BACKTRACK_INLINE Variable Model::variable(std::string name, Value least, Value most) {
  if (least > most) throw std::invalid_argument("the variable " + name + " has no values");
  requireAtMost(std::ssize(declarations_) + 1, maxVariables, "the number of variables");
  declarations_.push_back({std::move(name), checkedValue(least), checkedValue(most)});
  return domains_.add(least, most);
}

BACKTRACK_INLINE std::vector<Variable> Model::variables(const std::string& prefix, int count,
                                                        Value least, Value most) {
  if (count < 0) throw std::invalid_argument("the number of variables cannot be negative");
  requireAtMost(std::ssize(declarations_) + count, maxVariables, "the number of variables");
  std::vector<Variable> added;
  added.reserve(count);
  for (int i = 1; i <= count; ++i)
    added.push_back(variable(prefix + std::to_string(i), least, most));
  return added;
}

BACKTRACK_INLINE Variable Model::auxiliary(Range range, std::string name) {
  if (range.least < -maxValue || range.most > maxValue)
    throw std::overflow_error("an expression can leave the range from -4e18 to 4e18");
  if (name.empty()) name = '_' + std::to_string(declarations_.size());
  // An empty range is no mistake here, but a model without solutions. The variable gets one value,
  // and the contradiction is a constraint, which goes if its statement is left out.
  const Value least = std::min(range.least, maxValue);
  const Value most = std::max(least, range.most);
  const Variable x = variable(std::move(name), least, most);
  declarations_.back().isAuxiliary = true;
  if (range.least > range.most) requireLinear({{}, 1}, LinearRelation::equal);
  return x;
}

BACKTRACK_INLINE Variable Model::define(const Sum& expression, std::string name) {
  const std::size_t statementCount = statements_.size();
  LinearSum sum = linearize(expression);
  const bool isAuxiliary = name.empty();
  const Variable x = auxiliary(sum.bounds(domains_), std::move(name));
  declarations_.back().isAuxiliary = isAuxiliary;
  // The new variable is the last of the model, so the sum stays simplified.
  sum.terms.push_back({-1, x});
  if (sum.isDifference() && !sum.isWide(domains_)) {
    require(Equation(std::move(sum)));
  } else {
    requireLinear(std::move(sum), LinearRelation::equal);
  }
  statements_.resize(statementCount);
  return x;
}

BACKTRACK_INLINE void Model::rename(Variable x, std::string name) {
  requireOwn(x);
  declarations_[x.index].name = std::move(name);
}

BACKTRACK_INLINE void Model::nameConstraintsFrom(std::size_t first, const std::string& name) {
  for (std::size_t number = first; number < constraintCount(); ++number)
    constraintNames_[number] = name;
}

BACKTRACK_INLINE void Model::nameValues(Variable x, ValueNames names) {
  requireOwn(x);
  if (valueNames_.size() <= x.index) valueNames_.resize(x.index + std::size_t{1});
  valueNames_[x.index] = std::move(names);
}

BACKTRACK_INLINE std::string Model::name(Variable x, Value value) const {
  return hasNamedValues(x) ? valueNames_[x.index](value) : std::to_string(value);
}

BACKTRACK_INLINE void Model::require(const Comparison& comparison, std::string name) {
  const std::size_t firstNumber = constraintCount();
  const std::size_t statementCount = statements_.size();
  LinearSum sum = flatten(comparison);
  statements_.resize(statementCount);
  nameConstraintsFrom(firstNumber, name);
  requireLinear(std::move(sum), comparison.relation(), std::move(name));
  statements_.back().first = static_cast<std::uint32_t>(firstNumber);
}

BACKTRACK_INLINE void Model::requireLinear(LinearSum sum, LinearRelation relation,
                                           std::string name) {
  for (const Term& term : sum.terms) requireOwn(term.variable);
  if (sum.isWide(domains_)) {
    require(WideLinear(std::move(sum), relation), std::move(name));
  } else {
    require(Linear(std::move(sum), relation), std::move(name));
  }
}

BACKTRACK_INLINE void Model::post(std::shared_ptr<Propagator> propagator, std::string name) {
  const Propagator* constraint = propagator.get();
  const std::vector<Variable>& scope = constraint->scope();
  for (const Variable x : scope) requireOwn(x);
  network_.post(std::move(propagator), domains_);
  constraintNames_.push_back(std::move(name));
  statements_.push_back({constraint->number(), constraint->number() + 1});
  for (std::size_t position = 0; position < scope.size(); ++position)
    declarations_[scope[position].index].links.push_back({constraint, position});
  if (scope.empty() && !constraint->holds({})) hasContradiction_ = true;
}

BACKTRACK_INLINE Model Model::without(const std::vector<bool>& constraints,
                                      const std::vector<bool>& givens) const {
  Model rest = *this;
  rest.network_.drop(constraints);
  for (Declaration& declared : rest.declarations_)
    std::erase_if(declared.links,
                  [&](Link link) { return constraints[link.constraint->number()]; });
  rest.hasContradiction_ = std::ranges::any_of(rest.network_.entries(), [](const auto& entry) {
    return entry.propagator->scope().empty() && !entry.propagator->holds({});
  });
  rest.givens_.clear();
  for (std::size_t given = 0; given < givens_.size(); ++given) {
    if (!givens[given]) rest.givens_.push_back(givens_[given]);
  }
  return rest;
}

BACKTRACK_INLINE void Model::forbid(Variable x, Value value, std::string reason) {
  requireOwn(x);
  domains_.remove(x, value);
  if (!reason.empty()) exclusions_.push_back({{x, value}, std::move(reason)});
}

BACKTRACK_INLINE void Model::allowOnly(Variable x, std::vector<Range> ranges) {
  requireOwn(x);
  normalize(ranges);
  keepRanges(domains_, x, ranges);
}

BACKTRACK_INLINE void Model::give(Variable x, Value value) {
  requireOwn(x);
  givens_.push_back({x, value});
}

BACKTRACK_INLINE void Model::optimize(const Sum& objective, bool maximizes) {
  const Sum linear(linearize(objective));
  plan_.objective = variableFor(linear);
  plan_.objectiveSum = linear.linear();
  plan_.maximizes = maximizes;
}

BACKTRACK_INLINE void Model::branchOn(std::vector<Variable> variables, VariableOrder order,
                                      ValueOrder values) {
  for (const Variable x : variables) requireOwn(x);
  plan_.branchings.push_back({std::move(variables), order, values});
}

BACKTRACK_INLINE void Model::restart(Restarts restarts) {
  const bool hasValidBase = restarts.base >= 1;  // which is false for NaN
  if (restarts.scale < 1 || !hasValidBase)
    throw std::invalid_argument("the scale and the base of restarts must be at least 1");
  plan_.restarts = restarts;
}

BACKTRACK_INLINE void Model::hint(Variable x, Value value) {
  requireOwn(x);
  plan_.hints.emplace_back(x, value);
}

BACKTRACK_INLINE LinearSum Model::linearize(const Sum& sum, std::vector<Comparison>* guards) {
  const std::size_t statementCount = statements_.size();
  Sum flat(sum.linear());
  for (const Subexpression& subexpression : sum.subexpressions())
    flat += subexpression.coefficient * (*subexpression.flatten)({*this, guards});
  statements_.resize(statementCount);
  flat.simplify();
  for (const Term& term : flat.linear().terms) requireOwn(term.variable);
  flat.linear().requireInWideRange(domains_);
  return flat.linear();
}

BACKTRACK_INLINE Variable Model::variableFor(const Sum& expression,
                                             std::vector<Comparison>* guards) {
  LinearSum sum = linearize(expression, guards);
  const bool isVariable =
      sum.constant == 0 && sum.terms.size() == 1 && sum.terms[0].coefficient == 1;
  if (isVariable) return sum.terms[0].variable;
  return define(Sum(std::move(sum)));
}

/// A lone subexpression is told which values the rest leaves it. So in `x * y == 12`, the product
/// of wide variables needs no wide variable itself.
BACKTRACK_INLINE LinearSum Model::flatten(const Comparison& comparison) {
  const Sum& sum = comparison.sum();
  if (sum.subexpressions().empty()) return sum.linear();
  const Subexpression& lone = sum.subexpressions().front();
  const bool isLone = sum.subexpressions().size() == 1 && std::abs(lone.coefficient) == 1;
  if (!isLone || comparison.relation() == LinearRelation::notEqual) return linearize(sum);

  Sum flat(linearize(Sum(sum.linear())));
  Range rest = flat.linear().bounds(domains_);
  if (comparison.relation() == LinearRelation::atMost) rest.most = beyondValues;
  const Range wanted = lone.coefficient < 0 ? rest : Range{-rest.most, -rest.least};
  flat += lone.coefficient * (*lone.flatten)({*this, nullptr, wanted});
  flat.simplify();
  return flat.linear();
}

}  // namespace backtrack::csp
