// Counting, listing, optimizing and picking, with progress, checkpoints and other processes
// attached.
#include "search/progress_display.hpp"
#include "search/search.hpp"
#include "text/digits.hpp"

#include <backtrack/cli/escape.hpp>
#include <backtrack/runtime/scheduling/start.hpp>

#include <fmt/format.h>

#include <memory>
#include <new>
#include <optional>
#include <stdexcept>

namespace backtrack::cli {
namespace {

const std::string& textOf(const runtime::AnyValue& solution) { return solution.as<std::string>(); }

struct Run {
  const Plan& plan;
  Output& output;
  Checkpointer* checkpointer;
  Cluster* cluster;
  const Request& request = plan.request;
  std::optional<runtime::FoundSolution> bestSoFar{};

  /// The solutions that it keeps or shows are their printed texts.
  runtime::Query printingQuery(Listing* listing = nullptr) const {
    runtime::Query query = plan.job(listing);
    query.render = [this](const runtime::AnyValue& solution, const runtime::AnyValue& cost) {
      return runtime::AnyValue::of(plan.method.tree->print(solution, cost, request.format));
    };
    if (listing == nullptr) return query;
    query.show = [listing](const runtime::AnyValue& solution) {
      listing->add(textOf(solution));
      return true;
    };
    return query;
  }

  void resume(Options& options) const {
    if (checkpointer == nullptr || !checkpointer->stored()) return;
    options.resume = checkpointer->stored()->snapshot;
    // If the earlier runs counted no checks, this one could give only a part of them.
    const Statistics& before = options.resume->statistics;
    if (before.tried > 0 && before.checks == 0) options.countsChecks = false;
  }

  Result<runtime::Answer> drive(runtime::Query query, const Listing* listing = nullptr,
                                Snapshot* last = nullptr) {
    Options options = request.options;
    query.mayBeResumed = checkpointer != nullptr;
    ProgressDisplay display(plan);
    options.onProgress = [&display](const Progress& progress) { display.update(progress); };
    if (plan.optimizes()) {
      query.onImprovement = [&](const runtime::FoundSolution& better) {
        bestSoFar = better;
        display.improved(fmt::format("{} {}", plan.measure(), plainLine(plan.amount(better.cost))));
      };
    }

    const runtime::Deadline deadline(options);
    resume(options);
    options.resume = runtime::startOf(query, options, deadline);
    if (!options.resume) return {.status = deadline.reached().value()};
    if (plan.method.isRefuted) {
      options.resume->tasks.clear();
      options.resume->progress.fraction = 1;
    }
    if (checkpointer != nullptr) {
      checkpointer->requireFit(query, options.order, deadline);
      checkpointer->attach(options, listing);
    }
    if (last != nullptr) {
      options.onSnapshot = [last, save = options.onSnapshot](const Snapshot& snapshot) {
        if (save) save(snapshot);
        *last = snapshot;
      };
    }

    output.flush();  // empties the file, so that no older result outlives a run that is killed
    options.timeLimit = deadline.timeLeft();
    runtime::Workers remote = cluster != nullptr ? cluster->workers(query) : runtime::Workers();
    Result<runtime::Answer> run = query.listsTies ? runtime::runTies(query, options)
                                                  : runtime::run(query, options, std::move(remote));
    run.status = plan.statusOf(run);
    return run;
  }

  Outcome outcomeOf(const Result<runtime::Answer>& run) const {
    return {
        .status = run.status, .statistics = run.statistics, .standing = plan.standing(run.value)};
  }

  /// The solution of another problem that seeks the shortest may be an object with any keys.
  void printOptimum(const std::string& text, const Standing& standing) const {
    const bool statesAmount = plan.goal == runtime::Goal::best || plan.method.seeksShortest;
    output.write((isJson(request.format) && statesAmount ? standing.addedTo(text) : text) + '\n');
  }

  void printBestSoFar(const std::string& text, const Standing& standing) const {
    printOptimum(text, standing);
    const bool isProved = standing.bound && standing.bound == standing.best;
    note(isProved ? "This solution is optimal, although the search has not ended."
                  : "This is the best solution so far, not a proven optimum.");
  }

