// Turns Ctrl-C, SIGTERM, SIGHUP and SIGUSR1 into a request to stop, so that a search can keep what
// it found.
#pragma once

#include <backtrack/stop_token.hpp>
#include <backtrack/values/snapshot.hpp>

namespace backtrack::cli {

/// Call once. If the program still runs `grace` after a signal, as when it is blocked on a pipe,
/// it is ended there and then.
StopToken catchSignals(Seconds grace);

/// The signal that was caught, or 0.
int caughtSignal();

}  // namespace backtrack::cli
