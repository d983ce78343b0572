// The estimator averages random probes for the nodes and the solutions, and then times the steps.
#pragma once

#include <backtrack/checking/estimator.hpp>
#include <backtrack/checking/mean.hpp>
#include <backtrack/checking/step_timer.hpp>
#include <backtrack/runtime/scheduling/probe.hpp>
#include <backtrack/values/math.hpp>
#include <backtrack/values/random.hpp>

#include <algorithm>
#include <cstdint>
#include <limits>

namespace backtrack::checking {

template <class Lazy>
class Estimator {
 public:
  Estimator(const runtime::Query& query, const Options& options)
      : query_(query), options_(options), places_(options.seed) {}

  Result<Estimate> run() {
    const Status status = probeEnough();
    const detail::Members has = query_.root.members;
    Estimate guess{
        .nodes = nodes_.value(),
        .nodesError = nodes_.error(),
        .solutions = solutions_.value(),
        .solutionsError = solutions_.error(),
        .seconds = std::numeric_limits<double>::infinity(),
        .secondsError = std::numeric_limits<double>::infinity(),
        .probes = probes_,
        .mayBeFarTooHigh = query_.remembers(options_) || has.bound || has.requireBetterThan};
    if (detail::isFinite(steps_.value()) && status != Status::canceled) addTime(guess);
    return {guess, status};
  }

 private:
  // Steps, not the clock, end the default probing, so that a seed decides the result.
  static constexpr std::uint64_t mostProbes = 100'000;
  static constexpr std::uint64_t fewestProbes = 2;  // one has no standard error
  static constexpr std::uint64_t mostWalking = 5'000'000;
  static constexpr std::uint64_t mostEffort = 20'000'000;
  static constexpr Seconds defaultTimeLimit{2};
  static constexpr Seconds patience{1};  // with one probe

  // The steps are timed for about as long as the search would take, within these bounds.
  static constexpr Seconds typicalStep{1e-8};
  static constexpr Seconds shortestTiming{0.002};
  static constexpr Seconds longestTiming{0.6};

  bool wantsProbe() const {
    if (!detail::isFinite(nodes_.value())) return false;
    return probes_ < options_.probes.value_or(walking_ < mostWalking ? mostProbes : fewestProbes);
  }

  Status probeEnough() {
    runtime::Walker walker(query_.root);
    Random random(options_.seed);
    const Seconds timeLimit =
        options_.timeLimit.value_or(options_.probes ? Seconds::max() : defaultTimeLimit);
    const runtime::Stopwatch watch;
    while (wantsProbe()) {
      const bool countsSolutions = options_.probes || effort_ < mostEffort;
      const runtime::Probe sample = runtime::probe(walker, {}, random, {countsSolutions, patience});
      ++probes_;
      nodes_.add(sample.nodes);
      steps_.add(sample.steps);
      if (countsSolutions) solutions_.add(sample.solutions);
      places_.consider(sample);
      walking_ += sample.walking;
      effort_ += sample.effort;
      if (options_.stopToken.stop_requested()) return Status::canceled;
      if (watch.elapsed() >= timeLimit) return Status::timeLimit;
    }
    return Status::exhausted;
  }

  void addTime(Estimate& guess) const {
    const Seconds duration =
        std::clamp(steps_.value() * typicalStep, shortestTiming, longestTiming);
    const Mean stepTime = StepTimer<Lazy>(query_).secondsPerStep(places_, duration);
    const double relativeError =
        detail::hypotenuse(steps_.error() / steps_.value(), stepTime.error() / stepTime.value());
    guess.seconds = steps_.value() * stepTime.value() / options_.threads;
    guess.secondsError = guess.seconds * relativeError;
  }

  const runtime::Query& query_;
  const Options& options_;
  Mean nodes_;
  Mean steps_;
  Mean solutions_;
  TypicalPlaces places_;
  std::uint64_t probes_ = 0;
  std::uint64_t walking_ = 0;
  std::uint64_t effort_ = 0;
};

template <class Lazy>
Result<Estimate> estimate(const runtime::Query& query, const Options& options) {
  return Estimator<Lazy>(query, options).run();
}

}  // namespace backtrack::checking
