// Seeks a solution of some of a model's parts, for each subset that `findCore` asks about.
#pragma once

#include "parts.hpp"

#include <backtrack/options.hpp>
#include <backtrack/problems/flatzinc.hpp>
#include <backtrack/values/statistics.hpp>

#include <optional>
#include <string>

namespace backtrack::cli {

using FirstSolution = Result<std::optional<csp::Solution>>;

/// Compiling takes far longer than most of these searches. So the least subset that is known to
/// have no solution is compiled once with switches, and then serves most of its own subsets.
class PartSearch {
 public:
  /// The model must outlive it. The name is that of its FlatZinc in errors.
  PartSearch(const PartedModel& model, std::string name) : model_(model), name_(std::move(name)) {}

  /// Each subset must lie within the last that had no solution. A search that proves nothing, since
  /// a variable lacks bounds, ends with `Status::valueLimit`.
  FirstSolution operator()(const csp::Subset& subset, const Options& limits);

  /// Returns the size of the last subset that had no solution, or else 0.
  std::size_t coreSize() const { return core_.size(); }

 private:
  struct Switched {
    FlatZinc file;
    csp::Subset members;     ///< that have a switch
    csp::Operands switches;  ///< for each of them
    csp::Solution last{};
  };

  FirstSolution searchBySwitches(const csp::Subset& subset, const Options& limits,
                                 const runtime::Deadline& deadline);
  FirstSolution searchAfresh(const csp::Subset& subset, const Options& limits,
                             const runtime::Deadline& deadline) const;
  bool hasCallsOfCore(const csp::Subset& subset) const;
  std::optional<Switched> compileCore() const;
  void shrinkCoreTo(const csp::Subset& subset);

  const PartedModel& model_;
  std::string name_;
  csp::Subset core_;
  std::optional<Switched> switched_;  // of the core, or of an earlier one with the same calls
  bool canSwitch_ = false;
};

}  // namespace backtrack::cli
