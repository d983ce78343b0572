#include "plan/plan.hpp"

#include "text/digits.hpp"

#include <cmath>
#include <stdexcept>
#include <utility>

namespace backtrack::cli {
namespace {

using runtime::Goal;

Goal goalOfTies(const Request& request, const Method& method) {
  if (request.uses(Shared::shortest) || method.seeksShortest) return Goal::shortest;
  if (method.tree->hasCost()) return Goal::best;
  throw std::invalid_argument("--ties needs a problem that seeks the best cost, or --shortest");
}

Goal goalOf(const Request& request, const Method& method) {
  if (request.uses(Shared::ties) && method.tree) return goalOfTies(request, method);
  if (request.counts()) return Goal::count;
  if (request.uses(Shared::nth)) return Goal::nth;
  if (request.uses(Shared::sample)) return Goal::sample;
  if (request.options.solutionLimit || !method.tree) return Goal::list;
  if (request.uses(Shared::shortest) || method.seeksShortest) return Goal::shortest;
  return method.tree->hasCost() && !method.defaultLimit ? Goal::best : Goal::list;
}

runtime::AnyValue costToBeat(const Plan& plan) {
  if (!plan.request.betterThan()) return {};
  if (plan.goal != Goal::best)
    throw std::invalid_argument("--better-than needs a problem that seeks the best cost or value");
  const Tree& tree = *plan.method.tree;
  const long double scaled = *plan.request.betterThan() * std::pow(10.0L, plan.method.costDecimals);
  const runtime::AnyValue cost = tree.costFrom(plan.method.maximizes ? -scaled : scaled);
  return cost ? cost
              : throw std::invalid_argument(
                    "--better-than is not a cost that this problem can have");
}

}  // namespace

Plan::Plan(const Command& ofCommand, const Instance& ofInstance, std::size_t chosen, Request asked)
    : command(ofCommand),
      instance(ofInstance),
      strategy(command.strategies[chosen]),
      request(std::move(asked)),
      method(instance.method(chosen, request)),
      goal(goalOf(request, method)) {
  auto& limit = request.options.solutionLimit;
  if (goal == Goal::list && !limit) limit = method.defaultLimit;
  request.options.order = strategy.orderFor(request);
}

runtime::Query Plan::job(Listing* listing) const {
  const Tree& tree = *method.tree;
  runtime::Query query = runtime::queryOn(tree.root(), goal);
  query.makeWorker = [&tree, listing, onState = query.makeWorker](const runtime::Setup& setup) {
    auto typed = setup.order == Order::depthFirst ? tree.makeWorker(setup, listing) : nullptr;
    return typed ? std::move(typed) : onState(setup);
  };
  query.makeFrontier = [&tree](const runtime::FrontierSetup& setup) {
    return tree.makeFrontier(setup);
  };
  query.betterThan = costToBeat(*this);
  query.k = request.k();
  query.listsTies = request.uses(Shared::ties);
  query.mayShareState = request.mayShareState;
  return query;
}

Status Plan::statusOf(const Result<runtime::Answer>& run) const {
  if (run.status != Status::exhausted || !method.doubt) return run.status;
  const bool hasBest = goal == Goal::best && run.value.best;
  runtime::AnyValue toBeat = hasBest ? run.value.best->cost : costToBeat(*this);
  if (hasBest && request.uses(Shared::ties)) toBeat = method.tree->root().costAbove(toBeat);
  const auto doubt = method.doubt(toBeat);
  if (!doubt) return run.status;
  note(*doubt);
  return Status::valueLimit;
}

std::string_view Plan::measure() const {
  if (goal == Goal::shortest) return "length";
  return method.maximizes ? "value" : "cost";
}

std::string Plan::amount(const runtime::AnyValue& cost) const {
  if (goal == Goal::shortest) return std::to_string(cost.as<std::uint64_t>());
  if (!method.tree) return method.amount(cost);
  const runtime::DescribedState& root = method.tree->root();
  const std::string text = withDecimals(root.costText(cost), method.costDecimals);
  return method.maximizes ? negated(text) : text;
}

Standing Plan::standing(const runtime::AnyValue& cost, const runtime::AnyValue& bound) const {
  Standing standing{std::string(measure())};
  if (cost) standing.best = amount(cost);
  if (!bound) return standing;
  // A bound holds for the tree, and a better solution may lie outside it.
  const bool isInDoubt =
      method.doubt && method.doubt(goal == Goal::best ? bound : runtime::AnyValue());
  if (!isInDoubt) standing.bound = amount(bound);
  return standing;
}

std::optional<Standing> Plan::standing(const runtime::Answer& answer) const {
  if (!optimizes()) return std::nullopt;
  return standing(answer.best ? answer.best->cost : runtime::AnyValue(), answer.bound);
}

std::optional<std::string> Plan::valueJson(const runtime::AnyValue& cost) const {
  if (!method.maximizes) return std::nullopt;
  return negated(withDecimals(method.tree->costJson(cost), method.costDecimals));
}

}  // namespace backtrack::cli
