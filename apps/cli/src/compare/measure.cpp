// Times one plan: a short search several times, and a random one with several seeds.
#include "compare/comparison.hpp"
#include "search/search.hpp"
#include "text/digits.hpp"

#include <algorithm>
#include <cmath>

namespace backtrack::cli {
namespace {

/// A run is repeated until this much time is spent, and the fastest one counts.
constexpr Seconds repeatRunsFor{0.02};

/// One stall of a busy machine can use that time up, so a short run is repeated in any case.
constexpr Seconds shortRun{0.25};
constexpr int leastRuns = 3;

Result<runtime::Answer> runUnprinted(const Plan& plan, const Options& options) {
  if (plan.method.tree) return runtime::run(plan.job(), options);
  Request request = plan.request;
  request.options = options;
  request.format = Format::compact;
  Output nowhere("-");
  nowhere.discard();
  const Outcome outcome = plan.method.direct(request, nowhere);
  return {{outcome.statistics.solutions, nullptr}, outcome.status, outcome.statistics};
}

Measurement measureRuns(const Plan& plan, Seconds repeatFor) {
  Options options = plan.request.options;
  options.countsChecks = true;
  Measurement row;
  Seconds spent{};
  for (int run = 0; spent < repeatFor || (run < leastRuns && spent < shortRun); ++run) {
    const runtime::Stopwatch watch;
    const auto [answer, status, statistics] = runUnprinted(plan, options);
    const Seconds took = watch.elapsed();
    if (isPartial(status))
      return {.isFinished = false, .seconds = options.timeLimit.value().count()};
    spent += took;
    if (run > 0) {
      row.seconds = std::min(row.seconds, took.count());
      continue;
    }
    row = {.solutions = digitsOf(answer.total, options.solutionLimit ? 1 : plan.method.divisor),
           .nodes = statistics.nodes,
           .tried = statistics.tried,
           .checks = statistics.checks,
           .seconds = took.count()};
    if (answer.best) {
      const Tree& tree = *plan.method.tree;
      const runtime::AnyValue& cost = answer.best->cost;
      const bool isCost = plan.goal == runtime::Goal::best;
      const std::size_t decimals = plan.method.maximizes ? 0 : plan.method.costDecimals;
      row.amount = plan.amount(cost);
      row.cost = isCost ? withDecimals(tree.root().costText(cost), decimals) : *row.amount;
      row.costJson = isCost ? withDecimals(tree.costJson(cost), decimals) : *row.amount;
      if (isCost) row.valueJson = plan.valueJson(cost).value_or("null");
    }
    // Watching a limit takes a thread, whose start would outweigh a run of microseconds.
    options.timeLimit.reset();
    options.stopToken = {};
    options.countsChecks = false;
  }
  return row;
}

struct Spread {
  double mean = 0;
  double deviation = 0;
};

template <class Number>
Spread spreadOf(const std::vector<Measurement>& runs, Number Measurement::* figure) {
  const auto count = static_cast<double>(runs.size());
  Spread spread;
  for (const Measurement& run : runs) spread.mean += static_cast<double>(run.*figure) / count;
  for (const Measurement& run : runs)
    spread.deviation += std::pow(static_cast<double>(run.*figure) - spread.mean, 2);
  spread.deviation = std::sqrt(spread.deviation / std::max(count - 1, 1.0));
  return spread;
}

}  // namespace

Measurement measure(const Plan& plan) {
  if (!plan.strategy.seeded && !shuffles(plan.request.options.order))
    return measureRuns(plan, repeatRunsFor);
  std::vector<Measurement> runs;
  for (Request request = plan.request; runs.size() < request.seeds(); ++request.options.seed) {
    const auto strategy = static_cast<std::size_t>(&plan.strategy - plan.command.strategies.data());
    runs.push_back(measureRuns(Plan(plan.command, plan.instance, strategy, request), {}));
    if (!runs.back().isFinished) return runs.back();
  }
  Measurement row = runs.front();
  row.seeds = runs.size();
  for (const auto counter : {&Measurement::nodes, &Measurement::tried, &Measurement::checks})
    row.*counter = std::llround(spreadOf(runs, counter).mean);
  row.nodesDeviation = spreadOf(runs, &Measurement::nodes).deviation;
  row.seconds = spreadOf(runs, &Measurement::seconds).mean;
  row.secondsDeviation = spreadOf(runs, &Measurement::seconds).deviation;
  return row;
}

std::string Measurement::method() const {
  std::string text = strategy;
  for (const std::string& setting : settings) text += ", " + setting;
  return text;
}

}  // namespace backtrack::cli
