// Counts the dead ends of a problem that learns, by their culprits.
#pragma once

#include <backtrack/engine/policy.hpp>
#include <backtrack/values/lesson.hpp>
#include <utility>

namespace backtrack::detail {

struct Blame : Policy {
  Weights* weights;  ///< null in a round without a budget

  template <class P>
  void deadEnd(const P& problem) const {
    if (weights == nullptr) return;
    if (const auto culprit = problem.culprit()) addWeight(*weights, {*culprit, 1});
  }
};

/// AnyProblem may stand for one that does.
template <class P>
concept MayLearn = Learns<P> || std::same_as<P, runtime::AnyProblem>;

/// The policy, with Blame beside it if the problem learns.
template <class P, class Steering>
auto withBlame(Steering steering, [[maybe_unused]] Weights* weights) {
  if constexpr (MayLearn<P>) {
    return detail::both(std::move(steering), Blame{{}, weights});
  } else {
    return steering;
  }
}

}  // namespace backtrack::detail
