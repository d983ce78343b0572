// The calls of <backtrack/core.hpp> with Options. Answers and their order are the same on any
// number of threads.
//
//   std::uint64_t total = backtrack::count(problem, {.threads = 4}).value;
#pragma once

// IWYU pragma: begin_exports
#include <backtrack/calls/limited_solution_range.hpp>
#include <backtrack/calls/on_state.hpp>
#include <backtrack/calls/ties.hpp>
#include <backtrack/core.hpp>
#include <backtrack/options.hpp>
// IWYU pragma: end_exports

#include <backtrack/calls/answers.hpp>
#include <backtrack/runtime/frontier/choice_of_frontier.hpp>
#include <backtrack/runtime/run.hpp>
#include <backtrack/runtime/workers/copies.hpp>
#include <backtrack/runtime/workers/goals.hpp>

#include <concepts>
#include <cstdint>
#include <functional>
#include <optional>
#include <type_traits>
#include <utility>

namespace backtrack {

namespace detail {

/// Its presence turns off the calls of missing_options.hpp.
template <class Call>
void takesOptions(Call call);

template <class P>
Result<runtime::Answer> countWith(P problem, const Options& options, bool needs64Bits) {
  const runtime::StateOf<P> root(std::move(problem));
  runtime::Query query = runtime::typedQuery<runtime::CountWorker>(root, runtime::Goal::count);
  query.needs64Bits = needs64Bits;
  return runtime::run(query, options);
}

/// A query that runs at the full speed of the problem's type, from a queue too.
template <template <class> class Worker, class P>
runtime::Query fastQuery(const runtime::StateOf<P>& root, runtime::Goal goal) {
  using namespace runtime;
  Query query = typedQuery<Worker>(root, goal);
  if constexpr (std::same_as<Worker<P>, BestWorker<P>>) {
    query.makeFrontier = [&root](const FrontierSetup& setup) {
      return typedFrontierByCost(root.problem(), setup);
    };
  } else if constexpr (std::same_as<Worker<P>, ShortestWorker<P>>) {
    query.makeFrontier = [&root](const FrontierSetup& setup) {
      return typedFrontierByMoves(root.problem(), setup);
    };
  }
  return query;
}

template <template <class> class Worker, class P>
auto seek(P problem, runtime::Goal goal, const WideCount& k, const Options& options) {
  const runtime::StateOf<P> root(std::move(problem));
  runtime::Query query = detail::fastQuery<Worker>(root, goal);
  query.k = k;
  return detail::solutionsOf<SolutionOf<P>>(runtime::run(query, options));
}

/// A worker on the calling thread calls the visitor itself. The others copy their solutions.
template <class P, class Visit>
std::unique_ptr<runtime::Worker> newVisitor(const runtime::StateOf<P>& root, Visit& visit,
                                            const runtime::Setup& setup) {
  using namespace runtime;
  if (setup.order != Order::depthFirst) return workerOnState<ListWorker>(root, setup);
  const auto show = [&visit](const SolutionOf<P>& found) { return detail::show(visit, found); };
  using Show = decltype(show);
  if (setup.isAlone) return newWorker<VisitWorker<P, Show>>(root.problem(), setup, show);
  using Buffer = Copies<SolutionOf<P>, Show>;
  return newWorker<BatchWorker<P, Buffer>>(root.problem(), setup, Buffer(show));
}

}  // namespace detail

template <detail::Typed P>
Result<std::uint64_t> count(P problem, const Options& options) {
  if constexpr (detail::diagnoseCopyable<P>()) {
    return detail::totalOf<std::uint64_t>(detail::countWith(std::move(problem), options, true));
  }
  return {};
}

template <class T, detail::Typed P>
Result<T> countAs(P problem, const Options& options) {
  if constexpr (detail::diagnoseCopyable<P>()) {
    return detail::totalOf<T>(detail::countWith(std::move(problem), options, false));
  } else {
    return {T(0)};
  }
}

template <detail::Typed P, class Visit>
Result<std::uint64_t> forEach(P problem, Visit visit, const Options& options) {
  if constexpr (detail::diagnoseListable<P>()) {
    const runtime::StateOf<P> root(std::move(problem));
    runtime::Query query{.goal = runtime::Goal::list, .root = root};
    query.mayShareState = detail::mayShareState<P>;
    query.makeWorker = [&](const runtime::Setup& setup) {
      return detail::newVisitor(root, visit, setup);
    };
    query.makeFrontier = [&root](const runtime::FrontierSetup& setup) {
      return runtime::typedFrontierByMoves(root.problem(), setup);
    };
    if (options.order != Order::depthFirst) {
      query.show = [&visit](const runtime::AnyValue& found) {
        return detail::show(visit, found.as<SolutionOf<P>>());
      };
    }
    return detail::totalOf<std::uint64_t>(runtime::run(query, options));
  }
  return {};
}

template <detail::Typed P>
auto all(P problem, const Options& options) {
  if constexpr (detail::diagnoseListable<P>()) {
    return detail::keepAll<SolutionOf<P>>(
        [&](auto keep) { return backtrack::forEach(std::move(problem), keep, options); });
  }
}

template <detail::Typed P>
auto first(P problem, Options options) {
  if constexpr (detail::diagnoseListable<P>()) {
    detail::wantOnlyFirst(options);
    return detail::keepFirst<SolutionOf<P>>(
        [&](auto keep) { return backtrack::forEach(std::move(problem), keep, options); });
  }
}

/// What `best` takes besides the options.
template <class P>
struct Improving {
  std::optional<CostOf<P>> betterThan{};  ///< only cheaper solutions count

