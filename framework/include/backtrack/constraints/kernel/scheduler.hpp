// Runs the propagators of a model until none has anything left to remove.
//
//   scheduler.propagateAll(domains);                                             // at the root
//   scheduler.propagateAfter(domains, [&] { return domains.keepOnly(x, 3); });   // a decision
#pragma once

#include <backtrack/constraints/kernel/network.hpp>
#include <backtrack/contract/interruption.hpp>
#include <backtrack/values/linkage.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace backtrack::csp {

/// Each thread has its own copy. The network must outlive it.
class Scheduler {
 public:
  static constexpr std::uint32_t nobody = UINT32_MAX;

  Scheduler(const ConstraintNetwork& network, std::size_t variableCount);

  /// Runs every propagator, and returns whether a solution may still exist.
  bool propagateAll(Domains& domains);

  /// Calls `decide`, which narrows some domains, and then the propagators that listen to those.
  /// Like `decide`, it returns whether a solution may still exist.
  bool propagateAfter(Domains& domains, const auto& decide) {
    culprit_ = nobody;
    domains.openQueue();
    const bool isConsistent = decide() && reachFixpoint(domains);
    domains.closeQueue();
    if (!isConsistent) clearQueues();
    return isConsistent;
  }

  /// Returns the number of the constraint that has just failed, or `nobody`.
  std::uint32_t culprit() const { return culprit_; }

  void interruptBy(const detail::Interrupter* interrupter) { interrupter_ = interrupter; }

  /// Throws Interrupted if the interrupter is due.
  void pollInterrupter();

  /// This does the same, but only now and then.
  void poll() {
    --changesToPoll_;
    if (changesToPoll_ == 0) [[unlikely]] {
      pollInterrupter();
    }
  }

  /// Counts the work so far, in steps of a few nanoseconds.
  std::uint64_t ticks() const { return ticks_; }

  // The clause learner propagates its clauses in between, and so takes one step at a time.

  bool isIdle(const Domains& domains) const {
    const auto isEmpty = [](Queue queue) { return queue.first == nobody; };
    return !domains.hasQueued() && std::ranges::all_of(queues_, isEmpty);
  }

  /// Passes one change on, or else runs one woken propagator, and tells the log who acts. Returns
  /// whether a solution may still exist.
  bool step(Domains& domains, ChangeLog& log);

  /// Prepares and wakes the propagators from this number on.
  void wakeFrom(std::uint32_t first, Domains& domains);

  void clearQueues();

  /// Forgets the work that waits, and that which was counted.
  void reset() {
    clearQueues();
    ticks_ = 0;
  }

 private:
  class Listeners;

  static constexpr std::uint32_t notQueued = UINT32_MAX - 1;
  static constexpr std::size_t costCount = static_cast<std::size_t>(Cost::highest) + 1;

  /// With this many, reading the clock costs next to nothing.
  static constexpr int changesBetweenPolls = 256;

  /// The woken propagators of one cost, linked through `next_`.
  struct Queue {
    std::uint32_t first = nobody;
    std::uint32_t last = nobody;
  };

  bool reachFixpoint(Domains& domains);

  // These three call `beforeCall` with each propagator that is about to act.

  bool passOnChange(Domains& domains, const auto& beforeCall);

  [[gnu::always_inline]] bool run(std::uint32_t number, Domains& domains, const auto& beforeCall) {
    const ConstraintNetwork::Entry& entry = entries_[number];
    ticks_ += entry.ticks;
    beforeCall(*entry.propagator);
    if (entry.propagator->narrow(domains)) return true;
    culprit_ = number;
    return false;
  }

  /// Returns false if one of the listeners fails.
  [[gnu::always_inline]] bool notify(std::span<const Listener> listeners, Domains& domains,
                                     Change& change, const auto& beforeCall) {
    for (const auto& [callback, propagator, isEntailed, tag] : listeners) {
      if (domains.get(isEntailed) != 0) continue;
      if (callback == nullptr) {
        wake(tag);
        continue;
      }
      change.tag = tag;
      beforeCall(*propagator);
      const Reply reply = callback(*propagator, domains, change);
      if (reply == Reply::failed) {
        culprit_ = propagator->number();
        return false;
      }
      if (reply == Reply::wakeMe) wake(propagator->number());
    }
    return true;
  }

  void wake(std::uint32_t number) {
    if (next_[number] != notQueued) return;
    Queue& queue = queues_[static_cast<std::size_t>(entries_[number].cost)];
    std::uint32_t& link = queue.first == nobody ? queue.first : next_[queue.last];
    link = number;
    queue.last = number;
    next_[number] = nobody;
  }

  /// Returns the first of the cheapest woken propagators, or `nobody`.
  std::uint32_t takeWoken() {
    for (Queue& queue : queues_) {
      const std::uint32_t number = queue.first;
      if (number == nobody) continue;
      queue.first = next_[number];
      next_[number] = notQueued;
      return number;
    }
    return nobody;
  }

  std::span<const ConstraintNetwork::Entry> entries_;
  std::shared_ptr<const Listeners> listeners_;
  std::vector<std::uint32_t> next_;
  std::array<Queue, costCount> queues_;
  std::uint32_t culprit_ = nobody;
  std::uint64_t ticks_ = 0;
  int changesToPoll_ = changesBetweenPolls;
  const detail::Interrupter* interrupter_ = nullptr;
};

}  // namespace backtrack::csp

#if BACKTRACK_HEADER_ONLY
#include <backtrack/constraints/kernel/scheduler.ipp>
#endif
