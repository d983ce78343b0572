// Runs every method at every size, and checks that they agree.
#include "compare/comparison.hpp"
#include "options/options.hpp"
#include "options/picture_file.hpp"
#include "plan/strategies.hpp"
#include "system/exit_code.hpp"
#include "system/signals.hpp"
#include "system/terminal.hpp"
#include "text/digits.hpp"

#include <backtrack/cli/escape.hpp>
#include <backtrack/cli/items.hpp>
#include <backtrack/problems/input.hpp>
#include <backtrack/runtime/scheduling/start.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <stdexcept>
#include <utility>

namespace backtrack::cli {
namespace {

constexpr std::size_t maxComparedSizes = 1000;
constexpr Seconds defaultRunLimit{2};

using Size = std::optional<std::int64_t>;

/// If other arguments follow the size, they stay as they are.
bool hasOtherArguments(const About& about) { return splitFields(about.arguments).size() > 1; }

/// One empty size stands for the arguments as they are.
std::vector<Size> sizesToCompare(const Command& command, const Request& request) {
  if (!command.about.takesSize || request.arguments.empty()) return {Size()};
  const std::string typed =
      hasOtherArguments(command.about) ? request.arguments.front() : request.joinedArguments();
  std::set<Size> sizes;
  for (const std::string& item : parseItems(withoutName(typed, "n"))) {
    if (!toInteger(item)) return {Size()};
    sizes.insert(toInteger(item));
    if (sizes.size() > maxComparedSizes) {
      throw std::invalid_argument("--compare takes at most " + counted(maxComparedSizes, "size"));
    }
  }
  if (sizes.empty()) return {Size()};
  return {sizes.begin(), sizes.end()};
}

/// A strategy, with a value for each option that varies.
struct Contestant {
  std::size_t index;
  Request request;
  Measurement heading;
  bool isOut = false;     // by the time limit
  std::string refusal{};  // the first one
};

/// Each of them once.
std::vector<std::string> listedIn(const std::string& text) {
  std::vector<std::string> values;
  for (const std::string_view value : splitFields(text)) {
    if (std::ranges::count(values, value) == 0) values.emplace_back(value);
  }
  return values;
}

std::vector<Contestant> strategiesToCompare(const Command& command, const Request& request) {
  const std::optional<std::string> named = request.strategy();
  std::vector<Contestant> contestants;
  for (const std::string& name : named ? listedIn(*named) : strategyNames(command)) {
    const std::size_t index = findStrategy(command, name);
    const StrategyInfo& strategy = command.strategies[index];
    if (strategy.node.empty() && !named) continue;
    if (strategy.node.empty() && !strategy.seeded) {
      throw std::invalid_argument(
          fmt::format("the strategy {} has no search tree, which --compare needs", name));
    }
    contestants.push_back({index, request, {.strategy = name}});
    // The seed stays in `options` for the random strategies, and the others must not refuse it.
    if (request.uses(Shared::seed)) contestants.back().request.given.erase(nameOf(Shared::seed));
  }
  if (contestants.empty()) throw std::invalid_argument("--compare needs a strategy that searches");
  return contestants;
}

class Contest {
 public:
  Contest(const Command& command, const Request& request)
      : comparison{titleOf(command.about, request), request.joinedArguments()},
        command_(command),
        request_(request),
        contestants_(strategiesToCompare(command, request)) {
    for (const std::string& option : variableOptions(command.about)) {
      const std::vector<std::string> values = listedIn(request.value(option).value_or(""));
      if (values.size() < 2) continue;
      comparison.varied.push_back(option);
      const std::vector<Contestant> plainOnes = std::exchange(contestants_, {});
      for (const Contestant& plain : plainOnes) {
        for (const std::string& value : values) {
          Contestant& varied = contestants_.emplace_back(plain);
          varied.request = withValue(plain.request, option, value);
          varied.heading.settings.push_back(toLower(value));
        }
      }
    }
  }

  /// Throws for a size that the command does not take.
  Instance read(const Size& size) const {
    return command_.read(requestAt(size, contestants_.front()));
  }

  void runAt(const Size& size) {
    if (std::ranges::all_of(contestants_, &Contestant::isOut)) return;
    const Instance instance = read(size);
    if (!request_.strategy() && !comparison.varied.empty() && comparison.rows.empty())
      dropUnfit(instance, size);
    for (Contestant& contestant : contestants_) {
      const Request request = requestAt(size, contestant);
      if (contestant.isOut || request.options.stopToken.stop_requested()) continue;
      if (!request.strategy() &&
          objectionTo(command_, instance, contestant.index, request) == notForThisInput)
        continue;
      const std::string where = size ? fmt::format(" at size {}", *size) : "";
      const std::string name = contestant.heading.method();
      std::optional<Plan> plan;
      if (const Objection objection = makePlan(plan, instance, contestant.index, request)) {
        if (contestant.refusal.empty())
          contestant.refusal = fmt::format("{} is left out{}: {}", name, where, *objection);
        continue;
      }
      if (errorIsTerminal()) showStatusLine(fmt::format("Running {}{}", name, where));
      comparison.measure = plan->optimizes() ? plan->measure() : "";
      Measurement row = measure(*plan);
      if (request.options.stopToken.stop_requested()) return;
      row.size = size;
      row.strategy = contestant.heading.strategy;
      row.settings = contestant.heading.settings;
      contestant.isOut = !row.isFinished;
      comparison.rows.push_back(std::move(row));
    }
  }

