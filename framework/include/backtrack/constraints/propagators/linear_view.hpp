// The reasoning on a linear sum that is compared with zero, which several propagators share.
#pragma once

#include <backtrack/constraints/propagators/linear_sum.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <utility>

namespace backtrack::csp {

/// A sum's *slack* is how far it may rise above its least value, or fall below its greatest. This
/// slack never binds.
inline constexpr std::int64_t unlimitedSlack = 2 * maxSumMagnitude;

/// Returns how many steps of this size fit into the slack. It divides only if it must.
inline std::int64_t stepsWithin(std::int64_t slack, std::int64_t step) {
  if (slack < step) return 0;
  if (slack == unlimitedSlack) return unlimitedSlack;
  return slack / step;
}

/// No term may rise above its least value by more than the whole sum may, nor fall below its
/// greatest by more than the whole sum may.
[[gnu::always_inline]] inline bool keepWithinSlack(Domains& domains, Term term,
                                                   std::int64_t mayRise, std::int64_t mayFall) {
  const auto [least, most] = domains.bounds(term.variable);
  const std::int64_t step = std::abs(term.coefficient);
  const Value width = most - least;
  if (step * width <= std::min(mayRise, mayFall)) return true;
  if (term.coefficient < 0) std::swap(mayRise, mayFall);
  if (step != 1) {
    mayRise = stepsWithin(mayRise, step);
    mayFall = stepsWithin(mayFall, step);
  }
  return domains.keepBetween(term.variable, most - std::min(mayFall, width),
                             least + std::min(mayRise, width));
}

/// The one term of a sum that is not fixed, if there is one, and the sum of the rest.
struct LastOpenTerm {
  const Term* term = nullptr;
  std::int64_t rest = 0;
  bool areSeveralOpen = false;

  bool hasUnitCoefficient() const { return std::abs(term->coefficient) == 1; }

  /// The *root* is the whole number for which the term makes the sum zero.
  bool hasRoot() const { return hasUnitCoefficient() || rest % term->coefficient == 0; }
  std::int64_t root() const {
    return hasUnitCoefficient() ? -rest * term->coefficient : -rest / term->coefficient;
  }

  bool canMakeZero(const Domains& domains) const {
    return hasRoot() && domains.contains(term->variable, root());
  }
};

/// A sum whose number of terms may be known at compile time, so that its loops unroll.
template <std::size_t Extent = std::dynamic_extent>
class LinearView {
 public:
  explicit LinearView(const LinearSum& sum)
      : terms_(sum.terms.data(), Extent == std::dynamic_extent ? sum.terms.size() : Extent),
        constant_(sum.constant) {}

  Range bounds(const Domains& domains) const { return boundsOfSum(terms_, constant_, domains); }

  bool keepWithinSlack(Domains& domains, std::int64_t mayRise, std::int64_t mayFall) const {
    if (mayRise < 0 || mayFall < 0) return false;
    for (const Term& term : terms_) {
      if (!csp::keepWithinSlack(domains, term, mayRise, mayFall)) return false;
    }
    return true;
  }

  bool keepZero(Domains& domains) const {
    const auto [least, most] = bounds(domains);
    return keepWithinSlack(domains, -least, most);
  }

  /// With two variables open, every value of one has a partner in the other.
  bool avoidZero(Domains& domains) const {
    const LastOpenTerm last = lastOpen(domains);
    if (last.areSeveralOpen) return true;
    if (last.term == nullptr) return last.rest != 0;
    return !last.hasRoot() || domains.remove(last.term->variable, last.root());
  }

  LastOpenTerm lastOpen(const Domains& domains) const {
    LastOpenTerm last{.rest = constant_};
    for (const Term& term : terms_) {
      if (domains.isFixed(term.variable)) {
        last.rest += term.coefficient * domains.min(term.variable);
      } else if (last.term == nullptr) {
        last.term = &term;
      } else {
        return {.areSeveralOpen = true};
      }
    }
    return last;
  }

 private:
  std::span<const Term, Extent> terms_;
  std::int64_t constant_;
};

}  // namespace backtrack::csp
