// A literal tells whether a comparison of a linear sum with zero holds.
#pragma once

#include <backtrack/constraints/kernel/propagator.hpp>
#include <backtrack/constraints/propagators/linear_view.hpp>
#include <backtrack/constraints/propagators/support.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace backtrack::csp {

/// Its *condition* is that the sum is zero, or at most zero. A `!=` is the first of these with the
/// literal negated.
class Reified final : public Propagator {
 public:
  /// The sum must be simplified, and must not be wide.
  Reified(LinearSum sum, LinearRelation relation, Literal literal, Reification reification)
      : Propagator(scopeOf(sum, literal)),
        isEquation_(relation != LinearRelation::atMost),
        isDifference_(sum.isDifference()),
        literal_(literal),
        sum_(std::move(sum)) {
    falseForbids_ = reification == Reification::full;
    if (relation == LinearRelation::notEqual) {
      literal_ = !literal;
      std::swap(trueRequires_, falseForbids_);
    }
  }

  std::string_view kind() const override { return "the comparison"; }

  bool isMetBy(const Valuation& value) const override {
    std::int64_t total = sum_.constant;
    for (const auto& [coefficient, x] : sum_.terms) total += coefficient * value[x];
    const bool conditionHolds = isEquation_ ? total == 0 : total <= 0;
    if (value[literal_]) return conditionHolds || !trueRequires_;
    return !conditionHolds || !falseForbids_;
  }

  void attach(Wiring& wiring) override {
    sum_.requireInRange(wiring.domains());
    if (sum_.terms.size() == 2) {
      attachShort<2>(wiring);
    } else if (sum_.terms.size() == 3) {
      attachShort<3>(wiring);
    } else {
      wiring.wakeOn(scope(), Event::bounds);
    }
  }

  bool narrow(Domains& domains) const override {
    if (isEquation_) return narrowEquation<std::dynamic_extent>(domains);
    return narrowInequality<std::dynamic_extent>(domains);
  }

 private:
  static std::vector<Variable> scopeOf(const LinearSum& sum, Literal literal) {
    std::vector<Variable> variables = sum.variables();
    variables.push_back(literal.variable);
    return variables;
  }

  template <std::size_t N>
  void attachShort(Wiring& wiring) const {
    for (const Variable x : scope()) {
      if (isEquation_) {
        wiring.callOn<&Reified::narrowEquation<N>>(x, N == 2 ? Event::any : Event::bounds);
      } else {
        wiring.callOn<&Reified::narrowInequality<N>>(x, Event::bounds);
      }
    }
  }

  template <std::size_t N>
  bool narrowInequality(Domains& domains) const {
    const LinearView<N> sum(sum_);
    const auto [least, most] = sum.bounds(domains);
    if (least > 0 || most <= 0) return conclude(domains, most <= 0);
    if (literal_.isOpen(domains)) return true;
    if (literal_.isTrue(domains)) {
      if (!trueRequires_) return markEntailed(domains);
      return sum.keepWithinSlack(domains, -least, unlimitedSlack);
    }
    if (!falseForbids_) return markEntailed(domains);
    return sum.keepWithinSlack(domains, unlimitedSlack, most - 1);
  }

  template <std::size_t N>
  bool narrowEquation(Domains& domains) const {
    const LinearView<N> sum(sum_);
    const auto [least, most] = sum.bounds(domains);
    if (least > 0 || most < 0 || least == most) return conclude(domains, least == 0 && most == 0);
    if (literal_.isOpen(domains)) {
      if (mayBeZero(domains, sum)) return true;
      return conclude(domains, false);
    }
    const bool binds = literal_.isTrue(domains) ? trueRequires_ : falseForbids_;
    if (!binds) return markEntailed(domains);
    if (literal_.isFalse(domains)) return sum.avoidZero(domains);
    if (isDifference_)
      return equalize(domains, variable(0), variable(1), sum_.offsetOfDifference());
    return sum.keepWithinSlack(domains, -least, most);
  }

  /// The bounds allow zero, so this looks at the holes, where that is cheap.
  template <std::size_t N>
  bool mayBeZero(const Domains& domains, const LinearView<N>& sum) const {
    if (isDifference_) return overlap(domains, variable(0), variable(1), sum_.offsetOfDifference());
    const LastOpenTerm last = sum.lastOpen(domains);
    return last.areSeveralOpen || last.canMakeZero(domains);
  }

  /// The domains have decided the condition, and the literal must not contradict it.
  bool conclude(Domains& domains, bool conditionHolds) const {
    if (conditionHolds) {
      if (falseForbids_ && !literal_.makeTrue(domains)) return false;
    } else {
      if (trueRequires_ && !literal_.makeFalse(domains)) return false;
    }
    return markEntailed(domains);
  }

  Variable variable(std::size_t term) const { return sum_.terms[term].variable; }

  bool isEquation_;
  bool isDifference_;
  bool trueRequires_ = true;  // whether a true literal requires the condition
  bool falseForbids_ = true;  // whether a false literal forbids it
  Literal literal_;
  LinearSum sum_;
};

}  // namespace backtrack::csp
