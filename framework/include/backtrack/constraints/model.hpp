// The statement of a problem: its variables and its constraints, with no word on how to search.
//
//   backtrack::csp::Model model;
//   const std::vector digits = model.variables("digit", 3, 0, 9);   // digit1, digit2, digit3
//   model.require(backtrack::csp::AllDifferent(digits));
#pragma once

#include <backtrack/constraints/constraint.hpp>
#include <backtrack/constraints/domains.hpp>
#include <backtrack/constraints/linear.hpp>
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

/// A mistake in a model, or a size past a limit, throws std::invalid_argument.
class Model {
 public:
  static constexpr int maxValue = 1'000'000'000;  ///< and its negative is the least
  static constexpr int maxDomainWidth = 1'000'000;
  static constexpr int maxTotalWidth = 20'000'000;
  static constexpr int maxVariables = 100'000;

  /// A constraint as one of its variables sees it.
  struct Link {
    const Constraint* constraint;
    std::size_t position;
  };

  /// A new variable with the values from `least` to `most`.
  Variable variable(std::string name, int least, int most) {
    const std::int64_t width = std::int64_t{most} - least + 1;
    if (width < 1) throw std::invalid_argument("the variable " + name + " has no values");
    requireAtMost(std::max<std::int64_t>(-std::int64_t{least}, most), maxValue, "a value's size");
    requireAtMost(width, maxDomainWidth, "the width of a domain");
    requireAtMost(totalWidth_ + width, maxTotalWidth, "the width of all domains together");
    requireAtMost(std::ssize(entries_) + 1, maxVariables, "the number of variables");
    totalWidth_ += width;
    entries_.push_back({std::move(name), least, most});
    return domains_.add(least, most);
  }

  /// `count` new variables, whose names are `prefix` and a number from 1.
  std::vector<Variable> variables(const std::string& prefix, int count, int least, int most) {
    if (count < 0) throw std::invalid_argument("the number of variables cannot be negative");
    std::vector<Variable> result;
    for (int i = 1; i <= count; ++i)
      result.push_back(variable(prefix + std::to_string(i), least, most));
    return result;
  }

  /// Traces call the constraint by `name`, or else by its kind and its variables.
  template <std::derived_from<Constraint> C>
  void require(C constraint, std::string name = {}) {
    requireScope(constraint.scope());
    if constexpr (std::same_as<C, Linear>) constraint.sum().requireInRange(domains_);
    add(std::make_shared<const C>(std::move(constraint)), std::move(name));
  }

  /// Takes a value out of a domain before the search begins.
  void forbid(Variable x, int value) {
    requireScope({x});
    domains_.remove(x, value);
  }

  /// Assigns a variable before the search begins, like a clue in a puzzle.
  void give(Variable x, int value) {
    requireScope({x});
    givens_.push_back({x, value});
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
  const std::string& name(Variable x) const { return entries_[x.index].name; }
  int least(Variable x) const { return entries_[x.index].least; }
  int most(Variable x) const { return entries_[x.index].most; }

  /// A broken constraint without variables, such as `x - x == 1`; or null.
  const Constraint* contradiction() const { return contradiction_; }

  std::span<const Link> links(Variable x) const { return entries_[x.index].links; }

  /// The links to constraints that do not wait until the variable is fixed.
  std::span<const Link> eagerLinks(Variable x) const { return entries_[x.index].eagerLinks; }

  /// The name that it was required under, which may be empty.
  const std::string& name(const Constraint& constraint) const {
    return std::ranges::find(constraints_, &constraint, &Named::address)->name;
  }

 private:
  struct Entry {
    std::string name;
    int least;
    int most;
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

  void add(std::shared_ptr<const Constraint> constraint, std::string name) {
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
  std::vector<Assignment> givens_;
  const Constraint* contradiction_ = nullptr;
  std::int64_t totalWidth_ = 0;
};

}  // namespace backtrack::csp
