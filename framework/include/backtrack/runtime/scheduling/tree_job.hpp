// A search as a job for the runner. The agenda says which task is next, a worker runs one slice of
// it, and the results take in what that slice has found.
#pragma once

#include <backtrack/options.hpp>
#include <backtrack/runtime/agenda.hpp>
#include <backtrack/runtime/frontier/choice_of_frontier.hpp>
#include <backtrack/runtime/job.hpp>
#include <backtrack/runtime/query.hpp>
#include <backtrack/runtime/scheduling/bound_tracker.hpp>
#include <backtrack/runtime/scheduling/first_worker.hpp>
#include <backtrack/runtime/scheduling/ordered_agenda.hpp>
#include <backtrack/runtime/scheduling/progress_estimator.hpp>
#include <backtrack/runtime/scheduling/results.hpp>
#include <backtrack/runtime/scheduling/slice_sizer.hpp>
#include <backtrack/runtime/scheduling/unordered_agenda.hpp>
#include <backtrack/runtime/workers/round_worker.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace backtrack::runtime {

template <class Lazy>
class TreeJob final : public Job {
 public:
  TreeJob(const Query& query, const Options& options, Snapshot start, Deadline& deadline,
          Workers remote)
      : query_(query),
        options_(options),
        deadline_(deadline),
        results_(query, options, start),
        estimator_(query, options, start, deadline),
        bounds_(query),
        nodesToGive_(options.nodeLimit.value_or(unlimited)) {
    // Workers that ran ahead would spend a node limit on slices that never count.
    const bool takesOneNodeAtATime = usesQueue(options.order) && options.order != Order::beam;
    const bool needsOneWorker = takesOneNodeAtATime || (results_.needsOrder() && options.nodeLimit);
    const unsigned threads = needsOneWorker ? 1 : options.threads;
    if (needsOneWorker || usesQueue(options.order)) remote.clear();
    const bool isAlone = threads + remote.size() == 1;

    first_ = new FirstWorker<Lazy>(query, options, isAlone, deadline, start);
    workers_.emplace_back(first_);
    for (unsigned thread = 1; thread < threads; ++thread) {
      workers_.emplace_back(new RoundWorker(query, options, thread, false));
    }
    for (std::unique_ptr<Worker>& worker : remote) workers_.push_back(std::move(worker));
    for (const std::unique_ptr<Worker>& worker : workers_) {
      sizers_.emplace_back(worker->sliceLength(), options.sliceSteps);
    }
    openAgenda(start.tasks);

    // A queue must be loaded whole. If that counted, short runs would stop getting anywhere.
    deadline.excuse([&] { agenda_->resume(start, results_.costToBeat()); });
  }

  Answer answer() const {
    Answer answer = results_.answer();
    answer.bound = bound();
    return answer;
  }

  const Statistics& statistics() const { return results_.statistics(); }

  unsigned workers() const override { return static_cast<unsigned>(workers_.size()); }
  bool sharesWork() const override { return results_.sharesWork(); }

  std::optional<Status> ending() const override {
    if (results_.isSatisfied()) return Status::solutionLimit;
    if (isOver()) return Status::exhausted;
    if (hasHitNodeLimit_) return Status::nodeLimit;
    if (agenda_->isFull()) return Status::memoryLimit;
    return std::nullopt;
  }

