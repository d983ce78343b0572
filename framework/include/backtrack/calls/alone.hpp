// How the calls without Options drive the engine: on the calling thread, with no runner.
#pragma once

#include <backtrack/calls/visiting.hpp>
#include <backtrack/engine/policies/bound.hpp>
#include <backtrack/engine/policies/culprit_counter.hpp>
#include <backtrack/engine/policies/threshold.hpp>
#include <backtrack/engine/policies/total.hpp>
#include <backtrack/engine/search_with.hpp>
#include <backtrack/rounds/deepening.hpp>
#include <backtrack/rounds/draws.hpp>
#include <backtrack/rounds/learning.hpp>
#include <backtrack/rounds/root.hpp>
#include <backtrack/rounds/tightening.hpp>
#include <backtrack/values/optimum.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace backtrack::detail {

/// Ends a call, and undoes the moves that are left.
template <class Value>
Result<Value> resultOf(Value value, auto& search, Status status) {
  Result<Value> result{std::move(value), status, search.statistics()};
  search.rewind();
  return result;
}

template <class P, class Visit>
Result<std::uint64_t> visitEach(P problem, Visit& visit, [[maybe_unused]] bool wantsOnlyFirst) {
  SearchWith<P, Failures> search(std::move(problem));
  if constexpr (HasStateKey<P>) search.memo.rule.wantsOnlyFirst = wantsOnlyFirst;
  bool wantsMore = true;
  while (wantsMore && !search.finished())
    search.run(unlimited, Visiting<Visit>{{}, visit, wantsMore});
  const Status status = search.finished() ? Status::exhausted : Status::solutionLimit;
  return detail::resultOf(search.counts.solutions, search, status);
}

/// Adds to the total until the tree ends, or up to the solution with the limit's number.
template <class P, class T>
void addUp(SearchWith<P, Totals<T>>& search, T& total, const WideCount* limit = nullptr) {
  const Total<T> sum{{}, &total, limit};
  if constexpr (HasStateKey<P>) search.memo.rule.sum = sum;
  while (!search.finished() && sum.hasRoomFor(T(0))) search.run(unlimited, Total<T>(sum));
}

template <class T, class P>
Result<T> countIn(P problem) {
  SearchWith<P, Totals<T>> search(std::move(problem));
  T total(0);
  detail::addUp(search, total);
  return detail::resultOf(std::move(total), search, Status::exhausted);
}

template <class P>
auto pick(SearchWith<P, Totals<WideCount>>& search, const auto& draws) {
  std::vector<SolutionOf<P>> found;
  WideCount passed;
  for (const WideCount& number : draws.ascending()) {
    detail::addUp(search, passed, &number);
    if (search.finished()) break;
    found.push_back(search.solution());
  }
  const Status status = found.empty() ? Status::exhausted : Status::solutionLimit;
  auto result = detail::resultOf(draws.asDrawn(found), search, status);
  result.statistics.solutions = passed.saturated();
  return result;
}

/// Walks one round of branch and bound. It ends at its budget or, if the problem can tighten, at a
/// better solution.
template <class P>
void walkWithBound(SearchWith<P, RuleForBest<P>>& search, Round& round, auto& best) {
  while (!search.finished() && round.nodesLeft() > 0) {
    bool improved = false;
    const Bound<P> bound{{}, best.cost ? &*best.cost : nullptr, false, &improved};
    Weights* const deadEnds = round.budget ? &round.deadEnds : nullptr;
    search.run(std::min(round.nodesLeft(), unlimited), detail::withCulprits<P>(bound, deadEnds));
    if (round.budget) round.nodes = search.statistics().nodes;
    if (!improved) continue;
    best.cost.emplace(search.problem.cost());
    best.bound.emplace(*best.cost);  // which it is once the search has ended
    best.value.emplace(search.solution());
    if (HasRequireBetterThan<P>) return;
  }
}

template <class P>
auto roundsOfBest([[maybe_unused]] const P& problem) {
  if constexpr (Learns<P>) {
    return Learning(problem.lessonLearned());
  } else {
    return Tightening();
  }
}

template <class P>
auto branchAndBound(const P& problem, bool stopsAtFirst) {
  Optimum<SolutionOf<P>, CostOf<P>> best;
  auto rounds = detail::roundsOfBest(problem);
  Round round;
  rounds.start(round);
  while (true) {
    SearchWith<P, RuleForBest<P>> search(problem);
    detail::prepareRoot(search.problem, round);
    detail::walkWithBound(search, round, best);

    Lesson lesson;
    RoundEnd end{.isFinished = search.finished(), .lesson = &lesson};
    if constexpr (Learns<P>) lesson = search.problem.lessonLearned();
    if constexpr (HasRequireBetterThan<P>) {
      if (best.cost) end.best = detail::bitsOf(*best.cost);
    }
    best.statistics += search.statistics();
    search.rewind();

    if (stopsAtFirst && best.value) best.status = Status::solutionLimit;
    if (best.status == Status::solutionLimit || !rounds.advance(round, end)) return best;
  }
}

template <class P>
Result<std::optional<SolutionOf<P>>> deepen(P problem) {
  Deepening rounds(problem.isComplete() ? 0 : detail::movesToGo(problem));
  Round round;
  rounds.start(round);
  SearchWith<P, LeastDepths> search(std::move(problem));
  std::optional<SolutionOf<P>> shortest;
  std::uint64_t length = Round::noCut;
  do {
    search.load({}, always);
    const std::uint64_t nodesBefore = search.statistics().nodes;
    while (!search.finished() && round.nodesLeft() > 0 && !rounds.endsAtImprovement(length)) {
      bool improved = false;
      const std::uint64_t tooMany = tooManyMoves(round, length);
      search.run(std::min(round.nodesLeft(), unlimited),
                 Threshold{{}, search.depth, tooMany, &round.leastCut, &improved});
      round.nodes = search.statistics().nodes - nodesBefore;
      if (!improved) continue;
      length = search.depth;
      shortest.emplace(search.solution());
    }
  } while (rounds.advance(round, {.isFinished = search.finished(), .best = length}));
  return detail::resultOf(std::move(shortest), search, Status::exhausted);
}

}  // namespace backtrack::detail
