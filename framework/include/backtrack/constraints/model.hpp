// The statement of a problem: its variables, its constraints, and perhaps an objective and advice
// on the search.
//
//   backtrack::csp::Model model;
//   const std::vector digits = model.variables("digit", 3, 0, 9);   // digit1, digit2, digit3
//   model.require(backtrack::csp::AllDifferent(digits));
#pragma once

#include <backtrack/constraints/constraint.hpp>
#include <backtrack/constraints/domains.hpp>
#include <backtrack/constraints/kernel/adapter.hpp>
#include <backtrack/constraints/linear.hpp>
#include <backtrack/constraints/propagators/equation.hpp>
#include <backtrack/constraints/search/plan.hpp>
#include <backtrack/constraints/sum.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace backtrack::csp {

struct Assignment {
  Variable variable;
  int value = 0;
};

/// The value of each variable, in the order of declaration.
struct Solution : std::vector<int> {
  using vector::vector;
  using vector::operator[];

  int operator[](Variable x) const { return (*this)[x.index]; }
};

/// A constraint as the kernel runs it.
struct Posted {
  const Propagator* propagator;
  Cost cost;
};

class Model;

/// Where a Part of a sum is being defined.
struct Context {
  Model& model;

  /// Inside a condition, this takes what must hold for the part to have a value, such as y != 0 for
  /// x / y. Where it is null, the part simply requires that.
  std::vector<Linear>* guards = nullptr;
  Range wanted{-Sum::maxMagnitude, Sum::maxMagnitude};  ///< no other value can be in a solution
};

/// A mistake in a model, or a size past a limit, throws std::invalid_argument.
class Model {
 public:
  static constexpr int maxValue = Operand::maxValue;  ///< and its negative is the least
  static constexpr int maxDomainWidth = 2 * maxValue + 1;
  static constexpr int maxVariables = 10'000'000;
  static constexpr int maxTotalWidth = 20'000'000;  ///< for a Satisfaction, which lists values

  /// A constraint as one of its variables sees it.
  struct Link {
    const Constraint* constraint;
    std::size_t position;
  };

  /// A new variable with the values from `least` to `most`.
  Variable variable(std::string name, int least, int most) {
    if (least > most) throw std::invalid_argument("the variable " + name + " has no values");
    requireAtMost(std::max<std::int64_t>(-std::int64_t{least}, most), maxValue, "a value's size");
    requireAtMost(std::ssize(entries_) + 1, maxVariables, "the number of variables");
    entries_.push_back({std::move(name), least, most});
    return domains_.add(least, most);
  }

  /// `count` new variables, whose names are `prefix` and a number from 1.
  std::vector<Variable> variables(const std::string& prefix, int count, int least, int most) {
    if (count < 0) throw std::invalid_argument("the number of variables cannot be negative");
    requireAtMost(std::ssize(entries_) + count, maxVariables, "the number of variables");
    std::vector<Variable> result;
    for (int i = 1; i <= count; ++i)
      result.push_back(variable(prefix + std::to_string(i), least, most));
    return result;
  }

  /// A variable that serves the others: pictures leave it out, and the search takes it last.
  Variable auxiliary(Range range, const std::string& name = "_") {
    if (range.least < -maxValue || range.most > maxValue)
      throw std::overflow_error("an expression can leave the range from -1e9 to 1e9");
    const auto least = static_cast<int>(std::min<std::int64_t>(range.least, maxValue));
    const Variable x = variable(name == "_" ? name + std::to_string(entries_.size()) : name, least,
                                static_cast<int>(std::max<std::int64_t>(least, range.most)));
    entries_.back().isAuxiliary = true;
    if (range.least > range.most) domains_.removeAll(x);
    return x;
  }

  /// A new variable that equals the expression. Without a name, it is auxiliary.
  Variable define(const Sum& expression, std::string name = {}) {
    const Sum sum = linearize(expression);
    const auto [least, most] = sum.bounds(domains_);
    const Variable x = auxiliary({least, most});
    if (!name.empty())
      entries_.back() = {std::move(name), entries_.back().least, entries_.back().most};
    Linear equation = sum == x;
    isDifference(equation.sum()) ? require(Equation(std::move(equation)))
                                 : require(std::move(equation));
    return x;
  }

