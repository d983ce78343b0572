// A literal tells whether a variable is in a set of constants. This serves `x == 3` and `x <= 3`
// too.
#pragma once

#include <backtrack/constraints/kernel/propagator.hpp>
#include <backtrack/constraints/propagators/support.hpp>

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace backtrack::csp {

class Membership final : public Propagator {
 public:
  Membership(Variable x, std::vector<Range> set, Literal literal, Reification reification)
      : Propagator({x, literal.variable}),
        x_(x),
        literal_(literal),
        reification_(reification),
        set_(std::move(set)) {
    normalize(set_);
  }

  std::string_view kind() const override { return "the comparison"; }

  bool isMetBy(const Valuation& value) const override {
    const Value x = value[x_];
    const auto hasX = [x](Range range) { return range.least <= x && x <= range.most; };
    return agree(value[literal_], std::ranges::any_of(set_, hasX), reification_);
  }

  void attach(Wiring& wiring) override {
    const auto [least, most] = wiring.domains().bounds(x_);
    const bool isOneSided = set_.size() == 1 && (set_[0].least <= least || set_[0].most >= most);
    wiring.callOn<&Membership::narrowLiteral>(x_, isOneSided ? Event::bounds : Event::any);
    wiring.callOn<&Membership::narrowVariable>(literal_.variable, Event::fixed);
  }

  bool narrow(Domains& domains) const override {
    return literal_.isOpen(domains) ? narrowLiteral(domains) : narrowVariable(domains);
  }

 private:
  bool narrowLiteral(Domains& domains) const {
    const auto hasValueBetween = [&](std::int64_t least, std::int64_t most) {
      return domains.valueFrom(x_, least) <= std::min<std::int64_t>(most, domains.max(x_));
    };
    bool mayBeIn = false;
    bool mayBeOut = false;
    std::int64_t startOfGap = domains.min(x_);
    for (const auto [least, most] : set_) {
      mayBeIn = mayBeIn || hasValueBetween(least, most);
      mayBeOut = mayBeOut || hasValueBetween(startOfGap, least - 1);
      if (mayBeIn && mayBeOut) return true;
      startOfGap = most + 1;
    }
    if (mayBeIn) {
      const bool mayBeAboveAll = startOfGap <= domains.max(x_);
      if (mayBeAboveAll) return true;
      if (reification_ == Reification::full && !literal_.makeTrue(domains)) return false;
    } else if (!literal_.makeFalse(domains)) {
      return false;
    }
    return markEntailed(domains);
  }

  /// The literal must be fixed.
  bool narrowVariable(Domains& domains) const {
    if (literal_.isTrue(domains)) {
      if (!keepRanges(domains, x_, set_)) return false;
    } else if (reification_ == Reification::full) {
      for (const Range range : set_) {
        if (!domains.removeBetween(x_, range.least, range.most)) return false;
      }
    }
    return markEntailed(domains);
  }

  Variable x_;
  Literal literal_;
  Reification reification_;
  std::vector<Range> set_;
};

}  // namespace backtrack::csp
