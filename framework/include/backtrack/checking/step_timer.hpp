// Times the real engine on short stretches of the tree, so that an estimate of steps becomes one of
// seconds.
#pragma once

#include <backtrack/checking/mean.hpp>
#include <backtrack/runtime/scheduling/probe.hpp>
#include <backtrack/runtime/scheduling/slice_sizer.hpp>
#include <backtrack/runtime/ticker.hpp>
#include <backtrack/runtime/workers/round_worker.hpp>
#include <backtrack/values/random.hpp>

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

namespace backtrack::checking {

/// Places in the tree, drawn in proportion to the work that lies there (a weighted reservoir).
class TypicalPlaces {
 public:
  static constexpr std::size_t count = 32;

  explicit TypicalPlaces(std::uint64_t seed) : random_(~seed) {}

  void consider(const runtime::Probe& sample) {
    steps_ += sample.steps;
    for (Path& path : paths_) {
      if (fraction() * steps_ < sample.steps) path = sample.path;
    }
  }
  const auto& paths() const { return paths_; }

 private:
  /// From 0 up to 1, with the 53 bits of a double.
  double fraction() { return static_cast<double>(random_.next() >> 11) * 0x1p-53; }

  Random random_;
  double steps_ = 0;
  std::array<Path, count> paths_;
};

template <class Lazy>
class StepTimer {
 public:
  explicit StepTimer(const runtime::Query& query) : worker_(query, {.memo = false}, 0, true) {}

  Mean secondsPerStep(const TypicalPlaces& places, Seconds duration) {
    Mean stepTime;
    const runtime::Stopwatch watch;
    for (const Path& path : places.paths()) {
      if (watch.elapsed() > duration && detail::isFinite(stepTime.error())) break;
      stepTime.add(timeStretch(Task::subtree(path).toEndOfTree(), duration / stretches));
    }
    return stepTime;
  }

 private:
  static constexpr int stretches = 48;  // more than the places, since each is also rehearsed
  static constexpr int mostRehearsals = 8;
  static constexpr Seconds tick{0.02};

  /// A whole search mostly finds the problem's caches warm, so the stretch is rehearsed until that
  /// gains little. Returns the seconds for each step.
  double timeStretch(const Task& start, Seconds length) {
    std::uint64_t steps = 0;
    Seconds warmTime{};
    for (int rehearsals = 0; rehearsals < mostRehearsals && warmTime < length / 2; ++rehearsals) {
      const runtime::Stopwatch cold;
      const auto coldSteps = walk(start, [&](std::uint64_t) { return cold.elapsed() > length; });
      const runtime::Stopwatch warm;
      steps = walk(start, [&](std::uint64_t done) { return done >= coldSteps; });
      warmTime = warm.elapsed();
    }
    return warmTime.count() / static_cast<double>(steps);
  }

  /// At the end of the tree it starts over. Returns the steps done.
  std::uint64_t walk(Task task, const auto& isEnough) {
    std::uint64_t steps = 0;
    do {
      const runtime::Stopwatch watch;
      runtime::Slice slice = worker_.run(task, {sizer_.steps(), {}, runtime::Alarm(ticks_)});
      sizer_.adapt(slice, watch.elapsed());
      steps += slice.steps;
      task = std::move(slice.rest).value_or(Task{});
    } while (!isEnough(steps));
    worker_.rewind();
    return steps;
  }

  std::atomic<unsigned> ticks_ = 0;
  runtime::Ticker ticker_{tick, [this] { ++ticks_; }};
  runtime::RoundWorker worker_;
  runtime::SliceSizer sizer_{worker_.sliceLength(), std::nullopt};
};

}  // namespace backtrack::checking