  /// Traces call the constraint by `name`, or else by its kind and its variables. The name also
  /// goes to the constraints that its parts, such as a `count`, turn into.
  template <std::derived_from<Constraint> C>
  void require(C constraint, std::string name = {}) {
    if constexpr (std::same_as<C, Linear>) {
      const std::size_t firstPart = constraints_.size();
      if (!constraint.sum().parts().empty()) constraint = withoutParts(constraint);
      for (Named& part : std::span(constraints_).subspan(firstPart)) part.name = name;
    }
    requireScope(constraint.scope());
    auto shared = std::make_shared<C>(std::move(constraint));
    if constexpr (std::derived_from<C, Propagator>) {
      post(*shared);
    } else {
      auto adapter = std::make_shared<Adapter>(*shared);
      post(*adapter);
      adapters_.push_back(std::move(adapter));
    }
    link(std::move(shared), std::move(name));
  }

  /// Takes a value out of a domain before the search begins. With a reason, pictures show it as
  /// ruled out by that, and not by the input.
  void forbid(Variable x, int value, std::string reason = {}) {
    requireScope({x});
    domains_.remove(x, value);
    if (!reason.empty()) explained_.emplace_back(Assignment{x, value}, std::move(reason));
  }

  /// Takes all values out but those in the ranges.
  void allowOnly(Variable x, std::vector<Range> ranges) {
    requireScope({x});
    normalize(ranges);
    keepRanges(domains_, x, ranges);
  }

  /// Assigns a variable before the search begins, like a clue in a puzzle.
  void give(Variable x, int value) {
    requireScope({x});
    givens_.push_back({x, value});
  }

  // For a Solver. A Satisfaction has its own Heuristics.

  /// Each call adds a stage. What is still open after the last is searched freely.
  void branchOn(std::vector<Variable> variables, VariableOrder order = VariableOrder::input,
                ValueOrder values = ValueOrder::ascending) {
    for (const Variable x : variables) requireScope({x});
    plan_.branchings.push_back({std::move(variables), order, values});
  }

  void restart(Restarts restarts) {
    if (restarts.scale < 1 || !(restarts.base >= 1))
      throw std::invalid_argument("the scale and the base of restarts must be at least 1");
    plan_.restarts = restarts;
  }

  void minimize(const Sum& objective) { optimize(objective, false); }
  void maximize(const Sum& objective) { optimize(objective, true); }

  // What expressions are built with.

  /// Defines the parts of a sum, and returns it in terms of their variables.
  Sum linearize(const Sum& sum, std::vector<Linear>* guards = nullptr) {
    Sum linear(sum.terms(), sum.constant());
    for (const Part& part : sum.parts())
      linear += part.coefficient * (*part.define)({*this, guards});
    linear = linear.simplified();
    requireScope(variablesOf(linear));
    linear.requireInRange(domains_);
    return linear;
  }

  /// The variable that the sum is, or else a new one.
  Variable variableFor(const Sum& expression, std::vector<Linear>* guards = nullptr) {
    const Sum sum = linearize(expression, guards);
    const bool isPlain =
        sum.constant() == 0 && sum.terms().size() == 1 && sum.terms()[0].coefficient == 1;
    return isPlain ? sum.terms()[0].variable : define(sum);
  }

  /// Throws unless these are variables of this model, each once.
  void requireScope(std::vector<Variable> scope) const {
    std::ranges::sort(scope, {}, &Variable::index);
    if (!scope.empty() && scope.back().index >= entries_.size()) {
      throw std::invalid_argument("a variable belongs to another model");
    }
    const auto twice = std::ranges::adjacent_find(scope, {}, &Variable::index);
    if (twice != scope.end()) {
      throw std::invalid_argument("a constraint lists " + name(*twice) + " twice");
    }
  }

  // What the search reads.

  const Domains& domains() const { return domains_; }
  const std::vector<Assignment>& givens() const { return givens_; }
  const SearchPlan& plan() const { return plan_; }
  const std::string& name(Variable x) const { return entries_[x.index].name; }
  int least(Variable x) const { return entries_[x.index].least; }
  int most(Variable x) const { return entries_[x.index].most; }
  bool isAuxiliary(Variable x) const { return entries_[x.index].isAuxiliary; }