  void noteNoSolution() const {
    note(request.betterThan() ? "No solution is better." : "No solution.");
  }

  Outcome count() {
    const Result<runtime::Answer> run = drive(plan.job());
    Outcome outcome = outcomeOf(run);
    const Shard shard = request.options.shard;
    if (!request.uses(Shared::shard)) {
      outcome.total = digitsOf(run.value.total, plan.method.divisor);
    } else if (!isPartial(outcome.status)) {
      note(fmt::format("Shard {} of {} is finished; `merge` adds the shards up.", shard.index,
                       shard.count));
    }
    return outcome;
  }

  Outcome optimize() {
    if (request.format == Format::svg)
      throw std::invalid_argument("an optimum has no --format svg");
    const runtime::Query query = printingQuery();
    const auto& whenStopped = plan.method.bestWhenStopped;
    const bool knowsMore = whenStopped && query.goal == runtime::Goal::best && !query.betterThan &&
                           request.options.order == Order::depthFirst;
    Snapshot last;
    Result<runtime::Answer> result;
    try {
      result = drive(query, nullptr, knowsMore ? &last : nullptr);
    } catch (const std::bad_alloc&) {
      if (bestSoFar) printBestSoFar(textOf(bestSoFar->value), plan.standing(bestSoFar->cost, {}));
      throw;
    }
    Outcome outcome = outcomeOf(result);
    const auto& best = result.value.best;
    if (isPartial(result.status) && knowsMore) {
      const StoppedOptimum known = whenStopped(last, request.format);
      outcome.standing = plan.standing(known.cost, known.bound);
      printBestSoFar(known.text, *outcome.standing);
    } else if (best && isPartial(result.status)) {
      printBestSoFar(textOf(best->value), *outcome.standing);
    } else if (best) {
      printOptimum(textOf(best->value), *outcome.standing);
    } else if (request.format == Format::json) {
      output.writeNoResult("null\n");
    }
    output.flush();
    if (!best && !isPartial(result.status)) noteNoSolution();
    return outcome;
  }

  Outcome pick() {
    Listing listing(output, request.format, plan.method.layout);
    const auto [answer, status, statistics] = drive(printingQuery());
    for (const runtime::AnyValue& solution : answer.picks) listing.add(textOf(solution));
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
    Layout layout = plan.method.layout;
    if (plan.goal == runtime::Goal::best) layout.blocks = true;  // each tie comes with its cost
    Listing listing(output, request.format, layout, written.value_or(0));
    if (checkpointer != nullptr && checkpointer->first()) listing.add(*checkpointer->first());
    Outcome outcome;
    try {
      outcome = outcomeOf(drive(printingQuery(&listing), &listing));
    } catch (...) {
      if (request.format == Format::json && listing.size() > 0)
        listing.close();  // still valid JSON
      throw;
    }
    listing.close();
    if (outcome.status == Status::exhausted && outcome.statistics.solutions == 0) noteNoSolution();
    return outcome;
  }
};

}  // namespace

Outcome runMethod(const Plan& plan, Output& output, Checkpointer* checkpointer) {
  Request request = plan.request;
  Options& options = request.options;
  ProgressDisplay display(plan);
  if (plan.strategy.isJob) {
    options.onProgress = [&display](const Progress& progress) { display.update(progress); };
  }
  if (checkpointer != nullptr) {
    options.resume = checkpointer->stored() ? checkpointer->stored()->snapshot : Snapshot();
    checkpointer->attach(options, nullptr);
  }
  if (plan.strategy.isJob) output.flush();  // so that no older result outlives a run that is killed
  Outcome outcome = plan.method.direct(request, output);
  if (checkpointer != nullptr && !isPartial(outcome.status)) checkpointer->finish();
  return outcome;
}

Outcome runSearch(const Plan& plan, Output& output, Checkpointer* checkpointer, Cluster* cluster) {
  Run run{plan, output, checkpointer, cluster};
  if (plan.request.counts()) return run.count();
  if (plan.lists()) return run.list();
  return plan.optimizes() ? run.optimize() : run.pick();
}

}  // namespace backtrack::cli
