// Counts the dead ends of a problem that learns, by their culprits.
#pragma once

#include <backtrack/engine/policy.hpp>
#include <backtrack/values/lesson.hpp>

#include <concepts>
#include <utility>

namespace backtrack::detail {

struct CulpritCounter : Observer {
  Weights* weights;  ///< null in a round without a budget

  template <class P>
  void deadEnd(const P& problem) const {
    if (weights == nullptr) return;
    if (const auto culprit = problem.culprit()) addWeight(*weights, {*culprit, 1});
  }
};

/// AnyProblem may stand for a problem that learns.
template <class P>
concept MayLearn = Learns<P> || std::same_as<P, runtime::AnyProblem>;

/// The policy, with a CulpritCounter beside it if the problem learns.
template <class P, class Policy>
auto withCulprits(Policy policy, [[maybe_unused]] Weights* weights) {
  if constexpr (MayLearn<P>) {
    return detail::both(std::move(policy), CulpritCounter{{}, weights});
  } else {
    return policy;
  }
}

}  // namespace backtrack::detail
