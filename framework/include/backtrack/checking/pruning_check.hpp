// Tests the members that take solutions out of sight: `requireBetterThan`, and those for
// backjumping. The laws must hold by then, since these tests run on the engine.
#pragma once

#include <backtrack/checking/report.hpp>
#include <backtrack/checking/wording.hpp>
#include <backtrack/engine/policies/backjumping.hpp>
#include <backtrack/engine/policies/bound.hpp>
#include <backtrack/engine/search_with.hpp>
#include <backtrack/runtime/state/any_problem.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

namespace backtrack::checking {

/// A solution that was cheaper than all that the checker had met before it.
struct Record {
  runtime::AnyValue cost;
  Labels path;
};

template <class Lazy>
class PruningCheck {
 public:
  /// Each search ends after so many steps, or when the time is up.
  PruningCheck(const runtime::DescribedState& root, std::uint64_t mostSteps,
               std::function<bool()> hasTime)
      : root_(root), mostSteps_(mostSteps), hasTime_(std::move(hasTime)) {}

  /// Seeks each of the last records again, in the tree that is only just asked to hold it.
  std::optional<Fault> checkTightening(const std::vector<Record>& records) const {
    constexpr std::size_t mostRecords = 8;
    for (std::size_t tried = 0; tried < mostRecords && tried < records.size(); ++tried) {
      const Record& record = records[records.size() - 1 - tried];
      const runtime::AnyValue limit = root_.costAbove(record.cost);
      if (!limit || !hasTime_()) break;
      if (!hasNoSolutionBelow(limit)) continue;
      return Fault{Fault::Kind::requireBetterThan, record.path,
                   "requireBetterThan(" + root_.costText(limit) +
                       ") leaves no better solution, but this one costs " +
                       root_.costText(record.cost) + '.'};
    }
    return std::nullopt;
  }

  /// A search that jumps must come to the same solutions as one that does not.
  std::optional<Fault> checkJumps() const {
    Search plain(runtime::AnyProblem(root_, {}));
    Search jumping(runtime::AnyProblem(root_, {}));
    detail::Backjumping jumps(BacktrackingRule::conflict);
    std::uint64_t steps = 0;
    while (steps < mostSteps_ && hasTime_()) {
      steps += plain.run(stepsPerSlice, Pausing{});
      if (plain.finished()) break;
      if (!plain.problem.isComplete()) continue;
      const Path& solution = plain.problem.path();
      while (!jumping.finished() && detail::comesBefore(jumping.problem.path(), solution)) {
        jumping.run(1, detail::both(jumps, Pausing{}));
      }
      if (!jumping.finished() && jumping.problem.path() == solution) continue;
      return Fault{Fault::Kind::conflicts,
                   {pathText(root_, solution)},
                   "backjumping passes over this solution: conflictsOf() leaves out a move, or "
                   "candidates() depends on moves that conflictsHere() does not name."};
    }
    return std::nullopt;
  }

 private:
  using Search = detail::SearchWith<runtime::AnyProblem, detail::NoNotes>;

  struct Pausing : Observer {
    static bool found(const auto& /*problem*/, const auto& /*solution*/) { return false; }
  };

  static constexpr std::uint64_t stepsPerSlice = 1024;

  /// It is false, too, if the search does not end in time.
  bool hasNoSolutionBelow(const runtime::AnyValue& limit) const {
    Search search(runtime::AnyProblem(root_, {.betterThan = root_.bitsOf(limit)}));
    bool isFound = false;
    const detail::Bound<runtime::AnyProblem> bound{{}, &limit, false, &isFound};
    std::uint64_t steps = 0;
    while (!isFound && !search.finished() && steps < mostSteps_ && hasTime_()) {
      steps += search.run(stepsPerSlice, bound);
    }
    return !isFound && search.finished();
  }

  const runtime::DescribedState& root_;
  std::uint64_t mostSteps_;
  std::function<bool()> hasTime_;
};

}  // namespace backtrack::checking
