// How often each of some values occurs among the variables. The counts are variables or numbers.
//
//   model.require(backtrack::csp::Cardinality(shifts, {day, night}, {3, nights}));
#pragma once

#include <backtrack/constraints/kernel/propagator.hpp>
#include <backtrack/constraints/kernel/shrinking_set.hpp>
#include <backtrack/values/linkage.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace backtrack::csp {

class Cardinality final : public Propagator {
 public:
  Cardinality(std::vector<Variable> variables, Numbers values, Operands counts);

  std::string_view kind() const override { return "the count"; }
  BACKTRACK_INLINE bool isMetBy(const Valuation& value) const override;
  BACKTRACK_INLINE void attach(Wiring& wiring) override;
  BACKTRACK_INLINE void prepare(Domains& domains) const override;
  BACKTRACK_INLINE bool narrow(Domains& domains) const override;
  BACKTRACK_INLINE bool propagate(Domains& domains, std::size_t changed) const override;

 private:
  Reply onChange(Domains& domains, const Change& change) const {
    return updateCounters(domains, change.tag) ? Reply::wakeMe : Reply::done;
  }
  bool updateCounters(Domains& domains, std::size_t i) const;
  bool narrowCount(Domains& domains, std::size_t k) const;
  bool narrowTotal(Domains& domains) const;

  /// Returns which of the values that the bits pick, from `values_[first]` on, are in the domain.
  /// The other bits of the result mean nothing.
  std::uint64_t presentAmong(const Domains& domains, Variable x, std::size_t first,
                             std::uint64_t bits) const {
    if (areConsecutive_) return domains.window(x, values_[first]);
    std::uint64_t present = 0;
    for (const int bit : SetBits(bits))
      present |= std::uint64_t{domains.contains(x, values_[first + bit])} << bit;
    return present;
  }

  std::vector<Variable> variables_;
  std::vector<Value> values_;
  Operands counts_;
  bool areDistinct_ = true;
  bool areConsecutive_ = true;
  std::vector<ShrinkingSet> undecided_;  // for each variable, the values it may or may not take
  Slot sure_;                            // for each value, how many variables take it
  Slot possible_;                        // for each value, how many variables can take it
  Slot closed_;                          // how many variables have none but the counted values
};

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/propagators/cardinality.ipp>
#endif
