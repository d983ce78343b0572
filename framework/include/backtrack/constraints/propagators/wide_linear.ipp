#pragma once

#include <backtrack/constraints/propagators/wide_linear.hpp>

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <string_view>
#include <utility>

namespace backtrack::csp {

BACKTRACK_INLINE WideLinear::WideLinear(LinearSum sum, LinearRelation relation,
                                        std::optional<Literal> literal, Reification reification)
    : Propagator(literal ? variablesOf({sum.variables(), {literal->variable}}) : sum.variables()),
      sum_(std::move(sum)),
      relation_(relation),
      literal_(literal),
      reification_(reification) {}

BACKTRACK_INLINE std::string_view WideLinear::kind() const {
  if (literal_) return "the comparison";
  return relation_ == LinearRelation::equal ? "the equation" : "the inequality";
}

BACKTRACK_INLINE bool WideLinear::isMetBy(const Valuation& value) const {
  Wide total = sum_.constant;
  for (const auto& [coefficient, x] : sum_.terms) total += Wide{coefficient} * value[x];
  const bool truth = *truthWithin({total, total});
  return literal_ ? agree(value[*literal_], truth, reification_) : truth;
}

BACKTRACK_INLINE void WideLinear::attach(Wiring& wiring) {
  sum_.requireInWideRange(wiring.domains());
  wiring.wakeOn(scope(), Event::bounds);
}

BACKTRACK_INLINE bool WideLinear::narrow(Domains& domains) const {
  const WideRange total = sum_.wideBounds(domains);
  if (!literal_ || literal_->isTrue(domains)) return enforce(domains, total, true);
  const bool isHalf = reification_ == Reification::half;
  if (literal_->isFalse(domains)) return isHalf || enforce(domains, total, false);
  const std::optional<bool> truth = truthWithin(total);
  if (!truth) return true;
  if (!*truth) return literal_->makeFalse(domains);
  return isHalf || literal_->makeTrue(domains);
}

/// Returns whether the comparison holds, if that is the same for all these totals.
BACKTRACK_INLINE std::optional<bool> WideLinear::truthWithin(WideRange total) const {
  if (relation_ == LinearRelation::atMost) {
    if (total.least <= 0 && total.most > 0) return std::nullopt;
    return total.most <= 0;
  }
  const bool mayBeZero = total.least <= 0 && total.most >= 0;
  if (mayBeZero && total.least != total.most) return std::nullopt;
  return mayBeZero == (relation_ == LinearRelation::equal);
}

/// Narrows the domains so that the comparison can have this truth value.
BACKTRACK_INLINE bool WideLinear::enforce(Domains& domains, WideRange total, bool truth) const {
  if (const std::optional<bool> known = truthWithin(total)) return *known == truth;
  const Wide noLimit = total.most - total.least;
  if (relation_ == LinearRelation::atMost) {
    if (truth) return keepWithinSlack(domains, -total.least, noLimit);
    return keepWithinSlack(domains, noLimit, total.most - 1);
  }
  const bool mustBeZero = truth == (relation_ == LinearRelation::equal);
  return mustBeZero ? keepWithinSlack(domains, -total.least, total.most) : avoidZero(domains);
}

/// No term may rise above its least value by more than the whole sum may, nor fall below its
/// greatest by more than the whole sum may.
BACKTRACK_INLINE bool WideLinear::keepWithinSlack(Domains& domains, Wide mayRise,
                                                  Wide mayFall) const {
  for (const auto& [coefficient, x] : sum_.terms) {
    const auto [least, most] = domains.bounds(x);
    const Wide step = std::abs(coefficient);
    if (step * (most - least) <= std::min(mayRise, mayFall)) continue;
    const Wide stepsUp = (coefficient > 0 ? mayRise : mayFall) / step;
    const Wide stepsDown = (coefficient > 0 ? mayFall : mayRise) / step;
    if (!domains.keepBetween(x, saturated(most - stepsDown), saturated(least + stepsUp)))
      return false;
  }
  return true;
}

/// Some variable must be open. With two open, every value of one has a partner in the other.
BACKTRACK_INLINE bool WideLinear::avoidZero(Domains& domains) const {
  const Term* open = nullptr;
  Wide rest = sum_.constant;
  for (const Term& term : sum_.terms) {
    if (domains.isFixed(term.variable)) {
      rest += Wide{term.coefficient} * domains.min(term.variable);
    } else if (open == nullptr) {
      open = &term;
    } else {
      return true;
    }
  }
  if (rest % open->coefficient != 0) return true;
  return domains.remove(open->variable, saturated(-rest / open->coefficient));
}

}  // namespace backtrack::csp
