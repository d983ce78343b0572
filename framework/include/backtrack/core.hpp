// Every call that takes no Options. It includes nothing about threads, and compiles quickly.
//
//   std::uint64_t total = backtrack::count(problem).value;
//   backtrack::forEach(problem, [](const auto& solution) { print(solution); });
#pragma once

// Programs for judges often `#define int long long`.
#pragma push_macro("int")
#undef int

// IWYU pragma: begin_exports
#include <backtrack/calls/solution_range.hpp>
#include <backtrack/search.hpp>
#include <backtrack/set_bits.hpp>
#include <backtrack/trail.hpp>
#include <backtrack/values/optimum.hpp>
// IWYU pragma: end_exports

#include <backtrack/calls/missing_options.hpp>
#include <backtrack/engine/policies/bound.hpp>
#include <backtrack/engine/policies/culprit_counter.hpp>
#include <backtrack/engine/policies/threshold.hpp>
#include <backtrack/engine/policies/total.hpp>
#include <backtrack/rounds/deepening.hpp>
#include <backtrack/rounds/draws.hpp>
#include <backtrack/rounds/tightening.hpp>

#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

namespace backtrack {

namespace detail {

/// Calls the visitor, and returns whether it wants more.
template <class Visit, class Solution>
bool show(Visit& visit, const Solution& solution) {
  if constexpr (std::is_member_pointer_v<Visit>) {
    const auto call = [&](const Solution& self) {
      if constexpr (std::is_member_function_pointer_v<Visit>)
        return (self.*visit)();
      else
        return self.*visit;
    };
    return detail::show(call, solution);
  } else if constexpr (std::is_void_v<decltype(visit(solution))>) {
    visit(solution);
    return true;
  } else {
    return static_cast<bool>(visit(solution));
  }
}

template <class Visit>
struct Visiting : Policy {
  bool found(const auto& /*problem*/, const auto& solution) {
    if (detail::show(visit, solution())) return true;
    return wantsMore = false;
  }

