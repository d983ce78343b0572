// The runner, and the workers on a State, compiled once.
#include <backtrack/runtime/job.ipp>
#include <backtrack/runtime/run.ipp>
#include <backtrack/runtime/workers/goals.ipp>

namespace backtrack::runtime {

template Status runJob<>(Job&, const Options&, const Deadline&);
template Result<Answer> run<>(const Query&, const Options&, Workers);
template Result<Answer> runTies<>(const Query&, const Options&);
template Query queryOn<>(const State&, Goal, Watcher*);

template std::unique_ptr<Worker> workerOnState<CountWorker>(const State&, const Setup&, Watcher*);
template std::unique_ptr<Worker> workerOnState<ListWorker>(const State&, const Setup&, Watcher*);
template std::unique_ptr<Worker> workerOnState<BestWorker>(const State&, const Setup&, Watcher*);
template std::unique_ptr<Worker> workerOnState<ShortestWorker>(const State&, const Setup&,
                                                               Watcher*);

}  // namespace backtrack::runtime
