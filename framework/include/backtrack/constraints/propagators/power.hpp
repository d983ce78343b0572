// base ^ exponent = result. A negative exponent gives 1 / base ^ -exponent, rounded toward zero.
#pragma once

#include <backtrack/constraints/kernel/propagator.hpp>
#include <backtrack/constraints/propagators/arithmetic.hpp>
#include <backtrack/constraints/propagators/support.hpp>

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string_view>

namespace backtrack::csp {

class Power final : public Propagator {
 public:
  Power(Variable base, Variable exponent, Variable result)
      : Propagator({base, exponent, result}), base_(base), exponent_(exponent), result_(result) {}

  /// Returns nothing if there is no such number, or if no variable could hold it.
  static std::optional<std::int64_t> of(std::int64_t base, int exponent) {
    if (exponent == 0) return 1;
    if (base == 0 && exponent < 0) return std::nullopt;
    if (std::abs(base) <= 1) return exponent % 2 == 0 ? base * base : base;
    if (exponent < 0) return 0;
    std::int64_t power = 1;
    for (int i = 0; i < exponent; ++i) {
      power *= base;
      if (std::abs(power) > Operand::maxValue) return std::nullopt;
    }
    return power;
  }

  std::string_view kind() const override { return "the power"; }

  bool isMetBy(const Valuation& value) const override {
    return of(value[base_], value[exponent_]) == value[result_];
  }

  void attach(Wiring& wiring) override { wiring.wakeOn(scope(), Event::any); }

  bool narrow(Domains& domains) const override {
    if (domains.min(exponent_) > 0) {
      const auto largest = static_cast<double>(magnitudeOf(domains.bounds(result_)).most);
      const std::int64_t root = std::llround(std::pow(largest, 1.0 / domains.min(exponent_)));
      if (!keepMagnitude(domains, base_, {0, root})) return false;
    }
    const bool grows = magnitudeOf(domains.bounds(base_)).least > 1;
    if (grows && !domains.removeAbove(exponent_, maxExponent)) return false;
    if (std::int64_t{domains.size(base_)} * domains.size(exponent_) > maxTries) return true;
    return tryAll(domains);
  }

 private:
  /// 2 to this power is already more than a variable can hold.
  static constexpr int maxExponent = 30;

  /// If there are more pairs of a base and an exponent, only the bounds are narrowed.
  static constexpr std::int64_t maxTries = 100'000;

  bool tryAll(Domains& domains) const {
    Support bases(domains, base_);
    Support exponents(domains, exponent_);
    Support results(domains, result_);
    for (const int base : domains.values(base_)) {
      for (const int exponent : domains.values(exponent_)) {
        const std::optional<std::int64_t> power = of(base, exponent);
        if (!power || !domains.contains(result_, *power)) continue;
        bases.add(base);
        exponents.add(exponent);
        results.add(*power);
      }
    }
    return bases.enforce(domains) && exponents.enforce(domains) && results.enforce(domains);
  }

  Variable base_;
  Variable exponent_;
  Variable result_;
};

}  // namespace backtrack::csp