  Visit& visit;
  bool& wantsMore;
};

/// Ends a call, and undoes the moves that are left.
template <class Value>
Result<Value> resultOf(Value value, auto& search, Status status) {
  Result<Value> result{std::move(value), status, search.statistics()};
  search.rewind();
  return result;
}

/// Adds to the total until the tree ends, or up to the solution with the limit's number.
template <class P, class T>
void addUp(SearchWith<P, Totals<T>>& search, T& total, const WideCount* limit = nullptr) {
  const Total<T> sum{{}, &total, limit};
  if constexpr (HasStateKey<P>) search.memory.rule.sum = sum;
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

template <class T>
Result<std::optional<T>> onlyOne(Result<std::vector<T>> run) {
  Result<std::optional<T>> result{{}, run.status, std::move(run.statistics)};
  if (!run.value.empty()) result.value.emplace(std::move(run.value.front()));
  return result;
}

/// Each of these two takes `each`, which is `forEach` on a problem of type P.
template <class P>
auto keepAll(const auto& each) {
  std::vector<SolutionOf<P>> found;
  auto run = each([&found](const SolutionOf<P>& solution) { found.push_back(solution); });
  return Result<decltype(found)>{std::move(found), run.status, std::move(run.statistics)};
}

template <class P>
auto keepFirst(const auto& each) {
  std::optional<SolutionOf<P>> found;
  auto run = each([&found](const SolutionOf<P>& solution) {
    found.emplace(solution);
    return false;
  });
  return Result<decltype(found)>{std::move(found), run.status, std::move(run.statistics)};
}

/// Branch and bound. A round ends at its budget or, if the problem can tighten, at an improvement.
template <class P>
auto improve(const P& problem, bool stopsAtFirst) {
  Optimum<SolutionOf<P>, CostOf<P>> result;
  Round round;
  if constexpr (Learns<P>) round = detail::roundAfter(round, problem.lessonLearned(), {});
  for (bool goesOn = true; goesOn;) {
    SearchWith<P, RuleForBest<P>> search(problem);
    detail::tighten(search.problem, round);
    for (bool improved = false;
         !search.finished() && round.nodesLeft() > 0 && !(improved && HasRequireBetterThan<P>);) {
      improved = false;
      const Bound<P> bound{{}, result.cost ? &*result.cost : nullptr, false, &improved};
      search.run(std::min(round.nodesLeft(), unlimited),
                 detail::withBlame<P>(bound, round.budget ? &round.deadEnds : nullptr));
      if (round.budget) round.nodes = search.statistics().nodes;
      if (!improved) continue;
      result.cost.emplace(search.problem.cost());
      result.value.emplace(search.solution());
    }
    if (stopsAtFirst && result.value) result.status = Status::solutionLimit;
    goesOn = !search.finished() && result.status == Status::exhausted;
    if constexpr (HasRequireBetterThan<P>) {
      if (result.cost) round.betterThan = detail::bitsOf(*result.cost);
    }
    if constexpr (Learns<P>)
      round = detail::roundAfter(round, search.problem.lessonLearned(), round.betterThan);
    result.statistics += search.statistics();
    search.rewind();
  }
  return result;
}

}  // namespace detail

/// The number of solutions. Throws std::overflow_error if it passes 64 bits.
template <class P>
Result<std::uint64_t> count(P problem) {
  if constexpr (!detail::diagnoseCopyable<P>()) {
    return {};
  } else if constexpr (HasStateKey<P>) {
    auto [total, status, statistics] = detail::countIn<WideCount>(std::move(problem));
    detail::require64Bits(total.fits64Bits());
    statistics.solutions = total.saturated();
    return {statistics.solutions, status, std::move(statistics)};
  } else {
    detail::SearchWith<P, detail::NoNotes> search(std::move(problem));
    search.run(unlimited, Observer{});
    return {search.counts.solutions, Status::exhausted, search.statistics()};
  }
}

/// The same in any type that has `+=` and is made from an integer, such as a residue class.
template <class T, class P>
Result<T> countAs(P problem) {
  if constexpr (detail::diagnoseCopyable<P>()) {
    auto [total, status, statistics] = detail::countIn<detail::CountIn<T>>(std::move(problem));
    statistics.solutions = total.saturated;
    return {std::move(total.value), status, std::move(statistics)};
  } else {
    return {T(0)};
  }
}

/// Calls `visit(solution)` on the calling thread, until it returns false or they run out. The
/// reference is valid during the call. The value is the number of calls.
template <class P, class Visit>
Result<std::uint64_t> forEach(P problem, Visit visit) {
  if constexpr (detail::diagnoseListable<P>()) {
    detail::SearchWith<P, detail::Failures> search(std::move(problem));
    for (bool wantsMore = true; wantsMore && !search.finished();)
      search.run(unlimited, detail::Visiting<Visit>{{}, visit, wantsMore});
    return detail::resultOf(search.counts.solutions, search,
                            search.finished() ? Status::exhausted : Status::solutionLimit);
  }
  return {};
}

/// A std::vector of the solutions.
template <class P>
auto all(P problem) {
  if constexpr (detail::diagnoseListable<P>()) {
    return detail::keepAll<P>(
        [&](auto keep) { return backtrack::forEach(std::move(problem), keep); });
  }
}

/// A std::optional of the first solution.
template <class P>
auto first(P problem) {  // NOLINT(*-value-param): most problems are moved
  if constexpr (Learns<P>) {
    return Result<std::optional<SolutionOf<P>>>(detail::improve(problem, true));
  } else if constexpr (detail::diagnoseListable<P>()) {
    return detail::keepFirst<P>(
        [&](auto keep) { return backtrack::forEach(std::move(problem), keep); });
  }
}

/// An Optimum: the first solution with the least `cost()`, and that cost.
template <class P>
auto best(P problem) {  // NOLINT(*-value-param): by value, like the other calls
  if constexpr (detail::diagnoseCost<P>()) return detail::improve(problem, false);
}

/// A std::optional of the first solution with the fewest moves.
template <class P>
auto shortest(P problem) {
  if constexpr (detail::diagnoseListable<P>()) {
    using namespace detail;
    std::optional<SolutionOf<P>> found;
    std::uint64_t length = Round::noCut;
    Round round = firstThreshold(problem.isComplete() ? 0 : movesToGo(problem));
    SearchWith<P, LeastDepths> search(std::move(problem));
    do {
      search.load({}, always);
      const std::uint64_t nodesBefore = search.statistics().nodes;
      while (!search.finished() && round.nodesLeft() > 0 && length > provedMoves(round)) {
        bool improved = false;
        search.run(
            std::min(round.nodesLeft(), unlimited),
            Threshold{{}, search.depth, tooManyMoves(round, length), &round.leastCut, &improved});
        round.nodes = search.statistics().nodes - nodesBefore;
        if (!improved) continue;
        length = search.depth;
        found.emplace(search.solution());
      }
    } while (deepen(round, search.finished(), length));
    return resultOf(std::move(found), search, Status::exhausted);
  }
}

/// A std::optional of solution number k, from 1.
template <class P>
auto nth(P problem, const WideCount& k) {
  if constexpr (detail::diagnoseListable<P>()) {
    detail::SearchWith<P, detail::Totals<WideCount>> search(std::move(problem));
    return detail::onlyOne(detail::pick(search, detail::Draws(k)));
  }
}

/// A std::vector of k solutions, each drawn uniformly from all; empty if there is none.
template <class P>
auto sample(P problem, std::size_t k) {
  if constexpr (detail::diagnoseListable<P>()) {
    detail::SearchWith<P, detail::Totals<WideCount>> search(std::move(problem));
    WideCount total;
    detail::addUp(search, total);
    search.load({}, detail::always);
    return detail::pick(search, detail::Draws(total, k, 0));
  }
}

}  // namespace backtrack

#pragma pop_macro("int")
