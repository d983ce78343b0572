// |x| = result, on bounds.
#pragma once

#include <backtrack/constraints/kernel/propagator.hpp>
#include <backtrack/constraints/propagators/arithmetic.hpp>

#include <cstdlib>
#include <string_view>

namespace backtrack::csp {

class Absolute final : public Propagator {
 public:
  Absolute(Variable x, Variable result) : Propagator({x, result}), x_(x), result_(result) {}

  std::string_view kind() const override { return "the absolute value"; }

  bool isMetBy(const Valuation& value) const override {
    return std::abs(value[x_]) == value[result_];
  }

  void attach(Wiring& wiring) override {
    for (const Variable x : scope()) wiring.callOn<&Absolute::narrow>(x, Event::bounds);
  }

  bool narrow(Domains& domains) const override {
    const Range magnitude = magnitudeOf(domains.bounds(x_));
    if (!domains.keepBetween(result_, magnitude.least, magnitude.most)) return false;
    if (domains.bounds(result_) == magnitude) return true;
    return keepMagnitude(domains, x_, domains.bounds(result_));
  }

  bool explainFailure(Reason& reason) const override {
    const auto [least, most] = reason.bounds(result_);
    const Range magnitude = magnitudeOf(reason.bounds(x_));
    if (magnitude.least > most) {
      reason.addMax(result_);
      reason.add(reason.min(x_) > 0 ? atLeast(x_, most + 1) : atMost(x_, -most - 1));
      return true;
    }
    if (magnitude.most >= least) return false;
    reason.addMin(result_);
    reason.add(atLeast(x_, 1 - least));
    reason.add(atMost(x_, least - 1));
    return true;
  }

 private:
  Variable x_;
  Variable result_;
};

}  // namespace backtrack::csp
