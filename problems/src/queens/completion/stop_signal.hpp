// The time limit and the stop token, for the methods that do not run under the engine's runner.
#pragma once

#include <backtrack/options.hpp>
#include <backtrack/values/statistics.hpp>

#include <algorithm>
#include <chrono>
#include <exception>
#include <functional>
#include <optional>

namespace backtrack::detail {

struct Stopped : std::exception {
  explicit Stopped(Status why) : status(why) {}
  Status status;
};

class StopSignal {
 public:
  explicit StopSignal(const Options& options) : options_(options) {}

  /// Why to stop now. Reads the clock.
  std::optional<Status> poll() const {
    if (options_.stopToken.stop_requested()) return Status::canceled;
    if (timeLeft() == Seconds(0)) return Status::timeLimit;
    return std::nullopt;
  }

  /// For a stage that has no status of its own to return: a function that throws Stopped.
  std::function<void()> thrower() const {
    return [this] {
      if (const std::optional<Status> status = poll()) throw Stopped(*status);
    };
  }

  /// The options for a next stage, which gets the time that is left.
  Options rest() const {
    return {.threads = options_.threads,
            .timeLimit = timeLeft(),
            .stopToken = options_.stopToken,
            .seed = options_.seed};
  }

  std::optional<Seconds> timeLeft() const {
    if (!options_.timeLimit) return std::nullopt;
    return std::max(*options_.timeLimit - elapsed(), Seconds(0));
  }

  Seconds elapsed() const { return std::chrono::steady_clock::now() - start_; }

 private:
  const Options& options_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace backtrack::detail
