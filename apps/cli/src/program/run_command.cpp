#include "program/run_command.hpp"

#include "compare/comparison.hpp"
#include "options/options.hpp"
#include "plan/strategies.hpp"
#include "search/search.hpp"
#include "search/statistics_report.hpp"
#include "system/exit_code.hpp"
#include "system/signals.hpp"
#include "system/terminal.hpp"
#include "watch/run_watched.hpp"

#include <backtrack/runtime/scheduling/start.hpp>
#include <backtrack/runtime/ticker.hpp>

#include <fmt/format.h>

#include <cstdlib>
#include <stdexcept>
#include <system_error>

namespace backtrack::cli {
namespace {

void refuse(const StrategyInfo& strategy, const Objection& objection) {
  if (objection)
    throw std::invalid_argument(fmt::format("the strategy {} {}", strategy.name, *objection));
}

const char* causeOfStop(Status status) {
  if (status == Status::timeLimit) return "the time limit";
  if (status == Status::nodeLimit) return "the node limit";
  if (status == Status::valueLimit) return "the limit on values";
  if (status == Status::memoryLimit)
    return "the memory limit, which the queue of open nodes has filled";
  return "a signal";
}

/// A sentence with a space before it, or nothing.
const char* adviceAfterStop(Status status, const Request& request) {
  if (status == Status::memoryLimit) return " Raise --memory-limit, or search depth-first.";
  const bool canResume = request.uses(Shared::checkpoint) && status != Status::valueLimit;
  return canResume ? " Run the same command again to go on." : "";
}

/// The shell's convention for a program that a signal has ended.
int exitCodeOfSignal() { return 128 + caughtSignal(); }

/// Prints a total, or says that there is none. Returns the exit code.
int conclude(const Outcome& outcome, const Request& request, Output& output) {
  if (outcome.total && !isPartial(outcome.status)) output.write(*outcome.total + '\n');
  output.flush();
  if (!isPartial(outcome.status)) return success;
  if (outcome.standing && outcome.standing->bound) note(outcome.standing->sentence());
  std::string found = output.hasResult() ? "the result is partial" : "there is no result yet";
  if (outcome.total) found = fmt::format("at least {} solutions", *outcome.total);
  note(fmt::format("Stopped by {}: {}.{}", causeOfStop(outcome.status), found,
                   adviceAfterStop(outcome.status, request)));
  return outcome.status == Status::canceled ? exitCodeOfSignal() : stoppedByLimit;
}

/// What the format has in place of a result, so that a JSON file is valid even then.
std::string_view emptyResultOf(const Request& request) {
  if (request.format != Format::json || request.counts()) return "";
  const bool lists =
      request.options.solutionLimit || request.k() != 0 || request.uses(Shared::ties);
  return lists ? "[]\n" : "null\n";
}

[[noreturn]] void abandon(const Request& request, Output& output, bool isBySignal) try {
  // A stored listing goes on in its file, so that file must stay as it is.
  if (!request.uses(Shared::checkpoint) || request.counts()) {
    output.write(emptyResultOf(request));
    output.flush();
  }
  note(fmt::format("Stopped by {}, before the search began.",
                   isBySignal ? "a signal" : "the time limit"));
  std::_Exit(isBySignal ? exitCodeOfSignal() : stoppedByLimit);
} catch (const std::system_error& error) {
  note(error.what());
  std::_Exit(failure);
}

/// Reading and building cannot be interrupted, but until they end there is nothing to save. They
/// may pass the time limit by a little, so that a short one still gives a search its usual end.
void abandonIfStopped(const runtime::Deadline& deadline, const Request& request, Output& output) {
  constexpr Seconds overtime{0.25};
  const bool isBySignal = caughtSignal() != 0;
  if (isBySignal || deadline.timeLeft().value_or(overtime) < -overtime)
    abandon(request, output, isBySignal);
}

int runInquiry(const Option& option, Request request, Output& output) {
  request.options.stopToken = catchSignals(Seconds(1));
  return conclude(option.inquiry(request, output), request, output);
}

}  // namespace

int runCommand(const Command& command, const Request& request) {
  refuseConflicts(request, command.about);
  const std::unique_ptr<Cluster> cluster =
      request.uses(Shared::mpi) ? std::make_unique<Cluster>() : nullptr;
  if (cluster && !cluster->leads()) {
    cluster->follow(command, command.read(request), request);
    return success;
  }
  refuseSharedFiles(request);
  for (const auto& [option, path] : writtenPaths(request)) requireWritable(path);
  Output output(request.value(Shared::output).value_or("-"));
  for (const Option& option : command.about.options) {
    if (option.inquiry && request.has(option.name)) return runInquiry(option, request, output);
    if (!option.action || !request.has(option.name)) continue;
    const int exitCode = option.action(request, output);
    output.flush();
    return exitCode;
  }
  if (request.uses(Shared::compare)) return runComparison(command, request, output);

  const runtime::Deadline deadline(request.options);
  StopToken stopToken;
  std::optional<runtime::Ticker> watchdog;
  if (!request.examines()) {
    stopToken = catchSignals(Seconds(request.uses(Shared::checkpoint) ? 20 : 1));
    watchdog.emplace(Seconds(0.02), [&] { abandonIfStopped(deadline, request, output); });
  }
  const Instance instance = command.read(request);
  std::size_t chosen = chooseStrategy(command, instance, request);
  std::optional<Checkpointer> checkpointer;
  if (const auto path = request.value(Shared::checkpoint)) {
    checkpointer.emplace(*path, output);
    // A search goes on as it began, even if the default or the strategy has changed since.
    const auto& stored = checkpointer->stored();
    if (stored && stored->search.command == command.about.name &&
        request.strategy().value_or(stored->search.strategy) == stored->search.strategy) {
      chosen = findStrategy(command, stored->search.strategy, stored->search.revision);
    }
  }
  const StrategyInfo& strategy = command.strategies[chosen];
  refuse(strategy, objectionTo(command, instance, chosen, request));
  Plan plan(command, instance, chosen, request);
  refuse(strategy, objectionTo(strategy, plan.method, request));
  if (plan.method.tree) runtime::requireSense(plan.job(), plan.request.options);
  if (checkpointer) checkpointer->claim(plan);
  if (cluster) cluster->lead(plan);

  watchdog.reset();
  if (request.uses(Shared::check)) return runCheck(plan, output);
  if (request.uses(Shared::estimate)) return runEstimate(plan, output);

  plan.request.options.stopToken = stopToken;
  plan.request.options.timeLimit = deadline.timeLeft();
  const runtime::Stopwatch watch;
  const Outcome outcome =
      !plan.method.tree ? runMethod(plan, output, checkpointer ? &*checkpointer : nullptr)
      : request.watches()
          ? runWatched(plan, output)
          : runSearch(plan, output, checkpointer ? &*checkpointer : nullptr, cluster.get());
  const Seconds took = checkpointer ? checkpointer->elapsed() : watch.elapsed();
  clearStatusLine();
  const int exitCode = conclude(outcome, request, output);
  reportStatistics(plan, outcome, took);
  return checkpointer && checkpointer->failed() ? failure : exitCode;
}

}  // namespace backtrack::cli
