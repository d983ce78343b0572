// What the search asks of a constraint: one question for each level of inference.
//
//   constraint.allows(domains, position, value);   // none: does it fit the assignments so far?
//   constraint.forwardCheck(domains, position);    // forward: remove what an assignment rules out
//   constraint.propagate(domains, position);       // arc: remove what has lost its support
#pragma once

#include <backtrack/constraints/domains.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace backtrack::csp {

/// A constraint never changes, so all threads share it. A position is an index into its scope.
class Constraint {
 public:
  virtual ~Constraint() = default;

  /// Its variables, each once.
  const std::vector<Variable>& scope() const { return scope_; }

  /// A word or two for traces, such as "all-different".
  virtual std::string_view kind() const = 0;

  /// The definition: whether these values, one for each position, satisfy it.
  virtual bool holds(std::span<const int> values) const = 0;

  /// By default, a value is judged only when every other variable is assigned.
  virtual bool allows(const Domains& domains, std::size_t position, int value) const {
    if (unassignedCount(domains) > 1) return true;
    std::vector<int> values = leastValues(domains);
    values[position] = value;
    return holds(values);
  }

  /// For a value that `allows` rejects: the assigned variables that have a part in that.
  virtual std::vector<Variable> rivalsOf(const Domains& domains, std::size_t /*position*/,
                                         int /*value*/) const {
    std::vector<Variable> rivals = scope_;
    std::erase_if(rivals, [&](Variable x) { return !domains.isAssigned(x); });
    return rivals;
  }

  /// Removes the values that `allows` rejects now that one more variable is assigned. Returns false
  /// if the constraint cannot hold any more.
  virtual bool forwardCheck(Domains& domains, std::size_t assigned) const {
    return unassignedCount(domains) != 1 || propagate(domains, assigned);
  }

  /// Removes values after one domain has shrunk, and is called again for its own removals. Once all
  /// variables but one are fixed, it must leave that one only values for which `holds` is true.
  /// Returns false if the constraint cannot hold any more.
  virtual bool propagate(Domains& domains, std::size_t changed) const = 0;

  /// Whether `propagate` is to be called only for a variable that has become fixed.
  virtual bool waitsUntilFixed() const { return false; }

  std::ptrdiff_t unassignedCount(const Domains& domains) const {
    return std::ranges::count_if(scope_, [&](Variable x) { return !domains.isAssigned(x); });
  }

 protected:
  explicit Constraint(std::vector<Variable> scope) : scope_(std::move(scope)) {}
  Constraint(const Constraint&) = default;
  Constraint(Constraint&&) noexcept = default;
  Constraint& operator=(const Constraint&) = default;
  Constraint& operator=(Constraint&&) noexcept = default;

  std::vector<int> leastValues(const Domains& domains) const {
    std::vector<int> values;
    values.reserve(scope_.size());
    for (const Variable x : scope_) values.push_back(domains.min(x));
    return values;
  }

 private:
  std::vector<Variable> scope_;
};

}  // namespace backtrack::csp
