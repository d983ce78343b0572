// --check and --estimate, which look at a search without running it.
#include "search/search.hpp"
#include "system/exit_code.hpp"
#include "system/terminal.hpp"
#include "text/json.hpp"

#include <backtrack/check.hpp>
#include <backtrack/estimate.hpp>

#include <fmt/format.h>

#include <cmath>

namespace backtrack::cli {
namespace {

std::string withError(double value, double error) {
  if (std::isinf(value)) return "too many to estimate";
  const auto figure = [value](double number, int digits) {
    return value < 1e9 && std::isfinite(number)
               ? withCommas(static_cast<std::uint64_t>(std::llround(number)))
               : fmt::format("{:.{}e}", number, digits - 1);
  };
  return figure(value, 3) + " ± " + figure(error, 2);
}

}  // namespace

int runCheck(const Plan& plan, Output& output) {
  const CheckReport report = check(plan.method.tree->root(), plan.request.options);
  output.write(toText(report));
  output.flush();
  return report ? success : faultFound;
}

int runEstimate(const Plan& plan, Output& output) {
  const auto& [command, instance, strategy, request, method, goal] = plan;
  Plan counting = plan;
  counting.goal = runtime::Goal::count;
  Estimate guess = checking::estimate(counting.job(), request.options).value;
  guess.mayBeFarTooHigh = plan.optimizes() || counting.job().remembers(request.options);
  guess.solutions /= static_cast<double>(method.divisor);
  guess.solutionsError /= static_cast<double>(method.divisor);
  if (isJson(request.format)) {
    JsonMembers figures{{"nodes", guess.nodes},         {"nodesError", guess.nodesError},
                        {"solutions", guess.solutions}, {"solutionsError", guess.solutionsError},
                        {"seconds", guess.seconds},     {"secondsError", guess.secondsError}};
    if (guess.mayBeFarTooHigh) figures.emplace_back("mayBeFarTooHigh", true);
    output.write(spelledInOrder(figures) + '\n');
  } else {
    const std::string time =
        std::isinf(guess.seconds)
            ? "too long to estimate"
            : fmt::format(
                  "{} ± {} on {}", formatDuration(guess.seconds),
                  std::isfinite(guess.secondsError) ? formatDuration(guess.secondsError) : "?",
                  counted(request.options.threads, "thread"));
    output.write(fmt::format("strategy   {}\nnodes      {}\nsolutions  {}\ntime       {}\n",
                             strategy.name, withError(guess.nodes, guess.nodesError),
                             withError(guess.solutions, guess.solutionsError), time));
  }
  output.flush();
  const char* caveat =
      guess.mayBeFarTooHigh
          ? " Do not trust the nodes and the time: bounds or remembered states may prune most of "
            "this tree."
      : request.counts() ? ""
                         : " The time leaves out printing.";
  note(fmt::format("From {}; ± is one standard error.{}", counted(guess.probes, "random probe"),
                   caveat));
  return success;
}

}  // namespace backtrack::cli
