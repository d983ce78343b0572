#include "system/signals.hpp"

#include "system/platform/platform.hpp"

#include <backtrack/cli/output.hpp>

#include <atomic>
#include <cstdlib>
#include <future>
#include <thread>
#include <utility>

namespace backtrack::cli {
namespace {

constexpr Seconds timeForMessage{0.05};

std::atomic<int> caught = 0;

}  // namespace

StopToken catchSignals(Seconds grace) {
  platform::trapSignals();
  StopSource source;
  std::promise<void> start;
  const std::future<void> hasStarted = start.get_future();
  std::thread([source, grace, start = std::move(start)]() mutable {
    start.set_value();
    caught = platform::awaitSignal();
    if (caught == 0) return;
    source.request_stop();
    std::this_thread::sleep_for(grace);
    // On a thread of its own, since standard error may be the very pipe that is blocked.
    std::thread([] { note("Ended by a signal, since the run did not stop in time."); }).detach();
    std::this_thread::sleep_for(timeForMessage);
    std::_Exit(128 + caught);
  }).detach();
  hasStarted.wait();  // or a short run might end the process while the thread is still being set up
  return source.get_token();
}

int caughtSignal() { return caught; }

}  // namespace backtrack::cli