  /// Why rows are missing. Throws if a strategy that was asked for, or every one, was refused.
  std::vector<std::string> remarks() const {
    std::vector<std::string> lines;
    for (const Contestant& contestant : contestants_) {
      if (!contestant.refusal.empty()) {
        const bool hasRun = std::ranges::count(comparison.rows, contestant.heading.strategy,
                                               &Measurement::strategy) > 0;
        if (!hasRun && (request_.strategy() || comparison.rows.empty())) {
          throw std::invalid_argument(contestant.refusal);
        }
        lines.push_back(contestant.refusal + '.');
      }
    }
    for (const Measurement& row : comparison.rows) {
      if (row.isFinished) continue;
      lines.push_back(fmt::format(
          "{} passed the time limit of {}{}.", row.method(), shortTime(row.seconds),
          row.size ? fmt::format(" at size {}, and was not run at larger sizes", *row.size) : ""));
    }
    if (std::ranges::count(comparison.rows, 0U, &Measurement::seeds) <
        std::ssize(comparison.rows)) {
      lines.push_back(fmt::format("A random method shows its mean and standard deviation over {}.",
                                  counted(request_.seeds(), "seed")));
    }
    return lines;
  }

  Comparison comparison;

 private:
  Request requestAt(const Size& size, const Contestant& contestant) const {
    Request request = contestant.request;
    if (!size) return request;
    if (!hasOtherArguments(command_.about)) request.arguments.resize(1);
    request.arguments.front() = std::to_string(*size);
    return request;
  }

  /// A strategy that nobody named takes part in a comparison of options only if it has them all.
  void dropUnfit(const Instance& instance, const Size& size) {
    std::set<std::size_t> unfit;
    for (const Contestant& contestant : contestants_) {
      std::optional<Plan> plan;
      if (makePlan(plan, instance, contestant.index, requestAt(size, contestant)))
        unfit.insert(contestant.index);
    }
    const auto isUnfit = [&](const Contestant& contestant) {
      return unfit.contains(contestant.index);
    };
    if (!std::ranges::all_of(contestants_, isUnfit)) std::erase_if(contestants_, isUnfit);
  }

  /// Solutions are never printed, so a strategy that only counts takes part without --count.
  Objection makePlan(std::optional<Plan>& plan, const Instance& instance, std::size_t strategy,
                     Request request) const {
    Objection objection = objectionTo(command_, instance, strategy, request);
    try {
      if (!objection)
        objection =
            objectionTo(command_.strategies[strategy],
                        plan.emplace(command_, instance, strategy, request).method, request);
      if (!objection && !request.options.solutionLimit) plan->request.options.solutionLimit.reset();
      if (objection) objection = "it " + *objection;
      if (!objection && plan->method.tree)
        runtime::requireSense(plan->job(), plan->request.options);
    } catch (const std::invalid_argument& error) {  // how a command without objections refuses
      objection = error.what();
    }
    const bool picks =
        request.options.solutionLimit || request.uses(Shared::shortest) || request.k() != 0;
    if (!objection || request.counts() || picks) return objection;
    request.given[nameOf(Shared::count)].shared = Shared::count;
    return makePlan(plan, instance, strategy, request);
  }

  const Command& command_;
  const Request& request_;
  std::vector<Contestant> contestants_;
};

std::optional<std::string> findDisagreement(const Comparison& comparison) {
  const auto answer = [&](const Measurement& row) {
    if (comparison.measure.empty()) return solutionsInWords(countOf(row.solutions));
    return row.amount ? "the " + comparison.measure + ' ' + plainLine(*row.amount) : "no solution";
  };
  const Measurement* previous = nullptr;
  for (const Measurement& row : comparison.rows) {
    if (!row.isFinished) continue;
    if (previous != nullptr && previous->size == row.size && answer(*previous) != answer(row)) {
      return fmt::format("The strategies disagree{}: {} finds {}, but {} finds {}.",
                         row.size ? fmt::format(" at size {}", *row.size) : "", previous->method(),
                         answer(*previous), row.method(), answer(row));
    }
    previous = &row;
  }
  return std::nullopt;
}

}  // namespace

int runComparison(const Command& command, Request request, Output& output) {
  std::optional<PictureFile> plot;
  if (request.uses(Shared::plot)) plot = PictureFile(request, Shared::plot, {".svg"});
  request.options.timeLimit = request.options.timeLimit.value_or(defaultRunLimit);
  const std::vector<Size> sizes = sizesToCompare(command, request);
  request.options.stopToken = catchSignals(Seconds(1));
  Contest contest(command, request);
  if (sizes.size() > 1) contest.read(sizes.back());  // refuse it before any run
  for (const Size& size : sizes) {
    if (!request.options.stopToken.stop_requested()) contest.runAt(size);
  }
  clearStatusLine();
  const std::vector<std::string> remarks = contest.remarks();
  output.write(comparisonTable(contest.comparison, request.format));
  output.flush();
  if (plot) plot->write(comparisonPlot(contest.comparison));
  for (const std::string& remark : remarks) note(remark);

  // What is one move differs between strategies, so their shortest ways may too.
  const auto disagreement =
      request.uses(Shared::shortest) ? std::nullopt : findDisagreement(contest.comparison);
  if (disagreement) {
    note(*disagreement);
    return faultFound;
  }
  if (!request.options.stopToken.stop_requested()) return success;
  note("Stopped by a signal: the table is partial.");
  return 128 + caughtSignal();
}

}  // namespace backtrack::cli