  Work work(Turn& turn) override {
    SliceSizer& sizer = sizers_[turn.worker()];

    // With a node limit, a worker takes its steps out of a common stock beforehand. The very last
    // slice has none, and only finds out whether any node is left.
    const std::uint64_t steps =
        std::min({sizer.steps(), nodesToGive_, results_.round().nodesLeft()});
    if (steps == 0 && busyWorkers_ > 0) return Work::none;
    const std::shared_ptr<Agenda> agenda = agenda_;
    const std::optional<Agenda::Ticket> ticket = agenda->claim(nodesPerShare(sizer));
    if (!ticket) return Work::none;
    nodesToGive_ -= steps;

    Slice slice = runSlice(turn, *agenda, *ticket, steps);

    nodesToGive_ += steps - slice.statistics.nodes;
    if (steps == 0 && slice.rest) hasHitNodeLimit_ = true;
    if (agenda != agenda_) return Work::done;  // its round has ended meanwhile
    const bool isHelpAtHand = turn.isAnyoneIdle() && sharesWork();
    const std::optional<Slice> counted = agenda->handBack(*ticket, std::move(slice), isHelpAtHand);
    if (!counted) return Work::awaitsDelivery;
    record(*counted);
    return results_.hasNews() ? Work::awaitsDelivery : Work::done;
  }

  /// Counts the next slice in order, if it is there, and hands its solutions to the visitor.
  bool deliver(Lock& lock) override {
    std::optional<Slice> slice = agenda_->nextDelivery();
    if (slice) {
      results_.trim(*slice);
      showSolutions(lock, *slice);
      record(*slice);
    }
    const bool hadNews = reportImprovements(lock);
    return slice || hadNews;
  }

  Snapshot snapshot(Lock& lock, const Occasion& occasion) override {
    rewindIfAlone();  // the probes and the subtotals walk other copies of the problem
    if (!occasion.status && bounds_.isDue()) raiseBound(lock);
    Snapshot snapshot = results_.snapshot();
    const std::shared_ptr<const FoundSolution> best = results_.best();
    const AnyValue boundNow = bound();
    if (!isOver()) {
      if (occasion.isForSaving || estimator_.canProbe()) snapshot.tasks = agenda_->openTasks();
      if (occasion.isForSaving) {
        snapshot.frontier = agenda_->frontier();
        snapshot.subtotals = first_->subtotals(snapshot, best.get(), occasion.status);
      }
      lock.unlock();
      snapshot.progress = estimator_.measure(snapshot, best.get());
      lock.lock();
    }
    snapshot.progress.cost = best ? best->cost : query_.optimum.cost;
    snapshot.progress.bound = boundNow;
    return snapshot;
  }

  /// A helper's copy of the problem and its table are freed by its own thread, beside the others.
  void retire(Turn& turn) override {
    if (turn.worker() == 0) return;
    std::unique_ptr<Worker> helper = std::move(workers_[turn.worker()]);
    turn.lock().unlock();
    helper.reset();
    turn.lock().lock();
  }

  void finish(Lock& lock) override {
    rewindIfAlone();
    if (bounds_.canBound()) raiseBound(lock);
    reportImprovements(lock);
  }

 private:
  bool isOver() const { return results_.isSatisfied() || (agenda_->empty() && !isDelivering_); }

  void rewindIfAlone() {
    if (workers() > 1 || !query_.mayShareState) return;
    first_->rewind();
    if (agenda_) agenda_->rewind();
  }

  AnyValue bound() const {
    if (query_.goal == Goal::ties) return query_.optimum.cost;
    return isOver() ? results_.costToBeat() : bounds_.bound(results_.costToBeat());
  }

  /// The workers go on meanwhile.
  void raiseBound(Lock& lock) {
    if (isOver()) return;
    if (const std::optional<std::uint64_t> moves = results_.provedMoves()) {
      bounds_.raiseTo(AnyValue::ordered(*moves));
      return;
    }
    const Stopwatch watch;
    const Round round = results_.round();
    const AnyValue costToBeat = results_.costToBeat();
    // What a round of discrepancies has passed over is left to later rounds.
    const OpenWork open = round.discrepancies ? OpenWork{{Task()}} : agenda_->openWork();
    bounds_.charge(watch.elapsed());
    lock.unlock();
    bounds_.raise(open, round, costToBeat);
    lock.lock();
  }

