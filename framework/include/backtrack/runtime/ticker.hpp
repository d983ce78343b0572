// The clock that rings alarms.
#pragma once

#include <backtrack/runtime/joining_thread.hpp>
#include <backtrack/values/snapshot.hpp>

#include <algorithm>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <utility>

namespace backtrack::runtime {

/// Calls `tick` on another thread at intervals, for as long as it lives.
class Ticker {
 public:
  Ticker(Seconds interval, std::function<void()> tick)
      : thread_([this, interval = std::min(interval, longest), tick = std::move(tick)] {
          std::unique_lock lock(mutex_);
          while (!wake_.wait_for(lock, interval, [this] { return done_; })) tick();
        }) {}

  ~Ticker() {
    {
      const std::scoped_lock lock(mutex_);
      done_ = true;
    }
    wake_.notify_one();
  }

 private:
  static constexpr Seconds longest{1e9};  // a clock's nanoseconds must not overflow

  std::mutex mutex_;
  std::condition_variable wake_;
  bool done_ = false;
  JoiningThread thread_;
};

}  // namespace backtrack::runtime
