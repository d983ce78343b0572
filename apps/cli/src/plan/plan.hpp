// A request together with the method that will serve it, and the jobs that follow from the two.
#pragma once

#include <backtrack/cli/command.hpp>
#include <backtrack/runtime/run.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace backtrack::cli {

struct Plan {
  /// The request gets the method's default limit.
  Plan(const Command& ofCommand, const Instance& ofInstance, std::size_t chosen, Request asked);

  /// This needs a tree, and must not outlive the plan. Without a listing, nothing is printed.
  runtime::Query job(Listing* listing = nullptr) const;

  /// The status of a finished run, unless the method doubts it, which this then notes.
  Status statusOf(const Result<runtime::Answer>& run) const;

  /// Whether the answer is a solution with the least cost or the fewest moves, or all such.
  bool optimizes() const { return goal == runtime::Goal::best || goal == runtime::Goal::shortest; }

  /// Whether the solutions are printed as they are found.
  bool lists() const {
    return goal == runtime::Goal::list || (request.uses(Shared::ties) && !request.counts());
  }

  /// What a search for an optimum compares, for people: "cost", "value" or "length", and how much
  /// of it.
  std::string_view measure() const;
  std::string amount(const runtime::AnyValue& cost) const;

  /// Either may have no value.
  Standing standing(const runtime::AnyValue& cost, const runtime::AnyValue& bound) const;

  /// None unless the plan optimizes.
  std::optional<Standing> standing(const runtime::Answer& answer) const;

  /// None unless the problem maximizes.
  std::optional<std::string> valueJson(const runtime::AnyValue& cost) const;

  const Command& command;
  const Instance& instance;
  const StrategyInfo& strategy;
  Request request;
  Method method;
  runtime::Goal goal;
};

}  // namespace backtrack::cli
