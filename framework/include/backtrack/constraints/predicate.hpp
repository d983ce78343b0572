// Any test on a few variables, with or without a propagator of your own.
//
//   model.require(backtrack::csp::Predicate({x, y}, [](std::span<const int> values) {
//     return values[0] % values[1] == 0;
//   }));
#pragma once

#include <backtrack/constraints/constraint.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace backtrack::csp {

/// Both functions are called from every thread, so they must keep no state.
class Predicate final : public Constraint {
 public:
  using Test = std::function<bool(std::span<const int> values)>;

  /// Removes values that cannot pass the test, and returns false if nothing can. It may leave any
  /// value in doubt, because the test has the last word.
  using Propagator = std::function<bool(Domains& domains)>;

  /// Without a propagator, support is found by trying tuples, as soon as at most this many are
  /// left.
  static constexpr std::int64_t maxTuples = 1'000'000;

  Predicate(std::vector<Variable> variables, Test test, Propagator propagator = {})
      : Constraint(std::move(variables)),
        test_(std::move(test)),
        propagator_(std::move(propagator)) {}

  std::string_view kind() const override { return "the predicate"; }
  bool holds(std::span<const int> values) const override { return test_(values); }

  bool propagate(Domains& domains, std::size_t changed) const override {
    if (propagator_ && !propagator_(domains)) return false;
    const std::int64_t tuples = tupleCount(domains);
    if (tuples == 0) return false;
    const bool triesAll = !propagator_ && tuples <= maxTuples;
    for (std::size_t position = 0; position < scope().size(); ++position) {
      const Variable x = scope()[position];
      const bool othersAreFixed = tuples == domains.size(x);
      const bool lostNoSupport = position == changed && scope().size() > 1;
      if (domains.isAssigned(x) || lostNoSupport || !(triesAll || othersAreFixed)) continue;
      if (!revise(domains, position)) return false;
    }
    return true;
  }

 private:
  /// Stops growing above the size of any domain.
  std::int64_t tupleCount(const Domains& domains) const {
    std::int64_t count = 1;
    for (const Variable x : scope())
      count = std::min<std::int64_t>(count * domains.size(x), INT32_MAX);
    return count;
  }

  /// Removes the values at one position that are in no passing tuple.
  bool revise(Domains& domains, std::size_t position) const {
    const Variable x = scope()[position];
    std::vector<int> tuple = leastValues(domains);
    for (const int value : domains.values(x)) {
      // Any tuple will do as a start, and the last value's support often supports this one too.
      tuple[position] = value;
      if (!test_(tuple) && !findSupport(domains, position, tuple) && !domains.remove(x, value)) {
        return false;
      }
    }
    return true;
  }

  /// Turns the other positions of `tuple` like an odometer, until it passes or all have been tried.
  bool findSupport(const Domains& domains, std::size_t held, std::vector<int>& tuple) const {
    for (std::size_t i = 0; i < tuple.size(); ++i) {
      if (i != held) tuple[i] = domains.min(scope()[i]);
    }
    while (!test_(tuple)) {
      std::size_t wheel = 0;
      while (wheel < tuple.size() &&
             (wheel == held || !turn(domains, scope()[wheel], tuple[wheel]))) {
        ++wheel;
      }
      if (wheel == tuple.size()) return false;
    }
    return true;
  }

  /// Steps to the next value of x. From the last, it goes back to the first and returns false.
  static bool turn(const Domains& domains, Variable x, int& value) {
    const std::optional<int> next = domains.valueAfter(x, value);
    value = next ? *next : domains.min(x);
    return next.has_value();
  }

  Test test_;
  Propagator propagator_;
};

}  // namespace backtrack::csp
