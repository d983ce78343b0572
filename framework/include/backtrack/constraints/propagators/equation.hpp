// A linear equation of two or three variables that, unlike Linear, also makes holes.
#pragma once

#include <backtrack/constraints/kernel/propagator.hpp>
#include <backtrack/constraints/propagators/linear_view.hpp>
#include <backtrack/constraints/propagators/support.hpp>

#include <cstdint>
#include <string_view>
#include <utility>

namespace backtrack::csp {

class Equation final : public Propagator {
 public:
  /// If there are more combinations of values to try, only the bounds are narrowed.
  static constexpr std::int64_t maxTries = 10'000;

  /// The sum is to be zero. It must be simplified, and must not be wide.
  explicit Equation(LinearSum sum) : Propagator(sum.variables()), sum_(std::move(sum)) {}

  std::string_view kind() const override { return "the equation"; }
  bool isMetBy(const Valuation& value) const override { return sum_.valueAt(value.values) == 0; }

  void attach(Wiring& wiring) override {
    sum_.requireInRange(wiring.domains());
    if (sum_.isDifference()) {
      for (const Variable x : scope()) wiring.callOn<&Equation::narrowDifference>(x, Event::any);
    } else {
      wiring.wakeOn(scope(), Event::any);
    }
  }

  bool narrow(Domains& domains) const override {
    if (sum_.isDifference()) return narrowDifference(domains);
    return LinearView(sum_).keepZero(domains) && solveForWidest(domains);
  }

 private:
  bool narrowDifference(Domains& domains) const {
    return equalize(domains, sum_.terms[0].variable, sum_.terms[1].variable,
                    sum_.offsetOfDifference());
  }

  /// Tries all values of the other variables, and solves for the one with the most values.
  bool solveForWidest(Domains& domains) const {
    const bool hasThree = sum_.terms.size() == 3;
    Term widest = sum_.terms[0];
    Term middle = sum_.terms[1];
    Term narrowest = sum_.terms.back();
    const auto putWiderFirst = [&](Term& a, Term& b) {
      if (domains.size(a.variable) < domains.size(b.variable)) std::swap(a, b);
    };
    if (hasThree) putWiderFirst(middle, narrowest);
    putWiderFirst(widest, middle);
    if (hasThree) putWiderFirst(middle, narrowest);

    std::int64_t tries = domains.size(middle.variable);
    if (hasThree) tries = saturatedProduct(tries, domains.size(narrowest.variable));
    if (tries > maxTries) return true;

    Support ofWidest(domains, widest.variable);
    Support ofMiddle(domains, middle.variable);
    const auto addSupportsFor = [&](std::int64_t rest) {
      bool isSupported = false;
      for (const Value value : domains.values(middle.variable)) {
        const LastOpenTerm last{&widest, rest + middle.coefficient * value};
        if (!last.canMakeZero(domains)) continue;
        ofWidest.add(last.root());
        ofMiddle.add(value);
        isSupported = true;
      }
      return isSupported;
    };
    if (hasThree) {
      for (const Value value : domains.values(narrowest.variable)) {
        const bool isSupported = addSupportsFor(sum_.constant + narrowest.coefficient * value);
        if (!isSupported && !domains.remove(narrowest.variable, value)) return false;
      }
    } else if (!addSupportsFor(sum_.constant)) {
      return false;
    }
    return ofWidest.enforce(domains) && ofMiddle.enforce(domains);
  }

  LinearSum sum_;
};

}  // namespace backtrack::csp
