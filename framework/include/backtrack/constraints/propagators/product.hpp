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

 private:
  Variable x_;
  Variable y_;
  Variable z_;
};

}  // namespace backtrack::csp
