#include "search/progress_display.hpp"

#include "system/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace backtrack::cli {
namespace {

constexpr Seconds longRun{600};

std::string formatRate(double perSecond) {
  if (perSecond >= 999.5e6) return fmt::format("{:.3g}G", perSecond / 1e9);
  if (perSecond >= 999.5e3) return fmt::format("{:.3g}M", perSecond / 1e6);
  return perSecond >= 999.5 ? fmt::format("{:.3g}k", perSecond / 1e3)
                            : fmt::format("{:.0f}", perSecond);
}

}  // namespace

ProgressDisplay::ProgressDisplay(const Plan& plan)
    : plan_(plan),
      showsBar_(errorIsTerminal()),
      logs_(!showsBar_ && plan.request.uses(Shared::progress)),
      warns_(!plan.request.uses(Shared::checkpoint) && !plan.request.options.solutionLimit &&
             !plan.request.options.nodeLimit &&
             plan.request.options.timeLimit.value_or(2 * longRun) > longRun),
      mayEndEarly_(plan.request.options.solutionLimit || plan.goal == runtime::Goal::best ||
                   plan.goal == runtime::Goal::nth) {}

void ProgressDisplay::improved(const std::string& what) const {
  if (logs_ || (showsBar_ && watch_.elapsed() > Seconds(1)))
    note(fmt::format("After {}: {}", formatDuration(watch_.elapsed().count()), what));
}

std::string ProgressDisplay::achievement(const Progress& progress) const {
  const bool hasStanding = progress.cost || progress.bound;
  std::string standing = hasStanding ? plan_.standing(progress.cost, progress.bound).summary() : "";
  if (!standing.empty()) return standing;
  return (progress.solutions == UINT64_MAX ? "over " : "") +
         counted(progress.solutions / plan_.method.divisor, "solution");
}

void ProgressDisplay::update(const Progress& progress) {
  if (!first_) first_ = progress;
  const Seconds runTime = watch_.elapsed();
  if (runTime < Seconds(1) || progress.elapsed == first_->elapsed) return;
  const std::string left = progress.remaining
                               ? (mayEndEarly_ ? "up to " : "about ") +
                                     formatDuration(std::ceil(progress.remaining->count()))
                               : "unknown time";

  // Probes know little of bounds or of very deep trees, so those searches get time to finish first.
  const Seconds patience(progress.remaining && !mayEndEarly_ ? 2 : 30);
  if (warns_ && runTime > patience && progress.remaining.value_or(2 * longRun) > longRun) {
    note(
        fmt::format("This search needs {}. With --checkpoint FILE it could be stopped and resumed.",
                    progress.remaining ? left : "longer than can be estimated"));
    warns_ = false;
  }
  const double rate = static_cast<double>(progress.nodes - first_->nodes) /
                      (progress.elapsed - first_->elapsed).count();
  const std::optional<std::string> percent = percentDone(progress);
  const std::string figures = fmt::format("{:>5}  {}  {} nodes/s  {} left",
                                          percent.value_or(counted(progress.nodes, "node")),
                                          achievement(progress), formatRate(rate), left);
  if (showsBar_ && !percent) {
    showStatusLine(figures);
  } else if (showsBar_) {
    const std::size_t textWidth = progress.bound ? 90 : 70;  // fixed, so that the bar stays still
    const std::size_t room = terminalWidth() - std::min<std::size_t>(terminalWidth(), textWidth);
    const std::size_t width = std::clamp<std::size_t>(room, 6, 30);
    const std::string done(static_cast<std::size_t>(progress.fraction * static_cast<double>(width)),
                           '#');
    showStatusLine(fmt::format("[{:.<{}}] {}", done, width, figures));
  } else if (logs_ && runTime >= nextLog_) {
    note(fmt::format("After {}: {}", formatDuration(progress.elapsed.count()), figures));
    nextLog_ = runTime + Seconds(60);
  }
}

}  // namespace backtrack::cli
