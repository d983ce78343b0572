// x * y = z, on bounds.
#pragma once

#include <backtrack/constraints/kernel/propagator.hpp>
#include <backtrack/constraints/propagators/arithmetic.hpp>

#include <string_view>

namespace backtrack::csp {

class Product final : public Propagator {
 public:
  Product(Variable x, Variable y, Variable z) : Propagator({x, y, z}), x_(x), y_(y), z_(z) {}

  std::string_view kind() const override { return "the product"; }

  bool isMetBy(const Valuation& value) const override {
    return saturatedProduct(value[x_], value[y_]) == value[z_];
  }

  void attach(Wiring& wiring) override {
    for (const Variable x : scope()) wiring.callOn<&Product::narrow>(x, Event::bounds);
  }

  bool narrow(Domains& domains) const override {
    if (x_.index == y_.index) return narrowPower(domains, x_, 2, z_);
    const auto [least, most] = productOf(domains.bounds(x_), domains.bounds(y_));
    return domains.keepBetween(z_, least, most) &&
           narrowFactor(domains, x_, y_, domains.bounds(z_)) &&
           narrowFactor(domains, y_, x_, domains.bounds(z_));
  }

  /// Only factors that cannot be negative get a short reason.
  bool explainFailure(Reason& reason) const override {
    if (reason.rootBounds(x_).least < 0 || reason.rootBounds(y_).least < 0) return false;
    const auto [least, most] = productOf(reason.bounds(x_), reason.bounds(y_));
    if (reason.max(z_) < least) {
      reason.add(atMost(z_, least - 1));
      reason.addMin(x_);
      reason.addMin(y_);
      return true;
    }
    if (reason.min(z_) <= most) return false;
    reason.add(atLeast(z_, most + 1));
    if (reason.max(y_) > 0) reason.addMax(x_);
    if (reason.max(x_) > 0 || reason.max(y_) == 0) reason.addMax(y_);
    return true;
  }

 private:
  Variable x_;
  Variable y_;
  Variable z_;
};

}  // namespace backtrack::csp
