// The greatest of several variables, on bounds. The least is the same with all signs turned.
#pragma once

#include <backtrack/constraints/kernel/propagator.hpp>

#include <algorithm>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

namespace backtrack::csp {

template <int Sign>
class Extremum final : public Propagator {
 public:
  Extremum(std::vector<Variable> items, Variable result)
      : Propagator(variablesOf({items, {result}})), result_(result), items_(std::move(items)) {
    if (items_.empty()) throw std::invalid_argument("min and max need at least one value");
  }

  std::string_view kind() const override { return Sign > 0 ? "the maximum" : "the minimum"; }

  bool isMetBy(const Valuation& value) const override {
    Value greatest = -maxValue;
    for (const Variable x : items_) greatest = std::max(greatest, Sign * value[x]);
    return greatest == Sign * value[result_];
  }

  void attach(Wiring& wiring) override {
    if (items_.size() <= 2) {
      for (const Variable x : scope()) wiring.callOn<&Extremum::narrow>(x, Event::bounds);
    } else {
      wiring.wakeOn(scope(), Event::bounds);
    }
  }

  bool narrow(Domains& domains) const override {
    Value least = -maxValue;
    Value most = -maxValue;
    for (const Variable x : items_) {
      least = std::max(least, low(domains, x));
      most = std::max(most, high(domains, x));
    }
    if (!keep(domains, result_, least, most)) return false;
    const Value floor = low(domains, result_);
    const Value ceiling = high(domains, result_);
    if (floor == least && ceiling == most) return true;

    // No item may pass the result, and some item must reach it.
    int supportCount = 0;
    Variable support;
    for (const Variable x : items_) {
      if (!keep(domains, x, -maxValue, ceiling)) return false;
      if (high(domains, x) < floor) continue;
      ++supportCount;
      support = x;
    }
    if (supportCount == 1) return keep(domains, support, floor, ceiling);
    return supportCount > 1;
  }

 private:
  // These three work on `Sign * x`.

  static Value low(const Domains& domains, Variable x) {
    return Sign > 0 ? domains.min(x) : -domains.max(x);
  }
  static Value high(const Domains& domains, Variable x) {
    return Sign > 0 ? domains.max(x) : -domains.min(x);
  }
  static bool keep(Domains& domains, Variable x, Value least, Value most) {
    return Sign > 0 ? domains.keepBetween(x, least, most) : domains.keepBetween(x, -most, -least);
  }

  Variable result_;
  std::vector<Variable> items_;
};

using Maximum = Extremum<1>;
using Minimum = Extremum<-1>;

}  // namespace backtrack::csp