  /// Slices that are under way for the agenda before will not count.
  void openAgenda(const std::vector<Task>& tasks) {
    if (usesQueue(options_.order)) {
      rewindIfAlone();
      agenda_ = frontierFor<Lazy>(
          {query_, options_, deadline_, results_.round(), workers(), agenda_.get()});
      if (tasks.empty()) agenda_->resume({.tasks = {}}, {});
    } else if (results_.needsOrder()) {
      agenda_.reset(new OrderedAgenda<Lazy>(tasks, workers()));
    } else {
      agenda_.reset(new UnorderedAgenda<Lazy>(tasks));
    }
  }

  /// The longer a round has lasted, the more may be risked on work that its end would void.
  std::uint64_t nodesPerShare(const SliceSizer& sizer) const {
    constexpr std::uint64_t sharesPerRound = 32;
    constexpr std::uint64_t mostSlices = 8;
    if (!sharesWork()) return 0;
    const std::uint64_t share = results_.round().nodes / sharesPerRound;
    return std::clamp(share, sizer.nodes(), mostSlices * sizer.nodes());
  }

  /// This is the only place where a worker runs, and it does so without the lock.
  Slice runSlice(Turn& turn, Agenda& agenda, Agenda::Ticket ticket, std::uint64_t steps) {
    const Task& task = ticket->todo.value();
    const SliceLimits limits{.steps = steps,
                             .solutions = results_.solutionsWanted(),
                             .alarm = turn.alarm(),
                             .deadline = &deadline_,
                             .round = results_.round(),
                             .best = results_.best(),
                             .tieWins = results_.best() && results_.winsTies(task.start()),
                             .hasStopped = &turn.hasStopped()};
    Worker& worker = *workers_[turn.worker()];
    ++busyWorkers_;
    turn.wakeWorkers();
    turn.lock().unlock();

    const Stopwatch watch;
    Slice slice = agenda.run(ticket, worker, turn.worker(), limits);
    sizers_[turn.worker()].adapt(slice, watch.elapsed());

    turn.lock().lock();
    --busyWorkers_;
    return slice;
  }

  void record(const Slice& slice) {
    const std::optional<std::vector<Task>> newTasks = results_.record(slice, agenda_->empty());
    if (newTasks) openAgenda(*newTasks);
  }

  void showSolutions(Lock& lock, Slice& slice) {
    // A worker of another process sends no batch, only the place at which it has paused.
    const bool isRemote = !slice.batch && query_.show && slice.solutions != 0;
    if (!slice.batch && !isRemote) return;
    const std::uint64_t wanted = results_.solutionsWanted().value_or(UINT64_MAX).saturated();
    isDelivering_ = true;
    lock.unlock();
    if (isRemote) {
      const SolutionPath place{results_.round(), slice.rest.value().node()};
      slice.wantsMore = query_.show(query_.replay(place)->value);
    } else {
      const Delivery delivery = slice.batch->deliver(wanted);
      slice.batch.reset();
      slice.solutions = delivery.solutions;
      slice.wantsMore = delivery.wantsMore;
    }
    lock.lock();
    isDelivering_ = false;
  }

  /// Returns whether there were any.
  bool reportImprovements(Lock& lock) {
    if (!results_.hasNews()) return false;
    const auto improvements = results_.takeNews();
    lock.unlock();
    for (const auto& improvement : improvements) query_.onImprovement(*improvement);
    lock.lock();
    return true;
  }

  const Query& query_;
  const Options& options_;
  const Deadline& deadline_;
  Results<Lazy> results_;
  ProgressEstimator<Lazy> estimator_;
  BoundTracker<Lazy> bounds_;
  Workers workers_;
  FirstWorker<Lazy>* first_ = nullptr;  // the first of those
  std::vector<SliceSizer> sizers_;      // one for each worker
  std::shared_ptr<Agenda> agenda_;
  std::uint64_t nodesToGive_;
  unsigned busyWorkers_ = 0;
  bool hasHitNodeLimit_ = false;
  bool isDelivering_ = false;
};

}  // namespace backtrack::runtime