  /// It is called on the calling thread with each solution that beats those before it.
  std::function<void(const SolutionOf<P>&, const CostOf<P>&)> onImprovement{};
};

/// After a limit, the value is the best solution so far.
template <detail::Typed P>
auto best(P problem, const Options& options, const Improving<std::type_identity_t<P>>& improving) {
  const runtime::StateOf<P> root(std::move(problem));
  runtime::Query query = detail::fastQuery<runtime::BestWorker>(root, runtime::Goal::best);
  if (improving.betterThan) query.betterThan = runtime::AnyValue::ordered(*improving.betterThan);
  if (improving.onImprovement) {
    query.onImprovement = [&improving](const runtime::FoundSolution& better) {
      improving.onImprovement(better.value.as<SolutionOf<P>>(), better.cost.as<CostOf<P>>());
    };
  }
  return detail::optimumOf<SolutionOf<P>, CostOf<P>>(runtime::run(query, options));
}

template <detail::Typed P>
auto best(P problem, const Options& options) {
  if constexpr (detail::diagnoseCost<P>()) return backtrack::best(std::move(problem), options, {});
}

/// After a limit, the value may be a solution that is not proved the shortest.
template <detail::Typed P>
auto shortest(P problem, const Options& options) {
  using namespace runtime;
  if constexpr (detail::diagnoseListable<P>()) {
    auto found = detail::seek<ShortestWorker>(std::move(problem), Goal::shortest, 0, options);
    return detail::onlyOne(std::move(found));
  }
}

/// Optima: every solution with the least `cost()`. `Options::order` serves to find that cost, and
/// the solutions then come depth-first.
template <detail::Typed P>
auto allBest(P problem, const Options& options = {}) {
  using namespace runtime;
  if constexpr (detail::diagnoseCost<P>()) {
    if constexpr (detail::diagnoseListable<P>()) {
      const StateOf<P> root(std::move(problem));
      const Query query = detail::fastQuery<BestWorker>(root, Goal::best);
      return detail::tiesOf<SolutionOf<P>, CostOf<P>>(query, options);
    }
  }
}

/// Optima: every solution with the fewest moves, which are their cost.
template <detail::Typed P>
auto allShortest(P problem, const Options& options = {}) {
  using namespace runtime;
  if constexpr (detail::diagnoseListable<P>()) {
    const StateOf<P> root(std::move(problem));
    const Query query = detail::fastQuery<ShortestWorker>(root, Goal::shortest);
    return detail::tiesOf<SolutionOf<P>, std::uint64_t>(query, options);
  }
}

template <detail::Typed P>
auto nth(P problem, const WideCount& k, const Options& options) {
  using namespace runtime;
  if constexpr (detail::diagnoseListable<P>()) {
    return detail::onlyOne(detail::seek<CountWorker>(std::move(problem), Goal::nth, k, options));
  }
}

/// The draws come from `Options::seed`. After a limit, the value is empty.
template <detail::Typed P>
auto sample(P problem, std::size_t k, const Options& options) {
  using namespace runtime;
  if constexpr (detail::diagnoseListable<P>()) {
    return detail::seek<CountWorker>(std::move(problem), Goal::sample, k, options);
  }
}

}  // namespace backtrack
