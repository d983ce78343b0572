// The calls of <backtrack/core.hpp> with Options. Answers and their order are the same on any
// number of threads.
//
//   std::uint64_t total = backtrack::count(problem, {.threads = 4}).value;
#pragma once

#include <backtrack/contract/heap_bytes.hpp>
#include <backtrack/core.hpp>  // IWYU pragma: export
#include <backtrack/options.hpp>
#include <backtrack/runtime/runner.hpp>
#include <backtrack/runtime/workers/goals.hpp>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

namespace backtrack {

namespace detail {

/// Its presence turns off the calls of missing_options.hpp.
template <class Call>
void takesOptions(Call call);

template <class Solution, class Visit>
class Copies final : public runtime::Batch {
 public:
  explicit Copies(Visit& visit) : visit_(visit) {}

  /// Returns whether there is room for more.
  bool add(const Solution& solution) {
    solutions_.push_back(solution);
    bytes_ += sizeof solution + heapBytes(solution);
    return bytes_ < fullBytes;
  }

  std::size_t bytes() const override { return bytes_; }

  runtime::Delivery deliver(std::uint64_t atMost) override {
    runtime::Delivery delivery;
    while (delivery.wantsMore && delivery.solutions < atMost &&
           delivery.solutions < solutions_.size()) {
      delivery.wantsMore = detail::show(visit_, solutions_[delivery.solutions++]);
    }
    return delivery;
  }

 private:
  Visit& visit_;
  std::vector<Solution> solutions_;
  std::size_t bytes_ = 0;
};

inline Result<std::uint64_t> totalOf(Result<runtime::Answer> run) {
  return {run.value.total.saturated(), run.status, std::move(run.statistics)};
}

template <class P>
SolutionOf<P> solutionOf(const runtime::State& state) {
  return dynamic_cast<const runtime::StateOf<P>&>(state).solution();
}

template <class P>
Result<std::vector<SolutionOf<P>>> solutionsOf(const runtime::Query& job,
                                               Result<runtime::Answer> run) {
  Result<std::vector<SolutionOf<P>>> result{{}, run.status, std::move(run.statistics)};
  if (run.value.best) run.value.picks = {run.value.best->finding};
  for (const SolutionPath& finding : run.value.picks) {
    job.visit(finding,
              [&](const runtime::State& state) { result.value.push_back(solutionOf<P>(state)); });
  }
  return result;
}

template <class P>
runtime::Query jobOn(const runtime::StateOf<P>& root, runtime::Goal goal, auto makeWorker) {
  return {.goal = goal, .root = root, .makeWorker = makeWorker, .mayShareState = mayShareState<P>};
}

template <class P>
Result<runtime::Answer> countWith(P problem, const Options& options, bool needs64Bits) {
  using namespace runtime;
  const StateOf<P> root(std::move(problem));
  Query job = jobOn(root, Goal::count, workersOn<CountWorker>(root));
  job.needs64Bits = needs64Bits;
  return Runner(job, options).run();
}

template <template <class> class W, class P>
auto seek(runtime::Goal goal, P problem, const WideCount& k, const Options& options) {
  using namespace runtime;
  const StateOf<P> root(std::move(problem));
  Query job = jobOn(root, goal, workersOn<W>(root));
  job.k = k;
  return solutionsOf<P>(job, Runner(job, options).run());
}

}  // namespace detail

template <class P>
Result<std::uint64_t> count(P problem, const Options& options) {
  if constexpr (detail::diagnoseCopyable<P>())
    return detail::totalOf(detail::countWith(std::move(problem), options, true));
  return {};
}

/// Threads and snapshots need the exact total, so this converts it to T only at the end.
template <class T, class P>
Result<T> countAs(P problem, const Options& options) {
  if constexpr (detail::diagnoseCopyable<P>()) {
    auto run = detail::countWith(std::move(problem), options, false);
    return {detail::convertCount<T>(run.value.total), run.status, std::move(run.statistics)};
  } else {
    return {T(0)};
  }
}

template <class P, class Visit>
Result<std::uint64_t> forEach(P problem, Visit visit, const Options& options) {
  if constexpr (detail::diagnoseListable<P>()) {
    using namespace runtime;
    using Copies = detail::Copies<SolutionOf<P>, Visit>;
    const StateOf<P> root(std::move(problem));
    const auto show = [&visit](const P& /*problem*/, const auto& solution) {
      return detail::show(visit, solution());
    };
    Query job = detail::jobOn(root, Goal::list, [&](const Setup& setup) {
      if (setup.order != Order::depthFirst) return newWorker<VisitWorker<AnyProblem>>(root, setup);
      return setup.alone ? newWorker<VisitWorker<P, decltype(show)>>(root.problem(), setup, show)
                         : newWorker<BatchWorker<P, Copies>>(root.problem(), setup, Copies(visit));
    });
    if (options.order != Order::depthFirst) {
      job.show = [&visit](const State& state) {
        return detail::show(visit, detail::solutionOf<P>(state));
      };
    }
    return detail::totalOf(Runner(job, options).run());
  }
  return {};
}

template <class P>
auto all(P problem, const Options& options) {
  if constexpr (detail::diagnoseListable<P>()) {
    return detail::keepAll<P>(
        [&](auto keep) { return backtrack::forEach(std::move(problem), keep, options); });
  }
}

template <class P>
auto first(P problem, Options options) {
  if constexpr (detail::diagnoseListable<P>()) {
    options.solutionLimit = std::min<std::uint64_t>(options.solutionLimit.value_or(1), 1);
    return detail::keepFirst<P>(
        [&](auto keep) { return backtrack::forEach(std::move(problem), keep, options); });
  }
}

/// What `best` takes besides the options.
template <class P>
struct Improving {
  std::optional<CostOf<P>> betterThan{};  ///< only cheaper solutions count

