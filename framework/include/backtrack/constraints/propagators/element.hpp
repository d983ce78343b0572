// items[index - first] = result, for constants or variables. It removes every value without
// support.
#pragma once

#include <backtrack/constraints/kernel/propagator.hpp>
#include <backtrack/constraints/propagators/explanations.hpp>
#include <backtrack/constraints/propagators/support.hpp>

#include <cstdint>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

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

  /// Only a list of numbers makes the result a sum.
  void relax(Relaxation& relaxation) const override {
    if (std::ranges::any_of(items_, &Operand::isVariable)) return;
    Addends difference{{-1, result_}};
    for (std::int64_t place = 0; place < std::ssize(items_); ++place)
      difference.push_back(ifEqual(items_[place].constant(), index_, first_ + place));
    relaxation.requireZero(std::move(difference));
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

  /// Each place is either lost to the index, or holds an item that cannot be the result.
  bool explainFailure(Reason& reason) const override {
    const Range root = reason.rootBounds(index_);
    if (root.least < first_ || root.most >= first_ + std::ssize(items_)) return false;
    const auto [least, most] = reason.bounds(index_);
    if (least == most) {
      reason.addValue(index_);
    } else {
      reason.addMin(index_);
      reason.addMax(index_);
    }
    std::vector<Value> lostResults;
    for (Value index = least; index <= most; ++index) {
      const Operand item = items_[index - first_];
      if (!reason.contains(index_, index)) {
        reason.add(otherThan(index_, index));
      } else if (item.isVariable()) {
        addDisjoint(reason, result_, item.variable());
      } else {
        lostResults.push_back(item.constant());
      }
    }
    addLostValues(reason, result_, lostResults);
    return true;
  }

  /// If all items are fixed, each index implies its item, and each result needs one of its indexes.
  bool encode(Encoder& encoder) const override {
    const Domains& domains = encoder.domains();
    std::map<Value, std::vector<Atom>> indexesByResult;
    for (const Value index : domains.values(index_)) {
      const Operand item = items_[index - first_];
      if (item.min(domains) != item.max(domains)) return false;
      indexesByResult[item.min(domains)].push_back(equalTo(index_, index));
    }
    if (!encoder.hasRoomFor(3 * domains.size(index_) + indexesByResult.size())) return false;
    for (auto& [result, indexes] : indexesByResult) {
      for (const Atom index : indexes) encoder.addClause({!index, equalTo(result_, result)});
      indexes.push_back(otherThan(result_, result));
      encoder.addClause(std::move(indexes));
    }
    return true;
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
