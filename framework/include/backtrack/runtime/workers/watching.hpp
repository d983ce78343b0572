// Watching is a policy around the others: it tells a Watcher what they and the loop do.
//
//   struct DeadEnds : Watcher {
//     void see(const Scene& scene) override { count += scene.event == Event::deadEnd; }
//   };
#pragma once

#include <backtrack/engine/policy.hpp>
#include <backtrack/runtime/state/any_problem.hpp>
#include <backtrack/runtime/workers/worker.hpp>

#include <cstddef>
#include <cstdint>

namespace backtrack::runtime {

using detail::Cut;

/// After `apply` comes `enter`, which the root has too. A `jump` follows an `undo`.
enum class Event : std::uint8_t { reject, apply, enter, solution, deadEnd, prune, undo, jump };

struct Scene {
  Event event;
  const AnyProblem& problem;
  const SliceLimits& limits;
  const Slice& slice;                      ///< so far
  std::size_t move = 0;                    ///< at `reject` and `apply`
  const ConflictSet* conflicts = nullptr;  ///< at `jump`
};

/// In the orders with a queue, a node is added before its `prune` for `Cut::queued`. It leaves the
/// queue when it is expanded, or is discarded. A beam finds a dead end only when it expands it.
enum class QueueEvent : std::uint8_t { add, expand, discard };

struct QueueScene {
  QueueEvent event;
  const Path& node;
  AnyValue priority;  ///< at `add` and `expand`: what the queue sorts by, if anything
  const SliceLimits& limits;
  Cut reason{};                 ///< at `discard`
  const Path* rival = nullptr;  ///< for `Cut::remembered`: the node that dominates it
};

class Watcher {
 public:
  virtual ~Watcher() = default;
  virtual void see(const Scene& scene) = 0;
  virtual void seeQueue(const QueueScene& /*scene*/) {}

  bool skipsSubtree = false;  ///< read after each `enter`
  bool hasSeenEnough = false;
};

template <class Policy>
struct Watching : Policy {
  bool skipsSolution(const AnyProblem& problem) {
    if (!Policy::skipsSolution(problem)) return false;
    tell(Event::prune, problem);
    return true;
  }
  const ConflictSet* jumpsBack(const AnyProblem& problem) {
    const ConflictSet* conflicts = Policy::jumpsBack(problem);
    if (conflicts != nullptr) tell(Event::jump, problem, 0, conflicts);
    return conflicts;
  }
  void rejected(const AnyProblem& problem, std::size_t move) {
    Policy::rejected(problem, move);
    tell(Event::reject, problem, move);
  }
  void deadEnd(const AnyProblem& problem) {
    Policy::deadEnd(problem);
    tell(Event::deadEnd, problem);
  }
  void applying(const AnyProblem& problem, std::size_t move) {
    Policy::applying(problem, move);
    tell(Event::apply, problem, move);
  }
  void entered(const AnyProblem& problem) {
    Policy::entered(problem);
    tell(Event::enter, problem);
  }
  void undone(const AnyProblem& problem, std::size_t move) {
    Policy::undone(problem, move);
    tell(Event::undo, problem);
  }
  bool found(const AnyProblem& problem, const auto& solution) {
    tell(Event::solution, problem);
    return Policy::found(problem, solution);
  }
  bool prunes(const AnyProblem& problem) {
    if (!Policy::prunes(problem)) return watcher != nullptr && watcher->skipsSubtree;
    tell(Event::prune, problem);
    return true;
  }

  void tell(Event event, const AnyProblem& problem, std::size_t move = 0,
            const ConflictSet* conflicts = nullptr) const {
    if (watcher != nullptr && !watcher->hasSeenEnough)
      watcher->see({event, problem, limits, slice, move, conflicts});
  }

  Watcher* watcher;
  const SliceLimits& limits;
  const Slice& slice;
};

}  // namespace backtrack::runtime
