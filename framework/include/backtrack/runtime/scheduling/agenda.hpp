// Which worker does which task next. An agenda is used under the runner's lock.
#pragma once

#include <backtrack/runtime/workers/worker.hpp>
#include <backtrack/values/task.hpp>

#include <cstdint>
#include <list>
#include <optional>
#include <vector>

namespace backtrack::runtime {

/// What is left of a search for an optimum, in the form that tells its bound soonest.
struct OpenWork {
  std::vector<Task> tasks{};  ///< these are replayed
  AnyValue leastBound{};      ///< of all other open nodes; no value if there are none
};

class Agenda {
 public:
  /// While a piece is claimed, its worker may read `todo` without the lock.
  struct Piece {
    std::optional<Task> todo{};
    bool isClaimed = false;
    Task undelivered{};          ///< for listing: where the first of `results` begins
    std::list<Slice> results{};  ///< for listing: slices that wait for their turn
  };
  using Ticket = std::list<Piece>::iterator;

  virtual ~Agenda() = default;

  /// A piece to work on, if there is one now. A slice of this worker holds about `sliceNodes`.
  /// With 0, it works alone.
  virtual std::optional<Ticket> claim(std::uint64_t sliceNodes) = 0;

  /// Ends a claim. Returns the slice if it counts at once, or keeps it for `nextDelivery`.
  virtual std::optional<Slice> handBack(Ticket ticket, Slice slice, bool isAnyoneIdle) = 0;

  virtual std::optional<Slice> nextDelivery() { return std::nullopt; }

  /// All that has not been counted or delivered, claimed or not.
  virtual std::vector<Task> openTasks() const = 0;

  virtual OpenWork openWork() const { return {openTasks()}; }

  bool empty() const { return pieces.empty(); }
  virtual bool isFull() const { return false; }

 protected:
  std::list<Piece> pieces;
};

}  // namespace backtrack::runtime
