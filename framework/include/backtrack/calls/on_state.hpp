// The calls on a State, which is a problem with its type erased. They need no code for the
// problem's own type, so the search behind them is compiled once. Solutions and costs come back as
// `runtime::AnyValue`.
//
//   const backtrack::runtime::StateOf<Queens> state(Queens(8));
//   auto queens = backtrack::first(state).value->as<std::vector<int>>();
#pragma once

#include <backtrack/calls/answers.hpp>
#include <backtrack/calls/limited_solution_range.hpp>
#include <backtrack/calls/ties.hpp>
#include <backtrack/calls/visiting.hpp>
#include <backtrack/options.hpp>
#include <backtrack/runtime/run.hpp>
#include <backtrack/runtime/state/any_problem.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <stdexcept>

namespace backtrack {

namespace detail {

template <class S>
concept Erased = std::derived_from<S, runtime::State>;

// What is a compile error for a typed problem is an exception here.

inline void requireListable(const runtime::State& state) {
  if (state.members.multiplicity) {
    throw std::invalid_argument("a problem with multiplicity() can be counted but not listed");
  }
}

inline void requireCost(const runtime::State& state) {
  if (!state.members.cost) throw std::invalid_argument("best needs a problem with cost()");
}

template <Erased S>
auto seekOn(const S& state, runtime::Goal goal, const WideCount& k, const Options& options) {
  detail::requireListable(state);
  auto query = runtime::queryOn(state, goal);
  query.k = k;
  return detail::solutionsOf<runtime::AnyValue>(runtime::run(query, options));
}

}  // namespace detail

template <detail::Erased S>
Result<std::uint64_t> count(const S& state, const Options& options = {}) {
  auto query = runtime::queryOn(state, runtime::Goal::count);
  query.needs64Bits = true;
  return detail::totalOf<std::uint64_t>(runtime::run(query, options));
}

template <class T, detail::Erased S>
Result<T> countAs(const S& state, const Options& options = {}) {
  return detail::totalOf<T>(runtime::run(runtime::queryOn(state, runtime::Goal::count), options));
}

template <detail::Erased S, class Visit>
Result<std::uint64_t> forEach(const S& state, Visit visit, const Options& options = {}) {
  detail::requireListable(state);
  auto query = runtime::queryOn(state, runtime::Goal::list);
  query.show = [&visit](const runtime::AnyValue& found) { return detail::show(visit, found); };
  return detail::totalOf<std::uint64_t>(runtime::run(query, options));
}

template <detail::Erased S>
auto all(const S& state, const Options& options = {}) {
  return detail::keepAll<runtime::AnyValue>(
      [&](auto keep) { return backtrack::forEach(state, keep, options); });
}

template <detail::Erased S>
auto first(const S& state, Options options = {}) {
  detail::wantOnlyFirst(options);
  return detail::keepFirst<runtime::AnyValue>(
      [&](auto keep) { return backtrack::forEach(state, keep, options); });
}

template <detail::Erased S>
auto best(const S& state, const Options& options = {}) {
  detail::requireCost(state);
  const auto query = runtime::queryOn(state, runtime::Goal::best);
  return detail::optimumOf<runtime::AnyValue, runtime::AnyValue>(runtime::run(query, options));
}

template <detail::Erased S>
auto shortest(const S& state, const Options& options = {}) {
  return detail::onlyOne(detail::seekOn(state, runtime::Goal::shortest, 0, options));
}

template <detail::Erased S>
auto allBest(const S& state, const Options& options = {}) {
  detail::requireCost(state);
  detail::requireListable(state);
  const auto query = runtime::queryOn(state, runtime::Goal::best);
  return detail::tiesOf<runtime::AnyValue, runtime::AnyValue>(query, options);
}

template <detail::Erased S>
auto allShortest(const S& state, const Options& options = {}) {
  detail::requireListable(state);
  const auto query = runtime::queryOn(state, runtime::Goal::shortest);
  return detail::tiesOf<runtime::AnyValue, std::uint64_t>(query, options);
}

template <detail::Erased S>
auto nth(const S& state, const WideCount& k, const Options& options = {}) {
  return detail::onlyOne(detail::seekOn(state, runtime::Goal::nth, k, options));
}

template <detail::Erased S>
auto sample(const S& state, std::size_t k, const Options& options = {}) {
  return detail::seekOn(state, runtime::Goal::sample, k, options);
}

/// The range has its own copy of the state.
template <detail::Erased S>
auto solutions(const S& state, const Options& options = {}) {
  detail::requireListable(state);
  return Solutions(runtime::AnyProblem(state, Round{}), options);
}

}  // namespace backtrack
