#include "system/signals.hpp"

#include "system/platform/platform.hpp"

#include <atomic>
#include <cstdlib>
#include <thread>

namespace backtrack::cli {
namespace {

std::atomic<int> caught = 0;

}  // namespace

StopToken catchSignals(Seconds grace) {
  platform::trapSignals();
  StopSource source;
  std::thread([source, grace]() mutable {
    caught = platform::awaitSignal();
    if (caught == 0) return;
    source.request_stop();
    std::this_thread::sleep_for(grace);
    std::_Exit(128 + caught);
  }).detach();
  return source.get_token();
}

int caughtSignal() { return caught; }

}  // namespace backtrack::cli
