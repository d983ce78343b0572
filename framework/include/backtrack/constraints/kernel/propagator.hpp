// A constraint: its definition, the events that wake it, and how it narrows domains.
//
//   bool isMetBy(const Valuation& value) const override { return value[x] < value[y]; }
//   void attach(Wiring& wiring) override { wiring.wakeOn(scope(), Event::fixed); }
//   bool narrow(Domains& domains) const override { ... }   // false: it cannot hold any more
#pragma once

#include <backtrack/constraints/kernel/domains.hpp>
#include <backtrack/constraints/kernel/literal.hpp>
#include <backtrack/constraints/kernel/operand.hpp>
#include <backtrack/constraints/kernel/wiring.hpp>
#include <backtrack/values/linkage.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace backtrack::csp {

/// The values of a variable are tried one by one, in the textbook's manner, only up to this many.
inline constexpr int maxListedValues = 1'000'000;

/// A value for each variable of one constraint.
struct Valuation {
  std::span<const Variable> scope;
  std::span<const Value> values;

  Value operator[](Operand operand) const {
    if (!operand.isVariable()) return operand.constant();
    std::size_t position = 0;
    while (scope[position].index != operand.variable().index) ++position;
    return values[position];
  }
  bool operator[](Literal literal) const { return (*this)[literal.variable] == literal.truth; }
};

/// The object never changes once it is attached, so all threads share it. Its state is in slots of
/// the Domains, which the search restores. A *position* is an index into its scope.
class Propagator {
 public:
  virtual ~Propagator() = default;

  /// Returns its variables, each once.
  const std::vector<Variable>& scope() const { return scope_; }

  /// Returns its place among the constraints of its model.
  std::uint32_t number() const { return number_; }

  /// Returns a word or two for traces, such as "all-different".
  virtual std::string_view kind() const = 0;

  /// This is the definition of the constraint.
  virtual bool isMetBy(const Valuation& value) const = 0;

  /// Returns whether these values, one for each position, meet the definition.
  bool holds(std::span<const Value> values) const { return isMetBy({scope_, values}); }

  /// `Model::require` calls this once.
  virtual void attach(Wiring& wiring) = 0;

  /// Removes values that cannot be part of a solution, and returns false if there can be none. It
  /// runs at the root, and after the events that it asked for, its own included. Once all its
  /// variables are fixed, it must return whether they meet the definition.
  virtual bool narrow(Domains& domains) const = 0;

  /// Runs at the root before any `narrow`, to fill the slots that callbacks then keep up to date.
  virtual void prepare(Domains& /*domains*/) const {}

  // The textbook's kinds of inference run without events, and ask the questions below. The default
  // answers are right for any constraint.

  /// Returns whether the value fits the assignments so far. By default, a value is judged only when
  /// every other variable is assigned.
  virtual bool allows(const Domains& domains, std::size_t position, Value value) const;

  /// Returns the assigned variables because of which `allows` rejects this value.
  virtual std::vector<Variable> conflictingVariables(const Domains& domains, std::size_t position,
                                                     Value value) const;

  /// Removes the values that `allows` rejects now that one more variable is assigned. Returns false
  /// if the constraint cannot hold any more.
  virtual bool forwardCheck(Domains& domains, std::size_t assigned) const;

  /// Removes values after the domain at one position has shrunk. Once all variables but one are
  /// fixed, it must leave that one only values that meet the definition. Returns false if the
  /// constraint cannot hold any more.
  virtual bool propagate(Domains& domains, std::size_t changed) const;

  /// Returns whether `propagate` is to be called only for a variable that has become fixed.
  virtual bool waitsUntilFixed() const { return false; }

  std::ptrdiff_t unassignedCount(const Domains& domains) const {
    std::ptrdiff_t count = 0;
    for (const Variable x : scope_) count += domains.isAssigned(x) ? 0 : 1;
    return count;
  }

 protected:
  /// If a variable occurs several times, the scope is sorted. Otherwise it keeps this order.
  explicit Propagator(std::vector<Variable> variables);

  Propagator(const Propagator&) = default;
  Propagator(Propagator&&) noexcept = default;
  Propagator& operator=(const Propagator&) = default;
  Propagator& operator=(Propagator&&) noexcept = default;

  /// Says that the constraint can no longer fail, so that nothing wakes it until the search
  /// backtracks. The result is true, for `narrow` to return.
  bool markEntailed(Domains& domains) const {
    domains.set(isEntailed_, 1);
    return true;
  }

  /// Returns the least value at each position.
  std::vector<Value> leastValues(const Domains& domains) const;

 private:
  friend class ConstraintNetwork;

  bool filterLastOpenVariable(Domains& domains) const;

  std::vector<Variable> scope_;
  Slot isEntailed_;
  std::uint32_t number_ = 0;
};

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/kernel/propagator.ipp>
#endif
