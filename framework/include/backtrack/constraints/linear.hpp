// Comparisons of linear sums. Each of the six operators makes a constraint.
//
//   model.require(3 * x + 2 * y == 20);
//   model.require(start + 4 <= end);
#pragma once

#include <backtrack/constraints/constraint.hpp>
#include <backtrack/constraints/sum.hpp>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace backtrack::csp {

/// Compares a sum with zero. `==` and `<=` narrow the bounds of the domains, and make no holes.
class Linear final : public Constraint {
 public:
  enum class Relation : std::uint8_t { equal, notEqual, atMost };

  Linear(const Sum& sum, Relation relation) : Linear(relation, sum.simplified()) {}

  const Sum& sum() const { return sum_; }

  std::string_view kind() const override {
    return relation_ == Relation::equal ? "the equation" : "the inequality";
  }

  bool holds(std::span<const int> values) const override {
    std::int64_t total = sum_.constant();
    for (std::size_t i = 0; i < values.size(); ++i)
      total += sum_.terms()[i].coefficient * values[i];
    if (relation_ == Relation::atMost) return total <= 0;
    return (total == 0) == (relation_ == Relation::equal);
  }

  bool propagate(Domains& domains, std::size_t /*changed*/) const override {
    return relation_ == Relation::notEqual ? avoidZero(domains) : narrowBounds(domains);
  }

 private:
  Linear(Relation relation, Sum sum)
      : Constraint(variablesOf(sum)), sum_(std::move(sum)), relation_(relation) {}

  static std::vector<Variable> variablesOf(const Sum& sum) {
    std::vector<Variable> variables;
    for (const Term& term : sum.terms()) variables.push_back(term.variable);
    return variables;
  }

  /// No term may rise above its least value by more than the whole sum may. In an equation, the
  /// same goes for falling below its greatest.
  bool narrowBounds(Domains& domains) const {
    const auto [least, most] = sum_.bounds(domains);
    const std::int64_t mayRise = -least;
    const std::int64_t mayFall = relation_ == Relation::equal ? most : most - least;
    if (mayRise < 0 || mayFall < 0) return false;
    for (const auto& [coefficient, x] : sum_.terms()) {
      if (domains.isFixed(x)) continue;
      const std::int64_t up = (coefficient > 0 ? mayRise : mayFall) / std::abs(coefficient);
      const std::int64_t down = (coefficient > 0 ? mayFall : mayRise) / std::abs(coefficient);
      if (!domains.keepBetween(x, domains.max(x) - down, domains.min(x) + up)) return false;
    }
    return true;
  }

  /// With two variables open, every value of one has a partner in the other.
  bool avoidZero(Domains& domains) const {
    std::int64_t fixedPart = sum_.constant();
    const Term* open = nullptr;
    for (const Term& term : sum_.terms()) {
      if (domains.isFixed(term.variable)) {
        fixedPart += term.coefficient * domains.min(term.variable);
      } else if (std::exchange(open, &term) != nullptr) {
        return true;
      }
    }
    if (open == nullptr) return fixedPart != 0;
    return fixedPart % open->coefficient != 0 ||
           domains.remove(open->variable, -fixedPart / open->coefficient);
  }

  Sum sum_;
  Relation relation_;
};

inline Linear operator==(const Sum& a, const Sum& b) { return {a - b, Linear::Relation::equal}; }
inline Linear operator!=(const Sum& a, const Sum& b) { return {a - b, Linear::Relation::notEqual}; }
inline Linear operator<=(const Sum& a, const Sum& b) { return {a - b, Linear::Relation::atMost}; }
inline Linear operator>=(const Sum& a, const Sum& b) { return b <= a; }
inline Linear operator<(const Sum& a, const Sum& b) { return a + 1 <= b; }
inline Linear operator>(const Sum& a, const Sum& b) { return b < a; }

}  // namespace backtrack::csp
