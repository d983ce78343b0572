// One searcher's part in the portfolio: its epoch, run a slice at a time, and what has come of it.
#pragma once

#include <backtrack/constraints/learning/searcher.hpp>

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace backtrack::csp {

/// An epoch lasts at least so many times as long as it takes to get under way.
inline constexpr std::uint64_t workPerSetup = 10;

struct EpochReport {
  std::vector<Incumbent> found{};  ///< each beats the one before
  Statistics statistics{};
  Value leastCost = -beyondValues;
  std::uint64_t setupTicks = 0;
  Outcome outcome = Outcome::goesOn;  ///< of the last step
  bool hasBegun = false;
  bool isOver = false;
};

struct EpochTerms {
  const std::optional<Incumbent>& best;
  std::uint64_t ticks;     ///< after its setup
  std::uint64_t maxNodes;  ///< a slice pauses when the epoch has so many
  bool endsAtSolution;
};

/// Where a slice ends has no effect on what the searcher does.
inline void runSliceOfEpoch(Searcher& searcher, const EpochTerms& terms,
                            const detail::Interrupter& interrupter, EpochReport& report) {
  constexpr std::uint64_t ticksPerSlice = 200'000;
  if (!report.hasBegun) searcher.beginEpoch(terms.best, interrupter);
  report.hasBegun = true;
  const std::uint64_t endOfSlice = searcher.ticks() + ticksPerSlice;
  while (!report.isOver && searcher.ticks() < endOfSlice && searcher.nodes() < terms.maxNodes) {
    report.outcome = searcher.step();
    const bool hasFound = report.outcome == Outcome::foundSolution;
    if (hasFound) report.found.push_back(searcher.solution());
    if (report.outcome != Outcome::goesOn && (!hasFound || terms.endsAtSolution)) {
      report.isOver = true;
    } else if (searcher.ticks() - searcher.setupTicks() >= terms.ticks) {
      searcher.endEpoch();
      report.isOver = true;
    }
    if (hasFound) break;  // so that the caller hears of it at once
  }
  report.statistics = searcher.statistics();
  report.leastCost = searcher.leastCost();
  report.setupTicks = searcher.setupTicks();
}

struct Lane {
  explicit Lane(std::unique_ptr<Searcher> runner)
      : searcher(std::move(runner)), share(searcher->share()) {}

  std::unique_ptr<Searcher> searcher;
  std::uint64_t share;  ///< of the work; 0 once it has given up, or while it only stands by
  EpochReport report{};
  bool isBusy = false;
};

}  // namespace backtrack::csp
