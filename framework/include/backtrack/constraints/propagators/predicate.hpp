// Any test on a few variables, with or without a function of your own that narrows their domains.
//
//   model.require(backtrack::csp::Predicate({x, y}, [](std::span<const int> values) {
//     return values[0] % values[1] == 0;
//   }));
#pragma once

#include <backtrack/constraints/kernel/propagator.hpp>
#include <backtrack/values/linkage.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace backtrack::csp {

/// Both functions are called from every thread, so they must keep no state.
class Predicate final : public Propagator {
 public:
  using Test = std::function<bool(std::span<const int> values)>;

  /// Removes values that cannot pass the test, and returns false if nothing can. It may leave any
  /// value in doubt, because the test has the last word.
  using Filter = std::function<bool(Domains& domains)>;

  /// Without a filter, support is found by trying tuples, as soon as at most this many are left.
  static constexpr std::int64_t maxTuples = 1'000'000;

  Predicate(const std::vector<Variable>& variables, Test test, Filter filter = {});

  std::string_view kind() const override { return "the predicate"; }
  bool isMetBy(const Valuation& value) const override { return test_(value.values); }
  BACKTRACK_INLINE void attach(Wiring& wiring) override;
  BACKTRACK_INLINE bool narrow(Domains& domains) const override;
  BACKTRACK_INLINE bool propagate(Domains& domains, std::size_t changed) const override;

 private:
  bool onChange(Domains& domains, const Change& change) const {
    return propagate(domains, change.tag);
  }
  std::int64_t tupleCount(const Domains& domains) const;
  bool revise(Domains& domains, std::size_t position) const;
  bool findSupport(const Domains& domains, std::size_t held, std::vector<int>& tuple) const;

  Test test_;
  Filter filter_;
};

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/propagators/predicate.ipp>
#endif