  /// Called on the calling thread with each solution that beats those before it.
  std::function<void(const SolutionOf<P>&, const CostOf<P>&)> onImprovement{};
};

/// After a limit, the value is the best solution so far.
template <class P>
auto best(P problem, const Options& options, const Improving<std::type_identity_t<P>>& improving) {
  using namespace runtime;
  const StateOf<P> root(std::move(problem));
  Query job = detail::jobOn(root, Goal::best, workersOn<BestWorker>(root));
  if (improving.betterThan) job.betterThan = AnyValue::ordered(*improving.betterThan);
  if (improving.onImprovement) {
    job.onImprovement = [&](const FoundSolution& better) {
      job.visit(better.finding, [&](const State& state) {
        improving.onImprovement(detail::solutionOf<P>(state), better.cost.as<CostOf<P>>());
      });
    };
  }
  const Result<Answer> run = Runner(job, options).run();
  Optimum<SolutionOf<P>, CostOf<P>> result = detail::onlyOne(detail::solutionsOf<P>(job, run));
  if (run.value.best) result.cost.emplace(run.value.best->cost.as<CostOf<P>>());
  return result;
}

template <class P>
auto best(P problem, const Options& options) {
  if constexpr (detail::diagnoseCost<P>()) return backtrack::best(std::move(problem), options, {});
}

/// After a limit, the value may be a solution that is not proved the shortest.
template <class P>
auto shortest(P problem, const Options& options) {
  using namespace runtime;
  if constexpr (detail::diagnoseListable<P>()) {
    return detail::onlyOne(
        detail::seek<ShortestWorker>(Goal::shortest, std::move(problem), 0, options));
  }
}

template <class P>
auto nth(P problem, const WideCount& k, const Options& options) {
  using namespace runtime;
  if constexpr (detail::diagnoseListable<P>())
    return detail::onlyOne(detail::seek<CountWorker>(Goal::nth, std::move(problem), k, options));
}

/// The draws come from `Options::seed`. After a limit, the value is empty.
template <class P>
auto sample(P problem, std::size_t k, const Options& options) {
  using namespace runtime;
  if constexpr (detail::diagnoseListable<P>())
    return detail::seek<CountWorker>(Goal::sample, std::move(problem), k, options);
}

}  // namespace backtrack
