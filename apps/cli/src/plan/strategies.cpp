#include "plan/strategies.hpp"

#include "options/options.hpp"

#include <backtrack/problems/input.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>

namespace backtrack::cli {
namespace {

/// Whether a direct method honors an option that usually needs a tree.
bool servesWithoutTree(const StrategyInfo& info, Shared option, const Request& request) {
  if (option == Shared::nth || option == Shared::sample) return info.picks;
  if (option == Shared::nodeLimit || option == Shared::progress || option == Shared::checkpoint)
    return info.isJob;
  // A random method takes part in a comparison, also of orders, where it stands for depth-first.
  if (!info.seeded || !request.uses(Shared::compare)) return false;
  return option == Shared::compare ||
         (option == Shared::order && request.options.order == Order::depthFirst);
}

Objection lackOf(const StrategyInfo& info, bool hasTree, bool canList, const Request& request) {
  for (const Shared option : treeOptions) {
    if (servesWithoutTree(info, option, request)) continue;
    if (!hasTree && request.uses(option))
      return fmt::format("has no search tree, which --{} needs", nameOf(option));
  }
  if (!canList && request.uses(Shared::ties)) return "only counts, so it cannot tell the ties";
  if (!canList && !request.counts() && !request.examines()) return "only counts; add --count";
  return std::nullopt;
}

}  // namespace

std::vector<std::string> strategyNames(const Command& command) {
  std::vector<std::string> names;
  for (const StrategyInfo& strategy : command.strategies) {
    if (strategy.isListed && std::ranges::count(names, strategy.name) == 0)
      names.push_back(strategy.name);
  }
  return names;
}

std::size_t findStrategy(const Command& command, const std::string& name,
                         std::optional<int> revision) {
  for (std::size_t i = 0; i < command.strategies.size(); ++i) {
    const StrategyInfo& strategy = command.strategies[i];
    if (strategy.name == name && (!revision || strategy.revision == revision)) return i;
    if (name == fmt::format("{}@{}", strategy.name, strategy.revision)) return i;
  }
  if (revision) {
    throw std::invalid_argument(
        fmt::format("the checkpoint needs revision {} of the strategy {}, which this program does "
                    "not have; a newer one may",
                    *revision, quote(name)));
  }
  const std::vector<std::string> names = strategyNames(command);
  throw std::invalid_argument(fmt::format("unknown strategy {} ({} has {}){}", quote(name),
                                          command.about.name, fmt::join(names, ", "),
                                          didYouMean(name, names)));
}

Objection objectionTo(const Command& command, const Instance& instance, std::size_t strategy,
                      const Request& request) {
  const StrategyInfo& info = command.strategies[strategy];
  if (instance.objection) {
    Objection own = instance.objection(strategy, request);
    if (own) return own;
  }
  if (info.finds == Finds::onlyOne && request.options.solutionLimit != 1U)
    return "finds one solution, so it needs --first";
  const bool drawsLots = info.seeded || request.examines() || request.uses(Shared::sample) ||
                         shuffles(info.orderFor(request));
  if (request.uses(Shared::seed) && !drawsLots) {
    return "makes no random choices, so --seed needs --sample, --estimate, --check or restarts";
  }
  if (request.uses(Shared::stats) && info.node.empty())
    return "has no search tree, which --stats needs";
  return lackOf(info, !info.node.empty(), info.finds != Finds::onlyCounts, request);
}

Objection objectionTo(const StrategyInfo& info, const Method& method, const Request& request) {
  if (method.tree && !method.tree->root().members.conflictsOf &&
      request.options.backtracking != BacktrackingRule::chronological)
    return "does not say which moves a failure depends on, so it cannot jump back; a problem does "
           "with conflictsOf(), or in Python with conflicts_of()";
  return lackOf(info, method.tree != nullptr, !method.tree || method.tree->canList(), request);
}

std::size_t chooseStrategy(const Command& command, const Instance& instance,
                           const Request& request) {
  if (request.strategy()) return findStrategy(command, *request.strategy());
  std::size_t chosen = 0;
  for (const std::string& name : instance.preferred ? instance.preferred(request) : Names{}) {
    chosen = findStrategy(command, name);
    const bool answers = request.counts() || command.strategies[chosen].finds != Finds::onlyCounts;
    if (answers && !objectionTo(command, instance, chosen, request)) break;
  }
  return chosen;
}

}  // namespace backtrack::cli
