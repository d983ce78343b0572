// No two variables take the same value, perhaps after an offset is added to each.
//
//   model.require(backtrack::csp::AllDifferent({x, y, z}));
//   model.require(backtrack::csp::AllDifferent({x, y, z}, {0, 1, 2}));   // x, y + 1 and z + 2
//   model.require(backtrack::csp::AllDifferent({x, y, z}, backtrack::csp::Strength::matching));
#pragma once

#include <backtrack/constraints/kernel/propagator.hpp>
#include <backtrack/constraints/kernel/shrinking_set.hpp>
#include <backtrack/values/linkage.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace backtrack::csp {

enum class Strength : std::uint8_t {
  value,     ///< infers exactly what a `!=` between each pair would
  bounds,    ///< also keeps the bounds out of any interval that other variables fill
  matching,  ///< removes every value that is in no solution
};

class AllDifferent final : public Propagator {
 public:
  /// While the values span more, `matching` does what `bounds` does.
  static constexpr std::int64_t maxMatchedValues = 10'000;

  explicit AllDifferent(const std::vector<Variable>& variables,
                        Strength strength = Strength::value);
  AllDifferent(const std::vector<Variable>& variables, Numbers offsets,
               Strength strength = Strength::value);

  std::string_view kind() const override { return "all-different"; }
  BACKTRACK_INLINE bool isMetBy(const Valuation& value) const override;
  BACKTRACK_INLINE void attach(Wiring& wiring) override;
  BACKTRACK_INLINE bool narrow(Domains& domains) const override;

  BACKTRACK_INLINE bool allows(const Domains& domains, std::size_t position,
                               Value value) const override;
  BACKTRACK_INLINE std::vector<Variable> conflictingVariables(const Domains& domains,
                                                              std::size_t position,
                                                              Value value) const override;
  BACKTRACK_INLINE bool forwardCheck(Domains& domains, std::size_t assigned) const override;
  BACKTRACK_INLINE bool propagate(Domains& domains, std::size_t fixed) const override;
  bool waitsUntilFixed() const override { return true; }

 private:
  /// Returns the position of an assigned variable that has this value after its offset, or else the
  /// size of the scope.
  std::size_t holderOf(const Domains& domains, std::int64_t shiftedValue) const {
    for (std::size_t i = 0; i < offsets_.size(); ++i) {
      const Variable x = scope()[i];
      if (domains.isAssigned(x) && domains.contains(x, shiftedValue - offsets_[i])) return i;
    }
    return offsets_.size();
  }

  bool takeFromOthers(Domains& domains, std::size_t fixed) const;
  bool onFixed(Domains& domains, const Change& change) const {
    return takeFromOthers(domains, change.tag);
  }

  std::vector<std::int64_t> offsets_;
  Strength strength_;
  ShrinkingSet open_;  // the variables whose value has not been taken from the others
  Slot matched_;
};

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/propagators/all_different.ipp>
#endif
