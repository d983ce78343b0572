// x / y = quotient and x % y = remainder, rounding toward zero as C++ and MiniZinc do.
#pragma once

#include <backtrack/constraints/kernel/propagator.hpp>
#include <backtrack/constraints/propagators/arithmetic.hpp>

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace backtrack::csp {

class Division final : public Propagator {
 public:
  Division(Variable x, Variable y, Variable quotient, Variable remainder)
      : Propagator({x, y, quotient, remainder}),
        x_(x),
        y_(y),
        quotient_(quotient),
        remainder_(remainder) {}

  std::string_view kind() const override { return "the division"; }

  bool isMetBy(const Valuation& value) const override {
    return value[y_] != 0 && value[x_] / value[y_] == value[quotient_] &&
           value[x_] % value[y_] == value[remainder_];
  }

  void attach(Wiring& wiring) override { wiring.wakeOn(scope(), Event::bounds); }

  /// x is a multiple of y plus the remainder. Both of these lie between zero and x, and the
  /// remainder is smaller in size than y.
  bool narrow(Domains& domains) const override {
    const Range x = domains.bounds(x_);
    const Range zeroToX{std::min<std::int64_t>(x.least, 0), std::max<std::int64_t>(x.most, 0)};
    const std::int64_t largestDivisor = magnitudeOf(domains.bounds(y_)).most;
    const std::int64_t leastRest = std::max(zeroToX.least, 1 - largestDivisor);
    const std::int64_t greatestRest = std::min(zeroToX.most, largestDivisor - 1);
    if (!domains.keepBetween(remainder_, leastRest, greatestRest)) return false;

    const Range rest = domains.bounds(remainder_);
    if (!keepMagnitude(domains, y_, {magnitudeOf(rest).least + 1, largestDivisor})) return false;

    Range multiple = productOf(domains.bounds(quotient_), domains.bounds(y_));
    const std::int64_t leastBySign = rest.least > 0 ? 0 : zeroToX.least;
    const std::int64_t greatestBySign = rest.most < 0 ? 0 : zeroToX.most;
    multiple.least = std::max({multiple.least, x.least - rest.most, leastBySign});
    multiple.most = std::min({multiple.most, x.most - rest.least, greatestBySign});
    if (multiple.least > multiple.most) return false;

    return domains.keepBetween(x_, multiple.least + rest.least, multiple.most + rest.most) &&
           domains.keepBetween(remainder_, x.least - multiple.most, x.most - multiple.least) &&
           narrowFactor(domains, quotient_, y_, multiple) &&
           narrowFactor(domains, y_, quotient_, multiple);
  }

 private:
  Variable x_;
  Variable y_;
  Variable quotient_;
  Variable remainder_;
};

}  // namespace backtrack::csp
