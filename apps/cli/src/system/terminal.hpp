// The status line: one line on a terminal's standard error that is redrawn in place, and that gives
// way to any other output.
#pragma once

#include <backtrack/values/snapshot.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace backtrack::cli {

bool errorIsTerminal();
std::size_t terminalWidth();
void showStatusLine(std::string_view text);
void clearStatusLine();

/// "0.012 s", "41 s", "3 min 20 s", "5.2 days".
std::string formatDuration(double seconds);

/// "12.5%", rounded down. None for a search whose end cannot be foreseen.
std::optional<std::string> percentDone(const Progress& progress);

}  // namespace backtrack::cli
