// items[index - first] = result, for constants or variables. It removes every value without
// support.
#pragma once

#include <backtrack/constraints/kernel/propagator.hpp>
#include <backtrack/constraints/propagators/support.hpp>

#include <cstdint>
#include <string_view>
#include <utility>

namespace backtrack::csp {

class Element final : public Propagator {
 public:
  Element(Operands items, Variable index, Value first, Variable result)
      : Propagator(variablesOf({{index, result}, items})),
        index_(index),
        result_(result),
        first_(checkedValue(first)),
        items_(std::move(items)) {}

  std::string_view kind() const override { return "the element"; }

  bool isMetBy(const Valuation& value) const override {
    const std::int64_t place = value[index_] - first_;
    return place >= 0 && place < std::ssize(items_) && value[items_[place]] == value[result_];
  }

  void attach(Wiring& wiring) override {
    wiring.wakeOn(index_, Event::any);
    wiring.wakeOn(result_, Event::any);
    for (std::int64_t place = 0; place < std::ssize(items_); ++place) {
      const Operand item = items_[place];
      if (item.isVariable() && wiring.domains().contains(index_, first_ + place))
        wiring.callOn<&Element::wakeIfIndexed>(item.variable(), Event::any, place);
    }
  }

  bool narrow(Domains& domains) const override {
    if (!domains.keepBetween(index_, first_, first_ + std::ssize(items_) - 1)) return false;
    if (!domains.isFixed(index_) && !narrowIndexAndResult(domains)) return false;
    if (!domains.isFixed(index_)) return true;
    const Operand item = items_[domains.min(index_) - first_];
    if (item.isVariable()) return equalize(domains, item.variable(), result_);
    if (!domains.keepOnly(result_, item.constant())) return false;
    return markEntailed(domains);
  }

 private:
  Reply wakeIfIndexed(Domains& domains, const Change& change) const {
    return domains.contains(index_, first_ + change.tag) ? Reply::wakeMe : Reply::done;
  }

  bool mayBeResult(const Domains& domains, Operand item) const {
    if (item.isVariable()) return overlap(domains, result_, item.variable());
    return domains.contains(result_, item.constant());
  }

  bool narrowIndexAndResult(Domains& domains) const {
    Support results(domains, result_);
    for (const Value index : domains.values(index_)) {
      const Operand item = items_[index - first_];
      if (!mayBeResult(domains, item)) {
        if (!domains.remove(index_, index)) return false;
      } else if (item.isVariable()) {
        results.addDomain(domains, item.variable());
      } else {
        results.add(item.constant());
      }
    }
    return results.enforce(domains);
  }

  Variable index_;
  Variable result_;
  std::int64_t first_;
  Operands items_;
};

}  // namespace backtrack::csp
