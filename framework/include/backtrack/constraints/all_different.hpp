// No two variables take the same value, perhaps after an offset is added to each.
//
//   model.require(backtrack::csp::AllDifferent({x, y, z}));
//   model.require(backtrack::csp::AllDifferent({x, y, z}, {0, 1, 2}));   // x, y + 1 and z + 2
//   model.require(backtrack::csp::AllDifferent({x, y, z}, backtrack::csp::Strength::matching));
#pragma once

#include <backtrack/constraints/kernel/shrinking_set.hpp>
#include <backtrack/constraints/propagator.hpp>
#include <backtrack/constraints/propagators/hall_intervals.hpp>
#include <backtrack/constraints/propagators/matching.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

namespace backtrack::csp {

enum class Strength : std::uint8_t {
  value,     ///< infers exactly what a `!=` between each pair would
  bounds,    ///< and keeps the bounds out of any interval that other variables fill
  matching,  ///< removes every value that is in no solution
};

class AllDifferent final : public Propagator {
 public:
  /// While the values span more, `matching` does what `bounds` does.
  static constexpr std::int64_t maxMatchedValues = 10'000;

  explicit AllDifferent(const std::vector<Variable>& variables, Strength strength = Strength::value)
      : AllDifferent(variables, std::vector<int>(variables.size()), strength) {}

  AllDifferent(const std::vector<Variable>& variables, const std::vector<int>& offsets,
               Strength strength = Strength::value)
      : Propagator(variables), offsets_(offsets.begin(), offsets.end()), strength_(strength) {
    if (offsets_.size() != variables.size())
      throw std::invalid_argument("all-different needs one offset for each variable");
    if (scope().size() != variables.size())
      throw std::invalid_argument("all-different lists a variable twice");
  }

  std::string_view kind() const override { return "all-different"; }

  bool isMetBy(const Valuation& value) const override {
    std::vector<std::int64_t> shifted = offsets_;
    for (std::size_t i = 0; i < shifted.size(); ++i) shifted[i] += value.values[i];
    std::ranges::sort(shifted);
    return std::ranges::adjacent_find(shifted) == shifted.end();
  }

  bool allows(const Domains& domains, std::size_t position, int value) const override {
    return holderOf(domains, value + offsets_[position]) == offsets_.size();
  }

  std::vector<Variable> rivalsOf(const Domains& domains, std::size_t position,
                                 int value) const override {
    return {scope().at(holderOf(domains, value + offsets_[position]))};
  }

  bool forwardCheck(Domains& domains, std::size_t assigned) const override {
    return propagate(domains, assigned);
  }

  bool propagate(Domains& domains, std::size_t fixed) const override {
    const std::int64_t taken = domains.min(scope()[fixed]) + offsets_[fixed];
    for (std::size_t i = 0; i < offsets_.size(); ++i) {
      if (i == fixed || domains.isAssigned(scope()[i])) continue;
      if (!domains.remove(scope()[i], taken - offsets_[i])) return false;
    }
    return true;
  }

  bool waitsUntilFixed() const override { return true; }

  void attach(Wiring& wiring) override {
    open_ = {wiring, offsets_.size()};
    for (std::size_t i = 0; i < offsets_.size(); ++i)
      wiring.callOn<&AllDifferent::onFixed>(scope()[i], Event::fixed, i);
    if (strength_ == Strength::value) return;
    wiring.cost = Cost::high;
    wiring.wakeOn(scope(), strength_ == Strength::bounds ? Event::bounds : Event::any);
    if (strength_ == Strength::matching) matched_ = wiring.addSlots(offsets_.size());
  }

  bool narrow(Domains& domains) const override {
    Range all{INT64_MAX, INT64_MIN};
    for (std::size_t i = 0; i < offsets_.size(); ++i) {
      const Variable x = scope()[i];
      if (domains.isFixed(x) && open_.contains(domains, i) && !takeFromOthers(domains, i))
        return false;
      all = {std::min(all.least, domains.min(x) + offsets_[i]),
             std::max(all.most, domains.max(x) + offsets_[i])};
    }
    if (strength_ == Strength::value || offsets_.empty()) return true;
    if (strength_ == Strength::bounds || all.most - all.least >= maxMatchedValues)
      return leaveHallIntervals(domains, scope(), offsets_, all);
    thread_local Matching matching;
    return matching.narrow(domains, scope(), offsets_, all, matched_);
  }

 private:
  /// The position of an assigned variable with this value after its offset; or else the size.
  std::size_t holderOf(const Domains& domains, std::int64_t wanted) const {
    for (std::size_t i = 0; i < offsets_.size(); ++i) {
      const Variable x = scope()[i];
      if (domains.isAssigned(x) && domains.contains(x, wanted - offsets_[i])) return i;
    }
    return offsets_.size();
  }

  bool onFixed(Domains& domains, const Change& change) const {
    return takeFromOthers(domains, change.tag);
  }

  [[gnu::flatten]] bool takeFromOthers(Domains& domains, std::size_t fixed) const {
    const Variable* variables = scope().data();
    const std::int64_t* offsets = offsets_.data();
    const std::int64_t taken = domains.min(variables[fixed]) + offsets[fixed];
    open_.erase(domains, fixed);
    // Finding them first, without a branch, is quicker than asking each in turn.
    const auto hasIt = [&](std::size_t i) {
      return domains.contains(variables[i], taken - offsets[i]);
    };
    for (std::size_t first = 0; first < offsets_.size(); first += 64) {
      for (const int bit : SetBits(open_.select(domains, first / 64, hasIt))) {
        if (!domains.removePresent(variables[first + bit], taken - offsets[first + bit]))
          return false;
      }
    }
    return true;
  }

  std::vector<std::int64_t> offsets_;
  Strength strength_;
  ShrinkingSet open_;  // the variables whose value has not been taken from the others
  Slot matched_;
};

}  // namespace backtrack::csp
