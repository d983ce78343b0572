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

#include <backtrack/calls/alone.hpp>
#include <backtrack/calls/missing_options.hpp>
#include <backtrack/calls/visiting.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

namespace backtrack {

// Each call asks `diagnose` first, so that a mistake in the problem gives one error and no more.

/// The number of solutions. Throws std::overflow_error if it passes 64 bits.
template <detail::Typed P>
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
template <class T, detail::Typed P>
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
template <detail::Typed P, class Visit>
Result<std::uint64_t> forEach(P problem, Visit visit) {
  if constexpr (detail::diagnoseListable<P>()) {
    return detail::visitEach(std::move(problem), visit, false);
  }
  return {};
}

/// A std::vector of the solutions.
template <detail::Typed P>
auto all(P problem) {
  if constexpr (detail::diagnoseListable<P>()) {
    return detail::keepAll<SolutionOf<P>>(
        [&](auto keep) { return backtrack::forEach(std::move(problem), keep); });
  }
}

/// A std::optional of the first solution.
template <detail::Typed P>
auto first(P problem) {  // NOLINT(*-value-param): most problems are moved
  if constexpr (Learns<P>) {
    auto found = detail::branchAndBound(problem, true);
    return Result<decltype(found.value)>{std::move(found.value), found.status, found.statistics};
  } else if constexpr (detail::diagnoseListable<P>()) {
    return detail::keepFirst<SolutionOf<P>>(
        [&](auto keep) { return detail::visitEach(std::move(problem), keep, true); });
  }
}

/// An Optimum: the first solution with the least `cost()`, and that cost.
template <detail::Typed P>
auto best(P problem) {  // NOLINT(*-value-param): by value, like the other calls
  if constexpr (detail::diagnoseCost<P>()) return detail::branchAndBound(problem, false);
}

/// A std::optional of the first solution with the fewest moves.
template <detail::Typed P>
auto shortest(P problem) {
  if constexpr (detail::diagnoseListable<P>()) return detail::deepen(std::move(problem));
}

/// A std::optional of solution number k, from 1.
template <detail::Typed P>
auto nth(P problem, const WideCount& k) {
  if constexpr (detail::diagnoseListable<P>()) {
    detail::SearchWith<P, detail::Totals<WideCount>> search(std::move(problem));
    return detail::onlyOne(detail::pick(search, detail::Draws(k)));
  }
}

/// A std::vector of k solutions, each drawn uniformly from all. It is empty if there is none.
template <detail::Typed P>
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
