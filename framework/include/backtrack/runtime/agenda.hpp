// Which worker does which task next. An agenda is used under the runner's lock.
#pragma once

#include <backtrack/runtime/workers/worker.hpp>
#include <backtrack/values/task.hpp>

#include <cstddef>
#include <cstdint>
#include <list>
#include <optional>
#include <stdexcept>
#include <vector>

namespace backtrack::runtime {

/// What is left of a search for an optimum, in the form that tells its bound soonest.
struct OpenWork {
  std::vector<Task> tasks{};  ///< these are replayed
  AnyValue leastBound{};      ///< of all other open nodes; no value if there are none
};

inline void requireSameKind(bool snapshotIsOfThisKind) {
  if (snapshotIsOfThisKind) return;
  throw std::invalid_argument("the snapshot is of another call or order, so it cannot be resumed");
}

class Agenda {
 public:
  /// While a piece is claimed, its worker may read `todo` without the lock.
  struct Piece {
    std::optional<Task> todo{};
    bool isClaimed = false;
    std::size_t number = 0;      ///< for a beam: which part of its phase
    Task undelivered{};          ///< for listing: where the first of `results` begins
    std::list<Slice> results{};  ///< for listing: slices that wait for their turn
  };
  using Ticket = std::list<Piece>::iterator;

  virtual ~Agenda() = default;

  /// A piece to work on, if there is one now. A slice of this worker holds about `sliceNodes`.
  /// With 0, it works alone.
  virtual std::optional<Ticket> claim(std::uint64_t sliceNodes) = 0;

  /// Runs a slice of a claimed piece. This alone is called without the lock.
  virtual Slice run(Ticket ticket, Worker& worker, unsigned /*thread*/, const SliceLimits& limits) {
    return worker.run(ticket->todo.value(), limits);
  }

  /// Ends a claim. Returns the slice if it counts at once, or keeps it for `nextDelivery`.
  virtual std::optional<Slice> handBack(Ticket ticket, Slice slice, bool isAnyoneIdle) = 0;

  virtual std::optional<Slice> nextDelivery() { return std::nullopt; }

  /// All that has not been counted or delivered, claimed or not.
  virtual std::vector<Task> openTasks() const = 0;

  virtual OpenWork openWork() const { return {openTasks()}; }

  bool empty() const { return pieces.empty(); }

  // The rest is for an agenda that holds nodes of its own.

  virtual bool isFull() const { return false; }

  /// What a snapshot must hold beside the tasks. `resume` takes that back, before the first claim.
  virtual std::vector<std::uint64_t> frontier() const { return {}; }
  virtual void resume(const Snapshot& /*start*/, const AnyValue& /*costToBeat*/) {}

  /// Like `Worker::rewind`.
  virtual void rewind() {}

 protected:
  std::list<Piece> pieces;
};

}  // namespace backtrack::runtime
