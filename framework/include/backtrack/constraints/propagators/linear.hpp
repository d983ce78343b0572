// A linear sum that is compared with zero. `==` and `<=` narrow the bounds of the domains, and make
// no holes.
#pragma once

#include <backtrack/constraints/kernel/propagator.hpp>
#include <backtrack/constraints/propagators/linear_view.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace backtrack::csp {

class Linear final : public Propagator {
 public:
  /// The sum must be simplified, and must not be wide.
  Linear(LinearSum sum, LinearRelation relation)
      : Propagator(sum.variables()), sum_(std::move(sum)), relation_(relation) {}

  std::string_view kind() const override {
    return relation_ == LinearRelation::equal ? "the equation" : "the inequality";
  }

  bool isMetBy(const Valuation& value) const override {
    const std::int64_t total = sum_.valueAt(value.values);
    if (relation_ == LinearRelation::equal) return total == 0;
    if (relation_ == LinearRelation::notEqual) return total != 0;
    return total <= 0;
  }

  bool propagate(Domains& domains, std::size_t /*changed*/) const override {
    const LinearView sum(sum_);
    if (relation_ == LinearRelation::notEqual) return sum.avoidZero(domains);
    const auto [least, most] = sum.bounds(domains);
    const std::int64_t mayFall = relation_ == LinearRelation::equal ? most : unlimitedSlack;
    return sum.keepWithinSlack(domains, -least, mayFall);
  }

  void attach(Wiring& wiring) override {
    sum_.requireInRange(wiring.domains());
    const std::size_t length = sum_.terms.size();
    if (length == 2) {
      attachShort<2>(wiring);
    } else if (length == 3) {
      attachShort<3>(wiring);
    } else if (length < 2 || relation_ == LinearRelation::notEqual) {
      attachShort<std::dynamic_extent>(wiring);
    } else {
      attachLong(wiring);
    }
  }

  void prepare(Domains& domains) const override {
    if (!isLong()) return;
    const auto [least, most] = sum_.bounds(domains);
    domains.set(mayRise_, -least);
    if (relation_ == LinearRelation::equal) domains.set(mayFall_, most);
  }

  bool narrow(Domains& domains) const override {
    return isLong() ? narrowLong(domains) : propagate(domains, 0);
  }

 private:
  struct WideTerm {
    Term term;
    std::int64_t width;  ///< between its least and its greatest value, as declared
  };

  bool isLong() const { return !widestFirst_.empty(); }

  /// An inequality cares only for the bound that raises the least value of the sum.
  Event eventOf(const Term& term) const {
    if (relation_ == LinearRelation::equal) return Event::bounds;
    return term.coefficient > 0 ? Event::min : Event::max;
  }

  // A short sum is added up anew at each event.

  template <std::size_t N>
  void attachShort(Wiring& wiring) const {
    for (const Term& term : sum_.terms) {
      if (relation_ == LinearRelation::equal) {
        wiring.callOn<&Linear::keepZero<N>>(term.variable, Event::bounds);
      } else if (relation_ == LinearRelation::notEqual) {
        wiring.callOn<&Linear::avoidZero<N>>(term.variable, Event::fixed);
      } else {
        wiring.callOn<&Linear::keepAtMostZero<N>>(term.variable, eventOf(term));
      }
    }
  }

  template <std::size_t N>
  bool keepZero(Domains& domains) const {
    return LinearView<N>(sum_).keepZero(domains);
  }

  template <std::size_t N>
  bool avoidZero(Domains& domains) const {
    return LinearView<N>(sum_).avoidZero(domains);
  }

  template <std::size_t N>
  bool keepAtMostZero(Domains& domains) const {
    const LinearView<N> sum(sum_);
    const auto [least, most] = sum.bounds(domains);
    if (most <= 0) return true;
    return sum.keepWithinSlack(domains, -least, unlimitedSlack);
  }

  // A long sum keeps its slack in slots, and where its open terms begin. It looks only at the terms
  // that are wider than the slack, and is not woken if there is none.

  void attachLong(Wiring& wiring) {
    for (const Term& term : sum_.terms) {
      const auto [least, most] = wiring.domains().bounds(term.variable);
      widestFirst_.push_back({term, std::abs(term.coefficient) * (most - least)});
    }
    std::ranges::sort(widestFirst_, {}, [](const WideTerm& wide) {
      return std::pair(-wide.width, wide.term.variable.index);
    });
    mayRise_ = wiring.addSlots(1, unlimitedSlack);
    mayFall_ = wiring.addSlots(1, unlimitedSlack);
    firstOpen_ = wiring.addSlots(1);
    for (std::size_t i = 0; i < widestFirst_.size(); ++i) {
      const Term& term = widestFirst_[i].term;
      wiring.callOn<&Linear::updateSlack>(term.variable, eventOf(term), i);
    }
  }

  Reply updateSlack(Domains& domains, const Change& change) const {
    const std::int64_t coefficient = widestFirst_[change.tag].term.coefficient;
    const std::int64_t atMin = coefficient * (change.min - change.oldMin);
    const std::int64_t atMax = coefficient * (change.max - change.oldMax);
    const std::int64_t leastRoseBy = std::max(atMin, atMax);
    const std::int64_t mostFellBy = -std::min(atMin, atMax);
    const std::int64_t mayRise = domains.get(mayRise_) - leastRoseBy;
    std::int64_t mayFall = domains.get(mayFall_);
    if (leastRoseBy > 0) domains.set(mayRise_, mayRise);
    if (relation_ == LinearRelation::equal && mostFellBy > 0) {
      mayFall -= mostFellBy;
      domains.set(mayFall_, mayFall);
    }
    const std::int64_t slack = std::min(mayRise, mayFall);
    if (slack < 0) return Reply::failed;
    return slack < widestFirst_[domains.get(firstOpen_)].width ? Reply::wakeMe : Reply::done;
  }

  bool narrowLong(Domains& domains) const {
    const std::int64_t mayRise = domains.get(mayRise_);
    const std::int64_t mayFall = domains.get(mayFall_);
    const std::int64_t slack = std::min(mayRise, mayFall);
    if (slack < 0) return false;
    const std::int64_t length = std::ssize(widestFirst_);
    std::int64_t first = domains.get(firstOpen_);
    for (std::int64_t i = first; i < length && widestFirst_[i].width > slack; ++i) {
      if (!keepWithinSlack(domains, widestFirst_[i].term, mayRise, mayFall)) return false;
    }
    while (first + 1 < length && domains.isFixed(widestFirst_[first].term.variable)) ++first;
    if (first != domains.get(firstOpen_)) domains.set(firstOpen_, first);
    return true;
  }

  LinearSum sum_;
  LinearRelation relation_;
  Slot mayRise_;
  Slot mayFall_;
  Slot firstOpen_;
  std::vector<WideTerm> widestFirst_;
};

}  // namespace backtrack::csp
