// Counting, listing, optimizing and picking, with progress, checkpoints and other processes
// attached.
#include "search/progress_display.hpp"
#include "search/search.hpp"
#include "text/digits.hpp"

#include <backtrack/cli/escape.hpp>
#include <backtrack/runtime/runner.hpp>

#include <fmt/format.h>

#include <new>
#include <optional>
#include <stdexcept>

namespace backtrack::cli {
namespace {

struct Run {
  const Plan& plan;
  Output& output;
  Checkpointer* checkpointer;
  Cluster* cluster;
  const Request& request = plan.request;
  std::optional<SolutionPath> bestSoFar{};

  Result<runtime::Answer> drive(runtime::Query job, const Listing* listing = nullptr,
                                Snapshot* last = nullptr) {
    Options options = request.options;
    job.mayBeResumed = checkpointer != nullptr;
    ProgressDisplay display(plan);
    options.onProgress = [&display](const Progress& progress) { display.update(progress); };
    if (plan.optimizes()) {
      job.onImprovement = [&](const runtime::FoundSolution& better) {
        bestSoFar = better.finding;
        display.improved(fmt::format("{} {}", plan.measure(), plainLine(plan.amount(better.cost))));
      };
    }
    const runtime::Deadline deadline(options);
    if (checkpointer != nullptr && checkpointer->stored())
      options.resume = checkpointer->stored()->snapshot;
    // A file from before checks were counted could give only a part of them.
    if (options.resume && options.resume->statistics.tried > 0 &&
        options.resume->statistics.checks == 0)
      options.countsChecks = false;
    options.resume = runtime::startOf(job, options, deadline);
    if (!options.resume) return {.status = deadline.reached().value()};
    if (checkpointer != nullptr) checkpointer->attach(job, options, listing, deadline);
    if (last != nullptr) {
      options.onSnapshot = [last, save = options.onSnapshot](const Snapshot& snapshot) {
        if (save) save(snapshot);
        *last = snapshot;
      };
    }
    output.flush();  // empties the file, so that no older result outlives a run that is killed
    options.timeLimit = deadline.timeLeft();
    auto run =
        runJob(job, options, cluster != nullptr ? cluster->workers(job) : runtime::Workers{});
    run.status = plan.statusOf(run);
    return run;
  }

  std::string print(const runtime::Query& job, const SolutionPath& finding) const {
    std::string text;
    job.visit(finding, [&](const runtime::State& state) {
      text = plan.solver.tree->print(state, request.format, job.goal == runtime::Goal::best);
    });
    return text;
  }

  void printBestSoFar(const runtime::Query& job, const SolutionPath& finding) const {
    output.write(print(job, finding) + '\n');
    note("This is the best solution so far, not a proven optimum.");
  }

  Outcome count() {
    const auto [answer, status, statistics] = drive(plan.job());
    Outcome outcome{status, statistics};
    const Shard shard = request.options.shard;
    if (!request.uses(Shared::shard)) {
      outcome.total = digitsOf(answer.total, plan.solver.divisor);
    } else if (!isPartial(outcome.status)) {
      note(fmt::format("Shard {} of {} is finished; `merge` adds the shards up.", shard.index,
                       shard.count));
    }
    return outcome;
  }

  Outcome optimize() {
    if (request.format == Format::svg)
      throw std::invalid_argument("an optimum has no --format svg");
    const runtime::Query job = plan.job();
    const auto& whenStopped = plan.solver.bestWhenStopped;
    const bool knowsMore = whenStopped && job.goal == runtime::Goal::best && !job.betterThan &&
                           request.options.order == Order::depthFirst;
    Snapshot last;
    Result<runtime::Answer> result;
    try {
      result = drive(job, nullptr, knowsMore ? &last : nullptr);
    } catch (const std::bad_alloc&) {
      // The search has given its memory back, but may have left any globals in mid-move.
      if (bestSoFar && !job.mayShareState) printBestSoFar(job, *bestSoFar);
      throw;
    }
    const auto& [answer, status, statistics] = result;
    if (isPartial(status) && knowsMore) {
      output.write(whenStopped(last, request.format) + '\n');
    } else if (answer.best && isPartial(status)) {
      printBestSoFar(job, answer.best->finding);
    } else if (answer.best) {
      output.write(print(job, answer.best->finding) + '\n');
    } else if (request.format == Format::json) {
      output.writeNoResult("null\n");
    }
    output.flush();
    if (!answer.best && !isPartial(status))
      note(job.betterThan ? "No solution is better." : "No solution.");
    return {status, statistics};
  }

  Outcome pick() {
    Listing listing(output, request.format, plan.solver.layout);
    const runtime::Query job = plan.job();
    const auto [answer, status, statistics] = drive(job);
    for (const SolutionPath& finding : answer.picks) listing.add(print(job, finding));
    listing.close();
    if (answer.picks.empty() && !isPartial(status)) noteNoPick(answer.total);
    return {status, statistics};
  }

  Outcome list() {
    const auto written = checkpointer != nullptr ? checkpointer->resumeOutput() : 0;
    if (!written) {
      note("The listing is finished, and " + output.path() + " is left as it is.");
      output.discard();
    }
    Listing listing(output, request.format, plan.solver.layout, written.value_or(0));
    if (checkpointer != nullptr && checkpointer->first()) listing.add(*checkpointer->first());
    Outcome outcome;
    try {
      const auto run = drive(plan.job(&listing), &listing);
      outcome = {run.status, run.statistics};
    } catch (...) {
      if (request.format == Format::json && listing.size() > 0)
        listing.close();  // still valid JSON
      throw;
    }
    listing.close();
    if (outcome.status == Status::exhausted && outcome.statistics.solutions == 0)
      note("No solution.");
    return outcome;
  }
};

}  // namespace

Result<runtime::Answer> runJob(const runtime::Query& job, const Options& options,
                               runtime::Workers remote) {
  return runtime::Runner(job, options, std::move(remote)).run();
}

Outcome runSearch(const Plan& plan, Output& output, Checkpointer* checkpointer, Cluster* cluster) {
  Run run{plan, output, checkpointer, cluster};
  if (plan.goal == runtime::Goal::count) return run.count();
  if (plan.goal == runtime::Goal::list) return run.list();
  return plan.optimizes() ? run.optimize() : run.pick();
}

}  // namespace backtrack::cli
