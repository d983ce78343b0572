// One list of variables comes before another in dictionary order. This breaks symmetries.
//
//   model.require(backtrack::csp::Lex(row1, row2));                                // or equals it
//   model.require(backtrack::csp::Lex(row1, row2, backtrack::csp::Lex::strictly));
#pragma once

#include <backtrack/constraints/kernel/propagator.hpp>
#include <backtrack/values/linkage.hpp>

#include <cstddef>
#include <string_view>
#include <vector>

namespace backtrack::csp {

class Lex final : public Propagator {
 public:
  static constexpr bool strictly = true;

  /// If one list begins with the other, the shorter comes first.
  Lex(std::vector<Variable> earlier, std::vector<Variable> later, bool isStrict = false);

  std::string_view kind() const override { return "the order"; }
  BACKTRACK_INLINE bool isMetBy(const Valuation& value) const override;
  BACKTRACK_INLINE void attach(Wiring& wiring) override;
  BACKTRACK_INLINE bool narrow(Domains& domains) const override;
  BACKTRACK_INLINE bool explainFailure(Reason& reason) const override;

 private:
  /// Enforces x[i] + gap <= y[i].
  bool keepApart(Domains& domains, std::size_t i, int gap) const {
    return domains.removeAbove(x_[i], domains.max(y_[i]) - gap) &&
           domains.removeBelow(y_[i], domains.min(x_[i]) + gap);
  }
  bool canBeInOrderFrom(const Domains& domains, std::size_t i) const;

  std::size_t length_;
  bool allowsTie_;
  std::vector<Variable> x_;
  std::vector<Variable> y_;
  Slot tiedLength_;  // the places before it are fixed and equal
};

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/propagators/lex.ipp>
#endif
