// Tasks that share one machine, so that no two run at once. Durations are numbers or variables.
//
//   model.require(backtrack::csp::NoOverlap({cut, glue, paint}, {3, 2, 5}));
#pragma once

#include <backtrack/constraints/kernel/propagator.hpp>
#include <backtrack/values/linkage.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

namespace backtrack::csp {

/// No duration is negative, and a task that takes no time overlaps nothing.
class NoOverlap final : public Propagator {
 public:
  NoOverlap(std::vector<Variable> starts, Operands durations);

  std::string_view kind() const override { return "no-overlap"; }
  BACKTRACK_INLINE bool isMetBy(const Valuation& value) const override;
  BACKTRACK_INLINE void attach(Wiring& wiring) override;
  BACKTRACK_INLINE bool narrow(Domains& domains) const override;

 private:
  struct Task;

  /// This time is before all others, and adding lengths to it cannot overflow.
  static constexpr std::int64_t distantPast = INT64_MIN / 2;

  bool orderPairs(Domains& domains, const std::vector<Task>& tasks) const;

  // Both take the tasks in the order of their release.
  static void detectPrecedences(std::vector<Task>& tasks);
  static bool findEdges(std::vector<Task>& tasks);

  std::vector<Variable> starts_;
  Operands durations_;
};

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/propagators/no_overlap.ipp>
#endif
