// How long a run has taken, and whether it must stop.
#pragma once

#include <backtrack/contract/interruption.hpp>
#include <backtrack/options.hpp>
#include <backtrack/values/statistics.hpp>

#include <atomic>
#include <chrono>
#include <optional>
#include <utility>

namespace backtrack::runtime {

class Stopwatch {
 public:
  Seconds elapsed() const { return std::chrono::steady_clock::now() - start_; }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// The time limit and the stop token of the options, from now on. Thread-safe.
class Deadline : public Stopwatch, public detail::Interrupter {
 public:
  explicit Deadline(const Options& options)
      : limit_(options.timeLimit), token_(options.stopToken) {}

  std::optional<Status> reached() const {
    if (token_.stop_requested()) return Status::canceled;
    if (limit_ && elapsed() >= *limit_) return Status::timeLimit;
    return std::nullopt;
  }

  bool isDue() const override { return reached().has_value(); }

  std::optional<Seconds> timeLeft() const { return limit_ ? *limit_ - elapsed() : limit_; }

  /// The time that the action takes does not count. No other thread may use this meanwhile.
  void excuse(const auto& action) {
    const std::optional<Seconds> limit = std::exchange(limit_, std::nullopt);
    const Stopwatch watch;
    action();
    if (limit) limit_ = *limit + watch.elapsed();
  }

 private:
  std::optional<Seconds> limit_;
  StopToken token_;
};

/// A slice's length is set from the last one's speed. If the leaves suddenly get slower it would
/// run too long, so the loop also asks an alarm at each solution. That rings once a counter, which
/// a clock drives, has moved on.
class Alarm {
 public:
  explicit Alarm(const std::atomic<unsigned>& ticks)
      : ticks_(&ticks), setAt_(ticks.load(std::memory_order_relaxed)) {}

  bool rang() const { return ticks_->load(std::memory_order_relaxed) != setAt_; }

 private:
  const std::atomic<unsigned>* ticks_;
  unsigned setAt_;
};

}  // namespace backtrack::runtime
