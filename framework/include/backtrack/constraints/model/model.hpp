// The statement of a problem: its variables, its constraints, and perhaps an objective and advice
// on the search.
//
//   backtrack::csp::Model model;
//   const std::vector digits = model.variables("digit", 3, 0, 9);   // digit1, digit2, digit3
//   model.require(backtrack::csp::AllDifferent(digits));
#pragma once

#include <backtrack/constraints/kernel/network.hpp>
#include <backtrack/constraints/model/comparison.hpp>
#include <backtrack/constraints/model/plan.hpp>
#include <backtrack/values/linkage.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace backtrack::csp {

/// The value of each variable, in the order of declaration.
struct Solution : std::vector<Value> {
  using vector::vector;
  using vector::operator[];

  Value operator[](Variable x) const { return (*this)[x.index]; }

  /// Throws std::overflow_error if a value is too large for an `int`.
  operator std::vector<int>() const;  // NOLINT(*-explicit-*)
};

class Model;

/// What a Subexpression is told when it is flattened.
struct Flattening {
  Model& model;

  /// Inside a condition, this takes what must hold for the subexpression to have a value, such as
  /// y != 0 for x / y. Where it is null, the subexpression simply requires that.
  std::vector<Comparison>* guards = nullptr;

  /// No other value of the subexpression can be in a solution.
  Range wanted{-beyondValues, beyondValues};
};

/// A mistake in a model, or a size past a limit, throws std::invalid_argument.
class Model {
 public:
  static constexpr Value maxValue = csp::maxValue;  ///< and its negative is the least
  static constexpr Value maxDomainWidth = 2 * maxValue + 1;
  static constexpr int maxVariables = 10'000'000;
  static constexpr int maxTotalWidth = 20'000'000;  ///< for a Satisfaction, which lists values

  /// A constraint as one of its variables sees it.
  struct Link {
    const Propagator* constraint;
    std::size_t position;
  };

  /// A value that `forbid` has taken out for a reason.
  struct Exclusion {
    Assignment assignment;
    std::string reason;
  };

  /// The constraints from `first` up to `end`, which one call of `require` has added.
  struct Statement {
    std::uint32_t first;
    std::uint32_t end;
  };

  using ValueNames = std::function<std::string(Value)>;

  /// Adds a variable with the values from `least` to `most`.
  Variable variable(std::string name, Value least, Value most);

  /// Adds `count` variables, whose names are `prefix` and a number from 1.
  std::vector<Variable> variables(const std::string& prefix, int count, Value least, Value most);

  /// Adds a variable that serves the others: pictures leave it out, and a Solver takes it last.
  Variable auxiliary(Range range, std::string name = {});

  /// Adds a variable that equals the expression. Without a name, it is auxiliary.
  Variable define(const Sum& expression, std::string name = {});

  void rename(Variable x, std::string name);

  /// Gives the name to the constraints from this number on.
  void nameConstraintsFrom(std::size_t first, const std::string& name);

  /// Traces and pictures then show these words in place of the variable's numbers.
  void nameValues(Variable x, ValueNames names);

  /// Traces call the constraint by `name`, or else by its kind and its variables.
  template <std::derived_from<Propagator> Constraint>
  void require(Constraint constraint, std::string name = {}) {
    post(std::make_shared<Constraint>(std::move(constraint)), std::move(name));
  }

  /// The name also goes to the constraints that its subexpressions, such as a `count`, turn into.
  void require(const Comparison& comparison, std::string name = {});

  /// Takes a value out of a domain before the search begins. With a reason, pictures show it as
  /// ruled out by that, and not by the input.
  void forbid(Variable x, Value value, std::string reason = {});

  /// Takes all values out but those in the ranges.
  void allowOnly(Variable x, std::vector<Range> ranges);

  /// Assigns a variable before the search begins, like a clue in a puzzle.
  void give(Variable x, Value value);

  void minimize(const Sum& objective) { optimize(objective, false); }
  void maximize(const Sum& objective) { optimize(objective, true); }

  // These three advise a Solver. A Satisfaction has its own Heuristics.

  /// Each call adds a stage. What is still open after the last is searched freely.
  void branchOn(std::vector<Variable> variables, VariableOrder order = VariableOrder::input,
                ValueOrder values = ValueOrder::ascending);
  void restart(Restarts restarts);

  /// The search tries this value first. It need not be part of any solution.
  void hint(Variable x, Value value);

  // Expressions are built with these two. See Flattening for the guards.

  /// Flattens the subexpressions of a sum, and returns it in terms of their variables.
  LinearSum linearize(const Sum& sum, std::vector<Comparison>* guards = nullptr);

  /// Returns the variable that the expression is, or else defines one.
  Variable variableFor(const Sum& expression, std::vector<Comparison>* guards = nullptr);

  // The search reads the rest.

  const Domains& domains() const { return domains_; }
  const ConstraintNetwork& network() const { return network_; }
  const std::vector<Assignment>& givens() const { return givens_; }
  const std::vector<Exclusion>& exclusions() const { return exclusions_; }
  const SearchPlan& plan() const { return plan_; }

  const std::string& name(Variable x) const { return declarations_[x.index].name; }
  std::string name(Variable x, Value value) const;
  bool hasNamedValues(Variable x) const {
    return x.index < valueNames_.size() && valueNames_[x.index];
  }
  Value least(Variable x) const { return declarations_[x.index].least; }
  Value most(Variable x) const { return declarations_[x.index].most; }
  bool isAuxiliary(Variable x) const { return declarations_[x.index].isAuxiliary; }
  std::span<const Link> links(Variable x) const { return declarations_[x.index].links; }

  /// Constraints are numbered from 0, as they were required.
  std::size_t constraintCount() const { return network_.entries().size(); }
  const Propagator& constraint(std::size_t number) const {
    return *network_.entries()[number].propagator;
  }

  /// Returns the name that it was required under, which may be empty.
  const std::string& name(const Propagator& constraint) const {
    return constraintNames_[constraint.number()];
  }

  /// The constraints that belong to no statement define variables.
  const std::vector<Statement>& statements() const { return statements_; }

  /// Returns a copy without some constraints and givens, which have a flag each. All other
  /// constraints keep their numbers.
  Model without(const std::vector<bool>& constraints, const std::vector<bool>& givens) const;

  /// Returns whether a constraint without variables is broken, as `x - x == 1` is.
  bool hasContradiction() const { return hasContradiction_; }

 private:
  struct Declaration {
    std::string name;
    Value least;
    Value most;
    bool isAuxiliary = false;
    std::vector<Link> links{};
  };

  static void requireAtMost(std::int64_t size, int limit, const char* what);
  void requireOwn(Variable x) const;
  LinearSum flatten(const Comparison& comparison);
  void requireLinear(LinearSum sum, LinearRelation relation, std::string name = {});
  void optimize(const Sum& objective, bool maximizes);
  void post(std::shared_ptr<Propagator> propagator, std::string name);

  Domains domains_;
  std::vector<Declaration> declarations_;
  ConstraintNetwork network_;
  std::vector<std::string> constraintNames_;
  std::vector<Statement> statements_;
  std::vector<ValueNames> valueNames_;  // by variable, up to the last that has them
  std::vector<Assignment> givens_;
  std::vector<Exclusion> exclusions_;
  SearchPlan plan_;
  bool hasContradiction_ = false;
};

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/model/model.ipp>
#endif
