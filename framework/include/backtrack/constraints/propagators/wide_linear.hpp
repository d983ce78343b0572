// A linear sum that is compared with zero, and whose parts can be too large for 64 bits. It does on
// bounds, and in 128 bits, what Linear and Reified do.
#pragma once

#include <backtrack/constraints/kernel/propagator.hpp>
#include <backtrack/constraints/propagators/linear_sum.hpp>
#include <backtrack/values/linkage.hpp>

#include <optional>
#include <string_view>

namespace backtrack::csp {

class WideLinear final : public Propagator {
 public:
  /// The sum must be simplified. Without a literal, the comparison is simply required.
  WideLinear(LinearSum sum, LinearRelation relation, std::optional<Literal> literal = {},
             Reification reification = Reification::full);

  BACKTRACK_INLINE std::string_view kind() const override;
  BACKTRACK_INLINE bool isMetBy(const Valuation& value) const override;
  BACKTRACK_INLINE void attach(Wiring& wiring) override;
  BACKTRACK_INLINE bool narrow(Domains& domains) const override;

 private:
  std::optional<bool> truthWithin(WideRange total) const;
  bool enforce(Domains& domains, WideRange total, bool truth) const;
  bool keepWithinSlack(Domains& domains, Wide mayRise, Wide mayFall) const;
  bool avoidZero(Domains& domains) const;

  LinearSum sum_;
  LinearRelation relation_;
  std::optional<Literal> literal_;
  Reification reification_;
};

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/propagators/wide_linear.ipp>
#endif
