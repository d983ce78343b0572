#pragma once

#include <backtrack/constraints/kernel/scheduler.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <numeric>
#include <span>
#include <vector>

namespace backtrack::csp {

/// All listeners in one array, with a row for each variable and event.
class Scheduler::Listeners {
 public:
  /// This is a counting sort, so the listeners of a row keep the order in which they subscribed.
  Listeners(std::span<const Subscription> subscriptions, std::size_t variableCount)
      : starts_(eventCount * variableCount + 2), listeners_(subscriptions.size()) {
    for (const auto& [x, event, listener] : subscriptions) ++starts_[rowOf(x, event) + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    // The start of each row now stands one place late. Filling a row moves that number to the
    // row's end, which is the start of the next.
    for (const auto& [x, event, listener] : subscriptions) {
      std::uint32_t& place = starts_[rowOf(x, event) + 1];
      listeners_[place] = listener;
      ++place;
    }
  }

  std::span<const Listener> toFixing(Variable x) const {
    return between(x, Event::fixed, Event::fixed);
  }

  /// Returns the listeners to every event of this change but `fixed`.
  std::span<const Listener> toShrinking(const Change& change) const {
    const bool minRose = change.min != change.oldMin;
    const bool maxFell = change.max != change.oldMax;
    Event first = Event::any;
    if (maxFell) first = Event::bounds;
    if (minRose) first = Event::min;
    return between(change.variable, first, maxFell ? Event::max : Event::any);
  }

 private:
  static constexpr std::size_t eventCount = static_cast<std::size_t>(Event::fixed) + 1;

  static std::size_t rowOf(Variable x, Event event) {
    return eventCount * x.index + static_cast<std::size_t>(event);
  }

  std::span<const Listener> between(Variable x, Event first, Event last) const {
    return {listeners_.data() + starts_[rowOf(x, first)],
            listeners_.data() + starts_[rowOf(x, last) + 1]};
  }

  std::vector<std::uint32_t> starts_;
  std::vector<Listener> listeners_;
};

BACKTRACK_INLINE Scheduler::Scheduler(const ConstraintNetwork& network, std::size_t variableCount)
    : entries_(network.entries()),
      listeners_(std::make_shared<const Listeners>(network.subscriptions(), variableCount)),
      next_(entries_.size(), notQueued) {}

BACKTRACK_INLINE bool Scheduler::propagateAll(Domains& domains) {
  return propagateAfter(domains, [&] {
    wakeFrom(0, domains);
    return true;
  });
}

BACKTRACK_INLINE void Scheduler::wakeFrom(std::uint32_t first, Domains& domains) {
  for (const ConstraintNetwork::Entry& entry : entries_.subspan(first)) {
    entry.propagator->prepare(domains);
    wake(entry.propagator->number());
  }
}

[[gnu::always_inline]] inline bool Scheduler::passOnChange(Domains& domains,
                                                           const auto& beforeCall) {
  constexpr std::size_t ticksPerChange = 4;
  constexpr std::size_t ticksPerListener = 2;
  --changesToPoll_;
  if (changesToPoll_ == 0) [[unlikely]] {
    pollInterrupter();
  }
  Change change = domains.takeQueued();
  const std::span<const Listener> toShrinking = listeners_->toShrinking(change);
  ticks_ += ticksPerChange + ticksPerListener * toShrinking.size();
  if (change.min == change.max) {
    const std::span<const Listener> toFixing = listeners_->toFixing(change.variable);
    ticks_ += ticksPerListener * toFixing.size();
    if (!notify(toFixing, domains, change, beforeCall)) return false;
  }
  return notify(toShrinking, domains, change, beforeCall);
}

/// Every change is passed on before the next woken propagator runs, so that each finds the slots
/// that its callbacks keep up to date.
[[gnu::noinline]] BACKTRACK_INLINE bool Scheduler::reachFixpoint(Domains& domains) {
  const auto ignore = [](const Propagator& /*acting*/) {};
  while (true) {
    while (domains.hasQueued()) {
      if (!passOnChange(domains, ignore)) return false;
    }
    const std::uint32_t number = takeWoken();
    if (number == nobody) return true;
    if (!run(number, domains, ignore)) return false;
  }
}

BACKTRACK_INLINE bool Scheduler::step(Domains& domains, ChangeLog& log) {
  const auto blame = [&log](const Propagator& acting) {
    log.blame({Cause::Kind::propagator, acting.number()});
  };
  if (domains.hasQueued()) return passOnChange(domains, blame);
  return run(takeWoken(), domains, blame);
}

[[gnu::noinline]] BACKTRACK_INLINE void Scheduler::pollInterrupter() {
  changesToPoll_ = changesBetweenPolls;
  if (interrupter_ != nullptr && interrupter_->isDue()) throw detail::Interrupted{};
}

BACKTRACK_INLINE void Scheduler::clearQueues() {
  while (takeWoken() != nobody) {
  }
}

}  // namespace backtrack::csp
