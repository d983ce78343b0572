#include "system/terminal.hpp"

#include "system/platform/platform.hpp"

#include <backtrack/cli/output.hpp>

#include <fmt/format.h>

#include <atomic>
#include <cmath>
#include <cstdio>

namespace backtrack::cli {
namespace {

std::atomic<bool> statusLineIsShown = false;

// A message that cannot be written has nowhere to be reported.
void writeError(const std::string& text) { (void)std::fwrite(text.data(), 1, text.size(), stderr); }

}  // namespace

bool errorIsTerminal() { return platform::isTerminal(stderr); }

std::size_t terminalWidth() {
  const std::size_t columns = platform::terminalColumns();
  return columns > 0 ? columns : 80;
}

void showStatusLine(std::string_view text) {
  writeError(fmt::format("\r{}\x1b[K", text.substr(0, terminalWidth() - 1)));
  statusLineIsShown = true;
}

void clearStatusLine() {
  if (statusLineIsShown.exchange(false)) writeError("\r\x1b[K");
}

void note(std::string_view message) {
  clearStatusLine();
  writeError(fmt::format("{}\n", message));
}

std::string formatDuration(double seconds) {
  constexpr double day = 86'400;
  if (seconds < 0.001) return fmt::format("{:.2g} ms", seconds * 1000);
  if (seconds < 59.5) return fmt::format("{:.2g} s", seconds);
  if (seconds >= 730 * day) return fmt::format("{:.3g} years", seconds / (365.25 * day));
  if (seconds >= 2 * day) return fmt::format("{:.3g} days", seconds / day);
  const long whole = std::lround(seconds);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

std::optional<std::string> percentDone(const Progress& progress) {
  if (!progress.remaining) return std::nullopt;
  return fmt::format("{:.1f}%", std::floor(progress.fraction * 1000) / 10);
}

}  // namespace backtrack::cli
