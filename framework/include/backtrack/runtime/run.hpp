// The door to the runner for a search. Every call that takes Options goes through it.
//
//   auto total = runtime::run(runtime::queryOn(state, Goal::count), options).value.total;
#pragma once

#include <backtrack/options.hpp>
#include <backtrack/runtime/query.hpp>
#include <backtrack/runtime/workers/watching.hpp>
#include <backtrack/values/linkage.hpp>

namespace backtrack::runtime {

/// A query that needs nothing but the State. The watcher, if any, sees every step of one thread.
template <class Lazy = void>
Query queryOn(const State& root, Goal goal, Watcher* watcher = nullptr);

/// The `remote` workers, such as those of other processes, join the query's own.
template <class Lazy = void>
Result<Answer> run(const Query& query, const Options& options, Workers remote = {});

/// Runs a query with `listsTies`. The answer's total is the number of ties.
template <class Lazy = void>
Result<Answer> runTies(const Query& query, const Options& options);

}  // namespace backtrack::runtime

#if BACKTRACK_HEADER_ONLY
#include <backtrack/runtime/run.ipp>
#endif
