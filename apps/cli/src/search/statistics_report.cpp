#include "search/statistics_report.hpp"

#include "system/terminal.hpp"
#include "text/digits.hpp"
#include "text/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace backtrack::cli {
namespace {

std::string_view statusName(Status status) {
  constexpr std::array<std::string_view, 7> names{"exhausted",  "solution-limit", "node-limit",
                                                  "time-limit", "canceled",       "memory-limit",
                                                  "value-limit"};
  return names.at(static_cast<std::size_t>(status));
}

/// In a deep tree, a bar stands for several depths.
std::string profileChart(const std::vector<std::uint64_t>& profile) {
  constexpr std::size_t mostBars = 50;
  constexpr double longestBar = 40;
  if (profile.empty()) return "";
  const std::size_t perBar = (profile.size() + mostBars - 1) / mostBars;
  std::vector<std::uint64_t> bars((profile.size() + perBar - 1) / perBar);
  for (std::size_t depth = 0; depth < profile.size(); ++depth)
    bars[depth / perBar] += profile[depth];
  const std::uint64_t most = std::ranges::max(bars);
  const std::size_t depthWidth = perBar == 1 ? 5 : 2 * std::to_string(profile.size()).size() + 1;
  const std::size_t nodesWidth = std::max<std::size_t>(5, withCommas(most).size());

  std::string chart = fmt::format("\n\n{:>{}}  {:>{}}", "depth", depthWidth, "nodes", nodesWidth);
  for (std::size_t bar = 0; bar < bars.size(); ++bar) {
    const std::size_t first = bar * perBar;
    const std::size_t last = std::min(first + perBar, profile.size()) - 1;
    const double length = longestBar * static_cast<double>(bars[bar]) / static_cast<double>(most);
    chart += fmt::format("\n{:>{}}  {:>{}}  {}",
                         first == last ? std::to_string(first) : fmt::format("{}-{}", first, last),
                         depthWidth, withCommas(bars[bar]), nodesWidth,
                         std::string(static_cast<std::size_t>(std::ceil(length)), '#'));
  }
  return chart;
}

}  // namespace

void reportStatistics(const Plan& plan, const Outcome& outcome, Seconds took) {
  const StrategyInfo& strategy = plan.strategy;
  const Request& request = plan.request;
  const bool hasKey = plan.method.tree && plan.method.tree->root().members.stateKey;
  const Statistics& counters = outcome.statistics;
  const std::string solutions = outcome.total.value_or(std::to_string(counters.solutions));
  if (request.uses(Shared::stats)) {
    std::string more =
        counters.checks > 0 ? "checks     " + withCommas(counters.checks) + '\n' : "";
    if (hasKey)
      more += fmt::format("hits       {}\nstates     {}\n", withCommas(counters.hits),
                          withCommas(counters.states));
    note(fmt::format(
        "strategy   {}\nstatus     {}\nsolutions  {}\nnodes      {}\ntried      {}\n"
        "dead ends  {}\n{}time       {}\nA node is {}.{}",
        strategy.name, statusName(outcome.status), grouped(solutions), withCommas(counters.nodes),
        withCommas(counters.tried), withCommas(counters.deadEnds), more,
        formatDuration(took.count()), strategy.node, profileChart(counters.profile)));
  }
  if (const auto path = request.value(Shared::statsFile)) {
    Output file(*path);
    JsonMembers members{{"strategy", strategy.name},        {"status", statusName(outcome.status)},
                        {"solutions", verbatim(solutions)}, {"nodes", counters.nodes},
                        {"tried", counters.tried},          {"deadEnds", counters.deadEnds},
                        {"profile", counters.profile},      {"seconds", took.count()}};
    if (hasKey)
      members.insert(members.end(), {{"hits", counters.hits}, {"states", counters.states}});
    if (counters.checks > 0) members.emplace_back("checks", counters.checks);
    if (outcome.standing) {
      members.emplace_back("bound", verbatim(outcome.standing->boundJson()));
      members.emplace_back("gap", verbatim(outcome.standing->gapJson()));
    }
    file.write(spelledInOrder(members) + '\n');
    file.flush();
  }
}

}  // namespace backtrack::cli
