// Predicts the size of a search from seeded random probes (Knuth, 1975), in about a second.
//
//   auto guess = backtrack::estimate(problem, {.seed = 1}).value;
//   std::cout << guess.nodes << " +- " << guess.nodesError << " nodes\n";
#pragma once

#include <backtrack/contract/diagnostics.hpp>
#include <backtrack/options.hpp>
#include <backtrack/runtime/query.hpp>
#include <backtrack/runtime/scheduling/probe.hpp>
#include <backtrack/runtime/scheduling/slice_sizer.hpp>
#include <backtrack/runtime/ticker.hpp>
#include <backtrack/runtime/workers/goals.hpp>
#include <backtrack/values/math.hpp>
#include <backtrack/values/random.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <limits>
#include <utility>

namespace backtrack {

/// Of the whole tree, without bounds or remembered states. Each error is one standard error. A tree
/// too large for a double, or too deep to probe, gives infinity. Only the times vary between runs
/// with one seed.
struct Estimate {
  double nodes = 0;
  double nodesError = 0;
  double solutions = 0;
  double solutionsError = 0;
  double seconds = 0;  ///< to count on `Options::threads` cores
  double secondsError = 0;
  std::uint64_t probes = 0;
  bool mayBeFarTooHigh = false;  ///< the nodes and the time, since a bound or a key will prune
};

namespace detail {

/// A running mean and its standard error (Welford's method).
class Mean {
 public:
  void add(double sample) {
    if (!isFinite(mean_)) return;
    const double distance = sample - mean_;
    mean_ += distance / ++count_;
    squares_ += distance * (sample - mean_);
  }
  double value() const { return mean_; }
  double error() const {
    if (count_ < 2 || !isFinite(mean_)) return std::numeric_limits<double>::infinity();
    return squareRoot(squares_ / (count_ - 1) / count_);
  }

 private:
  double count_ = 0;
  double mean_ = 0;
  double squares_ = 0;
};

/// Places in the tree, drawn in proportion to the work that lies there (a weighted reservoir).
class TypicalPlaces {
 public:
  explicit TypicalPlaces(std::uint64_t seed) : random_(~seed) {}

  void consider(const Probe& sample) {
    steps_ += sample.steps;
    for (Path& path : paths_) {
      const double chance = static_cast<double>(random_.next() >> 11) * 0x1p-53;  // in [0, 1)
      if (chance * steps_ < sample.steps) path = sample.path;
    }
  }
  const auto& paths() const { return paths_; }

 private:
  Random random_;
  double steps_ = 0;
  std::array<Path, 32> paths_;
};

/// Times the real engine on stretches of the tree that start at the places. A whole search mostly
/// finds the problem's caches warm, so each stretch is rehearsed until that gains little.
inline Mean secondsPerStep(const runtime::Query& job, const TypicalPlaces& places,
                           Seconds duration) {
  std::atomic<unsigned> ticks = 0;
  const runtime::Ticker ticker(Seconds(0.02), [&ticks] { ++ticks; });
  runtime::RoundWorker worker(job, {.memo = false}, 0, true);
  SliceSizer pace(worker.sliceLength(), std::nullopt);
  const auto runFor = [&](std::optional<Task> task, const auto& isEnough) {
    std::uint64_t steps = 0;
    do {
      const runtime::Stopwatch watch;
      runtime::Slice slice =
          worker.run(task.value_or(Task{}), {pace.steps(), {}, runtime::Alarm(ticks)});
      pace.adapt(slice, watch.elapsed());
      steps += slice.steps;
      task = std::move(slice.rest);  // at the end of the tree, start over
    } while (!isEnough(steps));
    worker.rewind();
    return steps;
  };

  const Seconds stretch = duration / 48;
  Mean stepTime;
  const runtime::Stopwatch all;
  for (const Path& path : places.paths()) {
    if (all.elapsed() > duration && isFinite(stepTime.error())) break;
    const Task start = Task::subtree(path).toEndOfTree();
    std::uint64_t steps = 0;
    Seconds warmTime{};
    for (int rehearsals = 0; rehearsals < 8 && warmTime < stretch / 2; ++rehearsals) {
      const runtime::Stopwatch cold;
      const auto length = runFor(start, [&](std::uint64_t) { return cold.elapsed() > stretch; });
      const runtime::Stopwatch warm;
      steps = runFor(start, [&](std::uint64_t done) { return done >= length; });
      warmTime = warm.elapsed();
    }
    stepTime.add(warmTime.count() / static_cast<double>(steps));
  }
  return stepTime;
}

}  // namespace detail

namespace runtime {

/// The job must count.
inline Result<Estimate> estimate(const runtime::Query& job, const Options& options) {
  using namespace detail;
  // Steps, not the clock, end the default probing, so that a seed decides the result.
  constexpr std::uint64_t mostProbes = 100'000;
  constexpr std::uint64_t mostWalking = 5'000'000;
  constexpr std::uint64_t mostEffort = 20'000'000;
  const Seconds timeLimit = options.timeLimit.value_or(Seconds(options.probes ? 1e9 : 2));

  Walker walker(job.root);
  Random random(options.seed);
  Result<Estimate> result;
  Estimate& guess = result.value;
  const Members has = job.root.members;
  guess.mayBeFarTooHigh = job.remembers(options) || has.bound || has.requireBetterThan;
  Mean nodes;
  Mean steps;
  Mean solutions;
  TypicalPlaces places(options.seed);
  std::uint64_t walking = 0;
  std::uint64_t effort = 0;
  const runtime::Stopwatch watch;
  while (guess.probes < options.probes.value_or(walking < mostWalking ? mostProbes : 2) &&
         result.status == Status::exhausted && isFinite(nodes.value())) {
    const bool countsSolutions = options.probes || effort < mostEffort;
    const Probe sample = probe(walker, {}, random, {countsSolutions, Seconds(1)});
    nodes.add(sample.nodes);
    steps.add(sample.steps);
    places.consider(sample);
    if (countsSolutions) solutions.add(sample.solutions);
    walking += sample.walking;
    effort += sample.effort;
    ++guess.probes;
    if (watch.elapsed() >= timeLimit) result.status = Status::timeLimit;
    if (options.stopToken.stop_requested()) result.status = Status::canceled;
  }
  guess.nodes = nodes.value();
  guess.nodesError = nodes.error();
  guess.solutions = solutions.value();
  guess.solutionsError = solutions.error();
  guess.seconds = guess.secondsError = std::numeric_limits<double>::infinity();
  if (isFinite(steps.value()) && result.status != Status::canceled) {
    const Seconds duration(std::clamp(steps.value() * 1e-8, 0.002, 0.6));
    const Mean stepTime = secondsPerStep(job, places, duration);
    guess.seconds = steps.value() * stepTime.value() / options.threads;
    guess.secondsError = guess.seconds * hypotenuse(steps.error() / steps.value(),
                                                    stepTime.error() / stepTime.value());
  }
  return result;
}

}  // namespace runtime

/// Reads the seed, the probes, the threads, `memo`, the time limit and the stop token of the
/// options.
template <class P>
Result<Estimate> estimate(P problem, const Options& options = {}) {
  if constexpr (detail::diagnoseCopyable<P>()) {
    using namespace runtime;
    const StateOf<P> root(std::move(problem));
    const auto makeWorker = [&root](const Setup& setup) {
      return newWorker<CountWorker<P>>(root.problem(), setup);
    };
    return runtime::estimate({Goal::count, root, makeWorker}, options);
  } else {
    return {};
  }
}

}  // namespace backtrack