  const std::vector<std::pair<Assignment, std::string>>& forbiddenForReasons() const {
    return explained_;
  }

  /// A broken constraint without variables, such as `x - x == 1`; or null.
  const Constraint* contradiction() const { return contradiction_; }

  std::span<const Link> links(Variable x) const { return entries_[x.index].links; }

  /// The links to constraints that do not wait until the variable is fixed.
  std::span<const Link> eagerLinks(Variable x) const { return entries_[x.index].eagerLinks; }

  /// Constraints are numbered from 0, as they were required.
  const Constraint& constraint(std::size_t number) const {
    return *constraints_[number].constraint;
  }
  std::span<const Posted> posted() const { return posted_; }
  std::span<const Subscription> subscriptions() const { return subscriptions_; }

  /// The name that it was required under, which may be empty.
  const std::string& name(const Constraint& constraint) const {
    return std::ranges::find(constraints_, &constraint, &Named::address)->name;
  }

 private:
  struct Entry {
    std::string name;
    int least;
    int most;
    bool isAuxiliary = false;
    std::vector<Link> links{};
    std::vector<Link> eagerLinks{};
  };

  struct Named {
    std::shared_ptr<const Constraint> constraint;  ///< shared by the copies of the model
    std::string name;

    const Constraint* address() const { return constraint.get(); }
  };

  static void requireAtMost(std::int64_t size, int limit, const char* what) {
    if (size <= limit) return;
    throw std::invalid_argument(std::string(what) + " is above the limit of " +
                                std::to_string(limit));
  }

  /// In `x * y == 12`, the product of wide variables needs no wide variable itself.
  Linear withoutParts(const Linear& comparison) {
    const Sum& sum = comparison.sum();
    const Part& part = sum.parts().front();
    const Linear::Relation relation = comparison.relation();
    if (sum.parts().size() > 1 || std::abs(part.coefficient) != 1 ||
        relation == Linear::Relation::notEqual)
      return {linearize(sum), relation};
    const Sum rest = linearize({sum.terms(), sum.constant()});
    auto [least, most] = rest.bounds(domains_);
    if (relation == Linear::Relation::atMost) most = Sum::maxMagnitude;
    const Range wanted = part.coefficient < 0 ? Range{least, most} : Range{-most, -least};
    return {rest + part.coefficient * (*part.define)({*this, nullptr, wanted}), relation};
  }

  void optimize(const Sum& objective, bool maximizes) {
    plan_.objective = variableFor(objective);
    plan_.maximizes = maximizes;
  }

  void post(Propagator& propagator) {
    propagator.number_ = static_cast<std::uint32_t>(posted_.size());
    propagator.retired_ = domains_.addSlots(1, 0);
    Wiring wiring(domains_, subscriptions_,
                  {nullptr, &propagator, propagator.retired_, propagator.number_});
    propagator.attach(wiring);
    posted_.push_back({&propagator, wiring.cost});
  }

  void link(std::shared_ptr<const Constraint> constraint, std::string name) {
    const std::vector<Variable>& scope = constraint->scope();
    if (scope.empty() && !constraint->holds({})) contradiction_ = constraint.get();
    for (std::size_t position = 0; position < scope.size(); ++position) {
      Entry& entry = entries_[scope[position].index];
      entry.links.push_back({constraint.get(), position});
      if (!constraint->waitsUntilFixed()) entry.eagerLinks.push_back(entry.links.back());
    }
    constraints_.push_back({std::move(constraint), std::move(name)});
  }

  Domains domains_;
  std::vector<Entry> entries_;
  std::vector<Named> constraints_;
  std::vector<std::shared_ptr<const Adapter>> adapters_;
  std::vector<Posted> posted_;
  std::vector<Subscription> subscriptions_;
  std::vector<Assignment> givens_;
  std::vector<std::pair<Assignment, std::string>> explained_;
  SearchPlan plan_;
  const Constraint* contradiction_ = nullptr;
};

}  // namespace backtrack::csp
