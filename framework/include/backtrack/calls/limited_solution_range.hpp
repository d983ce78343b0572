// The lazy range of solutions, ended early by limits or a stop token; its `status()` tells.
//
//   for (const auto& board : backtrack::solutions(queens, {.timeLimit = 1s})) print(board);
#pragma once

#include <backtrack/calls/solution_range.hpp>  // IWYU pragma: export
#include <backtrack/options.hpp>
#include <backtrack/runtime/clock.hpp>

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <utility>

namespace backtrack {

namespace detail {

template <class P>
struct LimitedReader final : Reader<P> {
  LimitedReader(P problem, Options limits)
      : Reader<P>(std::move(problem), limits.memo ? limits.memoryLimit : 0),
        options(std::move(limits)) {
    if (options.threads != 1 || options.resume || options.onSnapshot || options.onProgress ||
        options.shard.count != 1 || options.order != Order::depthFirst) {
      throw std::invalid_argument("solutions takes only limits and a stop token; use forEach");
    }
  }

  std::uint64_t nextSteps() override {
    constexpr std::uint64_t stepsBetweenLooks = 1024;  // at the clock and the stop token
    this->status = deadline.reached().value_or(Status::exhausted);
    if (options.solutionLimit == this->solutions) this->status = Status::solutionLimit;
    const std::uint64_t nodesLeft = options.nodeLimit.value_or(unlimited) - this->nodes;
    return std::min(nodesLeft, stepsBetweenLooks);
  }

  Options options;
  runtime::Deadline deadline{options};
};

}  // namespace detail

template <class P>
Solutions<P>::Solutions(P problem, const Options& options)
    : reader_(new detail::LimitedReader<P>(std::move(problem), options)) {}

template <detail::Typed P>
auto solutions(P problem, const Options& options) {
  if constexpr (detail::diagnose<P>() && detail::diagnoseOnlyCounts<P>())
    return Solutions<P>(std::move(problem), options);
}

}  // namespace backtrack
