// Count, list or optimize a problem's solutions. Answers and their order are the same on any
// number of threads.
//
//   std::uint64_t total = backtrack::count(problem, {.threads = 4}).value;
//   backtrack::forEach(problem, [](const auto& solution) { print(solution); });
//
// Without options, each call but `best` is one slice of the engine, and compiles no runner.
#pragma once

#include <backtrack/detail/best_job.hpp>
#include <backtrack/detail/diagnostics.hpp>
#include <backtrack/detail/runner.hpp>
#include <backtrack/detail/workers.hpp>
#include <backtrack/observer.hpp>
#include <backtrack/options.hpp>
#include <backtrack/search.hpp>
#include <backtrack/statistics.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

namespace backtrack {

namespace detail {

template <class Visit>
struct Visiting : Observer {
  bool found(const auto& /*problem*/, const auto& solution) {
    return detail::show(visit, solution());
  }

  Visit& visit;
};

/// Searches until the tree ends or the observer pauses, and undoes the moves that are left.
template <class P, class O>
Result<std::uint64_t> runOneSlice(P problem, O observer) {
  Search<P> search(std::move(problem));
  search.run(unlimited, std::move(observer));
  Result<std::uint64_t> result{
      .status = search.finished() ? Status::exhausted : Status::solutionLimit,
      .statistics = search.statistics()};
  result.value = result.statistics.solutions;
  search.load({});
  return result;
}

}  // namespace detail

/// The number of solutions. Throws std::overflow_error if it passes 64 bits.
template <class P>
Result<std::uint64_t> count(P problem) {
  if constexpr (detail::diagnoseCopyable<P>()) {
    return detail::runOneSlice(std::move(problem), Observer{});
  } else {
    return {};
  }
}

template <class P>
Result<std::uint64_t> count(P problem, const Options& options) {
  if constexpr (detail::diagnoseCopyable<P>()) {
    detail::CountJob<P> job(std::move(problem));
    return detail::Runner(job, options).run();
  } else {
    return {};
  }
}

/// Calls `visit(solution)` on the calling thread, until it returns false or they run out. The
/// reference is valid during the call. The value is the number of calls.
template <class P, class Visit>
Result<std::uint64_t> forEach(P problem, Visit visit) {
  if constexpr (detail::diagnoseCopyable<P>()) {
    detail::diagnoseListable<P>();
    return detail::runOneSlice(std::move(problem), detail::Visiting<Visit>{{}, visit});
  } else {
    return {};
  }
}

template <class P, class Visit>
Result<std::uint64_t> forEach(P problem, Visit visit, const Options& options) {
  if constexpr (detail::diagnoseCopyable<P>()) {
    detail::diagnoseListable<P>();
    detail::VisitJob<P, Visit> job(std::move(problem), visit);
    return detail::Runner(job, options).run();
  } else {
    return {};
  }
}

namespace detail {

/// Each of these two passes on its `options`, of which there are none or one.
template <class P>
auto keepAll(P problem, const auto&... options) {
  std::vector<SolutionOf<P>> found;
  const auto keep = [&found](const SolutionOf<P>& solution) { found.push_back(solution); };
  auto run = backtrack::forEach(std::move(problem), keep, options...);
  return Result<decltype(found)>{std::move(found), run.status, std::move(run.statistics)};
}

template <class P>
auto keepFirst(P problem, const auto&... options) {
  std::optional<SolutionOf<P>> found;
  const auto keep = [&found](const SolutionOf<P>& solution) {
    found.emplace(solution);
    return false;
  };
  auto run = backtrack::forEach(std::move(problem), keep, options...);
  return Result<decltype(found)>{std::move(found), run.status, std::move(run.statistics)};
}

}  // namespace detail

/// A std::vector of the solutions.
template <class P>
auto all(P problem) {
  if constexpr (detail::diagnoseCopyable<P>()) return detail::keepAll(std::move(problem));
}

template <class P>
auto all(P problem, const Options& options) {
  if constexpr (detail::diagnoseCopyable<P>()) return detail::keepAll(std::move(problem), options);
}

/// A std::optional of the first solution.
template <class P>
auto first(P problem) {
  if constexpr (detail::diagnoseCopyable<P>()) return detail::keepFirst(std::move(problem));
}

template <class P>
auto first(P problem, Options options) {
  if constexpr (detail::diagnoseCopyable<P>()) {
    options.solutionLimit = std::min<std::uint64_t>(options.solutionLimit.value_or(1), 1);
    return detail::keepFirst(std::move(problem), options);
  }
}

/// A std::optional of the first solution with the least `cost()`; after a limit, the best so far.
template <class P>
auto best(P problem, const Options& options = {}) {
  if constexpr (detail::diagnoseCopyable<P>()) {
    static_assert(HasCost<P>, "backtrack: `best` needs the public member `T cost() const`");
    if (options.solutionLimit || options.shard.count > 1) {
      throw std::invalid_argument("best takes neither a solution limit nor a shard");
    }
    detail::BestJob<P> job(std::move(problem));
    auto run = detail::Runner(job, options).run();
    Result<std::optional<SolutionOf<P>>> result{{}, run.status, std::move(run.statistics)};
    if (const auto incumbent = job.incumbent()) result.value.emplace(incumbent->solution);
    return result;
  }
}

}  // namespace backtrack
