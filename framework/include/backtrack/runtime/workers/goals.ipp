#pragma once

#include <backtrack/runtime/workers/goals.hpp>

namespace backtrack::runtime {

template <template <class> class W>
std::unique_ptr<Worker> workerOnState(const State& root, const Setup& setup, Watcher* watcher) {
  auto* const worker = new W<AnyProblem>(root, setup);
  worker->watcher = watcher;
  return std::unique_ptr<Worker>(worker);
}

}  // namespace backtrack::runtime
