// base ^ exponent = result. A negative exponent gives 1 / base ^ -exponent, rounded toward zero.
#pragma once

#include <backtrack/constraints/kernel/propagator.hpp>
#include <backtrack/constraints/propagators/arithmetic.hpp>
#include <backtrack/constraints/propagators/support.hpp>

#include <algorithm>
#include <bit>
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
  static std::optional<Value> of(Value base, Value exponent) {
    if (exponent == 0) return 1;
    if (base == 0 && exponent < 0) return std::nullopt;
    if (std::abs(base) <= 1) return exponent % 2 == 0 ? base * base : base;
    if (exponent < 0) return 0;
    const Value power = saturatedPower(base, exponent);
    if (std::abs(power) > maxValue) return std::nullopt;
    return power;
  }

  std::string_view kind() const override { return "the power"; }

  bool isMetBy(const Valuation& value) const override {
    return of(value[base_], value[exponent_]) == value[result_];
  }

  void attach(Wiring& wiring) override { wiring.wakeOn(scope(), Event::any); }

  bool narrow(Domains& domains) const override {
    const Value largest = magnitudeOf(domains.bounds(result_)).most;
    if (domains.min(exponent_) > 0) {
      const Value root = nearestRoot(largest, domains.min(exponent_));
      if (!keepMagnitude(domains, base_, {0, root})) return false;
    }
    const bool grows = magnitudeOf(domains.bounds(base_)).least > 1;
    if (grows && !domains.removeAbove(exponent_, exponentToPass(largest))) return false;
    if (saturatedProduct(domains.size(base_), domains.size(exponent_)) <= maxTries)
      return tryAll(domains);
    if (!domains.isFixed(exponent_) || domains.min(exponent_) < 2) return true;
    return narrowPower(domains, base_, domains.min(exponent_), result_);
  }

 private:
  // These two give bounds that could be tighter, but stored searches depend on them.

  static Value nearestRoot(Value number, Value exponent) {
    if (exponent == 1) return number;
    return std::llround(std::pow(static_cast<double>(number), 1 / static_cast<double>(exponent)));
  }

  /// 2 to the power of the result is more than the number.
  static Value exponentToPass(Value number) {
    constexpr Value least = 30;
    return std::max<Value>(least, std::bit_width(static_cast<std::uint64_t>(number)));
  }

  /// If there are more pairs of a base and an exponent, only the bounds are narrowed.
  static constexpr Value maxTries = 100'000;

  bool tryAll(Domains& domains) const {
    Support bases(domains, base_);
    Support exponents(domains, exponent_);
    Support results(domains, result_);
    for (const Value base : domains.values(base_)) {
      for (const Value exponent : domains.values(exponent_)) {
        const std::optional<Value> power = of(base, exponent);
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
