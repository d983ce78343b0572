// Tasks share a resource, and at no time demand more than its capacity. Durations, demands and the
// capacity are numbers or variables.
//
//   model.require(backtrack::csp::Cumulative(starts, durations, workersNeeded, 4));
#pragma once

#include <backtrack/constraints/kernel/propagator.hpp>
#include <backtrack/values/linkage.hpp>

#include <span>
#include <string_view>
#include <vector>

namespace backtrack::csp {

class Timetable;

/// It reasons on the timetable, which is the load of the *compulsory parts* that tasks cover
/// wherever they start, and then on the work that must fit into each window of time. No duration,
/// demand or capacity is negative.
class Cumulative final : public Propagator {
 public:
  Cumulative(std::vector<Variable> starts, Operands durations, Operands demands, Operand capacity);

  std::string_view kind() const override { return "the resource"; }
  BACKTRACK_INLINE bool isMetBy(const Valuation& value) const override;
  BACKTRACK_INLINE void attach(Wiring& wiring) override;
  BACKTRACK_INLINE bool narrow(Domains& domains) const override;
  BACKTRACK_INLINE bool explainFailure(Reason& reason) const override;

 private:
  struct Task;

  bool avoidPeaks(Domains& domains, const Task& task, const Timetable& timetable) const;
  bool findEdges(Domains& domains, std::span<Task> tasks, const Timetable& timetable) const;
  bool fitWindowsEndingWith(Domains& domains, const Task& last, std::span<const Task> latestFirst,
                            bool isMirrored) const;

  std::vector<Variable> starts_;
  Operands durations_;
  Operands demands_;
  Operand capacity_;
};

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/propagators/cumulative.ipp>
#endif
