#pragma once

#include <backtrack/runtime/job.hpp>
#include <backtrack/runtime/run.hpp>
#include <backtrack/runtime/scheduling/start.hpp>
#include <backtrack/runtime/scheduling/ties.hpp>
#include <backtrack/runtime/scheduling/tree_job.hpp>
#include <backtrack/runtime/workers/goals.hpp>

#include <optional>
#include <utility>

namespace backtrack::runtime {

template <class Lazy>
Query queryOn(const State& root, Goal goal, Watcher* watcher) {
  const auto makeWorker = [&root, watcher](const Setup& setup) {
    if (setup.goal == Goal::list) return workerOnState<ListWorker>(root, setup, watcher);
    if (setup.goal == Goal::best) return workerOnState<BestWorker>(root, setup, watcher);
    if (setup.goal == Goal::shortest) return workerOnState<ShortestWorker>(root, setup, watcher);
    return workerOnState<CountWorker>(root, setup, watcher);
  };
  return {.goal = goal, .root = root, .makeWorker = makeWorker, .watcher = watcher};
}

template <class Lazy>
Result<Answer> run(const Query& query, const Options& options, Workers remote) {
  Deadline deadline(options);
  std::optional<Snapshot> start = startOf<Lazy>(query, options, deadline);
  if (!start) return {.status = deadline.reached().value()};
  std::optional<TreeJob<Lazy>> job;
  try {
    job.emplace(query, options, std::move(*start), deadline, std::move(remote));
  } catch (const detail::Interrupted&) {
    return {.status = Status::canceled};  // while a queue was loaded, which heeds no time limit
  }
  const Status status = runJob<Lazy>(*job, options, deadline);
  return {job->answer(), status, job->statistics()};
}

template <class Lazy>
Result<Answer> runTies(const Query& query, const Options& options) {
  const auto search = [](const Query& part, const Options& given) {
    return run<Lazy>(part, given);
  };
  return TieSearch<decltype(search)>(query, options, search).run();
}

}  // namespace backtrack::runtime
