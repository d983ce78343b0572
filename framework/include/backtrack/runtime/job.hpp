// Work that is done in slices, and can be saved between two of them. The runner gives any job its
// threads, time limit, stop token, progress and snapshots. A job need not be a tree.
//
//   struct Countdown : runtime::Job {
//     Work work(Turn&) override { --left; return Work::done; }
//     std::optional<Status> ending() const override { ... }   // `exhausted` once nothing is left
//     Snapshot snapshot(Lock&, const Occasion&) override { return {.jobState = {left}}; }
//   };
//   Status status = runtime::runJob(countdown, options, runtime::Deadline(options));
#pragma once

#include <backtrack/options.hpp>
#include <backtrack/runtime/clock.hpp>
#include <backtrack/values/linkage.hpp>
#include <backtrack/values/snapshot.hpp>

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>

namespace backtrack::runtime {

/// The runner calls every member of a job but `workers` under this lock. A member that gets the
/// lock may release it for a while, and must hold it again when it returns.
using Lock = std::unique_lock<std::mutex>;

/// What the runner offers one worker. A job with a single worker needs none of it.
class Turn {
 public:
  virtual ~Turn() = default;

  /// From 0.
  virtual unsigned worker() const = 0;
  virtual Lock& lock() = 0;

  /// The alarm rings when the runner wants a slice to end soon. The flag says that the run is over.
  virtual Alarm alarm() const = 0;
  virtual const std::atomic<bool>& hasStopped() const = 0;

  virtual bool isAnyoneIdle() const = 0;

  /// Call this before a long slice, if there may be work for others.
  virtual void wakeWorkers() = 0;
};

enum class Work : std::uint8_t {
  none,  ///< there is nothing to do until another slice ends or is delivered
  done,
  awaitsDelivery,
};

/// Why a snapshot is taken.
struct Occasion {
  bool isForSaving;              ///< if not, only its counters and its progress are read
  std::optional<Status> status;  ///< why the run ends, if it does
};

class Job {
 public:
  virtual ~Job() = default;

  /// Does about a millisecond of work. With several workers, it must release the lock meanwhile.
  virtual Work work(Turn& turn) = 0;

  /// Why the job goes no further, or none while it does. Nothing is delivered after the end, so a
  /// job is not over while a result awaits its delivery.
  virtual std::optional<Status> ending() const = 0;

  /// The runner adds the time and the counters to its progress. If the job is over, the runner also
  /// clears its tasks, which is how every snapshot says so.
  virtual Snapshot snapshot(Lock& lock, const Occasion& occasion) = 0;

  // The rest is for a job on several threads.

  /// Worker 0 must be able to finish the job alone. A single worker runs on the calling thread.
  virtual unsigned workers() const { return 1; }

  /// If not, worker 0 works alone for now.
  virtual bool sharesWork() const { return true; }

  /// Hands results to the caller, on the calling thread. Returns whether there were any.
  virtual bool deliver(Lock& /*lock*/) { return false; }

  /// This is called on each worker's own thread, when its last slice is over.
  virtual void retire(Turn& /*turn*/) {}

  /// This is called on the calling thread, after that.
  virtual void finish(Lock& /*lock*/) {}
};

/// Runs the job until it ends or the deadline comes, and returns why it stopped. The job itself
/// starts from `options.resume`, and counts its nodes against `options.nodeLimit`.
template <class Lazy = void>
Status runJob(Job& job, const Options& options, const Deadline& deadline);

}  // namespace backtrack::runtime

#if BACKTRACK_HEADER_ONLY
#include <backtrack/runtime/job.ipp>
#endif
