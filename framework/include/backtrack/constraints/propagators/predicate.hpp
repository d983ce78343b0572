// Any test on a few variables, with or without a function of your own that narrows their domains.
//
//   model.require(csp::Predicate({x, y}, [](std::span<const csp::Value> values) {
//     return values[0] % values[1] == 0;
//   }));
#pragma once

#include <backtrack/constraints/kernel/propagator.hpp>
#include <backtrack/values/linkage.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace backtrack::csp {

/// Both functions are called from every thread, so they must keep no state.
class Predicate final : public Propagator {
 public:
  using Test = std::function<bool(std::span<const Value> values)>;

  /// Removes values that cannot pass the test, and returns false if nothing can. It may leave any
  /// value in doubt, because the test has the last word.
  using Filter = std::function<bool(Domains& domains)>;

  /// Without a filter, support is found by trying tuples, as soon as at most this many are left.
  static constexpr std::int64_t maxTuples = 1'000'000;

  Predicate(const std::vector<Variable>& variables, Test test, Filter filter = {});

  /// A test may take `int`s instead. `Model::require` then throws unless all values fit in those.
  template <class IntTest>
    requires(!std::invocable<IntTest&, std::span<const Value>> &&
             std::invocable<IntTest&, std::span<const int>>)
  Predicate(const std::vector<Variable>& variables, IntTest test, Filter filter = {})
      : Predicate(variables, onInts(std::move(test)), std::move(filter)) {
    takesInts_ = true;
  }

  std::string_view kind() const override { return "the predicate"; }
  bool isMetBy(const Valuation& value) const override { return test_(value.values); }
  BACKTRACK_INLINE void attach(Wiring& wiring) override;
  BACKTRACK_INLINE bool narrow(Domains& domains) const override;
  BACKTRACK_INLINE bool propagate(Domains& domains, std::size_t changed) const override;

 private:
  static Test onInts(auto test) {
    return [test = std::move(test)](std::span<const Value> values) mutable -> bool {
      constexpr std::size_t maxOnStack = 16;
      std::array<int, maxOnStack> few{};
      std::vector<int> many(values.size() > maxOnStack ? values.size() : 0);
      const std::span<int> ints(many.empty() ? few.data() : many.data(), values.size());
      for (std::size_t i = 0; i < values.size(); ++i) ints[i] = static_cast<int>(values[i]);
      return test(std::span<const int>(ints));
    };
  }

  bool onChange(Domains& domains, const Change& change) const {
    return propagate(domains, change.tag);
  }
  std::int64_t tupleCount(const Domains& domains) const;
  bool revise(Domains& domains, std::size_t position) const;
  bool findSupport(const Domains& domains, std::size_t held, std::vector<Value>& tuple) const;

  Test test_;
  Filter filter_;
  bool takesInts_ = false;
};

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/propagators/predicate.ipp>
#endif
