// Going from each node to its successor visits all of them, in one round trip.
//
//   const auto next = model.variables("next", 5, 0, 4);
//   model.require(backtrack::csp::Circuit(next));   // or Circuit(next, 1), if nodes count from 1
#pragma once

#include <backtrack/constraints/kernel/propagator.hpp>
#include <backtrack/values/linkage.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

namespace backtrack::csp {

/// As in MiniZinc, no node follows itself, so a single node has no circuit.
class Circuit final : public Propagator {
 public:
  explicit Circuit(std::vector<Variable> successors, Value first = 0);

  std::string_view kind() const override { return "the circuit"; }
  BACKTRACK_INLINE bool isMetBy(const Valuation& value) const override;
  BACKTRACK_INLINE void attach(Wiring& wiring) override;
  BACKTRACK_INLINE bool narrow(Domains& domains) const override;

 private:
  std::int64_t size() const { return std::ssize(next_); }
  bool keepSuccessorsDistinct(Domains& domains) const;
  bool preventSubtours(Domains& domains) const;
  bool isStronglyConnected(const Domains& domains) const;

  std::vector<Variable> next_;
  std::int64_t first_;
  Slot hasPredecessor_;  // for each node
};

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/propagators/circuit.ipp>
#endif
